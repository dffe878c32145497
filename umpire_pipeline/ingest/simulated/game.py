"""Plays one game pitch by pitch, and records it as Savant would."""

import math
from dataclasses import dataclass, field
from datetime import date
from random import Random
from typing import Any

from umpire_pipeline.baseball import rules
from umpire_pipeline.baseball.zone import BALL_RADIUS_IN, INCHES_PER_FOOT, PLATE_HALF_WIDTH_IN
from umpire_pipeline.ingest.simulated.league import EYE_NOISE_IN, PITCHERS_SHARE_OF_CHALLENGES, Player, Team, Umpire

_PITCH_SPEEDS = {"FF": 94.5, "SI": 93.5, "SL": 85.5, "CH": 85.0, "CU": 79.5}
_IN_PLAY = {"field_out": 0.675, "single": 0.21, "double": 0.063, "triple": 0.006, "home_run": 0.046}
_ACCOUNTS = {
    "single": "singles",
    "double": "doubles",
    "triple": "triples",
    "home_run": "homers",
    "walk": "walks",
    "strikeout": "strikes out",
    "hit_by_pitch": "hit by pitch",
}
_BASES_GAINED = {"single": 1, "double": 2, "triple": 3, "home_run": 4}


def _gap_in(x: float, z: float, batter: Player) -> float:
    # Written apart from `zone.edge_distance_in`, so that tests of the pipeline do not share its geometry.
    wide = abs(x) * INCHES_PER_FOOT - PLATE_HALF_WIDTH_IN
    tall = max(z - batter.sz_top, batter.sz_bot - z) * INCHES_PER_FOOT
    return (math.hypot(wide, tall) if min(wide, tall) > 0 else max(wide, tall)) - BALL_RADIUS_IN


@dataclass
class _Side:
    team: Team
    starter: Player
    runs: int = 0
    batters_up: int = 0
    challenges: int = rules.CHALLENGES_PER_TEAM


@dataclass
class Game:
    game_pk: int
    day: date
    game_type: str
    home: Team
    away: Team
    umpire: Umpire
    rng: Random
    pitches: list[dict[str, Any]] = field(default_factory=list)
    challenges: list[dict[str, Any]] = field(default_factory=list)

    def play(self) -> "Game":
        self._home, self._away = (_Side(team, self.rng.choice(team.pitchers[:-1])) for team in (self.home, self.away))
        self._at_bat, self._inning = 0, 0
        while self._inning < 9 or self._home.runs == self._away.runs:
            self._inning += 1
            if self._inning > 9:
                self._home.challenges, self._away.challenges = (
                    max(self._home.challenges, 1),
                    max(self._away.challenges, 1),
                )
            self._half_inning(self._away, self._home)
            self._half_inning(self._home, self._away)
        return self

    def _is_over(self) -> bool:
        has_won = self._inning >= 9 and self._batting is self._home and self._home.runs > self._away.runs
        return has_won or self._outs >= 3

    def _half_inning(self, batting: _Side, fielding: _Side) -> None:
        self._batting, self._fielding, self._outs = batting, fielding, 0
        last_up = batting.team.lineup[(batting.batters_up - 1) % 9]
        self._runners: list[int | None] = [None, last_up.id if self._inning > 9 else None, None]
        while not self._is_over():
            self._plate_appearance(batting.team.lineup[batting.batters_up % 9])
            batting.batters_up += 1

    def _plate_appearance(self, batter: Player) -> None:
        self._at_bat += 1
        self._balls = self._strikes = 0
        for pitch_number in range(1, 100):
            row = self._situation(batter, pitch_number)
            row["description"] = self._throw(row, batter)
            row["events"] = self._apply(row["description"], batter)
            row["des"] = row["events"] and f"{batter.name} {_ACCOUNTS.get(row['events'], 'grounds out')}."
            row["post_bat_score"] = self._batting.runs
            self.pitches.append(row)
            if row["events"]:
                return
            # A wild pitch moves runners between rows, but never ends the game here.
            if self.rng.random() < 0.008 and self._inning < 9:
                self._advance(1)

    def _situation(self, batter: Player, pitch_number: int) -> dict[str, Any]:
        pitcher = self._fielding.starter if self._inning <= 6 else self._fielding.team.pitchers[-1]
        pitch_type = self.rng.choice(list(_PITCH_SPEEDS))
        # Before ABS a zone was measured at each pitch. One that never moves is taken for provisional.
        wobble = 0 if self.day.year >= rules.FIRST_ABS_SEASON else (len(self.pitches) % 7 - 3) / 1000
        return {
            "pitch_type": pitch_type,
            "game_date": self.day,
            "release_speed": round(self.rng.gauss(_PITCH_SPEEDS[pitch_type], 2), 1),
            "player_name": ", ".join(reversed(pitcher.name.split())),
            "batter": batter.id,
            "pitcher": pitcher.id,
            "game_type": self.game_type,
            "stand": batter.hand,
            "p_throws": pitcher.hand,
            "home_team": self.home.code,
            "away_team": self.away.code,
            "balls": self._balls,
            "strikes": self._strikes,
            **dict(zip(("on_1b", "on_2b", "on_3b"), self._runners, strict=True)),
            "outs_when_up": self._outs,
            "inning": self._inning,
            "inning_topbot": "Bot" if self._batting is self._home else "Top",
            "sz_top": round(batter.sz_top + wobble, 3),
            "sz_bot": batter.sz_bot,
            "game_pk": self.game_pk,
            "fielder_2": self._fielding.team.catcher.id,
            "at_bat_number": self._at_bat,
            "pitch_number": pitch_number,
            "bat_score": self._batting.runs,
            "fld_score": self._fielding.runs,
        }

    def _throw(self, row: dict[str, Any], batter: Player) -> str:
        rng = self.rng
        # Pitchers who are behind come into the zone; those ahead stay off it.
        spread = 1 + 0.12 * self._strikes - 0.07 * self._balls
        x, z = round(rng.gauss(0, 0.8 * spread), 2), round(rng.gauss(2.35, 0.88 * spread), 2)
        has_abs = self.day.year >= rules.FIRST_ABS_SEASON
        misreading = 0 if has_abs else self.home.park_offset_in / INCHES_PER_FOOT
        row |= {"plate_x": round(x + misreading, 3), "plate_z": z}
        gap = _gap_in(x, z, batter)
        eagerness = 0.15 if (self._balls, self._strikes) == (3, 0) else (0.52, 0.8, 0.95)[self._strikes]
        if rng.random() < eagerness / (1 + math.exp((gap - 3) / 3.5)):
            whiff = 0.16 if gap < 0 else 0.42
            return rng.choices(("swinging_strike", "foul", "hit_into_play"), (whiff, 0.4, 0.6 - whiff))[0]
        if gap > 12 and rng.random() < 0.04:
            return "hit_by_pitch"
        noise = self.umpire.noise_in / INCHES_PER_FOOT
        seen = _gap_in(x + rng.gauss(0, noise), z + rng.gauss(0, noise), batter)
        is_strike = seen <= self.umpire.margin_in + self._fielding.team.framing_in
        if has_abs:
            is_strike = self._after_any_challenge(row, batter, is_strike, gap)
        return "called_strike" if is_strike else "ball"

    def _after_any_challenge(self, row: dict[str, Any], batter: Player, is_strike: bool, gap: float) -> bool:
        side, wronged, player = (
            ("batting", self._batting, batter)
            if is_strike
            else ("fielding", self._fielding, self._fielding.team.catcher)
        )
        seems_wrong_by = (gap if is_strike else -gap) + self.rng.gauss(0, EYE_NOISE_IN[side])
        # Players are readier when the call ends the plate appearance, and warier with their last challenge.
        is_decisive = self._strikes == 2 if is_strike else self._balls == 3
        enough = EYE_NOISE_IN[side] - is_decisive + 0.5 * (wronged.challenges == 1) - player.eagerness_in
        if not wronged.challenges or seems_wrong_by < enough:
            return is_strike
        is_overturned = is_strike != (gap <= 0)
        wronged.challenges -= not is_overturned
        is_pitchers = not is_strike and self.rng.random() < PITCHERS_SHARE_OF_CHALLENGES
        self.challenges.append(
            {name: row[name] for name in ("game_pk", "at_bat_number", "pitch_number")}
            | {"challenger": side, "is_overturned": is_overturned}
            | {"challenger_id": row["pitcher"] if is_pitchers else player.id}
        )
        return gap <= 0

    def _apply(self, description: str, batter: Player) -> str | None:
        """Change the count and the bases. Returns the event, if the plate appearance is over."""
        if description == "hit_into_play":
            return self._ball_in_play(batter)
        self._balls += description == "ball"
        self._strikes += description.endswith("strike") or (description == "foul" and self._strikes < 2)
        if self._balls == 4 or description == "hit_by_pitch":
            forced: int | None = batter.id
            for base in range(3):
                if forced:
                    self._runners[base], forced = forced, self._runners[base]
            self._batting.runs += forced is not None
            return "walk" if description == "ball" else description
        if self._strikes == 3:
            self._outs += 1
            return "strikeout"
        return None

    def _ball_in_play(self, batter: Player) -> str:
        [event] = self.rng.choices(list(_IN_PLAY), list(_IN_PLAY.values()))
        if gained := _BASES_GAINED.get(event):
            self._advance(gained + (self.rng.random() < 0.45))
            if gained < 4:
                self._runners[gained - 1] = batter.id
            self._batting.runs += gained == 4
            return event
        if self._runners[0] and self._outs < 2 and self.rng.random() < 0.22:
            event, self._runners[0] = "grounded_into_double_play", None
        self._outs += 1 + (event != "field_out")
        if self._outs < 3 and self.rng.random() < 0.4:
            self._advance(1)
        return event

    def _advance(self, bases: int) -> None:
        moved = [None] * bases + self._runners
        self._runners = moved[:3]
        self._batting.runs += sum(runner is not None for runner in moved[3:])
