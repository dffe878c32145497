"""Prints the data dictionary: `python -m umpire_pipeline.builds.dictionary`."""

from umpire_pipeline.builds.database import TABLES
from umpire_pipeline.store.schema import Table

_INTRODUCTION = """# Data dictionary

Every table of `umpires.duckdb`. Key columns are in bold. This page is generated from the declarations in each
subject's `tables.py` by `make dictionary`.
"""


def _section(table: Table) -> str:
    rows = []
    for column in table.columns:
        name = f"**`{column.name}`**" if column.name in table.key else f"`{column.name}`"
        rows.append(f"| {name} | {column.type} | {column.description} |")
    return "\n".join(
        [f"## {table.name}", "", table.description, "", "| column | type | meaning |", "|---|---|---|", *rows, ""]
    )


def as_markdown() -> str:
    return "\n".join([_INTRODUCTION, *map(_section, TABLES)])


if __name__ == "__main__":
    print(as_markdown(), end="")
