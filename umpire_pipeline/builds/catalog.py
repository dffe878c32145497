"""Everything that the subjects declare. A subject is any folder of the package with a `tables.py`."""

from functools import cache
from importlib import import_module
from types import ModuleType

from umpire_pipeline.store.code import PACKAGE
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Kind, Table, View


@cache
def modules_named(name: str) -> list[ModuleType]:
    """That module of each subject that has one."""
    subjects = sorted(file.parent for file in PACKAGE.glob("*/tables.py"))
    return [import_module(f"{PACKAGE.name}.{each.name}.{name}") for each in subjects if (each / f"{name}.py").exists()]


def _declared_in(name: str) -> list[object]:
    return [value for module in modules_named(name) for value in vars(module).values()]


TABLES = {each.name: each for each in _declared_in("tables") if isinstance(each, Table)}
VIEWS = [each for each in _declared_in("tables") if isinstance(each, View)]
BUILT = [table for table in TABLES.values() if table.kind is not Kind.RAW]
PUBLISHED = sorted((table for table in BUILT if table.kind is Kind.PUBLISHED), key=lambda table: table.name)
PARAMETERS = {
    each.step: each
    for each in _declared_in("parameters")
    if isinstance(each, type) and issubclass(each, Parameters) and each is not Parameters
}
