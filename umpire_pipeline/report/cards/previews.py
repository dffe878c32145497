"""Pictures that Dagster's UI shows beside some assets, as PNG by name."""

from pathlib import Path

from umpire_pipeline.expected_accuracy.tables import CALIBRATION_CURVE
from umpire_pipeline.report.cards import game, pictures
from umpire_pipeline.report.drawing import charts, images
from umpire_pipeline.run_values.tables import RUN_POSTERIOR
from umpire_pipeline.store import engine
from umpire_pipeline.store.schema import Table

_WIDTH = 720


def of_table(table: Table, rows: engine.Stored) -> dict[str, bytes]:
    if table is RUN_POSTERIOR:
        means = f"select list_avg(draws) as mean from {rows.source} where quantity = 'call_value' order by element"
        values = [row["mean"] for row in engine.Stored(f"({means})").to_dicts()]
        return {"call_values": images.to_png(charts.heat_map(values, "Price of a missed call, in runs"), _WIDTH)}
    if table is CALIBRATION_CURVE:
        return {"curve": images.to_png(charts.calibration(rows.to_dicts()), _WIDTH)}
    return {}


def of_site(database: Path, season: int) -> dict[str, bytes]:
    """The card of the season's latest game."""
    with engine.open_read_only(database) as connection:
        latest = connection.sql(
            f"select game_pk from game_scorecards where season = {season:d} order by game_date desc, game_pk limit 1"
        ).fetchall()
        return (
            {"sample_card": images.to_png(pictures.draw(game.load_one(connection, latest[0][0])), _WIDTH)}
            if latest
            else {}
        )
