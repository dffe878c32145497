"""A page for each umpire of a season, and one across the seasons."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.cards import scouting
from umpire_pipeline.report.drawing import charts, templating
from umpire_pipeline.report.drawing.zone_plot import ZonePlot, true_offset_in
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.words import Row

_WIDTH, _HEIGHT = 320, 380


def _by_umpire(rows: list[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["umpire_id"]].append(row)
    return grouped


def _zone_map(label: str, plot: ZonePlot, own: str, consensus: str) -> Markup:
    return templating.render("zone_map.svg", label=label, plot=plot, marks="", own_zone=own, consensus_zone=consensus)


def _miss_maps(misses: Sequence[Row]) -> dict[str, Markup]:
    """One for each hand, at one scale. A season has over 20,000 marks, so each only refers to its shape."""
    offsets = list(map(true_offset_in, misses))
    plot = ZonePlot.around_offsets(offsets, _WIDTH, _HEIGHT)
    marks = defaultdict(list)
    for miss, offset in zip(misses, offsets, strict=True):
        (x, y), shape = plot.exactly_at(*offset), "s" if miss["is_called_strike"] else "b"
        marks[miss["stand"]].append(f'<use href="#{shape}{miss["stand"]}" x="{x:.1f}" y="{y:.1f}"/>')
    return {
        hand: templating.render(
            "zone_map.svg",
            label=f"Missed calls, {label}",
            plot=plot,
            hand=hand,
            marks=Markup("".join(marks[hand])),
            own_zone="",
        )
        for hand, label in words.HANDS.items()
    }


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        cards, misses = (
            _by_umpire(queries.rows(connection, name, season=folder.season))
            for name in ("season_cards", "season_misses")
        )
        totals, zones = (
            _by_umpire(queries.table(connection, name, folder.season)) for name in ("umpire_seasons", "umpire_zones")
        )
        consensus = {
            zone["stand"]: zone["zone_wkt"] for zone in queries.table(connection, "consensus_zones", folder.season)
        }
    umpire_ids = [umpire_id for umpire_id in cards if umpire_id is not None]
    for umpire_id in umpire_ids:
        counted = [card for card in cards[umpire_id][::-1] if card["in_umpire_totals"]]
        wrong_strikes = sum(miss["is_called_strike"] for miss in misses[umpire_id])
        folder.write(
            addresses.umpire_page(cards[umpire_id][0]),
            "umpire.html",
            umpire_id=umpire_id,
            name=teams.umpire_of(cards[umpire_id][0]),
            totals=next(iter(totals[umpire_id]), None),
            cards=cards[umpire_id],
            zones={
                zone["stand"]: _zone_map(
                    f"The umpire's zone and the league's, {words.HANDS[zone['stand']]}",
                    ZonePlot.around([], _WIDTH, _HEIGHT),
                    own=zone["zone_wkt"],
                    consensus=consensus[zone["stand"]],
                )
                for zone in zones[umpire_id]
            },
            miss_maps=_miss_maps(misses[umpire_id]),
            wrong_strikes=wrong_strikes,
            wrong_balls=len(misses[umpire_id]) - wrong_strikes,
            trend=charts.trend(counted, lambda card: f"../{addresses.game_page(card)}") if counted else None,
        )


def write_scouting_reports(folder: SeasonFolder, seasons: list[int]) -> None:
    """They span the seasons, and each stands among the pages of the umpire's latest."""
    with queries.connect_beside_other_workers(folder.database) as connection:
        reports = scouting.load_all(connection, seasons)
    for report in reports.values():
        its_season = replace(folder, season=report.latest["season"])
        its_season.write(f"../{addresses.umpire_page(report.latest)}", "scouting.html", report=report)
