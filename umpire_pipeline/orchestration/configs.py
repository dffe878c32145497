"""Run configuration. The values used are published with the results, in `build_parameters`."""

import dagster as dg
from pydantic import Field


class Judging(dg.Config):
    sigma_in: float = Field(default=0.25, ge=0.01, le=3, description="Tracking error on each axis, in inches.")
    threshold: float = Field(
        default=0.9, ge=0.5, le=0.9999, description="A call is a miss when the other call is likelier than this."
    )
    simulate: bool = Field(default=False, description="Estimate strike chances by simulation instead of exactly.")
    simulation_draws: int = Field(default=500, ge=1, le=100_000)
    seed: int = Field(default=2015, ge=0)


class Sampling(dg.Config):
    chains: int = Field(default=4, ge=2)
    warmup: int = Field(default=200, ge=1, description="Warm-up iterations for each chain.")
    draws: int = Field(default=1000, ge=4, description="Draws kept from each chain.")
    adapt_delta: float = Field(default=0.8, gt=0, lt=1, description="Raise this if the sampler diverges.")
    seed: int = Field(default=2020, ge=0, lt=2**32)


class Training(dg.Config):
    folds: int = Field(default=2, ge=2, le=20, description="Games are split into this many folds, a network each.")
    hidden_units: list[int] = Field(default=[32, 16], min_length=1)
    steps: int = Field(default=2000, ge=1, description="Gradient steps for each network.")
    seed: int = Field(default=2022, ge=0, lt=2**32)


class Indices(dg.Config):
    alpha_ft: float = Field(default=0.7, gt=0, le=100, description="Radius of the alpha-convex hull's discs, in feet.")


class Download(dg.Config):
    since: str | None = Field(default=None, description="Only games from this date on, as YYYY-MM-DD.")
    until: str | None = Field(default=None, description="Only games up to this date, as YYYY-MM-DD.")
    stored: bool = Field(default=False, description="Only complete the games that are already here.")
    stop_if_unchanged: bool = Field(default=False, description="Skip the rest of the run if it has nothing to do.")
