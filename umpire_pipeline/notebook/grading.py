"""Frames go through the importer and the assets' own functions, with tables in memory in place of a home's."""

import warnings
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from umpire_pipeline.baseball import rules
from umpire_pipeline.builds import changes, database
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.grading import results
from umpire_pipeline.grading.home_fits import HomeFits
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.files import arrow_tables
from umpire_pipeline.notebook import graded
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted


def grade(frames: Mapping[str, object], home: Home | None) -> graded.Graded:
    if home:
        database.connect(home).close()
    with results.empty_store() as raw:
        _import(frames, raw.home)
        found = results.of_store(raw, lambda season: HomeFits.of(home, season) if home else None)
    with found.connect() as connection:
        left_out = engine.fetch(connection, changes.LEFT_OUT.read_text(encoding="utf-8"))
    for line in [*changes.left_out_lines(left_out, lambda _: "pitches"), *_shortfalls(found.tables["game_scorecards"])]:
        warnings.warn(line, stacklevel=3)
    return graded.Graded(found)


def _shortfalls(scorecards: pa.Table) -> list[str]:
    """Those that an import leaves to `umpire status`."""
    found = Counter[str]()
    for card in scorecards.to_pylist():
        if card["no_grade_reason"] == rules.CHALLENGES_UNKNOWN:
            found[f"without a grade: {rules.CHALLENGES_UNKNOWN}. Give them as `challenges`."] += 1
        elif card["no_run_values_reason"] and not card["no_grade_reason"]:
            found[f"without run values: {card['no_run_values_reason']}."] += 1
    return [f"{counted(games, 'game')} {what}" for what, games in found.items()]


def _import(frames: Mapping[str, object], home: Home) -> None:
    folder, pitches = home.root.parent, frames["pitches"]
    files = {
        name: _written(name, frame, folder) for name, frame in frames.items() if frame is not None and name != "pitches"
    }
    if isinstance(pitches, dict) or (isinstance(pitches, list | tuple) and pitches):
        feeds = (
            {"feed": pitches}
            if isinstance(pitches, dict)
            else {f"feed at {place}": each for place, each in enumerate(pitches)}
        )
        sources = {name: _written_feed(name, feed, folder) for name, feed in feeds.items()}
    else:
        sources = {"pitches": _written("pitches", pitches, folder)}
    try:
        importing.import_files(home, list(sources.values()), files.get("umpires"), files.get("challenges"))
    except UmpireError as error:
        message = str(error).removesuffix(" Nothing was stored.")
        for name, file in (files | sources).items():
            message = message.replace(str(file), f"the {name}")
        raise UmpireError(message) from None


def _written_feed(name: str, feed: object, folder: Path) -> Path:
    if not (isinstance(feed, dict) and "liveData" in feed):
        raise UmpireError(
            f"The pitches must be a DataFrame, a game's feed/live or a list of feeds, not this {type(feed).__name__}."
        )
    (file := folder / f"{name}.json").write_text(engine.as_json(feed), encoding="utf-8")
    return file


def _written(name: str, frame: object, folder: Path) -> Path:
    if not (isinstance(frame, pd.DataFrame) or hasattr(frame, "__arrow_c_stream__")):
        raise UmpireError(
            f"The {name} must be a pandas or polars DataFrame or an Arrow table, not {type(frame).__name__}."
        )
    try:
        table = _from_pandas(frame) if isinstance(frame, pd.DataFrame) else _from_stream(frame)
        pyarrow.parquet.write_table(table, file := folder / f"{name}.parquet")
    except (pa.ArrowException, UnicodeError) as error:
        raise UmpireError(f"Cannot import the {name}: it is no table of text, numbers and dates ({error}).") from None
    if name == "pitches" and not len(table):
        raise UmpireError("Cannot import the pitches: the frame has no rows, as on a day without games.")
    return file


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    # A named index holds columns, as after `set_index`.
    named = [level for level in frame.index.names if level and level not in frame.columns]
    frame = (frame.reset_index(named) if named else frame).rename(columns=str)
    # As in a file, the first of a name counts, and a column of mixed things is text.
    frame = frame.loc[:, ~frame.columns.duplicated()]
    as_text = [
        name
        for name, kind in frame.dtypes.items()
        if pd.api.types.is_object_dtype(kind) or isinstance(kind, pd.CategoricalDtype | pd.PeriodDtype)
    ]
    # Before pandas 3, "str" would spell out what is missing.
    return pa.Table.from_pandas(frame.astype(dict.fromkeys(as_text, "string")), preserve_index=False)


def _from_stream(frame: object) -> pa.Table:
    stream = pa.RecordBatchReader.from_stream(frame)
    names = stream.schema.names
    first_of_each = [names.index(name) for name in dict.fromkeys(names)]
    batches = list(stream) or [pa.RecordBatch.from_pylist([], stream.schema)]
    return pa.Table.from_batches([arrow_tables.without_views(batch.select(first_of_each)) for batch in batches])
