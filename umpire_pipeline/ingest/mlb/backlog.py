"""What a season still lacks, by its stored schedule: the games to ask for, and those that are overdue."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.ingest.raw.season import combined
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_FETCHES, RAW_SCHEDULE
from umpire_pipeline.store.engine import Row

# Savant lacks a few games for good. After downloads on this many days past the revision window, they are let go.
LATE_FETCHES = 3
# The nightly run has this long to fetch a game before it counts as overdue.
GRACE = timedelta(hours=6)


def _by_game(rows: Iterable[Row]) -> dict[int, Row]:
    return {row["game_pk"]: row for row in rows}


@dataclass(frozen=True)
class Backlog:
    season: int
    schedule: list[Row]
    fetches: dict[int, Row]
    games: dict[int, Row]
    games_with_challenges: set[int]
    games_with_unnamed_challengers: set[int]

    @classmethod
    def of(cls, raw: RawStore, season: int, games: Iterable[Row]) -> Self:
        """`games` are those that are here, as rows of the table `games`."""
        challenges = combined(raw, RAW_CHALLENGES, season).to_dicts() if season >= rules.FIRST_ABS_SEASON else []
        challenges = [row for row in challenges if not (row["is_unfinished"] or row["is_from_live_feed"])]
        schedule, stored = raw.downloaded(RAW_SCHEDULE, season).to_dicts(), raw.game_pks(season)
        # A download whose file was deleted counts as never made.
        fetches = [
            row
            for row in raw.downloaded(RAW_FETCHES, season).to_dicts()
            if not row["pitches"] or row["game_pk"] in stored
        ]
        unnamed = {
            row["game_pk"]
            for row in challenges
            if row["challenger"] and not (row["challenger_id"] or row["challenger_role"])
        }
        return cls(season, schedule, _by_game(fetches), _by_game(games), set(_by_game(challenges)), unnamed)

    def played_before(self, today: date) -> list[Row]:
        return [
            game for game in self.schedule if game["game_state"] in rules.PLAYED_STATES and game["ended_on"] < today
        ]

    def is_whole(self, game_pk: int) -> bool:
        """A feed's copy only stands in until Savant's comes."""
        here = self.games.get(game_pk, {})
        return bool(here.get("is_complete")) and here.get("pitch_source") != "feed"

    def lacks_pitches(self, game: Row) -> bool:
        """Whether the game is missing or partial, and Savant may yet have it."""
        fetch, here = self.fetches.get(game["game_pk"]), self.games.get(game["game_pk"])
        if fetch and fetch["late_fetches"] >= LATE_FETCHES:
            return False
        # A game that has only just been downloaded is taken to be whole.
        return not (self.is_whole(game["game_pk"]) if here else fetch and fetch["pitches"])

    def may_have_changed(self, game: Row, today: date) -> bool:
        """Whether Savant could have more or newer pitches than are stored."""
        settles_on = game["ended_on"] + calendar.REVISION_WINDOW
        if fetch := self.fetches.get(game["game_pk"]):
            return bool(fetch["fetched_on"] < settles_on)
        has_run_history = self.games.get(game["game_pk"], {}).get("has_run_history")
        return today < settles_on or not has_run_history or self.lacks_measured_zones(game)

    def lacks_measured_zones(self, game: Row) -> bool:
        """Whether the game's zones are provisional, and Savant may yet have the measured ones."""
        late_fetches = self.fetches.get(game["game_pk"], {}).get("late_fetches", 0)
        return late_fetches < LATE_FETCHES and bool(self.games.get(game["game_pk"], {}).get("has_provisional_zones"))

    def lacks_challenges(self, game: Row) -> bool:
        return self.season >= rules.FIRST_ABS_SEASON and game["game_pk"] not in self.games_with_challenges

    def has_doubtful_challenges(self, game: Row) -> bool:
        """Whether they are stored but do not fit the pitches, which a corrected feed may mend."""
        reason = self.games.get(game["game_pk"], {}).get("no_grade_reason")
        return reason in (
            rules.CHALLENGE_MISMATCH,
            rules.CHALLENGE_AMBIGUOUS,
            rules.CHALLENGES_SELECTED,
            rules.CHALLENGES_INCOMPLETE,
        )

    def lacks_challengers(self, game: Row) -> bool:
        """Whether a challenge is stored without its player, or is known only from the account of a play."""
        from_accounts = self.games.get(game["game_pk"], {}).get("challenges_from_accounts")
        return game["game_pk"] in self.games_with_unnamed_challengers or bool(from_accounts)

    def overdue(self, now: datetime) -> list[Row]:
        """Games that should be here by now. One that an old schedule still shows as upcoming counts too."""
        due = calendar.last_posted_day(now - GRACE)
        return [
            game
            for game in self.schedule
            if game["game_state"] not in rules.INTERRUPTED_STATES
            and game["ended_on"] <= due
            and (self.lacks_pitches(game) or self.lacks_challenges(game))
        ]

    def fetched(self, game: Row, today: date, pitches: int) -> Row:
        """The game's row of `raw_fetches` after one more download."""
        before = self.fetches.get(game["game_pk"], {"fetched_on": None, "late_fetches": 0, "pitches": 0})
        is_late = today >= game["ended_on"] + calendar.REVISION_WINDOW and today != before["fetched_on"]
        return {
            "game_pk": game["game_pk"],
            "fetched_on": today,
            "late_fetches": before["late_fetches"] + is_late,
            "pitches": pitches or before["pitches"],
        }


def overdue_message(season: int, games: list[Row]) -> str:
    if not games:
        return ""
    days = [game["game_date"] for game in games]
    when = f"of {days[0]}" if len(set(days)) == 1 else f"from {min(days)} to {max(days)}"
    return f"{season}: played games {when} are overdue ({len(games):,} in all). Run `umpire update {season}`."
