"""How a game's shapes are drawn."""

from pydantic import Field

from umpire_pipeline.store.parameters import Parameters


class Shapes(Parameters):
    step = "game_consistency"

    alpha_ft: float = Field(default=0.7, gt=0, le=100, description="Radius of the alpha-convex hull's discs, in feet.")
