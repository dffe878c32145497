"""A digest of the code that a function really uses. It is read from the source, so nothing heavy is imported.

From the function it follows each name that is mentioned, through the package's modules. A file or folder beside a
module counts where the code names it in a string. Comments, docstrings and `description=` arguments do not count,
and a declaration in a `tables.py` counts by its `repr`.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeGuard

PACKAGE = Path(__file__).parents[1]
# It runs the steps and shows them, and has no part in a result.
_NOT_FOLLOWED = f"{PACKAGE.name}.orchestration"


@dataclass(frozen=True)
class Name:
    """Something defined at the top of a module; without `name`, the whole module."""

    module: str
    name: str = ""


@cache
def digest(*roots: Name) -> str:
    return hashlib.sha256(repr(sorted(used_by(*roots))).encode()).hexdigest()[:16]


def digest_of_package() -> str:
    files = sorted(file for file in PACKAGE.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return hashlib.sha256(repr([_file_digest(file) for file in files]).encode()).hexdigest()[:16]


def used_by(*roots: Name) -> set[str]:
    """Each statement that the roots depend on, and each file with its digest."""
    used: set[str] = set()
    waiting, seen = set(roots), set()
    while waiting:
        seen.add(name := waiting.pop())
        parts, mentioned = _definition(name)
        used |= parts
        waiting |= mentioned - seen
    return used


@cache
def _definition(name: Name) -> tuple[set[str], set[Name]]:
    if name.module.startswith(_NOT_FOLLOWED):
        return set(), set()
    if not (module := _parse(name.module)):
        # A library's, or no longer there.
        return {repr(name)}, set()
    if name.module.endswith(".tables") and name.name:
        return {repr(getattr(import_module(name.module), name.name, None))}, set()
    parts, mentioned = set(), set()
    for statement in module.statements_behind(name.name):
        reading = _Reading(module)
        parts.add(f"{name.module}: {reading.syntax(statement)}")
        parts |= set(map(_file_digest, reading.files))
        mentioned |= reading.names
    if name.name in module.imports:
        mentioned.add(module.imports[name.name])
    return parts, mentioned


class _Module:
    def __init__(self, name: str, file: Path) -> None:
        self.name = name
        tree = ast.parse(file.read_bytes())
        self.statements = [
            node for node in tree.body if not (isinstance(node, ast.Import | ast.ImportFrom) or _is_prose(node))
        ]
        self.defining: dict[str, list[ast.stmt]] = defaultdict(list)
        for statement in self.statements:
            for defined in _names_defined(statement) or [""]:
                self.defining[defined].append(statement)
        # The package imports its own parts only as `from umpire_pipeline.a import b`, which a test enforces.
        self.imports = {
            alias.asname or alias.name: _imported(node.module, alias.name)
            for node in _statements_within(tree)
            if isinstance(node, ast.ImportFrom) and node.module
            for alias in node.names
        }
        self.neighbours = _neighbours(file.parent)

    def statements_behind(self, name: str) -> list[ast.stmt]:
        # A statement that defines nothing may change anything.
        return [*self.defining.get(name, []), *self.defining.get("", [])] if name else self.statements

    def is_imported_module(self, name: str) -> bool:
        return name in self.imports and not self.imports[name].name


class _Reading:
    """One pass over a statement, which notes the names and the files that it mentions."""

    def __init__(self, module: _Module) -> None:
        self.module, self.names, self.files = module, set[Name](), set[Path]()

    def syntax(self, node: object, arguments: frozenset[str] = frozenset()) -> object:
        """The node as plain values, without its prose. `arguments` are those of the functions around it."""
        module = self.module
        match node:
            case list():
                return [self.syntax(each, arguments) for each in node if not _is_prose(each)]
            case ast.Name(name):
                # An asset's argument is named after another asset, and is not that asset's code.
                if name not in arguments and (name in module.imports or name in module.defining):
                    self.names.add(Name(module.name, name))
                return name
            case ast.Constant(value):
                if path := module.neighbours.get(str(value)):
                    self.files |= {file for file in [path, *path.rglob("[!.]*")] if file.is_file()}
                return (value,)
            case ast.Attribute(ast.Name(owner), attribute) if owner not in arguments and module.is_imported_module(
                owner
            ):
                self.names.add(Name(module.imports[owner].module, attribute))
                return f"{owner}.{attribute}"
            case ast.AST():
                inside, fields = arguments, {}
                if isinstance(node, ast.FunctionDef):
                    inside |= {each.arg for each in node.args.args}
                for field in node._fields:
                    syntax = self.syntax(getattr(node, field), inside if field == "body" else arguments)
                    # A later Python has more fields, which are empty in code for this one.
                    if syntax not in (None, []):
                        fields[field] = syntax
                return type(node).__name__, fields
        return node


def _statements_within(node: ast.AST) -> Iterator[ast.AST]:
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            yield child
            yield from _statements_within(child)


def _is_prose(node: object) -> bool:
    if isinstance(node, ast.Expr) or (isinstance(node, ast.keyword) and node.arg == "description"):
        return isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
    return False


def _names_defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Assign(targets):
            return [node.id for target in targets for node in ast.walk(target) if _is_assigned(node)]
        case ast.AnnAssign(ast.Name(name)):
            return [name]
    return []


def _is_assigned(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


@cache
def _neighbours(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in folder.iterdir() if not (path / "__init__.py").exists()}


@cache
def _source(module: str) -> Path | None:
    top, *rest = module.split(".")
    if top != PACKAGE.name:
        return None
    path = PACKAGE.joinpath(*rest)
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


def _imported(module: str, name: str) -> Name:
    return Name(f"{module}.{name}") if _source(f"{module}.{name}") else Name(module, name)


@cache
def _parse(module: str) -> _Module | None:
    return _Module(module, file) if (file := _source(module)) else None


@cache
def _file_digest(file: Path) -> str:
    return f"{file.relative_to(PACKAGE).as_posix()}: {hashlib.sha256(file.read_bytes()).hexdigest()}"
