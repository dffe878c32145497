"""Which pages are written together, and what each such block shows."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from umpire_pipeline import parallel
from umpire_pipeline.report import queries
from umpire_pipeline.report.cards import ranks
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import (
    answer_pages,
    call_lists,
    challenge_page,
    game_pages,
    season_pages,
    shared_files,
    team_pages,
    umpire_pages,
)
from umpire_pipeline.store import engine

_OF_THE_SEASON = (team_pages.write, season_pages.write, umpire_pages.write, call_lists.write, challenge_page.write)
Writer = Callable[[SeasonFolder], None]


@dataclass(frozen=True)
class Block:
    name: str
    shows: object
    """Changes whenever anything on its pages does."""
    writers: list[Writer]


def of_season(folder: SeasonFolder, versions: Mapping[str, Mapping[int, str]], whole: str) -> Iterator[Block]:
    """`versions` are those of the published tables, by month, and `whole` is that of all of them."""
    yield Block("season", whole, list(_OF_THE_SEASON) if folder.months else [])
    if versions["situation_costs"] and folder.months:
        looked_up = versions["situation_costs"], versions["win_probabilities"]
        yield Block("break-even", looked_up, [challenge_page.write_break_evens])
    with engine.open_read_only(folder.database) as connection:
        peers = sorted(ranks.of_season(connection, folder.season).items())
        for month, game_pks in folder.months.items():
            its_rows = [each.get(month) for each in versions.values()]
            names = queries.rows(connection, "names_in_games", season=folder.season, game_pks=game_pks)
            pages = [
                partial(game_pages.write, game_pks=list(each))
                for each in parallel.in_chunks(game_pks, parallel.GAMES_A_TASK)
            ]
            yield Block(f"{month:02}", (its_rows, names, peers), [*pages, partial(call_lists.write_month, month=month)])


def shared(folder: SeasonFolder, with_pages: set[int], lacking_columns: set[int]) -> Block:
    """What spans seasons. It is written with each, so that one's build leaves no other stale."""
    with engine.open_read_only(folder.database) as connection:
        seasons = [year for year in queries.seasons(connection) if year in with_pages]
    writers: list[Writer] = [partial(_write_static, seasons=seasons)]
    if shown := [year for year in seasons if year not in lacking_columns]:
        writers += [
            partial(_write_front_page, seasons=shown),
            partial(answer_pages.write_scouting_reports, seasons=shown),
            partial(answer_pages.write_trends, seasons=shown),
        ]
    else:
        writers.append(_write_empty_page)
    return Block("shared", None, writers)


def _write_static(folder: SeasonFolder, seasons: list[int]) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        shared_files.write(connection, folder.site / "static", seasons)


def _write_front_page(folder: SeasonFolder, seasons: list[int]) -> None:
    season_pages.write_front_page(replace(folder, season=seasons[0]), seasons[1:])


def _write_empty_page(folder: SeasonFolder) -> None:
    empty = templating.render("empty.html", root="", season=None, is_simulated=folder.is_simulated)
    (folder.site / "index.html").write_text(empty, encoding="utf-8")


def write(folder: SeasonFolder, blocks: list[Block]) -> None:
    """Each block goes into a folder of its name, laid out as the site is."""
    tasks = []
    for block in blocks:
        (folder.site / block.name).mkdir()
        tasks += [partial(writer, replace(folder, site=folder.site / block.name)) for writer in block.writers]
    is_large = sum(map(len, folder.months.values())) > parallel.GAMES_A_TASK
    list(parallel.each(operator.call, tasks) if is_large else map(operator.call, tasks))
