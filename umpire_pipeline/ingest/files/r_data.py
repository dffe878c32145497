"""Finds the table in what R's `saveRDS` or `save` wrote.

rdata parses the file. Its converter is not used: it knows no dates, fails on a workspace that holds a function, and
pads each string to the length of its column's longest.
"""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import tz
from rdata.parser import DEFAULT_ALTREP_MAP, CharFlags, RObject, RObjectType, parse_data

from umpire_pipeline.ingest.files import arrow_tables, formats, layouts
from umpire_pipeline.ingest.files.formats import UnreadableFile
from umpire_pipeline.ingest.files.layouts import Layout

_NUMBERS = (RObjectType.LGL, RObjectType.INT, RObjectType.REAL)
_REMEDY = "Save the one table with saveRDS, or as CSV."


def table(path: Path, layout: Layout) -> pa.RecordBatch:
    """The one data frame that fits the layout: the file's object, or one in its workspace or list."""
    try:
        objects = _named_objects(_parsed(path))
        headers = {name: _header(each) for name, each in objects.items()}
        name = layouts.the_one_table(headers, layout, "objects")
        columns = zip(headers[name], map(_column, objects[name].value), strict=True)
        kept = [(heading, values) for heading, values in columns if values is not None]
        found = pa.RecordBatch.from_arrays([values for _, values in kept], [heading for heading, _ in kept])
    # The parser meets damage with whatever its next step raises.
    except (AssertionError, AttributeError, LookupError, OverflowError, RuntimeError, TypeError, ValueError) as error:
        raise formats.damaged(path, error, _REMEDY) from error
    formats.refuse_too_large(path, arrow_tables.text_bytes(found))
    return found


def _parsed(path: Path) -> RObject:
    with formats.open_expanded(path) as stream:
        content = stream.read()
    if formats.r_compression(content):
        raise UnreadableFile("it is compressed twice. Expand it once, and import what that gives.")
    size = len(content)

    def counted(expand: Any, state: RObject) -> Any:
        """R writes `1:1e9` as three numbers."""
        nonlocal size
        formats.refuse_too_large(path, size := size + 8 * max(int(state.value[0]), 0))
        return expand(state)

    sequences = {name: partial(counted, each) for name, each in DEFAULT_ALTREP_MAP.items() if b"compact" in name}
    # It warns when a file's name and its content disagree, and reads it either way.
    with warnings.catch_warnings(action="ignore"):
        return parse_data(content, altrep_constructor_dict={**DEFAULT_ALTREP_MAP, **sequences}).object


def _named_objects(saved: RObject) -> dict[str, RObject]:
    if saved.info.type is RObjectType.LIST:
        return dict(_pairs(saved))
    if saved.info.type is not RObjectType.VEC or _header(saved):
        return {_attribute(saved, "class", saved.info.type.name)[0]: saved}
    names = _attribute(saved, "names") or [""] * len(saved.value)
    return {
        name if name and names.count(name) == 1 else f"[[{place}]]": each
        for place, (name, each) in enumerate(zip(names, saved.value, strict=True), start=1)
    }


def _pairs(pair: RObject | None) -> Iterator[tuple[str, RObject]]:
    """R keeps a workspace, and an object's attributes, as a linked list."""
    while pair and pair.tag:
        value, rest = pair.value
        yield _text((pair.tag.referenced_object or pair.tag).value) or "", value
        pair = rest


def _text(letters: RObject) -> str | None:
    if letters.value is None:
        return None
    if not letters.info.gp & CharFlags.LATIN1:
        try:
            return str(letters.value.decode())
        except UnicodeDecodeError:
            # Before 4.2, R on Windows wrote the system's encoding, unmarked.
            pass
    return str(letters.value.decode("cp1252", "replace"))


def _attribute(owner: RObject, name: str, *default: str) -> list[str]:
    found = dict(_pairs(owner.attributes)).get(name)
    return [_text(each) or "" for each in found.value] if found else list(default)


def _header(frame: RObject) -> list[str]:
    """Tibbles, data.tables and baseballr's tables are all data frames too."""
    return _attribute(frame, "names") if "data.frame" in _attribute(frame, "class") else []


def _column(vector: RObject) -> pa.Array | None:
    """None for a column of lists, or a matrix."""
    attributes, classes = dict(_pairs(vector.attributes)), _attribute(vector, "class")
    if "dim" in attributes and np.prod(attributes["dim"].value[1:]) != 1:
        return None
    if vector.info.type is RObjectType.STR:
        return pa.array(map(_text, vector.value), pa.string())
    if vector.info.type not in _NUMBERS:
        return None
    if "integer64" in classes:
        whole = vector.value.view(np.int64)
        return pa.array(whole, mask=whole == np.iinfo(np.int64).min)
    # NA is masked among whole numbers, and is a NaN among others.
    values = pa.array(vector.value, from_pandas=True)
    if "factor" in classes:
        return pa.DictionaryArray.from_arrays(
            pc.subtract(values, 1), pa.array(_attribute(vector, "levels"), pa.string())
        )
    if "Date" in classes:
        return values.cast(pa.int32(), safe=False).cast(pa.date32())
    if "POSIXct" in classes:
        # The day is that of the column's own time zone. Without one it is this machine's, as in R.
        moments = pd.to_datetime(values.to_numpy(zero_copy_only=False), unit="s", utc=True)
        return pa.array(moments.tz_convert(tz.gettz(_attribute(vector, "tzone", "")[0])).tz_localize(None))
    return values
