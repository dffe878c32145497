"""The one glossary. It is the manual's page, which the package links to and the wheel holds as a file."""

import re
from pathlib import Path

_PAGE = Path(__file__).with_name("glossary.md")
TERMS = dict(re.findall(r"^\| \*\*(.+?)\*\* \| (.+) \|$", _PAGE.read_text(encoding="utf-8"), re.MULTILINE))
