"""A day's games in a few lines each: before, during and after."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from umpire_pipeline.baseball import calendar, clubs, rules
from umpire_pipeline.builds import database
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.feeds.reading import GameFeed
from umpire_pipeline.ingest.mlb import listings
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline.ingest.mlb.listings import Listing, Umpire
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.answers import scouting
from umpire_pipeline.report.cards import caption
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.report.words import Row

# A series can have a day off within it.
_SERIES_GAP = timedelta(days=2)


@dataclass(frozen=True)
class Entry:
    heading: str
    lines: list[str]


def slate(cards: Cards, day: date, codes: list[str] | None) -> list[Entry]:
    try:
        listed = listings.between(cards.api, day - _SERIES_GAP, day)
    except BadReply as error:
        raise UmpireError(
            f"The schedule cannot be fetched: {error}. `umpire games` lists the published games."
        ) from error
    games = [each for each in listed if each.day == day and each.is_of(codes)]
    finished = {game.card["game_pk"]: game for game in cards.of_games([each.game_pk for each in games if each.is_over])}
    so_far = dict(_so_far(cards, [each for each in games if each.has_begun and not each.is_over]))
    reports = _reports(cards) if len(games) > len(finished) + len(so_far) else {}
    entries = []
    for each in games:
        if each.game_pk in finished:
            entries.append(_after(finished[each.game_pk]))
        elif each.game_pk in so_far:
            entries.append(so_far[each.game_pk])
        else:
            is_on = each.is_to_come or each.is_under_way
            entries.append(Entry(_heading(each), _before(each, listed, reports) if is_on else []))
    return entries


def _heading(game: Listing) -> str:
    away, home = (clubs.nickname(code, game.day.year) or code or "TBD" for code in (game.away, game.home))
    which = f", game {game.game_number}" if game.game_number else ""
    starts_at = game.starts_at if game.is_to_come else None
    start = f"{starts_at.astimezone(calendar.EASTERN):%I:%M %p} ET".lstrip("0") if starts_at else ""
    state = "" if start and game.state_in_words in ("Scheduled", "Pre-Game") else game.state_in_words
    return f"{', '.join(filter(None, (f'{away} at {home}{which}', start, state)))} (game {game.game_pk})"


def _reports(cards: Cards) -> dict[int, scouting.Report]:
    if not cards.has_database:
        return {}
    with database.connect_for_showing(cards.home) as connection:
        return scouting.load(connection, queries.seasons(connection))


def _before(game: Listing, listed: list[Listing], reports: dict[int, scouting.Report]) -> list[str]:
    if umpire := game.crew.get("Home Plate"):
        named = f"Plate umpire: {umpire.name}."
    elif umpire := _next_in_rotation(game, listed):
        named = f"Probable plate umpire: {umpire.name}, who was at first base in the last game."
    else:
        return ["The plate umpire has not been named."]
    return [named, " ".join(reports[umpire.id].zone)] if umpire.id in reports else [named]


def _next_in_rotation(game: Listing, listed: list[Listing]) -> Umpire | None:
    """Within a series, the first-base umpire takes the plate next. A doubleheader brings a fifth man."""
    earlier = [each for each in listed[: listed.index(game)] if game.home and game.home in (each.home, each.away)]
    if not earlier or game.is_series_opener or game.game_number or earlier[-1].game_number:
        return None
    return (
        earlier[-1].crew.get("First Base") if (earlier[-1].home, earlier[-1].away) == (game.home, game.away) else None
    )


def _after(game: Game) -> Entry:
    return Entry(
        f"Final{', but its feed is behind' if game.is_in_progress else ''} (game {game.card['game_pk']})",
        [caption.of(game)],
    )


def _so_far(cards: Cards, games: list[Listing]) -> Iterator[tuple[int, Entry]]:
    if not (feeds := [feed for each in games if (feed := cards.feed(each.game_pk))]):
        return
    from umpire_pipeline.grading import results

    graded = results.of_feeds(list(map(_with_the_next_call, feeds)), cards.home)
    states = {each.game_pk: each.state_in_words for each in games}
    for feed in feeds:
        game = graded.card(feed.game_pk)
        calls = [call for call in graded.tables["called_pitches"].to_pylist() if call["game_pk"] == feed.game_pk]
        yield (
            feed.game_pk,
            _after(game)
            if feed.is_over
            else _during(game, calls[-2:] if feed.next_pitch else [], states[feed.game_pk]),
        )


def _with_the_next_call(feed: GameFeed) -> GameFeed:
    """Once as a strike and once as a ball. Without a location neither is graded, but each is priced as any call is."""
    if not (situation := feed.next_pitch):
        return feed
    calls = [
        situation | {"description": call, "events": "", "pitch_number": situation["pitch_number"] + place}
        for place, call in enumerate(("called_strike", "ball"))
    ]
    return replace(feed, pitches=feed.pitches + calls)


def _during(game: Game, next_calls: list[Row], state: str) -> Entry:
    card, heading = game.card, f"{teams.score_line(game.card)}, in progress"
    if next_calls:
        now = next_calls[0]
        score = teams.score_line(card | {"home_final_score": now["home_score"], "away_final_score": now["away_score"]})
        heading = f"{score}, {words.half_inning(now)}, {words.situation(now)}"
    if not game.is_graded:
        lines = [f"{game.umpire}. No grade yet: {card['no_grade_reason']}."]
    else:
        lines = [f"{game.umpire}: {card['incorrect_calls']} of {card['called_pitches']} calls missed so far."]
    lines += [f"Costliest: {game.moment(miss)}, {caption.plain_miss(miss)}." for miss in game.worst_misses[:1]]
    if card["zone_rule"] == rules.ABS_RULE:
        lines += [_chances(card, call) for call in next_calls if call["challenges_left"] is not None]
    heading += "" if state in ("", "In Progress") else f". {state}"
    return Entry(f"{heading} (game {card['game_pk']})", lines)


def _chances(card: Row, call: Row) -> str:
    """Those of the club that the call would go against."""
    club = teams.nickname_of(card, is_home=call["is_called_strike"] == (call["inning_topbot"] == "Bot"))
    left = f"{club}: {('no challenges', '1 challenge', '2 challenges')[call['challenges_left']]} left."
    if call["break_even_confidence"] is None:
        return left
    sure = words.percent(call["break_even_confidence"], 0)
    return f"{left} Challenge a {'strike' if call['is_called_strike'] else 'ball'} now if at least {sure} sure."
