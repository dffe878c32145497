"""Everything that the subjects declare. A subject is any folder of the package with a `tables.py`."""

from importlib import import_module
from typing import Any

from umpire_pipeline.store.fingerprint import PACKAGE, SUBJECTS
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Kind, Table, View
from umpire_pipeline.store.table_asset import Step


def _declared_in(module: str, kind: type, folders: list[str]) -> list[Any]:
    names = (f"{PACKAGE.name}.{each}.{module}" for each in folders if (PACKAGE / each / f"{module}.py").exists())
    return [value for name in names for value in vars(import_module(name)).values() if isinstance(value, kind)]


TABLES: dict[str, Table] = {each.name: each for each in _declared_in("tables", Table, ["ingest", *SUBJECTS])}
VIEWS: list[View] = _declared_in("tables", View, SUBJECTS)
BUILT = [table for table in TABLES.values() if table.kind is not Kind.RAW]
PUBLISHED = sorted((table for table in BUILT if table.kind is Kind.PUBLISHED), key=lambda table: table.name)
PARAMETERS = {each.step: each for each in _declared_in("parameters", type, SUBJECTS) if Parameters in each.__bases__}


def steps_of(*subjects: str) -> list[Step]:
    """In the order written, which is the order run. This imports their mathematics, which is slow."""
    return _declared_in("assets", Step, list(subjects))


def steps_by_table() -> dict[Table, Step]:
    return {table: step for step in steps_of(*SUBJECTS) for table in step.tables}


def inputs_of(step: Step) -> list[Table]:
    return [TABLES[name] for name in step.arguments if name in TABLES]
