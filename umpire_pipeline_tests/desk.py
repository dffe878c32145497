"""A small home with the cases that a sports desk meets."""

from dataclasses import replace

from umpire_pipeline.ingest.simulated import league
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import play, store_games, umpire

NAMES = ("D.J. Reyburn", "Brian O'Nora", "Alfonso Márquez")
TRADED, THIN, BAD_TRACK = 555555, 30, 29


def game_of(number, day, home, away):
    umpire = replace(league.UMPIRES[3], id=(1, 1, 2, 1, 3)[number % 5], name=NAMES[(0, 0, 1, 0, 2)[number % 5]])
    game = play(number, day, umpire=umpire)
    for pitch in game.pitches:
        pitch |= {"home_team": home, "away_team": away}
        if pitch["at_bat_number"] == 1:
            pitch |= {"batter": TRADED, "des": pitch["des"] and "Wandering Núñez grounds out."}
    return game


def fill(home):
    """Thirty games of June 2024, and two of 2026. Games 1 and 2 are a doubleheader, as are 3 and 4."""
    meetings = [("NYY", "BOS"), ("SEA", "NYY"), ("BOS", "SEA")]
    games = [game_of(n, f"2024-06-{n - (n in (2, 4)):02}", *meetings[(n - 1) // 2 % 3]) for n in range(1, 31)]
    for pitch in games[THIN - 1].pitches[:150]:
        pitch["plate_x"] = None
    next(pitch for pitch in games[BAD_TRACK - 1].pitches if pitch["description"] == "called_strike").update(
        plate_x=1.67, plate_z=2.5
    )
    store_games(home, [*games, *(game_of(100 + n, f"2026-05-0{n}", *meetings[n - 1]) for n in (1, 2))])
    with MlbServer() as mlb:
        mlb.add(*games[:2])
        for listing, number in zip(mlb.listings, (2, 1), strict=True):
            listing.more = {"doubleHeader": "S", "gameNumber": number}
        umpire(home, "update", 2024, "--stored", **mlb.environment).check_returncode()
    umpire(home, "build").check_returncode()
