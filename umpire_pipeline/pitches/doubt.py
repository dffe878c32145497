"""How sure a verdict is, given that both the pitch's location and its zone were measured with error."""

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import rules, zone
from umpire_pipeline.baseball.zone import BALL_RADIUS_IN, Floats

# That of the top and of the bottom in 2024, for a season with too few games to measure its own.
SHIPPED_ZONE_NOISE = {"top_noise_in": 1.1, "bottom_noise_in": 0.9}


def zone_noise(measured: pd.DataFrame) -> pd.DataFrame:
    return measured if measured["games"][0] >= rules.MIN_GAMES_TO_FIT else pd.DataFrame([SHIPPED_ZONE_NOISE])


def verdict_doubt(calls: pd.DataFrame, sigma_in: float, noise_in: tuple[float, float]) -> Floats:
    """For judged calls, the chance that a miss was really right, or that any other call was really a miss."""
    x, z, top, bottom = (calls[name].to_numpy(dtype=float) for name in ("plate_x", "plate_z", "sz_top", "sz_bot"))
    sideways, vertically = zone.inches_outside(x, z, top, bottom)
    vertical_sigma = np.hypot(sigma_in, np.where(2 * z > top + bottom, *noise_in))
    # Beside the plate, only a narrower part of the ball can touch the zone.
    reach = np.sqrt(BALL_RADIUS_IN**2 - sideways.clip(0, BALL_RADIUS_IN) ** 2)
    ndtr = scipy.special.ndtr
    in_zone = ndtr((BALL_RADIUS_IN - sideways) / sigma_in) * ndtr((reach - vertically) / vertical_sigma)
    counted_as_in_zone = calls["is_called_strike"].eq(True) != calls["is_incorrect"].eq(True).fillna(False)
    doubt = np.where(counted_as_in_zone, 1 - in_zone, in_zone)
    return np.select([calls["is_incorrect"].isna(), calls["zone_rule"] == rules.ABS_RULE], [np.nan, 0], doubt.round(6))
