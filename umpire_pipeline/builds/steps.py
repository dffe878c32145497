"""Runs a step for what has changed, and stores its tables together or not at all."""

from dataclasses import dataclass, replace
from pathlib import Path

from umpire_pipeline import atomic, parallel
from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import catalog, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.store import engine
from umpire_pipeline.store.built import Part, Record, write_part
from umpire_pipeline.store.fingerprint import Fingerprint, code_version, digest
from umpire_pipeline.store.schema import WHOLE_SEASON, Table
from umpire_pipeline.store.table_asset import Step

Parts = dict[tuple[Table, int], Part]
"""By table and month."""


def needed_for(tables: set[Table], steps: list[Step]) -> list[Step]:
    """Those of the steps that make the tables, or what they are made from."""
    needed, wanted = list[Step](), set(tables)
    for step in reversed(steps):
        if wanted & set(step.tables):
            needed.insert(0, step)
            wanted |= set(catalog.inputs_of(step))
    return needed


@dataclass(frozen=True)
class Builder:
    freshness: Freshness
    season: int
    given: run_config.Values
    """The run's parameters, which go over the home's."""
    force: bool = False

    def run(self, step: Step) -> bool:
        """Whether anything had to be computed."""
        now, season, name = self.freshness, self.season, step.function.__name__
        if season not in now.seasons:
            return False
        reads = [(table, year) for table in catalog.inputs_of(step) for year in self._years(step, table)]
        if reason := now.why_any_stale(reads):
            raise UmpireError(f"{name} cannot run before its inputs are built: {reason}.")
        parameters, own = {}, {}
        if step.parameters:
            usual = now.config.parameters[key := step.parameters.step]
            parameters[key] = run_config.validated(key, usual | self.given).model_dump()
            own = {each: value for each, value in parameters[key].items() if value != usual[each]}
        inputs = [(table.name, year, now.version(table, year)) for table, year in reads]
        fingerprint = Fingerprint(code_version(step.subject), parameters, inputs)

        held = {
            (table, month): part
            for table in step.tables
            for month, part in now.built.sound_parts(table, season).items()
        }
        parts, due = Parts(), {}
        for month in now.raw_season(season).pitches.months if step.monthly else [WHOLE_SEASON]:
            made_from = digest(fingerprint.code, parameters, [now.version(table, year, month) for table, year in reads])
            places = [(table, each) for table in step.tables for each in self._places(table, month)]
            if self.force or any(place not in held or held[place].made_from != made_from for place in places):
                due[month] = made_from
            parts |= {place: held[place] for place in places if place in held}
        if due:
            log.info("%d: %s", season, name)
            with now.home.scratch() as scratch:
                drafts = parallel.each_in_threads(lambda month: self._draft(step, month, due[month], scratch), due)
                for (table, month), part in (each for draft in drafts for each in draft.items()):
                    if (table, month) in held and held[table, month].version == part.version:
                        part = replace(part, seal=held[table, month].seal)
                    else:
                        atomic.move_into_place(
                            scratch / f"{table.name}-{month}", now.built.file(table.name, season, month)
                        )
                    parts[table, month] = part
        records = {table.name: Record(step.subject, fingerprint, own, {}) for table in step.tables}
        for table, month in sorted(parts, key=lambda place: place[1]):
            records[table.name].parts[month] = parts[table, month]
        if any(record != now.built.records(season).get(table) for table, record in records.items()):
            now.built.save(season, records)
            now.why_stale.cache_clear()
        return bool(due)

    def _years(self, step: Step, table: Table) -> range:
        return range(self.season - step.earlier_seasons.get(table.name, 0), self.season + 1)

    def _places(self, table: Table, month: int) -> list[int]:
        """Where a run's rows go. Those about games are kept by month, even if they are computed for the season."""
        is_split = month == WHOLE_SEASON and "game_pk" in table.key
        return list(self.freshness.raw_season(self.season).pitches.months) if is_split else [month]

    def _draft(self, step: Step, month: int, made_from: str, scratch: Path) -> Parts:
        now, season, inputs = self.freshness, self.season, dict[str, object]()
        for table in catalog.inputs_of(step):
            years = [now.read(table, year, month).source for year in self._years(step, table) if year in now.seasons]
            inputs[table.name] = engine.Stored(f"(from {' union all from '.join(years)})")
        if kind := step.parameters:
            inputs["config"] = run_config.validated(kind.step, now.config.parameters[kind.step] | self.given)
        parts = Parts()
        for table, rows in step.run(season=Season(season, now.home.is_simulated), **inputs).items():
            for place in self._places(table, month):
                games = None if place == month else now.raw_season(season).pitches.months[place]
                parts[table, place] = write_part(
                    table, season, rows, games, scratch / f"{table.name}-{place}", made_from
                )
        return parts
