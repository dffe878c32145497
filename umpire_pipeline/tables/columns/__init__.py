"""All columns by name. A name means the same in every table that has it."""

from umpire_pipeline.tables.columns import games, pitches, run_values, seasons
from umpire_pipeline.tables.schema import Column

DECLARED = (*pitches.COLUMNS, *run_values.COLUMNS, *games.COLUMNS, *seasons.COLUMNS)
COLUMNS: dict[str, Column] = {column.name: column for column in DECLARED}
