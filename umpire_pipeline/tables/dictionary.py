"""Prints the data dictionary: `python -m umpire_pipeline.tables.dictionary`."""

from umpire_pipeline.tables.catalog import PUBLISHED
from umpire_pipeline.tables.schema import Table

_INTRODUCTION = """# Data dictionary

Every table of `umpires.duckdb`. Key columns are in bold. This page is generated from the declarations in
`umpire_pipeline/tables/` by `make dictionary`.
"""


def _section(table: Table) -> str:
    rows = [
        f"| {'**' * (column.name in table.key)}`{column.name}`{'**' * (column.name in table.key)} "
        f"| {column.type} | {column.description} |"
        for column in table.columns
    ]
    return "\n".join(
        [f"## {table.name}", "", table.description, "", "| column | type | meaning |", "|---|---|---|", *rows, ""]
    )


def as_markdown() -> str:
    return "\n".join([_INTRODUCTION, *map(_section, PUBLISHED)])


if __name__ == "__main__":
    print(as_markdown(), end="")
