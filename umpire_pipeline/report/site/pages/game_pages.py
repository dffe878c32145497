"""A page for each game. It holds its calls once, packed, and static/plots.js draws every picture but the card."""

from collections import Counter, defaultdict

import duckdb

from umpire_pipeline.baseball.rules import DOUBTFUL_BEYOND_IN
from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.cards import caption, game, pictures
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import game_charts
from umpire_pipeline.report.site.pages.packing import pack, without_repeats
from umpire_pipeline.report.words import Row

_INDICES = ("i_r1", "i_r10", "i_ch", "i_ach")
# What a chosen call says of its game's data.
_WARNINGS = {"was_park_off": "The park's tracking was off.", "has_provisional_zones": "The zone is provisional."}


def write(folder: SeasonFolder, game_pks: list[int]) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        games = game.load(connection, folder.season, game_pks)
        graded = {each.card["game_pk"] for each in games if each.is_graded}
        calls = _calls(connection, folder.season, game_pks, graded)
        shapes = _shapes(connection, folder.season, game_pks)
    for each in games:
        card = each.card
        data = {
            "calls": calls.get(card["game_pk"]),
            "shapes": shapes.get(card["game_pk"], {}),
            "indices": [words.fixed(card[index], 3) for index in _INDICES],
            "teams": [teams.nickname_of(card, is_home) for is_home in (False, True)],
            "warnings": [warning for column, warning in _WARNINGS.items() if card[column]],
            "timeline": game_charts.timeline(each),
        }
        folder.write(
            addresses.game_page(card),
            "game.html",
            zone_rule=card["zone_rule"],
            game=each,
            caption=caption.of(each).removeprefix("SIMULATED. "),
            picture=pictures.draw(each),
            data=templating.as_json(data),
        )


def _calls(connection: duckdb.DuckDBPyConnection, season: int, game_pks: list[int], graded: set[int]) -> dict[int, Row]:
    players = queries.fetch(connection, f"select player_id, player_name from players where season = {season:d}")
    names = {player["player_id"]: player["player_name"] for player in players}
    # A month has 60,000 calls, which are much quicker to fetch as columns than as rows.
    found = connection.execute(
        queries.select("drawn_calls", season=season, game_pks=game_pks, doubtful_in=DOUBTFUL_BEYOND_IN)
    ).fetchnumpy()
    game_pk, *columns = (column.tolist() for column in found.values())
    games: dict[int, Row] = {}
    start = 0
    for its_pk, count in Counter(game_pk).items():
        types, pitchers, batters, videos, *numbers = (column[start : start + count] for column in columns)
        start += count
        games[its_pk] = {"numbers": list(map(pack, numbers)), "type": without_repeats(queries.printable(types))}
        # Only a graded game's page has the panel that links to them.
        if its_pk in graded and any(videos):
            games[its_pk]["videos"] = queries.printable(videos)
        for role, ids in (("pitcher", pitchers), ("batter", batters)):
            distinct, places = without_repeats(ids)
            games[its_pk][role] = [words.person(names.get(each), each, role) for each in distinct], places
    return games


def _shapes(connection: duckdb.DuckDBPyConnection, season: int, game_pks: list[int]) -> dict[int, Row]:
    found = connection.execute(queries.select("drawn_shapes", season=season, game_pks=game_pks)).fetchnumpy()
    games: dict[int, Row] = defaultdict(dict)
    for game_pk, stand, *shapes in zip(*(column.tolist() for column in found.values()), strict=True):
        games[game_pk][stand] = ["" if shape is None else pack(shape.tolist()) for shape in shapes]
    return games
