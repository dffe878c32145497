"""How the Stan models are sampled."""

from pydantic import Field

from umpire_pipeline.store.parameters import Parameters


class Sampling(Parameters):
    step = "run_posterior"

    chains: int = Field(default=4, ge=2, description="Chains for each model.")
    warmup: int = Field(default=200, ge=1, description="Warm-up iterations for each chain.")
    draws: int = Field(default=1000, ge=4, description="Draws kept from each chain.")
    adapt_delta: float = Field(default=0.8, gt=0, lt=1, description="Raise this if the sampler diverges.")
    seed: int = Field(default=2020, ge=0, lt=2**32, description="Seed of the sampler.")
