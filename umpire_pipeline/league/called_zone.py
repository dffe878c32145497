"""The zone that the league called, in inches, for both hands together."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import scipy
import shapely

from umpire_pipeline.baseball import contours
from umpire_pipeline.baseball.zone import INCHES_PER_FOOT, Floats

# About 33 games.
MIN_CALLS = 5000
# Fixed, because a bandwidth that followed the number of calls would measure a short month with another ruler.
BANDWIDTH_IN = 1.0
_STEP_IN = 0.25
_EDGES_X, _EDGES_Z = (np.arange(low, high + _STEP_IN, _STEP_IN) for low, high in ((-24, 24), (0, 60)))
# The edges are averaged over a band through the zone's middle: its furthest point would grow with the noise.
_MIDDLE_Z_IN, _BAND_IN = 30, 8
_FIGURES = ["zone_area_sqin", "zone_top_in", "zone_bottom_in", "zone_width_in"]


def by_month(calls: pd.DataFrame, months: Iterable[int]) -> pd.DataFrame:
    rows = [{"month": month, **measure(calls[calls["month"] == month])} for month in months]
    return pd.DataFrame(rows, columns=["month", *_FIGURES, "zone_wkt", "no_called_zone_reason"])


def measure(calls: pd.DataFrame) -> dict[str, float | str]:
    """The zone's figures, or the reason why there are none."""
    if len(calls) < MIN_CALLS:
        return {"no_called_zone_reason": f"fewer than {MIN_CALLS:,} calls"}
    calls = calls.dropna(subset=["x_in", "z_in"])
    if len(calls) < MIN_CALLS:
        return {"no_called_zone_reason": f"the pitch's flight is known for fewer than {MIN_CALLS:,} calls"}
    chance = contours.strike_chance(_density(calls[calls["is_called_strike"].astype(bool)]), _density(calls))
    zone = contours.zone_of(_EDGES_X[1:] - _STEP_IN / 2, _EDGES_Z[1:] - _STEP_IN / 2, chance)
    if not zone.contains(shapely.Point(0, _MIDDLE_Z_IN)):
        return {"no_called_zone_reason": "the called strikes make no zone over the plate"}
    half = _BAND_IN / 2
    above, below, across = (
        zone.intersection(band).area / _BAND_IN
        for band in (
            shapely.box(-half, _MIDDLE_Z_IN, half, _EDGES_Z[-1]),
            shapely.box(-half, _EDGES_Z[0], half, _MIDDLE_Z_IN),
            shapely.box(_EDGES_X[0], _MIDDLE_Z_IN - half, _EDGES_X[-1], _MIDDLE_Z_IN + half),
        )
    )
    figures = (zone.area, _MIDDLE_Z_IN + above, _MIDDLE_Z_IN - below, across)
    outline = contours.as_wkt(shapely.transform(zone, lambda inches: inches / INCHES_PER_FOOT))
    return {name: round(figure, 2) for name, figure in zip(_FIGURES, figures, strict=True)} | {"zone_wkt": outline}


def _density(calls: pd.DataFrame) -> Floats:
    counts, *_ = np.histogram2d(calls["z_in"], calls["x_in"], [_EDGES_Z, _EDGES_X])
    return scipy.ndimage.gaussian_filter(counts, BANDWIDTH_IN / _STEP_IN, mode="constant")
