"""The season that an asset is built for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Season:
    year: int
    is_simulated: bool
