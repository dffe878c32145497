"""The one rule for "current": a result is current while the fingerprint that it was made with is today's."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Self


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Input:
    table: str
    season: int
    version: str


@dataclass(frozen=True)
class Fingerprint:
    """All that a result is made from."""

    code: str
    schema: str
    inputs: tuple[Input, ...]
    parameters: dict[str, Any] = field(default_factory=dict)

    def change_since(self, earlier: Self) -> str | None:
        """What differs, in words; None if nothing does."""
        if self == earlier:
            return None
        if (self.code, self.schema) != (earlier.code, earlier.schema):
            return "its code has changed"
        if self.parameters != earlier.parameters:
            return "its parameters have changed"
        changed = next((each for each in self.inputs if each not in earlier.inputs), None)
        return f"{changed.table} of {changed.season} has changed" if changed else "its inputs have changed"
