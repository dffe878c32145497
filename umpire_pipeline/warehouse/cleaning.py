"""From the log of raw pitches to one sound copy of each."""

from umpire_pipeline.tables.catalog import CLEAN_PITCHES, GAME_COVERAGE, RAW_PITCHES, SET_ASIDE_PITCHES
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.steps import Inputs, Outputs


def clean(inputs: Inputs) -> Outputs:
    impossible = " ".join(
        f"""when {test} then '{column.name} cannot be ' || left("{column.name}"::varchar, 40)"""
        for column in RAW_PITCHES.columns
        if (test := engine.outside_its_range(column))
    )
    problem = f"coalesce(set_aside_reason, case {impossible} end)"
    inputs.connection.execute(
        f"create view stored_pitches as select * replace ({problem} as set_aside_reason) from raw_pitches"
    )
    inputs.select("merged_pitches").create_view("merged_pitches")
    inputs.keep("screened_pitches", "chosen_versions")
    return inputs.select_each(CLEAN_PITCHES, SET_ASIDE_PITCHES, GAME_COVERAGE)
