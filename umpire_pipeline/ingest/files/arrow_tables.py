"""Arrow and Parquet can hold a value once for many rows. This measures such tables, and spells their text out."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

_VALUE_BYTES, _BATCH_ROWS, _WORDS_AT_ONCE = 8, 2**16, 2**22
# Savant has about 120. A number a row in so many columns is read in batches, and only the count of rows limits it.
_ORDINARY_COLUMNS = 200
_LZ4_AND_ZSTD_MARKS = (0x184D2204, 0xFD2FB528)
_VIEWS = (pa.string_view(), pa.binary_view())
_TEXTS = (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


class Part(NamedTuple):
    """A file's parts add up to its size. Each is safe to find if those before it are within the limit."""

    size: int
    rows: int = 0


def parquet_parts(path: Path, allowed_bytes: int) -> Iterator[Part]:
    about = pyarrow.parquet.read_metadata(path)
    yield Part(0, about.num_rows)
    groups = [about.row_group(place) for place in range(about.num_row_groups)]
    for place in range(about.num_columns if groups else 0):
        column, chunks = about.schema.column(place), [group.column(place) for group in groups]
        values, stated = sum(chunk.num_values for chunk in chunks), [chunk.total_uncompressed_size for chunk in chunks]
        ordinary = about.num_rows * _VALUE_BYTES if place < _ORDINARY_COLUMNS else 0
        yield Part(max(sum(stated), values * max(_VALUE_BYTES, column.length) - ordinary))
        if column.physical_type != "BYTE_ARRAY":
            continue
        encodings = {encoding for chunk in chunks for encoding in chunk.encodings}
        if "DELTA_BYTE_ARRAY" in encodings:
            # Each value may repeat the one before, and none is longer than its chunk. A list is read whole.
            yield Part(values * max(stated) if column.max_repetition_level else 0)
            rows, as_dictionary = min(max(allowed_bytes // max(1, *stated), 1), _BATCH_ROWS), None
        elif encodings & {"PLAIN_DICTIONARY", "RLE_DICTIONARY"}:
            rows, as_dictionary = _BATCH_ROWS, [column.path]
        else:
            continue
        with pyarrow.parquet.ParquetFile(path, metadata=about, read_dictionary=as_dictionary) as file:
            for batch in file.reader.iter_batches(rows, range(len(groups)), [place], use_threads=False):
                yield Part(_text_bytes(batch.column(0)))


def ipc_parts(path: Path) -> Iterator[Part]:
    # pyarrow expands a batch to say anything of it. But each compressed buffer starts on a word, with its length
    # and then its codec's mark.
    with path.open("rb") as raw:
        before = np.zeros(1, "<i8")
        while len(words := np.fromfile(raw, "<i8", _WORDS_AT_ONCE)):
            lengths = np.concatenate([before, words[:-1]])[np.isin(words & 0xFFFFFFFF, _LZ4_AND_ZSTD_MARKS)]
            yield Part(int(lengths[(lengths > 0) & (lengths < 2**40)].sum()))
            before = words[-1:]
    with pa.ipc.open_file(path) as file:
        for place in range(file.num_record_batches):
            batch = file.get_batch(place)
            yield Part(batch.num_rows * batch.num_columns, batch.num_rows)
            batch.validate(full=True)
            yield Part(text_bytes(batch))


def text_bytes(batch: pa.RecordBatch) -> int:
    """The length of all its text, with each row's spelled out."""
    return sum(map(_text_bytes, batch.columns))


def _text_bytes(values: pa.Array) -> int:
    if isinstance(values, pa.ExtensionArray):
        return _text_bytes(values.storage)
    if pa.types.is_struct(values.type):
        return sum(map(_text_bytes, values.flatten()))
    if pa.types.is_run_end_encoded(values.type):
        return int(_lengths(values.values) @ np.diff(values.run_ends.to_numpy(), prepend=0))
    if hasattr(values, "values"):
        return _text_bytes(values.values)
    return int(_lengths(values).sum())


def _lengths(values: pa.Array) -> np.ndarray:
    if pa.types.is_dictionary(values.type):
        return _lengths(values.dictionary)[values.indices.drop_null().to_numpy()]
    if values.type in _VIEWS and len(values):
        # A view is four numbers, of which the first is its length.
        return np.frombuffer(values.buffers()[1], "<u4", 4 * len(values), 16 * values.offset)[::4].astype(np.int64)
    if values.type in _TEXTS or pa.types.is_fixed_size_binary(values.type):
        return np.asarray(pc.binary_length(values).fill_null(0), np.int64)
    return np.zeros(len(values), np.int64)


def without_views(batch: pa.RecordBatch) -> pa.RecordBatch:
    """polars keeps text as views, which few of Arrow's functions take."""
    return pa.RecordBatch.from_arrays(list(map(_without_views, batch.columns)), batch.schema.names)


def _without_views(values: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(values.type) and values.type.value_type in _VIEWS:
        return _without_views(values.dictionary).take(values.indices)
    plain = _plain(values.type)
    return values if plain == values.type else values.cast(plain)


def _plain(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_plain(field.type)) for field in kind])
    if pa.types.is_large_list(kind):
        return pa.large_list(kind.value_field.with_type(_plain(kind.value_type)))
    if pa.types.is_binary_view(kind):
        return pa.large_binary()
    return pa.large_string() if pa.types.is_string_view(kind) else kind
