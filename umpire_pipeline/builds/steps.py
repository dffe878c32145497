"""Runs a step for what has changed, and stores its tables together or not at all."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path

from umpire_pipeline import parallel
from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import catalog, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.store.built import Part, Record, write_part
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import Fingerprint, code_version, digest
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import WHOLE_SEASON, Table
from umpire_pipeline.store.table_asset import Step


def needed_for(tables: set[Table], steps: list[Step]) -> list[Step]:
    """Those of the steps that make the tables, or what they are made from."""
    needed, wanted = list[Step](), set(tables)
    for step in reversed(steps):
        if wanted & set(step.tables):
            needed.insert(0, step)
            wanted |= set(catalog.inputs_of(step))
    return needed


def run(step: Step, now: Freshness, season: int, given: run_config.Values, force: bool = False) -> bool:
    """Whether anything had to be computed. `given` are the run's parameters, which go over the home's."""
    if season not in now.seasons:
        return False
    reads = [(table, year) for table in catalog.inputs_of(step) for year in step.seasons_read(table, season)]
    if reason := now.why_any_stale(reads):
        raise UmpireError(f"{step.function.__name__} cannot run before its inputs are built: {reason}.")
    usual = now.config.parameters[step.parameters.step] if step.parameters else {}
    config = run_config.validated(step.parameters.step, usual | given) if step.parameters else None
    parameters = {config.step: config.model_dump()} if config else {}
    own = {name: value for values in parameters.values() for name, value in values.items() if value != usual[name]}

    def fingerprint(month: int) -> Fingerprint:
        inputs = [(table.name, year, now.versions(table, year, month)) for table, year in reads]
        return Fingerprint(code_version(step.subject), parameters, inputs)

    parts, due = _sort_out(step, now, season, fingerprint, force)
    if due:
        log.info("%d: %s", season, step.function.__name__)
        with now.home.scratch() as scratch:
            drafts = parallel.each_in_threads(partial(_draft, step, now, season, config, scratch), due.items())
            for table, month, part in chain(*drafts):
                parts[table][month] = now.built.put(table, season, month, part, scratch / f"{table.name}-{month}")
    whole = fingerprint(WHOLE_SEASON)
    records = {table.name: Record(step.subject, whole, own, dict(sorted(parts[table].items()))) for table in parts}
    if any(record != now.built.records(season).get(name) for name, record in records.items()):
        now.built.save(season, records)
        now.why_stale.cache_clear()
    return bool(due)


def _sort_out(
    step: Step, now: Freshness, season: int, fingerprint: Callable[[int], Fingerprint], force: bool
) -> tuple[dict[Table, dict[int, Part]], dict[int, str]]:
    """The parts that are current, and the months that have to be computed, with what they will be made from."""
    current, due, months = (
        {table: dict[int, Part]() for table in step.tables},
        {},
        now.raw_season(season).pitches.months,
    )
    held = {table: now.built.sound_parts(table, season) for table in step.tables}
    for month in months if step.monthly else [WHOLE_SEASON]:
        made_from = digest(fingerprint(month))
        for table in step.tables:
            for place in months if _is_split(step, table) else [month]:
                if not force and place in held[table] and held[table][place].made_from == made_from:
                    current[table][place] = held[table][place]
                else:
                    due[month] = made_from
    return current, due


def _is_split(step: Step, table: Table) -> bool:
    """Rows about games are kept by month, even if they are computed for the whole season."""
    return not step.monthly and "game_pk" in table.key


def _draft(
    step: Step, now: Freshness, season: int, config: Parameters | None, scratch: Path, due: tuple[int, str]
) -> list[tuple[Table, int, Part]]:
    (month, made_from), inputs = due, {}
    for table in catalog.inputs_of(step):
        years = [
            now.read(table, year, month).source for year in step.seasons_read(table, season) if year in now.seasons
        ]
        inputs[table.name] = Stored(f"(from {' union all from '.join(years)})")
    rows = step.run(season=Season(season, now.home.is_simulated), config=config, **inputs)
    months = now.raw_season(season).pitches.months

    def write(file: tuple[Table, int]) -> tuple[Table, int, Part]:
        table, place = file
        games = months[place] if _is_split(step, table) else None
        return table, place, write_part(table, season, rows[table], games, scratch / f"{table.name}-{place}", made_from)

    files = [(table, place) for table in rows for place in (months if _is_split(step, table) else [month])]
    return parallel.each_in_threads(write, files)
