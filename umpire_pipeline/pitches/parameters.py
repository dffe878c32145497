"""How tracking error is allowed for, under the rule before ABS."""

from pydantic import Field

from umpire_pipeline.store.parameters import Parameters


class Tolerance(Parameters):
    step = "judged_calls"

    sigma_in: float = Field(default=0.25, ge=0.01, le=3, description="Tracking error on each axis, in inches.")
    threshold: float = Field(
        default=0.9, ge=0.5, le=0.9999, description="A call is a miss when the other call is likelier than this."
    )
    simulate: bool = Field(default=False, description="Estimate strike chances by simulation instead of exactly.")
    simulation_draws: int = Field(default=500, ge=1, le=100_000, description="Simulated locations for each pitch.")
    seed: int = Field(default=2015, ge=0, description="Seed of the simulation.")
