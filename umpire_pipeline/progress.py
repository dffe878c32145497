"""Progress as log lines, which the CLI shows as one live line and Dagster keeps in the run's log."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

log = logging.getLogger("umpire_pipeline")

Item = TypeVar("Item")


def track(items: Sequence[Item], label: str, every_s: float = 2.0) -> Iterator[Item]:
    """Yield each item, and say now and then how many are done and how long the rest will take."""
    started, said = time.monotonic(), -every_s
    for done, item in enumerate(items):
        elapsed = time.monotonic() - started
        if elapsed - said >= every_s:
            said = elapsed
            layout = "{n} of {total}, {remaining} left" if done else "0 of {total}"
            log.info("%s: %s", label, tqdm.format_meter(done, len(items), elapsed, bar_format=layout))
        yield item
