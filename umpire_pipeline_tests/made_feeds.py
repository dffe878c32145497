"""Game feeds in the real ones' shape, made from simulated games."""

from copy import copy, deepcopy
from uuid import UUID

from umpire_pipeline.baseball import clubs

CODES = {
    "ball": "B",
    "called_strike": "C",
    "swinging_strike": "S",
    "foul": "F",
    "hit_into_play": "X",
    "hit_by_pitch": "H",
}
BASES = {"on_1b": "1B", "on_2b": "2B", "on_3b": "3B"}


def team(code, its_id):
    return {"id": its_id, "name": next((club.name for club in clubs.CLUBS if club.code == code), code)}


def play_id(pitch):
    return str(UUID(int=pitch["game_pk"] * 10**6 + pitch["at_bat_number"] * 100 + pitch["pitch_number"]))


def pitch_data(pitch):
    """A straight flight that sinks a foot in ten, through the pitch's location at its season's depth."""
    depth = 8.5 / 12 if pitch["game_date"].year >= 2026 else 17 / 12
    x, z = pitch["plate_x"], pitch["plate_z"]
    flight = {
        "x0": x,
        "y0": 50,
        "z0": z + (50 - depth) / 10,
        "vX0": 0,
        "vY0": -130,
        "vZ0": -13,
        "aX": 0,
        "aY": 0,
        "aZ": 0,
    }
    return {
        "startSpeed": pitch["release_speed"],
        "extension": 6.2,
        "strikeZoneTop": pitch["sz_top"],
        "strikeZoneBottom": pitch["sz_bot"],
        "coordinates": flight | {"pX": x, "pZ": z + (17 / 12 - depth) / 10},
    }


def with_flights(game):
    """The game, its pitches having under Savant's names the flights that its feed gives them."""
    game = copy(game)
    flight = {"vx0": 0, "vy0": -130, "vz0": -13, "ax": 0, "ay": 0, "az": 0}
    game.pitches = [pitch | flight for pitch in game.pitches]
    return game


def move(runner, start, end, index, is_out=False):
    movement = {"start": start, "end": end, "isOut": is_out}
    return {"movement": movement, "details": {"runner": {"id": runner}, "playIndex": index}}


def _moves(pitch, following, index):
    """What became of each runner, the leading one first."""
    goes_on = following and following["inning_topbot"] == pitch["inning_topbot"]
    after = {following[column]: base for column, base in BASES.items()} if goes_on else {}
    runs = (following["bat_score"] if goes_on else pitch["post_bat_score"]) - pitch["bat_score"]
    outs = (following["outs_when_up"] if goes_on else 3) - pitch["outs_when_up"]
    runners = [(pitch[column], base) for column, base in reversed(BASES.items()) if pitch[column]]
    runners += [(pitch["batter"], None)] * bool(pitch["events"])
    gone = [runner for runner in runners if runner[0] not in after]
    moves = [move(who, start, after[who], index) for who, start in runners if after.get(who, start) != start]
    moves += [move(*runner, "score", index) for runner in gone[:runs]]
    return moves + [move(*runner, None, index, is_out=True) for runner in gone[runs:][::-1][:outs]]


def feed_of(game):
    """Its challenges sit on the play where they ended it, and else on the pitch."""
    challenges = {(each["at_bat_number"], each["pitch_number"]): each for each in game.challenges}
    totals = {side: {"usedSuccessful": 0, "usedFailed": 0} for side in ("home", "away")}
    plays = {}
    for pitch, following in zip(game.pitches, [*game.pitches[1:], None], strict=True):
        is_top, description = pitch["inning_topbot"] == "Top", pitch["description"]
        if pitch["pitch_number"] == 1:
            play = plays[pitch["at_bat_number"]] = _play(pitch)
        events = play["playEvents"]
        strike = description.endswith("strike") or (description == "foul" and pitch["strikes"] < 2)
        count = {"balls": pitch["balls"] + (description == "ball"), "strikes": pitch["strikes"] + strike}
        event = {
            "isPitch": True,
            "type": "pitch",
            "index": len(events),
            "playId": play_id(pitch),
            "details": {"call": {"code": CODES[description]}, "type": {"code": pitch["pitch_type"]}},
            "count": count | {"outs": pitch["outs_when_up"]},
            "pitchData": pitch_data(pitch),
        }
        play["runners"] += _moves(pitch, following, len(events))
        events.append(event)
        scores = (pitch["fld_score"], pitch["post_bat_score"])[:: 1 if is_top else -1]
        play["result"] = {
            "eventType": pitch["events"],
            "description": pitch["des"],
            "homeScore": scores[0],
            "awayScore": scores[1],
        }
        if challenge := challenges.get((pitch["at_bat_number"], pitch["pitch_number"])):
            side = "away" if (challenge["challenger"] == "batting") == is_top else "home"
            totals[side]["usedSuccessful" if challenge["is_overturned"] else "usedFailed"] += 1
            (play if pitch["events"] else event)["reviewDetails"] = {
                "reviewType": "MJ",
                "isOverturned": challenge["is_overturned"],
                "challengeTeamId": 1 if side == "home" else 2,
                "player": {"id": challenge["challenger_id"]},
            }
    sides = {"home": game.home, "away": game.away}
    people = [player for club in sides.values() for player in (*club.lineup, *club.pitchers)]
    about = {
        "game": {"pk": game.game_pk, "type": game.game_type},
        "datetime": {"officialDate": str(game.day)},
        "status": {"codedGameState": "F", "detailedState": "Final"},
        "teams": {side: team(club.code, its_id) for its_id, (side, club) in enumerate(sides.items(), start=1)},
        "players": {
            f"ID{each.id}": {
                "id": each.id,
                "fullName": each.name,
                "batSide": {"code": each.hand},
                "pitchHand": {"code": each.hand},
            }
            for each in people
        },
        **({"absChallenges": totals} if game.day.year >= 2026 else {}),
    }
    boxscore = {
        "officials": [{"official": {"id": game.umpire.id, "fullName": game.umpire.name}, "officialType": "Home Plate"}],
        "teams": {
            side: {
                "players": {
                    "C": {"person": {"id": club.catcher.id}, "battingOrder": "900", "allPositions": [{"code": "2"}]}
                }
            }
            for side, club in sides.items()
        },
    }
    runs = {side: {"runs": play["result"][f"{side}Score"]} for side in sides}
    linescore = {"currentInning": pitch["inning"], "scheduledInnings": 9, "teams": runs}
    return {
        "gameData": about,
        "liveData": {"plays": {"allPlays": list(plays.values())}, "boxscore": boxscore, "linescore": linescore},
    }


def _play(pitch):
    about = {"atBatIndex": pitch["at_bat_number"] - 1, "isTopInning": pitch["inning_topbot"] == "Top"}
    matchup = {"batter": {"id": pitch["batter"]}, "pitcher": {"id": pitch["pitcher"]}}
    placed = {
        "type": "action",
        "index": 0,
        "details": {"eventType": "runner_placed"},
        "player": {"id": pitch["on_2b"]},
        "base": 2,
    }
    return {
        "about": about | {"inning": pitch["inning"], "isComplete": True},
        "matchup": matchup | {"batSide": {"code": pitch["stand"]}, "pitchHand": {"code": pitch["p_throws"]}},
        "playEvents": [placed] if pitch["inning"] > 9 and pitch["on_2b"] else [],
        "runners": [],
    }


def cut(feed, plays, state="I"):
    """As it stood after that many plays."""
    live = feed["liveData"] | {"plays": {"allPlays": feed["liveData"]["plays"]["allPlays"][:plays]}}
    return deepcopy({"gameData": feed["gameData"] | {"status": {"codedGameState": state}}, "liveData": live})
