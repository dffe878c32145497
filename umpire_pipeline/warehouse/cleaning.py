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
    merged = inputs.select("merged_pitches").project(f"*, case {impossible} end as range_problem")
    merged.create_view("merged_pitches")
    inputs.keep("screened_pitches", "chosen_versions")
    return inputs.select_each(CLEAN_PITCHES, SET_ASIDE_PITCHES, GAME_COVERAGE)
