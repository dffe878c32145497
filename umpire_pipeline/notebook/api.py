"""What `import umpire_pipeline` offers. Every command imports this too, so the work is imported only when asked for."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import duckdb

    from umpire_pipeline.notebook.graded import Graded


class Frame(Protocol):
    """A DataFrame of pandas or polars, a table of pyarrow, or anything else that hands its rows over as Arrow."""

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...


def grade(pitches: Frame, challenges: Frame | None = None, umpires: Frame | None = None) -> "Graded":
    """Grade Statcast pitches on the shipped parameters, without a home, CmdStan or the network.

    The frames have the columns of the files that `umpire import` takes. A bad one raises `UmpireError`.
    """
    from umpire_pipeline.notebook import grading

    return grading.grade({"pitches": pitches, "challenges": challenges, "umpires": umpires})


def connect(home: str | PathLike[str] | None = None) -> "duckdb.DuckDBPyConnection":
    """A read-only connection to what is published in `home`, by default $UMPIRE_HOME. It blocks no build.

    `home` may also be the path of a home's `umpires.duckdb`.
    """
    from umpire_pipeline.builds import database
    from umpire_pipeline.store.home import Home

    if home is None:
        return database.connect(Home.from_environment())
    path = Path(home).expanduser().absolute()
    return database.connect(Home(path.parent if path == Home(path.parent).database else path))
