"""Ways in which analysts' files differ from Savant's, for real or simulated pitches in a frame."""

import numpy as np
import pandas as pd

from umpire_pipeline_tests.support import KEY

FLIGHT = ["release_pos_x", "release_pos_y", "release_pos_z", "vx0", "vy0", "vz0", "ax", "ay", "az"]
LOCATION, ZONE, RUNNERS = ["plate_x", "plate_z"], ["sz_top", "sz_bot"], ["on_1b", "on_2b", "on_3b"]
FRONT, MIDDLE = 17 / 12, 8.5 / 12


def _seconds_to(y, pitches):
    return (-pitches["vy0"] - np.sqrt(pitches["vy0"] ** 2 - 2 * pitches["ay"] * (50 - y))) / pitches["ay"]


def _travel(pitches, axis, from_y, to_y):
    start, end = _seconds_to(from_y, pitches), _seconds_to(to_y, pitches)
    return pitches[f"v{axis}0"] * (end - start) + pitches[f"a{axis}"] * (end**2 - start**2) / 2


def _planes(pitches):
    """Savant's, and the other."""
    return (MIDDLE, FRONT) if pd.Timestamp(pitches["game_date"].iloc[0]).year >= 2026 else (FRONT, MIDDLE)


def with_flights(pitches, rng):
    """Simulated pitches, with flights that end at their locations."""
    usual = {
        "release_pos_y": (54, 0.4),
        "vx0": (0, 5),
        "vy0": (-130, 6),
        "vz0": (-4, 2),
        "ax": (0, 9),
        "ay": (27, 3),
        "az": (-24, 7),
    }
    pitches = pitches.assign(**{name: rng.normal(*spread, len(pitches)) for name, spread in usual.items()})
    for axis in "xz":
        travel = _travel(pitches, axis, pitches["release_pos_y"], _planes(pitches)[0])
        pitches[f"release_pos_{axis}"] = (pitches[f"plate_{axis}"] - travel).round(2)
    return pitches


def at_the_other_plane(pitches, rng):
    return pitches.assign(
        **{f"plate_{axis}": pitches[f"plate_{axis}"] + _travel(pitches, axis, *_planes(pitches)) for axis in "xz"}
    )


def from_the_pitchers_view(pitches, rng):
    return pitches.assign(plate_x=-pitches["plate_x"])


def counts_after_the_pitch(pitches, rng):
    kind = pitches["description"]
    is_strike = kind.str.contains("strike|foul_|bunt") | (kind == "foul") & (pitches["strikes"] < 2)
    is_ball = kind.str.contains("ball|^pitchout|hit_by_pitch")
    return pitches.assign(
        balls=pitches["balls"] + is_ball.astype(int), strikes=pitches["strikes"] + is_strike.astype(int)
    )


def balls_and_strikes_swapped(pitches, rng):
    return pitches.assign(
        description=pitches["description"].replace({"ball": "called_strike", "called_strike": "ball"})
    )


def all_strikes_swinging(pitches, rng):
    return pitches.assign(description=pitches["description"].replace({"called_strike": "swinging_strike"}))


def cut_between_rows(pitches, rng):
    return pitches.sort_values(KEY[1:], ascending=False)[: -pitches["game_pk"].nunique() * rng.integers(5, 25)]


def without_strikes_off_the_plate(pitches, rng):
    outside = (pitches["plate_x"].abs() > 0.7) | ~pitches["plate_z"].between(pitches["sz_bot"], pitches["sz_top"])
    return pitches[~((pitches["description"] == "called_strike") & outside.fillna(False))]


def without_one_batter(pitches, rng):
    return pitches[
        pitches["batter"]
        != pitches.sort_values(KEY)
        .groupby("game_pk")["batter"]
        .transform(lambda batters: batters.unique()[1])
        .reindex(pitches.index)
    ]


def _filled(pitches, rng, columns, fill):
    gaps = pd.Series(rng.random(len(pitches)) < rng.uniform(0.04, 0.3), pitches.index)
    tracking = pitches[[*LOCATION, *ZONE, *FLIGHT, "release_speed"]].astype(float).mask(gaps)
    return pitches.assign(**tracking.assign(**fill(tracking[columns])))


def locations_filled_with_the_mean(pitches, rng):
    return _filled(pitches, rng, LOCATION + ZONE, lambda values: values.fillna(values.mean()))


def everything_filled_with_the_median(pitches, rng):
    return _filled(
        pitches, rng, [*LOCATION, *ZONE, *FLIGHT, "release_speed"], lambda values: values.fillna(values.median())
    )


def locations_filled_from_the_row_before(pitches, rng):
    return _filled(pitches, rng, LOCATION + ZONE, lambda values: values.ffill())


def everything_interpolated(pitches, rng):
    columns = [*LOCATION, *ZONE, *FLIGHT, "release_speed"]
    return _filled(pitches, rng, columns, lambda values: values.interpolate(limit_area="inside"))


def folded_by_hand(pitches, rng):
    return pitches.assign(plate_x=pitches["plate_x"].where(pitches["stand"] == "R", -pitches["plate_x"]))


def filtered_and_renumbered(pitches, rng):
    rest = without_strikes_off_the_plate(pitches, rng).sort_values(KEY)
    return rest.assign(pitch_number=rest.groupby(KEY[:2]).cumcount() + 1)


def runners_filled_with_one(pitches, rng):
    return pitches.assign(**pitches[RUNNERS].fillna(1))


def runners_carried_through_the_inning(pitches, rng):
    return pitches.assign(**pitches.sort_values(KEY).groupby(["game_pk", "inning", "inning_topbot"])[RUNNERS].ffill())


def outs_after_the_pitch(pitches, rng):
    is_out = pitches["events"].isin(["strikeout", "field_out"])
    return pitches.assign(outs_when_up=(pitches["outs_when_up"] + is_out.astype(int)).clip(upper=2))


def one_top_for_all(pitches, rng):
    return pitches.assign(sz_top=3.47)


def runners_filled_with_the_median(pitches, rng):
    runners = pitches[RUNNERS].astype(float)
    return pitches.assign(**runners.fillna(runners.median().round()))


def runners_filled_from_the_row_before(pitches, rng):
    return pitches.assign(**pitches[RUNNERS].ffill())


def in_other_units(pitches, rng):
    columns = [LOCATION, LOCATION + ZONE, ["plate_x"]][rng.integers(3)]
    return pitches.assign(**pitches[columns] * rng.choice([0.3048, 12]))


def rounded(pitches, rng):
    return pitches.assign(**pitches[[LOCATION, ZONE][rng.integers(2)]].round(rng.integers(2)))


def shuffled_locations(pitches, rng):
    return pitches.assign(**{name: rng.permutation(pitches[name].to_numpy()) for name in LOCATION})


def one_zone_for_all(pitches, rng):
    return pitches.assign(sz_top=3.41, sz_bot=1.62)


def provisional_zones(pitches, rng):
    return pitches.assign(**pitches.groupby(["game_pk", "batter"])[ZONE].transform("mean").round(2) + 0.03)


# What the rows prove is mended, so these must give the clean result.
MENDED = [at_the_other_plane, from_the_pitchers_view, counts_after_the_pitch]
# These do not need the flight to be noticed.
MARKED = [
    *(everything_interpolated, filtered_and_renumbered, runners_filled_with_one, outs_after_the_pitch, one_top_for_all),
    *(
        balls_and_strikes_swapped,
        all_strikes_swinging,
        cut_between_rows,
        without_strikes_off_the_plate,
        without_one_batter,
    ),
    *(locations_filled_with_the_mean, everything_filled_with_the_median, runners_filled_with_the_median),
    *(runners_filled_from_the_row_before, in_other_units, rounded, shuffled_locations, one_zone_for_all),
]
