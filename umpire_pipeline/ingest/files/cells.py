"""Reads a cell's text as a value, in the spellings that spreadsheets, R and pandas write."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from umpire_pipeline.ingest.files.formats import UnreadableFile

UNREADABLE = object()
_MISSING = frozenset(("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n", "-", "--", "\u2014"))
_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0.0", "0,0"), False
)
_GROUPED_ID = re.compile(r"(\d{3})[,.'\u2019\s](\d{3})([.,]0+)?")
_ROUNDED_ID = re.compile(r"\d[.,]\d{1,4}[eE].*")


def printable(text: str) -> str:
    """Without control characters and marks of direction, which a terminal or a page would obey."""
    if text.isprintable():
        return text
    return "".join(" " if letter.isspace() else letter for letter in text if letter.isprintable() or letter.isspace())


def _number(text: str) -> float:
    # No measurement reaches a thousand, so a comma can only be a decimal one.
    value = float(text.replace(",", ".").replace("\u2212", "-"))
    if not math.isfinite(value):
        raise ValueError(text)
    return value


def _whole_number(text: str) -> int:
    value = _number(text)
    if not value.is_integer() or abs(value) >= 2**31:
        raise ValueError(text)
    return int(value)


def _id(text: str) -> int:
    # Ids have six digits. A spreadsheet may group them in threes, or round them away as in 6.32E+05.
    if grouped := _GROUPED_ID.fullmatch(text):
        return int(grouped[1] + grouped[2])
    if _ROUNDED_ID.fullmatch(text) or (value := _whole_number(text)) < 0:
        raise ValueError(text)
    return value


def _runner(text: str) -> int | None:
    if text.isalpha():
        return 1 if _FLAGS[text.lower()] else None
    return None if re.fullmatch(r"(0|-1)([.,]0+)?", text) else _id(text)


@dataclass(frozen=True)
class Kind:
    """A kind of value. `parse` raises ValueError or KeyError for text that is not one."""

    expected: str
    type: pa.DataType
    parse: Callable[[str], Any]

    @cached_property
    def read(self) -> Callable[[str | None], Any]:
        """From a cell's spelling to its value, None or UNREADABLE. A season's files repeat the same few spellings."""

        @lru_cache(maxsize=2**16)
        def read(spelling: str | None) -> Any:
            # Within a number, a control character is damage.
            text = (printable(spelling or "") if self.type == pa.string() else spelling or "").strip()
            try:
                return None if text.lower() in _MISSING else self.parse(text)
            except (ValueError, KeyError):
                return UNREADABLE

        return read


NUMBER = Kind("a number", pa.float64(), _number)
WHOLE_NUMBER = Kind("a whole number", pa.int32(), _whole_number)
ID = Kind("an id", pa.int64(), _id)
FLAG = Kind("true or false", pa.bool_(), lambda text: _FLAGS[text.lower()])
# A runner's id, or only whether there is one.
RUNNER = Kind("an id", pa.int64(), _runner)
TEXT = Kind("text", pa.string(), lambda text: " ".join(unicodedata.normalize("NFC", text).split()))
# Savant puts the family name first. A suffix after a comma is no given name.
NAME = Kind(
    "text", pa.string(), lambda text: re.sub(r"^(.+), (?!(?:Jr|Sr|II|III|IV)\.?$)(.+)$", r"\2 \1", TEXT.parse(text))
)
CODE = Kind("text", pa.string(), str.upper)
WORD = Kind("text", pa.string(), lambda text: text.lower().replace(" ", "_"))


def read(batch: pa.Table, kinds: dict[str, Kind]) -> pa.Table:
    """The named columns as values, NULL where absent, and a column `problem` for rows with an unreadable cell."""
    columns, problems = {}, pa.nulls(len(batch), pa.string())
    for name, kind in kinds.items():
        if name not in batch.column_names:
            columns[name] = pa.nulls(len(batch), kind.type)
            continue
        try:
            # Each distinct spelling is parsed once.
            encoded = batch[name].combine_chunks().dictionary_encode()
            spellings = encoded.dictionary.cast(pa.string()).to_pylist()
        except pa.ArrowNotImplementedError as error:
            raise UnreadableFile(f"{name} is of the type {batch[name].type}. Save it as text or numbers.") from error
        values = list(map(kind.read, spellings))
        if UNREADABLE in values:
            complaints = [
                f'{name} is "{_visible(spelling.strip()[:40])}", not {kind.expected}' if value is UNREADABLE else None
                for spelling, value in zip(spellings, values, strict=True)
            ]
            problems = pc.coalesce(problems, pa.array(complaints, pa.string()).take(encoded.indices))
            values = [None if value is UNREADABLE else value for value in values]
        columns[name] = pa.array(values, kind.type).take(encoded.indices)
    return pa.table(columns | {"problem": problems})


def _visible(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def without_filler(batch: pa.Table, telling: tuple[str, ...]) -> pa.Table:
    """Drop rows that are blank in all the telling columns, and the headers of files that were joined together."""
    words = read(batch, dict.fromkeys(telling, WORD))
    is_data = pc.not_equal(pc.coalesce(*(words[name] for name in telling)), telling[0]).fill_null(False)
    return batch if pc.all(is_data).as_py() else batch.filter(is_data)
