"""A page for each game."""

from markupsafe import Markup

from umpire_pipeline.report import queries
from umpire_pipeline.report.cards import game, pictures
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages.game_charts import Timeline
from umpire_pipeline.report.words import Row

_NO_CALLS: Row = {"data": "[[],null,[]]", "innings_start_at": [], "last_call": 0}


def write(folder: SeasonFolder, game_pks: list[int]) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        games = game.load(connection, folder.season, game_pks)
        drawn = {
            row["game_pk"]: row
            for row in queries.rows(connection, "drawn_calls", season=folder.season, game_pks=game_pks)
        }
    for each in games:
        calls = drawn.get(each.card["game_pk"], _NO_CALLS)
        timeline = Timeline(each, calls["innings_start_at"], calls["last_call"])
        is_priced, has_wins = (each.card[favor] is not None for favor in ("home_favor", "home_favor_wins"))
        folder.write(
            addresses.game_page(each.card),
            "game.html",
            zone_rule=each.card["zone_rule"],
            game=each,
            picture=pictures.draw(each),
            favor=timeline.favor() if is_priced else None,
            wins=timeline.win_probability(calls["win_probabilities"]) if has_wins else None,
            # Inside a script element, only a less-than sign could end the JSON early.
            data=Markup(calls["data"].replace("<", "\\u003c")),
        )
