"""`raw/ledger.json`: the ids, names and seals of what is stored. The files themselves say what is there."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from umpire_pipeline.store import records
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.seals import Seal


@dataclass(frozen=True)
class Note:
    id: int
    stored_at: datetime
    source: str


@dataclass
class Book:
    notes: dict[str, Note] = field(default_factory=dict)
    seals: dict[str, Seal] = field(default_factory=dict)
    """By the file's path within `raw/`."""
    last_id: int = 0
    last_arrival: int = 0

    def note(self, key: str, stored_at: datetime, source: str) -> Note:
        """What is stored again keeps its id. No id is used twice."""
        if key not in self.notes:
            self.last_id += 1
        self.notes[key] = Note(self.notes[key].id if key in self.notes else self.last_id, stored_at, source)
        return self.notes[key]


def _file(home: Home) -> Path:
    return home.raw / "ledger.json"


def read(home: Home) -> Book:
    """To change it, take a copy."""
    return records.load(_file(home), Book) or Book()


@contextmanager
def editing(home: Home) -> Iterator[Book]:
    with home.lock("ledger"):
        yield (book := deepcopy(read(home)))
        book.seals = {name: seal for name, seal in book.seals.items() if (home.raw / name).exists()}
        records.save(_file(home), Book, book)
