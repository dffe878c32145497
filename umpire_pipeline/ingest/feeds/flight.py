"""A pitch's location and flight, under Savant's names."""

import math

from umpire_pipeline.baseball import rules
from umpire_pipeline.ingest.feeds.shapes import PitchData

_RUBBER_FT = 60.5


def measurements(pitch: PitchData, season: int) -> dict[str, float | None]:
    """The feed has every location at the front of the plate. From 2026 only the flight can give Savant's."""
    at, has_abs = pitch.coordinates, season >= rules.FIRST_ABS_SEASON
    plate_x, plate_z = _position(pitch, rules.PLATE_MIDDLE_FT) if has_abs else (at.p_x, at.p_z)
    released = None if pitch.extension is None else _RUBBER_FT - pitch.extension
    release_x, release_z = (None, None) if released is None else _position(pitch, released)
    return {
        "plate_x": plate_x,
        "plate_z": plate_z,
        "sz_top": pitch.strike_zone_top,
        "sz_bot": pitch.strike_zone_bottom,
        "release_speed": pitch.start_speed,
        "release_extension": pitch.extension,
        "release_pos_x": release_x,
        "release_pos_y": released,
        "release_pos_z": release_z,
        "vx0": at.vx0,
        "vy0": at.vy0,
        "vz0": at.vz0,
        "ax": at.a_x,
        "ay": at.a_y,
        "az": at.a_z,
    }


def _position(pitch: PitchData, y: float) -> tuple[float | None, float | None]:
    """Sideways and up, at that distance from the plate's back point."""
    at = pitch.coordinates
    given = [each for each in (at.x0, at.y0, at.z0, at.vx0, at.vy0, at.vz0, at.a_x, at.a_y, at.a_z) if each is not None]
    if len(given) < 9:
        return None, None
    x0, y0, z0, vx, vy, vz, ax, ay, az = given
    if vy >= 0 or (squared_speed := vy * vy - 2 * ay * (y0 - y)) < 0:
        return None, None
    seconds = 2 * (y0 - y) / (math.sqrt(squared_speed) - vy)
    return x0 + (vx + ax * seconds / 2) * seconds, z0 + (vz + az * seconds / 2) * seconds
