"""A page for each game."""

from collections.abc import Sequence

import duckdb
from markupsafe import Markup

from umpire_pipeline.report import queries
from umpire_pipeline.report.cards import game, pictures
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages.game_charts import Timeline
from umpire_pipeline.report.words import Row
from umpire_pipeline.store import engine

# A game's id, and the stamp of all that its page is made from.
Stamped = tuple[int, str]
_NO_CALLS: Row = {"data": "[[],null,[]]", "innings_start_at": [], "last_call": 0}


def reuse_unchanged(connection: duckdb.DuckDBPyConnection, folder: SeasonFolder, game_pks: list[int]) -> list[Stamped]:
    """Take each page that the old site has as it should be. Returns the games that are left to write."""
    digests = {row["game_pk"]: row["digest"] for row in queries.rows(connection, "call_digests", season=folder.season)}
    left = []
    all_cards = queries.select("cards", season=folder.season, game_pks=game_pks)
    for card in engine.fetch(connection, f"select game_pk, hash(card) as digest from ({all_cards}) as card"):
        stamp = folder.stamp(card["digest"], digests.get(card["game_pk"]))
        if not folder.reuse(addresses.game_page(card), stamp):
            left.append((card["game_pk"], stamp))
    return sorted(left)


def write(folder: SeasonFolder, stamped: Sequence[Stamped]) -> None:
    stamps = dict(stamped)
    with queries.connect_beside_other_workers(folder.database) as connection:
        games = game.load(connection, folder.season, list(stamps))
        drawn = {
            row["game_pk"]: row
            for row in queries.rows(connection, "drawn_calls", season=folder.season, game_pks=list(stamps))
        }
    for each in games:
        calls = drawn.get(each.card["game_pk"], _NO_CALLS)
        timeline = Timeline(each, calls["innings_start_at"], calls["last_call"])
        is_priced, has_wins = (each.card[favor] is not None for favor in ("home_favor", "home_favor_wins"))
        folder.write(
            addresses.game_page(each.card),
            "game.html",
            stamp=stamps[each.card["game_pk"]],
            zone_rule=each.card["zone_rule"],
            game=each,
            picture=pictures.draw(each),
            favor=timeline.favor() if is_priced else None,
            wins=timeline.win_probability(calls["win_probabilities"]) if has_wins else None,
            # Inside a script element, only a less-than sign could end the JSON early.
            data=Markup(calls["data"].replace("<", "\\u003c")),
        )
