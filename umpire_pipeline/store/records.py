"""Small JSON files about what is stored. All can be made again, so one that is damaged counts as absent."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from umpire_pipeline import atomic

Record = TypeVar("Record")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_parsed: Callable[[Any, bytes], Any] = lru_cache(16)(lambda kind, text: _adapter(kind).validate_json(text))


def load(file: Path, kind: type[Record]) -> Record | None:
    """Callers share the result, and must not change it."""
    try:
        return _parsed(kind, file.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def save(file: Path, kind: type[Record], record: Record) -> None:
    atomic.write_text(file, _adapter(kind).dump_json(record, indent=1).decode())
