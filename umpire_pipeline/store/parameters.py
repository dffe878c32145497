"""The base of each step's parameters. Dagster's run configuration and `run_config.yaml` both derive from it."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    step: ClassVar[str]
    """The asset function that takes them, as it is named under `ops:`."""
