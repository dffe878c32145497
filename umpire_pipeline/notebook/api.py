"""What `import umpire_pipeline` offers. Every command imports this too, so the work is imported only when asked for."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import duckdb

    from umpire_pipeline.notebook.graded import Graded
    from umpire_pipeline.store.home import Home

# As `json.load` or MLB-StatsAPI returns it.
Feed = dict[str, Any]


class Frame(Protocol):
    """A DataFrame of pandas or polars, a table of pyarrow, or anything else that hands its rows over as Arrow."""

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...


def grade(
    pitches: Frame | Feed | Sequence[Feed],
    challenges: Frame | None = None,
    umpires: Frame | None = None,
    home: str | PathLike[str] | None = None,
) -> "Graded":
    """Grade Statcast pitches or game feeds, without CmdStan or the network.

    The frames have the columns of the files that `umpire import` takes. A bad one raises `UmpireError`.
    The fits are the shipped ones, or those of `home` for the seasons that it has and the next. Nothing is stored there.
    """
    from umpire_pipeline.notebook import grading

    frames = {"pitches": pitches, "challenges": challenges, "umpires": umpires}
    return grading.grade(frames, None if home is None else _home_at(home))


def connect(home: str | PathLike[str] | None = None) -> "duckdb.DuckDBPyConnection":
    """A read-only connection to what is published in `home`, by default $UMPIRE_HOME. It blocks no build.

    `home` may also be the path of a home's `umpires.duckdb`.
    """
    from umpire_pipeline.builds import database
    from umpire_pipeline.store.home import Home

    return database.connect(Home.from_environment() if home is None else _home_at(home))


def _home_at(place: str | PathLike[str]) -> "Home":
    from umpire_pipeline.store.home import Home

    path = Path(place).expanduser().absolute()
    return Home(path.parent if path == Home(path.parent).database else path)
