"""Small JSON files about what was built. All can be made again, so one that is damaged counts as absent."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from umpire_pipeline import atomic

Record = TypeVar("Record")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def load(file: Path, kind: type[Record]) -> Record | None:
    try:
        record: Record = _adapter(kind).validate_json(file.read_bytes())  # type: ignore[arg-type]
    except (FileNotFoundError, ValidationError):
        return None
    return record


def save(file: Path, record: object) -> None:
    atomic.write_text(file, _adapter(type(record)).dump_json(record, indent=1).decode())  # type: ignore[arg-type]
