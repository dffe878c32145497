"""The league's months, and the one ruler that measures their zones."""

import numpy as np
import pandas as pd
import pytest
import shapely

from umpire_pipeline.baseball.rules import GAMES_WITHOUT_ABS
from umpire_pipeline.league import assets, called_zone
from umpire_pipeline.store.sql import select
from umpire_pipeline_tests import damage
from umpire_pipeline_tests.support import computed, pitches_of, play, query, store


def box_calls(size, half_width=10, bottom=18, top=42):
    x, z = np.random.default_rng(0).uniform([-20, 5], [20, 55], (size, 2)).T
    return pd.DataFrame({"x_in": x, "z_in": z, "is_called_strike": (abs(x) < half_width) & (bottom < z) & (z < top)})


@pytest.mark.parametrize("size", [5000, 100_000])
def test_a_known_zone_measures_the_same_in_a_short_month_and_a_long_one(size):
    found = called_zone.measure(box_calls(size))
    assert 144 * shapely.from_wkt(found.pop("zone_wkt")).area == pytest.approx(found["zone_area_sqin"], abs=1)
    assert found.pop("zone_area_sqin") == pytest.approx(480, rel=0.02)
    assert found == pytest.approx({"zone_top_in": 42, "zone_bottom_in": 18, "zone_width_in": 20}, abs=0.3)


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        (box_calls(4999), "fewer than 5,000 calls"),
        (box_calls(5000).assign(x_in=np.nan), "the pitch's flight is known for fewer than 5,000 calls"),
        (box_calls(5000, half_width=0), "the called strikes make no zone over the plate"),
    ],
)
def test_a_zone_that_cannot_be_measured_has_a_reason(calls, reason):
    assert called_zone.measure(calls) == {"no_called_zone_reason": reason}


def test_only_pitches_before_2026_are_moved_and_by_their_own_flight(home):
    rng = np.random.default_rng(1)
    earlier, later = (
        damage.with_flights(pitches_of(game), rng)
        for game in (play(1, "2024-05-01"), play(GAMES_WITHOUT_ABS[0], "2026-06-01"))
    )
    # The later game is one of those played without ABS, so it needs no challenges.
    store(home, earlier, later)
    names = ("judged_calls", "clean_pitches", "games")
    with computed(home, *names) as connection:
        tables = {name: connection.sql(f"from {name}").to_arrow_table() for name in names}
    found = select(assets.HERE / "mid_plate_calls.sql", **tables).to_pandas()
    for month, pitches in ((5, damage.at_the_other_plane(earlier, rng)), (6, later)):
        calls = pitches[pitches["description"].isin(["ball", "blocked_ball", "called_strike"])].query(
            "release_speed >= 60"
        )
        for axis in "xz":
            measured = sorted(found[found["month"] == month][f"{axis}_in"].dropna())
            assert measured == pytest.approx(sorted(12 * calls[f"plate_{axis}"].dropna()), abs=0.002)


def test_a_months_totals_are_those_of_its_scorecards(demo):
    months = query(demo, "from league_months order by season, month")
    cards = query(
        demo,
        """select season, month(game_date) as month, count(*) as games, sum(called_pitches) as calls,
               sum(accuracy_no_tolerance * called_pitches) / calls as accuracy, sum(challenges) as challenged,
               sum(overturned_calls) / challenged as overturned, challenged / calls as rate
           from game_scorecards where in_season_totals group by 1, 2 order by 1, 2""",
    )
    ours = "season month games called_pitches accuracy_no_tolerance challenges overturn_rate challenge_rate"
    found, wanted = (frame.astype(float).to_numpy() for frame in (months[ours.split()], cards))
    assert found == pytest.approx(wanted, rel=1e-3, nan_ok=True)
    # The simulated league has no flights, which only the earlier season needs.
    assert months.groupby("season")["zone_area_sqin"].count().astype(bool).to_dict() == {2025: False, 2026: True}
