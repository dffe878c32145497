"""Frames go through the importer and the assets' own functions, with tables in memory in place of a home's."""

import warnings
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa

from umpire_pipeline.baseball import rules
from umpire_pipeline.builds import changes
from umpire_pipeline.builds.catalog import TABLES
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.notebook import graded
from umpire_pipeline.notebook.in_memory import InMemory
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted

_REMEDIES = {
    rules.CHALLENGES_UNKNOWN: " Give them as `challenges`.",
    rules.CHALLENGES_INCOMPLETE: " Give all of them as `challenges`, the upheld ones too.",
}


def grade(frames: Mapping[str, pd.DataFrame | None]) -> graded.Graded:
    with TemporaryDirectory(prefix="umpire-") as folder:
        raw = _imported(frames, Path(folder))
        seasons = []
        for season in raw.seasons():
            with InMemory(RawSeason(raw, season), season) as tables:
                seasons.append({name: tables.to_arrow(TABLES[name]) for name in graded.TABLES})
    found = {name: pa.concat_tables(season[name] for season in seasons) for name in graded.TABLES}
    with engine.connect() as connection:
        for name, rows in found.items():
            engine.show(connection, name, rows)
        left_out = engine.fetch(connection, changes.LEFT_OUT.read_text(encoding="utf-8"))
    for line in [*changes.left_out_lines(left_out, lambda _: "pitches"), *_shortfalls(found["game_scorecards"])]:
        warnings.warn(line, stacklevel=3)
    return graded.Graded(found)


def _shortfalls(scorecards: pa.Table) -> list[str]:
    found = Counter[str]()
    for card in scorecards.to_pylist():
        if reason := card["no_grade_reason"]:
            found[f"without a grade: {reason}.{_REMEDIES.get(reason, '')}"] += 1
            continue
        if reason := card["incomplete_reason"]:
            found[f"graded as partial: {reason}."] += 1
        if reason := card["no_run_values_reason"]:
            found[f"without run values: {reason}."] += 1
    return [f"{counted(games, 'game')} {what}" for what, games in found.items()]


def _imported(frames: Mapping[str, pd.DataFrame | None], folder: Path) -> RawStore:
    files = {
        name: _written(name, frame, folder) for name, frame in frames.items() if frame is not None or name == "pitches"
    }
    (home := Home(folder / "home")).create()
    try:
        importing.import_files(home, [files["pitches"]], files.get("umpires"), files.get("challenges"))
    except UmpireError as error:
        message = str(error).removesuffix(" Nothing was stored.")
        for name, file in files.items():
            message = message.replace(str(file), f"the {name}")
        raise UmpireError(message) from None
    return RawStore(home)


def _written(name: str, frame: pd.DataFrame, folder: Path) -> Path:
    if not isinstance(frame, pd.DataFrame):
        raise UmpireError(f"The {name} must be a pandas DataFrame, not {type(frame).__name__}.")
    if name == "pitches" and frame.empty:
        raise UmpireError("Cannot import the pitches: the frame has no rows, as on a day without games.")
    # A named index holds columns, as after `set_index`.
    named = [level for level in frame.index.names if level and level not in frame.columns]
    frame = (frame.reset_index(named) if named else frame).rename(columns=str)
    # As in a file, the first of a name counts, and a column of mixed things is text.
    frame = frame.loc[:, ~frame.columns.duplicated()]
    as_text = {key: "string" for key, kind in frame.dtypes.items() if kind.name in ("object", "category", "period[D]")}
    frame.astype(as_text).to_parquet(file := folder / f"{name}.parquet", index=False)
    return file
