"""A page for each umpire of a season."""

from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.drawing import charts, zone_maps
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        cards, misses = (
            queries.grouped(queries.rows(connection, name, season=folder.season), "umpire_id")
            for name in ("season_cards", "season_misses")
        )
        totals, zones = (
            queries.grouped(queries.table(connection, name, folder.season), "umpire_id")
            for name in ("umpire_seasons", "umpire_zones")
        )
        consensus = {
            zone["stand"]: zone["zone_wkt"] for zone in queries.table(connection, "consensus_zones", folder.season)
        }
    umpire_ids = [umpire_id for umpire_id in cards if umpire_id is not None]
    for umpire_id in umpire_ids:
        counted = [card for card in cards[umpire_id][::-1] if card["in_umpire_totals"]]
        wrong_strikes = sum(miss["is_called_strike"] for miss in misses[umpire_id])
        by_hand = queries.grouped(misses[umpire_id], "stand")
        miss_maps = zone_maps.misses(
            {f"Missed calls, {label}": queries.grouped(by_hand[hand], "game_pk") for hand, label in words.HANDS.items()}
        )
        folder.write(
            addresses.umpire_page(cards[umpire_id][0]),
            "umpire.html",
            umpire_id=umpire_id,
            name=teams.umpire_of(cards[umpire_id][0]),
            totals=next(iter(totals[umpire_id]), None),
            cards=cards[umpire_id],
            zones={
                zone["stand"]: zone_maps.outlines(
                    f"The umpire's zone and the league's, {words.HANDS[zone['stand']]}",
                    zone["zone_wkt"],
                    consensus[zone["stand"]],
                )
                for zone in zones[umpire_id]
            },
            miss_maps=dict(zip(words.HANDS, miss_maps, strict=True)),
            wrong_strikes=wrong_strikes,
            wrong_balls=len(misses[umpire_id]) - wrong_strikes,
            trend=charts.trend(counted, lambda card: f"../{addresses.game_page(card)}") if counted else None,
        )
