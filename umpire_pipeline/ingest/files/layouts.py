"""Matches a file's columns to those of a kind of table, and says what the file holds if they do not match."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from umpire_pipeline.ingest.files import cells, formats
from umpire_pipeline.ingest.files.formats import OtherFile, UnreadableFile

# A title may stand above the header.
LINES_SEARCHED_FOR_HEADER = 30
_NAMES_SHOWN, _LETTERS_SHOWN = 8, 40


@dataclass(frozen=True)
class Layout:
    """The columns that a kind of table must have, and other tools' names for its columns."""

    required: Collection[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def mentions(self, line: str) -> int:
        names = [*self.required, *(name for name in self.synonyms if "_" in name)]
        text = line.lower().replace(" ", "_")
        return sum(name in text for name in names)


def column_names(header: Sequence[str], layout: Layout, first_line: str | None = None) -> list[str]:
    """The tidy names. A refusal shows the header, or the `first_line` of a file that may be no table at all."""
    if not _missing(header, layout):
        return _tidy_names(header, layout)
    if first_line:
        raise _refusal(
            f"its first line is {formats.quoted(first_line)}", header, layout, formats.remedy_for(first_line)
        )
    raise _refusal(f"its columns are {listed(header)}", header, layout)


def the_one_table(headers: Mapping[str, Sequence[str]], layout: Layout, parts: str) -> str:
    """Which of a file's `parts`, its sheets or its objects, is the table. Each is given by name, with its header."""
    fitting = [name for name, header in headers.items() if not _missing(header, layout)]
    if len(fitting) > 1:
        raise UnreadableFile(
            f"its {parts} {listed(fitting)} {'both' if len(fitting) == 2 else 'all'} hold such a table. "
            "Save each as a file of its own."
        )
    if not any(headers.values()):
        raise OtherFile(f"its {parts} are {listed(list(headers))}, and none is a table." if headers else "it is empty.")
    nearest = min(headers, key=lambda name: (len(_missing(headers[name], layout)), not headers[name]))
    if not fitting and len(headers) > 1:
        holds = f"its {parts} are {listed(list(headers))}; the columns of {listed([nearest])} are"
        raise _refusal(f"{holds} {listed(headers[nearest])}", headers[nearest], layout)
    return nearest


def listed(names: Sequence[str]) -> str:
    shown = [name for each in names if (name := cells.printable(each[:_LETTERS_SHOWN]).strip())]
    if len(shown) > _NAMES_SHOWN:
        shown[_NAMES_SHOWN:] = [f"{len(shown) - _NAMES_SHOWN:,} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown) or "unnamed"


def _tidy_names(header: Sequence[str], layout: Layout) -> list[str]:
    """Older exports repeat names, and pandas leaves its index without one. The first of a name keeps it."""
    tidy, names = [re.sub(r"[\s.-]+", "_", cells.printable(name).strip().lower()) for name in header], list[str]()
    for place, given in enumerate(tidy, start=1):
        name = layout.synonyms[given] if given in layout.synonyms and layout.synonyms[given] not in tidy else given
        names.append(name if name and name not in names else f"{name or 'column'}__{place}")
    return names


def _missing(header: Sequence[str], layout: Layout) -> list[str]:
    names = _tidy_names(header, layout)
    return [name for name in layout.required if name not in names]


def _refusal(holds: str, header: Sequence[str], layout: Layout, remedy: str = "") -> UnreadableFile:
    missing = _missing(header, layout)
    # With most of the columns, it was meant to be such a table.
    refusal = OtherFile if len(missing) > len(layout.required) * 2 / 3 else UnreadableFile
    return refusal(f"{holds}; it has no column named {', '.join(missing)}. {remedy}".strip())
