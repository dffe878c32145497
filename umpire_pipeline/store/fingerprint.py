"""The one rule for "current": a result is current while the fingerprint that it was made with is today's."""

import hashlib
import sys
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1]
SUBJECTS = sorted({file.parent.name for file in PACKAGE.glob("*/tables.py")} - {"ingest"})
# They show results, and have no part in making them.
_SHOWING = ("report", "cli", "notebook", "grading", "live")
COMPUTING_LIBRARIES = (
    *("arviz-stats", "cmdstanpy", "contourpy", "duckdb", "numpy", "pandas", "pyarrow", "scikit-learn", "scipy"),
    *("shapely", "font-source-sans-pro", "fonttools", "jinja2", "markupsafe"),
)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def code_version(folder: str = "") -> str:
    """Of whole files: that folder's, every `tables.py`, and all that the subjects share. And of the libraries."""
    others = {*SUBJECTS, *_SHOWING} - {folder}
    files = [(path, its) for path, its in _files() if path[0] not in others or path[1:] == ("tables.py",)]
    return digest(files, _libraries())


@cache
def _files() -> list[tuple[tuple[str, ...], str]]:
    files = sorted(file for file in PACKAGE.rglob("[!.]*") if "__pycache__" not in file.parts and file.is_file())
    return [(file.relative_to(PACKAGE).parts, hashlib.sha256(file.read_bytes()).hexdigest()) for file in files]


@cache
def _libraries() -> list[object]:
    return [sys.version_info[:2], *map(metadata.version, COMPUTING_LIBRARIES)]


@dataclass(frozen=True)
class Fingerprint:
    """All that a step's tables are made from."""

    code: str
    parameters: dict[str, dict[str, Any]]
    """Under their name in run configuration."""
    inputs: list[tuple[str, int, dict[int, str]]]
    """Each table that it read, with its season and versions."""
