"""Turns a Statcast export into the store's form: the columns that grading needs typed, and all others as they came."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetWriter

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.ingest.files import cells, dates, formats, text_tables, units
from umpire_pipeline.ingest.files.formats import UnreadableFile
from umpire_pipeline.ingest.raw.copies import IMPORTED, file_digest
from umpire_pipeline.ingest.tables import FLIGHT, RAW_PITCHES

_TELLING = ("game_pk", "game_date", "description")
REQUIRED = (*_TELLING, "inning", "inning_topbot", "balls", "strikes", "stand", "plate_x", "plate_z", "sz_top", "sz_bot")
# sabRmetrics' names. Its `event_index` is `at_bat_number` less one.
_SYNONYMS = {
    "game_id": "game_pk",
    "year": "game_year",
    "half_inning": "inning_topbot",
    "outs": "outs_when_up",
    "batter_id": "batter",
    "pitcher_id": "pitcher",
    "fielder_2_id": "fielder_2",
    "batter_name": "player_name",
    "bat_side": "stand",
    "pitch_hand": "p_throws",
    "pre_runner_1b_id": "on_1b",
    "pre_runner_2b_id": "on_2b",
    "pre_runner_3b_id": "on_3b",
    "strike_zone_top": "sz_top",
    "strike_zone_bottom": "sz_bot",
}
_NEVER_EMPTY = (*_TELLING, "inning", "inning_topbot", "balls", "strikes")
_RUNNERS = ("on_1b", "on_2b", "on_3b")
_FLIGHT = [column.name for column in FLIGHT]
_SURVEYED = (*_NEVER_EMPTY, *_RUNNERS, "events", "game_year", "batter", "pitcher", "player_name", *units.MEASUREMENTS)
# Among this many pitches, no runner at all means that the columns were left empty.
_ROWS_THAT_SHOW_A_RUNNER = 40

# A larger file is read twice, so that it never has to fit in memory.
_READ_ONCE_BYTES = 8 * 2**20
# A play's account starts with its batter, as in "José Azocar strikes out swinging."
_BATTER_IN_ACCOUNT = (
    r"^(?P<name>\p{Lu}[\pL.' -]{2,40}?) +(?:strikes out|called out|walks|singles|doubles|triples|homers|hit by pitch"
    r"|(?:grounds|flies|lines|pops) (?:out|into))"
)
_HALVES = {"top": "Top", "t": "Top", "bot": "Bot", "bottom": "Bot", "b": "Bot"}
_SCORES = ("bat_score", "fld_score", "post_bat_score", "home_score", "away_score", "post_home_score", "post_away_score")
_COUNTERS = ("at_bat_number", "pitch_number", "inning", "outs_when_up", "balls", "strikes", "game_year", "event_index")
_KINDS = {
    **dict.fromkeys(("game_pk", "batter", "pitcher", "fielder_2"), cells.ID),
    **dict.fromkeys(_RUNNERS, cells.RUNNER),
    **dict.fromkeys((*_COUNTERS, *_SCORES), cells.WHOLE_NUMBER),
    **dict.fromkeys(units.MEASUREMENTS, cells.NUMBER),
    **dict.fromkeys(("home_team", "away_team", "stand", "p_throws", "pitch_type"), cells.CODE),
    **dict.fromkeys(("description", "events"), cells.WORD),
    "game_date": cells.TEXT,
    "des": replace(cells.TEXT, parse=str),
    # R reads a column of nothing but F, the Wild Card round, as FALSE.
    "game_type": replace(cells.CODE, parse=lambda text: text.upper().replace("FALSE", "F")),
    "inning_topbot": cells.Kind("Top or Bot", pa.string(), lambda text: _HALVES[text.lower()]),
    "player_name": cells.NAME,
}


@dataclass(frozen=True)
class StagedPitches:
    """A file's pitches, ready to be stored."""

    files: dict[int, Path]
    """One Parquet file for each season."""
    digest: str
    rows: int
    pitches_by_game: Counter[int]
    origin: str = IMPORTED


def stage(path: Path, scratch: Path, date_order: dates.DateOrder | None = None) -> StagedPitches:
    """Read a file and write it to `scratch`. Raises `UnreadableFile` if it cannot be trusted."""
    # Only the whole file can tell its units, how its dates are spelled and whose names it has.
    surveyed = {name: _KINDS[name] for name in _SURVEYED}
    with text_tables.reading():
        is_small = formats.expanded_bytes(path) <= _READ_ONCE_BYTES
    is_parsed_whole = formats.format_of(path) in (formats.Format.R, formats.Format.WORKBOOK)
    kept = list(_batches(path)) if is_small or is_parsed_whole else None
    parts = [cells.read(batch, surveyed) for batch in kept or _batches(path, only=_SURVEYED)]
    if not parts:
        return StagedPitches({}, file_digest(path), 0, Counter())
    survey = pa.concat_tables(parts)
    if empty := [name for name in _NEVER_EMPTY if not _has_values(survey, name)]:
        example = survey["problem"].drop_null()[:1].to_pylist()
        raise UnreadableFile(
            f"no row has a usable {empty[0]}{''.join(f'; in one, {each}' for each in example)}. Export it again."
        )
    units.refuse_other_units(survey)
    has_runners = len(survey) < _ROWS_THAT_SHOW_A_RUNNER or any(_has_values(survey, name) for name in _RUNNERS)
    blank = [] if has_runners else list(_RUNNERS)
    if not _has_values(survey, "events"):
        blank.append("events")
    game_dates, named_role = _game_dates(survey, date_order), _named_role(survey)
    # A row without a date of its own is set aside in the season of the others.
    usual_season = max(day.year for day in game_dates.values())

    files: dict[int, Path] = {}
    rows, problems = 0, Counter[str]()
    with ExitStack() as stack:
        writers: dict[int, ParquetWriter] = {}
        for batch in kept or _batches(path):
            pitches = _typed(
                batch.drop_columns([name for name in blank if name in batch.column_names]),
                game_dates,
                named_role,
                first_row=rows,
            )
            rows += len(pitches)
            complaints = pitches["set_aside_reason"].drop_null().to_pylist()
            problems.update(each for each in complaints if each.split()[0] in rules.ESSENTIAL_COLUMNS)
            seasons = pc.year(pitches["game_date"]).fill_null(usual_season)
            in_batch = seasons.unique().to_pylist()
            for season in in_batch:
                if season not in writers:
                    files[season] = scratch / f"{uuid4().hex}.parquet"
                    writers[season] = stack.enter_context(_writer(files[season], pitches.schema))
                writers[season].write_table(
                    pitches if len(in_batch) == 1 else pitches.filter(pc.equal(seasons, season))
                )
    if problems.total() > rows / 2:
        raise UnreadableFile(f"most rows are unreadable; in one, {problems.most_common(1)[0][0]}. Export it again.")
    games = pc.value_counts(survey["game_pk"].drop_null()).to_pylist()
    # Read in another order of day and month, the same bytes are other pitches.
    return StagedPitches(
        files, file_digest(path) + (date_order or ""), rows, Counter({game["values"]: game["counts"] for game in games})
    )


def _writer(file: Path, schema: pa.Schema) -> ParquetWriter:
    # Dictionaries and statistics speed up reading, and only the typed columns are read again.
    repetitive = [name for name in RAW_PITCHES.column_names if name not in _FLIGHT]
    return ParquetWriter(file, schema, compression="zstd", use_dictionary=repetitive, write_statistics=["game_pk"])


def _batches(path: Path, only: Collection[str] | None = None) -> Iterator[pa.Table]:
    for batch in text_tables.batches(path, text_tables.Layout(REQUIRED, _SYNONYMS), only):
        if len(rows := cells.without_filler(batch, _TELLING)):
            yield rows


def _has_values(survey: pa.Table, name: str) -> bool:
    return bool(survey[name].null_count < len(survey))


def _distinct(table: pa.Table, *names: str) -> pa.Table:
    return table.select(names).group_by(names, use_threads=False).aggregate([])


def _game_dates(survey: pa.Table, order: dates.DateOrder | None) -> dict[str, date]:
    spelled = [row for row in _distinct(survey, "game_date", "game_year").to_pylist() if row["game_date"]]
    texts = {row["game_date"] for row in spelled}
    read = dates.read_dates(texts, order)
    last_season = calendar.now().year
    if not (usable := {text: day for text, day in read.items() if calendar.FIRST_SEASON <= day.year <= last_season}):
        raise UnreadableFile(
            f"no game_date is a date from {calendar.FIRST_SEASON} to {last_season}; "
            f'one is "{min(texts, default="")}". Write dates as YYYY-MM-DD.'
        )
    for row in spelled:
        if (day := usable.get(row["game_date"])) and row["game_year"] not in (None, day.year):
            raise UnreadableFile(
                f"game_date {row['game_date']} reads as {day}, but game_year is {row['game_year']}. "
                "Correct one of them, and write dates as YYYY-MM-DD."
            )
    return usable


def _named_role(survey: pa.Table) -> str | None:
    """`player_name` is the batter's or the pitcher's, by the export's settings: the one whose id determines it."""
    roles = []
    for role in ("batter", "pitcher"):
        pairs = _distinct(survey, role, "player_name").drop_null()
        # A few players share a name, or change the spelling of theirs.
        if len(pairs) and all(len(column.unique()) >= 0.9 * len(pairs) for column in pairs.columns):
            roles.append(role)
    return roles[0] if len(roles) == 1 else None


def _batters_in_accounts(batch: pa.Table) -> pa.Array:
    if "des" not in batch.column_names:
        return pa.nulls(len(batch), pa.string())
    return pc.struct_field(pc.extract_regex(batch["des"].cast(pa.string()), _BATTER_IN_ACCOUNT), "name")


def _typed(batch: pa.Table, game_dates: dict[str, date], named_role: str | None, first_row: int) -> pa.Table:
    season_date = cells.Kind(f"a date since {calendar.FIRST_SEASON}", pa.date32(), game_dates.__getitem__)
    kinds = _KINDS | {"game_date": season_date}
    # A row keeps its first complaint, so the columns that matter most are read first.
    values = cells.read(batch, {name: kinds[name] for name in (*rules.ESSENTIAL_COLUMNS, *_RUNNERS)} | kinds)
    is_top, unknown = pc.equal(values["inning_topbot"], "Top"), pa.nulls(len(batch), pa.string())

    def score(name: str, if_top: str, if_bottom: str) -> pa.Array:
        return pc.coalesce(values[name], pc.if_else(is_top, values[if_top], values[if_bottom]))

    # An empty cell means an empty base, or no event, only if the column is there at all.
    occupied = [pc.if_else(pc.greater(values[name], 0).fill_null(False), name[3], "-") for name in _RUNNERS]
    derived = {
        "bases": pc.binary_join_element_wise(*occupied, "") if set(_RUNNERS) <= set(batch.column_names) else unknown,
        "events": values["events"].fill_null("") if "events" in batch.column_names else unknown,
        "at_bat_number": pc.coalesce(values["at_bat_number"], pc.add(values["event_index"], pa.scalar(1, pa.int32()))),
        "outs": values["outs_when_up"],
        "catcher": values["fielder_2"],
        "bat_score": score("bat_score", "away_score", "home_score"),
        "fld_score": score("fld_score", "home_score", "away_score"),
        "post_bat_score": score("post_bat_score", "post_away_score", "post_home_score"),
        "batter_name": values["player_name"] if named_role == "batter" else _batters_in_accounts(batch),
        "pitcher_name": values["player_name"] if named_role == "pitcher" else unknown,
        "set_aside_reason": values["problem"],
        "row_number": pa.array(np.arange(first_row, first_row + len(batch), dtype=np.int32)),
    }
    # No measurement has a comma but a decimal one.
    derived |= {
        name: pc.replace_substring(batch[name], ",", ".")
        for name in _FLIGHT
        if name in batch.column_names and pa.types.is_string(batch[name].type)
    }
    # A declared column that needs no care of its own stays as it came, and the store casts it when it is read.
    typed = [name for name in RAW_PITCHES.column_names if name in derived or name in _KINDS]
    stored = {name: derived[name] if name in derived else values[name] for name in typed}
    others = {
        f"{name}__given" if name in stored else name: batch[name]
        for name in batch.column_names
        if not (name in stored and (name in _KINDS or name in _FLIGHT))
    }
    return pa.table(stored | others)
