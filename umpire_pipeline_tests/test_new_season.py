"""A season's first weeks, on the fits of the one before."""

import pytest

import umpire_pipeline
from umpire_pipeline.grading.home_fits import HomeFits
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.made_feeds import feed_of, with_flights
from umpire_pipeline_tests.support import import_games, play, query, runs_of

FITS = ["expected_accuracy_fit", "challenge_fit"]


def card_of(home, game_pk):
    return query(home, f"from game_scorecards where game_pk = {game_pk}").iloc[0]


@pytest.mark.slow
def test_opening_day_is_graded_on_the_previous_seasons_fits_from_its_feed_and_in_the_home(demo_copy, monkeypatch):
    opener = play(1, "2027-04-01")
    last_year = query(demo_copy, "from game_scorecards where season = 2026 and challenge_fit is not null").iloc[0]
    assert not any(last_year[fit].startswith("shipped") for fit in FITS)
    with monkeypatch.context() as patched:
        # Real games are never graded on a simulated home's fits.
        patched.setattr(Home, "is_simulated", False)
        from_feed = umpire_pipeline.grade(feed_of(opener), home=demo_copy.root).scorecards.iloc[0]
    assert from_feed[[*FITS, "run_values_fit"]].tolist() == last_year[[*FITS, "run_values_fit"]].tolist()

    import_games(demo_copy, [with_flights(opener)])
    card = card_of(demo_copy, 1)
    assert card[FITS].tolist() == last_year[FITS].tolist()
    assert card["expected_incorrect_calls"] == pytest.approx(from_feed["expected_incorrect_calls"], abs=0.01)

    # A late game of the previous season moves the run values, but trains no network in either season.
    earlier_runs = len(runs_of(demo_copy))
    import_games(demo_copy, [play(2, "2026-07-30")])
    assert not any("call_networks" in computed for _, computed in runs_of(demo_copy)[earlier_runs:])
    assert card_of(demo_copy, 1)["expected_incorrect_calls"] == card["expected_incorrect_calls"]


def test_a_previous_season_with_too_few_games_lends_nothing(small):
    assert [HomeFits.of(small, season) is None for season in (2024, 2025, 2026, 2027)] == [False, True, False, True]
