"""How the networks are trained."""

from pydantic import Field, PositiveInt

from umpire_pipeline.store.parameters import Parameters


class Training(Parameters):
    step = "call_networks"

    folds: int = Field(default=2, ge=2, le=20, description="Games are split into this many folds, a network each.")
    hidden_units: list[PositiveInt] = Field(default=[32, 16], min_length=1, description="Units in each hidden layer.")
    steps: int = Field(default=2000, ge=1, description="Gradient steps for each network.")
    seed: int = Field(default=2022, ge=0, lt=2**32, description="Seed of the first weights and the batches.")
