"""What does this umpire call, and what does that mean for us?"""

from collections.abc import Collection, Sequence

from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.answers import scouting
from umpire_pipeline.report.answers.answer import Answer, Line, Panel, Section, with_content
from umpire_pipeline.report.drawing import zone_maps
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection

_GAMES_SHOWN = 3


def extreme_games(connection: Connection, seasons: Collection[int]) -> dict[int, list[Row]]:
    return queries.grouped(
        queries.rows(connection, "extreme_games", seasons=list(seasons), most=_GAMES_SHOWN), "umpire_id"
    )


def answer(report: scouting.Report, games: Sequence[Row], for_a_club: Sequence[Section] = ()) -> Answer:
    """`games` are his `extreme_games`."""
    return Answer(
        "Scouting report",
        report.umpire,
        report.basis,
        report.latest["is_simulated"],
        [*report.zone, *report.accuracy],
        panels=[
            Panel(zone_maps.edges(f"Edges of the zone: {label}", report.edges, hand), label)
            for hand, label in words.HANDS.items()
        ],
        key=[("dashes", "The league's zone")],
        legend="Inches beyond it, from the catcher's view, drawn larger than life. Bands and ranges are 90% intervals.",
        sections=with_content(
            *for_a_club,
            _games(games),
            Section("What it does to a game", report.consequences),
            Section("Where to challenge", report.where_to_challenge),
            _edges(report.edges),
        ),
    )


def _games(games: Sequence[Row]) -> Section:
    lines = [
        Line(
            teams.score_line(game),
            f"{words.ordinal(game['place'])} of {game['games']}; {words.short_date(game['game_date'])}, "
            f"missed {game['incorrect_calls']} of {game['called_pitches']}",
            [words.percent(game["accuracy"]), words.points(game["accuracy_above_expected"])],
            game,
        )
        for game in games
    ]
    return Section(
        f"Best and worst of {games[0]['season']}" if games else "", columns=["Accuracy", "Above exp."], lines=lines
    )


def _edges(edges: Sequence[Row]) -> Section:
    shifts = {(edge["edge"], edge["stand"]): words.signed(edge["shift_in"]) for edge in edges}
    lines = [
        Line(label, "", [shifts[edge, hand] for hand in scouting.HANDS])
        for edge, label in (("top", "High"), ("bottom", "Low"), ("inside", "In"), ("outside", "Away"))
    ]
    return Section(
        "Inches beyond the league's edge", columns=[each.capitalize() for each in scouting.HANDS.values()], lines=lines
    )
