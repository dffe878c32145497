"""A page for each game."""

from collections.abc import Sequence

from markupsafe import Markup

from umpire_pipeline.report import cards, charts, game, grids, queries
from umpire_pipeline.report.pages import SeasonFolder


def write(folder: SeasonFolder, game_pks: Sequence[int]) -> int:
    with queries.connect(folder.database, threads=1) as connection:
        games = game.load(connection, folder.season, list(game_pks))
        drawn = {
            row["game_pk"]: row
            for row in queries.rows(connection, "drawn_calls", season=folder.season, game_pks=list(game_pks))
        }
    for each in games:
        calls = drawn.get(each.card["game_pk"], {"data": "[[],null,[]]"})
        page, stamp = grids.game_page(each.card), folder.stamp(each.card, each.notable_calls, calls)
        if folder.reuse(page, stamp):
            continue
        is_priced = each.card["home_favor"] is not None
        folder.write(
            page,
            "game.html",
            stamp=stamp,
            zone_rule=each.card["zone_rule"],
            game=each,
            picture=cards.draw(each),
            favor=charts.favor(each, calls["innings_start_at"], calls["last_call"]) if is_priced else None,
            misses=[grids.with_miss_words(miss, each.card) for miss in each.misses],
            # Inside a script element, only a less-than sign could end the JSON early.
            data=Markup(calls["data"].replace("<", "\\u003c")),
        )
    return len(games)
