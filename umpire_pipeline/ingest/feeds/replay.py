"""Replays a feed event by event, to give each pitch the situation that Savant gives it: the one before the pitch."""

from collections import defaultdict

from umpire_pipeline.baseball import rules
from umpire_pipeline.ingest.feeds import flight, reviews
from umpire_pipeline.ingest.feeds.shapes import Event, Feed, Person, Play, Runner, Side
from umpire_pipeline.store.engine import Row

_DESCRIPTIONS = {
    "B": "ball",
    "*B": "blocked_ball",
    "C": "called_strike",
    "H": "hit_by_pitch",
    "I": "intent_ball",
    "S": "swinging_strike",
    "W": "swinging_strike_blocked",
    "F": "foul",
    "T": "foul_tip",
    "L": "foul_bunt",
    "M": "missed_bunt",
    "O": "bunt_foul_tip",
    "P": "pitchout",
    "Q": "swinging_pitchout",
    "R": "foul_pitchout",
    **dict.fromkeys(("X", "D", "E", "J", "Y", "Z"), "hit_into_play"),
    **dict.fromkeys(("V", "VB", "VC", "VP", "VS"), "automatic_ball"),
    **dict.fromkeys(("A", "AB", "AC"), "automatic_strike"),
}
_BASES = {"1B": 1, "2B": 2, "3B": 3}
_PITCHER, _CATCHER, _PINCH_HITTER = "1", "2", "11"
_FIELDING_CHANGES = ("pitching_substitution", "defensive_substitution", "defensive_switch")


def _starting_catcher(club: Side) -> int | None:
    starters = (player for player in club.players.values() if player.batting_order.endswith("00"))
    return next((each.person.id for each in starters if [at.code for at in each.all_positions[:1]] == [_CATCHER]), None)


class Replay:
    """Clubs go by whether they are at home. Afterward, the attributes hold the situation as the feed leaves it."""

    def __init__(self, feed: Feed, season: int, stop_at_review: bool) -> None:
        self._feed, self._season = feed, season
        self._people = {person.id: person for person in feed.game_data.players.values()}
        clubs = {is_home: feed.live_data.boxscore.teams.of(is_home) for is_home in (True, False)}
        self._catchers = {is_home: _starting_catcher(club) for is_home, club in clubs.items()}
        self._pitchers = {is_home: next(iter(club.pitchers), None) for is_home, club in clubs.items()}
        self._batter: int | None = None
        self._runners: dict[int | None, int] = {}
        self._turn = self._number = self._balls = self._strikes = 0
        self.runs = {True: 0, False: 0}
        self.inning, self.is_top, self.outs = 1, True, 0
        self.pitches: list[Row] = []
        for play in feed.plays:
            unsettled = reviews.under_review(play) if stop_at_review else None
            self._play(play, unsettled)
            if unsettled is not None:
                break

    @property
    def is_decided(self) -> bool:
        """Whether the rules end the game here."""
        lead = self.runs[True] - self.runs[False]
        if self.inning < self._feed.live_data.linescore.scheduled_innings:
            return False
        return (lead > 0 and (self.outs >= 3 or not self.is_top)) or (lead < 0 and self.outs >= 3 and not self.is_top)

    def next_pitch(self) -> Row:
        """The situation in which it will be thrown."""
        situation = self._situation()
        if self.outs < 3:
            return situation
        inning = self.inning + (not self.is_top)
        has_runner = (
            inning > self._feed.live_data.linescore.scheduled_innings
            and self._feed.game_data.game.type == rules.REGULAR_SEASON
            and self._season >= rules.FIRST_AUTOMATIC_RUNNER_SEASON
        )
        return {
            "at_bat_number": self._turn + 1,
            "pitch_number": 1,
            "outs": 0,
            "balls": 0,
            "strikes": 0,
            "inning": inning,
            "inning_topbot": "Bot" if self.is_top else "Top",
            "pitcher": self._pitchers[not self.is_top],
            "bases": "-2-" if has_runner else "---",
            "bat_score": situation["fld_score"],
            "fld_score": situation["bat_score"],
        }

    def _play(self, play: Play, unsettled: int | None) -> None:
        about, first = play.about, len(self.pitches)
        if (about.inning or self.inning, about.is_top_inning) != (self.inning, self.is_top):
            self.inning, self.is_top, self.outs, self._runners = about.inning or self.inning, about.is_top_inning, 0, {}
        self._turn, self._number, self._balls, self._strikes = about.at_bat_index + 1, 0, 0, 0
        # The matchup names one batter and one pitcher, though either may be replaced between pitches.
        hitters = [event for event in play.play_events if event.position.code == _PINCH_HITTER]
        self._batter = hitters[0].replaced_player.id if hitters else play.matchup.batter.id
        if not any(event.position.code == _PITCHER for event in play.play_events):
            self._pitchers[self.is_top] = play.matchup.pitcher.id

        moves = defaultdict(list)
        for move in play.runners:
            moves[move.details.play_index].append(move)
        for place, event in enumerate(play.play_events):
            if event.is_numbered and self._number + 1 == unsettled:
                return
            if event.is_numbered:
                self._pitch(play, event)
            else:
                self._change(event)
            self._advance(moves.pop(place if event.index is None else event.index, []))
            if event.is_numbered:
                self.pitches[-1]["post_bat_score"] = self.runs[not self.is_top]
        if about.is_complete:
            self._advance([move for unplaced in moves.values() for move in unplaced])
            self._finish(play, self.pitches[first:])

    def _finish(self, play: Play, pitches: list[Row]) -> None:
        stated = {True: play.result.home_score, False: play.result.away_score}
        self.runs |= {is_home: runs for is_home, runs in stated.items() if runs is not None}
        for last in pitches[-1:]:
            last |= {"events": play.result.event_type, "des": play.result.description}
            last["post_bat_score"] = self.runs[not self.is_top]
        self._turn, self._number, self._balls, self._strikes, self._batter = self._turn + 1, 0, 0, 0, None

    def _situation(self) -> Row:
        on_base = {base: runner for runner, base in self._runners.items()}
        return {
            "at_bat_number": max(self._turn, 1),
            "pitch_number": self._number + 1,
            "inning": self.inning,
            "inning_topbot": "Top" if self.is_top else "Bot",
            "outs": self.outs,
            "balls": self._balls,
            "strikes": self._strikes,
            "bases": "".join(str(base) if base in on_base else "-" for base in (1, 2, 3)),
            **{f"on_{base}b": on_base.get(base) for base in (1, 2, 3)},
            "bat_score": self.runs[not self.is_top],
            "fld_score": self.runs[self.is_top],
            "batter": self._batter,
            "pitcher": self._pitchers[self.is_top],
            "catcher": self._catchers[self.is_top],
        }

    def _pitch(self, play: Play, event: Event) -> None:
        self.outs = self.outs if event.count.outs is None else event.count.outs
        code = event.details.call and event.details.call.code
        self.pitches.append(
            self._situation()
            | self._hands(play)
            | {"description": _DESCRIPTIONS.get(code or "", f"feed_code_{code}"), "events": ""}
            | {"pitch_type": event.details.type.code}
            | (flight.measurements(event.pitch_data, self._season) if event.pitch_data else {})
        )
        # An event has the count after it.
        self._number, self._balls, self._strikes = self._number + 1, event.count.balls or 0, event.count.strikes or 0

    def _hands(self, play: Play) -> Row:
        matchup, pitcher = play.matchup, self._pitchers[self.is_top]
        is_as_listed = pitcher == matchup.pitcher.id
        throws = (matchup if is_as_listed else self._people.get(pitcher, Person())).pitch_hand.code
        if is_as_listed and self._batter == matchup.batter.id:
            return {"stand": matchup.bat_side.code, "p_throws": throws}
        bats = self._people.get(self._batter, Person()).bat_side.code
        return {"stand": {"L": "R", "R": "L"}.get(throws or "") if bats == "S" else bats, "p_throws": throws}

    def _change(self, event: Event) -> None:
        kind, position, player = event.details.event_type, event.position.code, event.player.id
        if kind == "runner_placed":
            self._runners[player] = event.base or 2
        elif position == _PINCH_HITTER:
            self._batter = player
        elif kind == "offensive_substitution" and event.replaced_player.id in self._runners:
            self._runners[player] = self._runners.pop(event.replaced_player.id)
        elif kind in _FIELDING_CHANGES and position in (_PITCHER, _CATCHER):
            (self._pitchers if position == _PITCHER else self._catchers)[self.is_top] = player

    def _advance(self, moves: list[Runner]) -> None:
        """One event's. A runner may have several, in any order."""
        by_runner = defaultdict(list)
        for move in moves:
            by_runner[move.details.runner.id].append(move.movement)
        # A pinch runner may have come in unannounced.
        strangers = (movements for runner, movements in by_runner.items() if runner not in self._runners)
        left = {min(_BASES.get(each.start or "", 0) for each in movements) for movements in strangers}
        self._runners = {who: base for who, base in self._runners.items() if who not in by_runner and base not in left}
        for runner, movements in by_runner.items():
            ends = [movement.end for movement in movements]
            if any(movement.is_out for movement in movements):
                self.outs += 1
            elif "score" in ends:
                self.runs[not self.is_top] += 1
            elif reached := [_BASES[end] for end in ends if end in _BASES]:
                self._runners[runner] = max(reached)
