"""What a pitch's flight adds to the network's inputs: where it came from, how it moved, and its angles at the plate."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from umpire_pipeline.baseball.rules import PLATE_FRONT_FT
from umpire_pipeline.baseball.zone import Floats

# Statcast gives the velocity at this distance. It stands for the release point, which some files lack.
_START_FT = 50
_GRAVITY = 32.174


def _squared_speed_at_the_plate(calls: pd.DataFrame) -> Floats:
    vy0, ay = (calls[name].to_numpy(dtype=float) for name in ("vy0", "ay"))
    return vy0**2 - 2 * ay * (_START_FT - PLATE_FRONT_FT)


def is_known(calls: pd.DataFrame) -> NDArray[np.bool_]:
    """Whether all of the flight is there, and reaches the plate."""
    return calls[["vx0", "vz0", "ax", "az"]].notna().all(axis=1).to_numpy() & (_squared_speed_at_the_plate(calls) > 0)


def features(calls: pd.DataFrame) -> Floats:
    """A row for each input, on fixed scales. They mean nothing where the flight is not known.

    The path is traced back from the location, so a park's offset moves all of it.
    """
    x, z, vx0, vy0, vz0, ax, az = (
        calls[name].to_numpy(dtype=float) for name in ("plate_x", "plate_z", "vx0", "vy0", "vz0", "ax", "az")
    )
    speed = np.sqrt(_squared_speed_at_the_plate(calls).clip(1))
    seconds = 2 * (_START_FT - PLATE_FRONT_FT) / (speed - vy0)
    angle_x, angle_z = (np.degrees(np.arctan((v0 + a * seconds) / speed)) for v0, a in ((vx0, ax), (vz0, az)))
    start_x, start_z = (end - (v0 + a * seconds / 2) * seconds for end, v0, a in ((x, vx0, ax), (z, vz0, az)))
    movement_x, movement_z = (a * seconds**2 / 2 for a in (ax, az + _GRAVITY))
    sideways = np.array([angle_x / 2, start_x / 2, movement_x])
    vertical = [(angle_z + 6.5) / 2, (start_z - 5.6) * 2, movement_z - 0.5]
    # The plate has two sides, and on either it matters whether the pitch is heading toward it or away.
    return np.clip([*sideways, *vertical, *(sideways * x.clip(-1, 1))], -4, 4)
