"""Times a command and watches its memory, stage by stage."""

import os
import re
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import psutil

from umpire_pipeline.store import engine

_STAGE = re.compile(r"Reading files|Stored|\d{4}: [a-z_]+$")
_STAGE_NAMES = {"Reading files": "reading the files", "Stored": "starting the run"}


@dataclass
class Stage:
    seconds: float = 0.0
    peak_bytes: int = 0


@dataclass
class Measured:
    stages: dict[str, Stage] = field(default_factory=dict)
    processor_seconds: float = 0.0
    """Of all its processes, on all cores."""

    @property
    def seconds(self) -> float:
        return sum(stage.seconds for stage in self.stages.values())

    @property
    def peak_bytes(self) -> int:
        return max(stage.peak_bytes for stage in self.stages.values())


def _resident_bytes(process: psutil.Process) -> int:
    """Of the process and all its children. Pages that they share are counted for each."""
    total = 0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            # A child that has not yet started its own program shows all of its parent's memory.
            if each is process or each.cmdline() != process.cmdline():
                total += each.memory_info().rss
    return total


def _processor_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(command: list[str | Path], environment: dict[str, str]) -> Measured:
    """Stages are told apart by the command's own lines of progress."""
    measured, stage, since = Measured(), Stage(), time.perf_counter()
    measured.stages["starting"] = stage
    used_before = _processor_seconds_of_children()
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    has_ended = threading.Event()

    def watch() -> None:
        while not has_ended.wait(0.1):
            stage.peak_bytes = max(stage.peak_bytes, _resident_bytes(process))

    threading.Thread(target=watch, daemon=True).start()
    said = []
    for line in process.stderr:
        said.append(line)
        if begun := _STAGE.match(line.strip()):
            stage.seconds += (now := time.perf_counter()) - since
            stage, since = measured.stages.setdefault(_STAGE_NAMES.get(begun[0], begun[0]), Stage()), now
    if process.wait():
        raise SystemExit("".join(said[-20:]))
    stage.seconds += time.perf_counter() - since
    measured.processor_seconds = _processor_seconds_of_children() - used_before
    has_ended.set()
    return measured


def yardstick(days: Path) -> float:
    """Seconds for DuckDB to copy the season's CSVs to one Parquet file."""
    source, target = engine.literal(days / "*.csv"), engine.literal(days.with_suffix(".parquet"))
    started = time.perf_counter()
    with duckdb.connect() as connection:
        connection.execute(f"set enable_progress_bar = false; copy (from read_csv({source})) to {target}")
    return time.perf_counter() - started
