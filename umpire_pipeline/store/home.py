"""The folder that holds all data and results. Nothing in it records where it is, so it can be moved."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log

FORMAT_VERSION = 3
DEFAULT_HOME, DEMO_HOME = "umpire_data", "umpire_demo"
# A build holds this lock from its first step to its last, and a writer of raw data while it writes.
# So a season is never made of two runs' tables, nor of data that changed under it.
DATA_LOCK = "build"


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.database = root / "umpires.duckdb"
        self.site = root / "site"
        self.raw = root / "raw"
        self.built = root / "built"
        self.index = root / "index"
        self.dagster = root / "dagster"
        self.posts = root / "posts"
        self.run_config = root / "run_config.yaml"

    @classmethod
    def from_environment(cls, default: str = DEFAULT_HOME) -> "Home":
        return cls(Path(os.environ.get("UMPIRE_HOME") or default).expanduser().absolute())

    @property
    def own_entries(self) -> list[Path]:
        """A home may be the user's working folder, so whatever else is in it is the user's."""
        others = ("home.json", "locks", "outcomes", "published.duckdb", "scratch")
        named = [self.database, self.site, self.raw, self.built, self.index, self.dagster, self.run_config, self.posts]
        return [*named, *(self.root / name for name in others)]

    @property
    def exists(self) -> bool:
        return bool(self._marker())

    @property
    def is_simulated(self) -> bool:
        return bool(self._marker().get("simulated"))

    @property
    def is_of_earlier_format(self) -> bool:
        return self._marker().get("format_version", FORMAT_VERSION) < FORMAT_VERSION

    def write_marker(self, simulated: bool) -> None:
        marker = {"format_version": FORMAT_VERSION, "simulated": simulated}
        atomic.write_text(self.root / "home.json", json.dumps(marker))

    def _marker(self) -> dict[str, int]:
        if not (marker := self.root / "home.json").exists():
            # A backup may hold only `raw/`. Every migration can be repeated, and invented teams are never graded.
            stored = ("ledger.json", "pitches/*/[0-9]*_*_*.parquet", "imported/*/[0-9]*_*_*.parquet")
            return {"format_version": 1} if any(any(self.raw.glob(pattern)) for pattern in stored) else {}
        try:
            recorded: dict[str, int] = json.loads(marker.read_text(encoding="utf-8"))
            is_newer = recorded["format_version"] > FORMAT_VERSION
        except (ValueError, KeyError, TypeError) as error:
            raise UmpireError(f"{marker} is damaged. Restore it from a copy, or use another UMPIRE_HOME.") from error
        if is_newer:
            raise UmpireError(
                f"{self.root} has format version {recorded['format_version']}, and this release reads up to "
                f"{FORMAT_VERSION}. Nothing was changed. Upgrade umpire-pipeline, or use another UMPIRE_HOME."
            )
        return recorded

    def create(self, simulated: bool = False) -> None:
        """Make the home if it is new. Simulated and real games never share one."""
        if self.exists and self.is_simulated == simulated:
            return
        # Some folders are replaced or cleared whole, so they must not be somebody's own.
        for name in ("site", "scratch", "built"):
            if (self.root / name).exists() and not self.exists:
                raise UmpireError(f"{self.root} already holds a `{name}` folder. Set UMPIRE_HOME to a new folder.")
        with self.lock("marker"):
            if not (self.exists and self.raw.exists()):
                self.write_marker(simulated)
        if self.is_simulated != simulated:
            held = "the simulated demo league" if self.is_simulated else "real games"
            raise UmpireError(
                f"{self.root} is a home for {held}, and simulated and real games never mix. "
                "Set UMPIRE_HOME to another folder."
            )

    def file_lock(self, name: str) -> FileLock:
        """A lock that the system frees when its holder dies, so none is ever stuck."""
        (self.root / "locks").mkdir(parents=True, exist_ok=True)
        return FileLock(self.root / "locks" / f"{name}.lock")

    def is_locked(self, name: str) -> bool:
        try:
            with self.file_lock(name).acquire(blocking=False):
                return False
        except Timeout:
            return True
        except OSError:
            # Nobody builds in a home that cannot be written.
            return False

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait for the lock, unless this thread holds it already."""
        lock = FileLock(self.file_lock(name).lock_file, is_singleton=True)
        if not lock.is_locked and self.is_locked(name):
            log.info("Waiting for another run (%s)", name)
        with lock:
            yield

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the home's own disk. Those that killed runs left behind are cleared."""
        parent = self.root / "scratch"
        with self.file_lock("scratch"):
            parent.mkdir(exist_ok=True)
            for leftover in parent.iterdir():
                with suppress(Timeout), FileLock(leftover / "in-use").acquire(blocking=False):
                    shutil.rmtree(leftover)
            folder = Path(mkdtemp(dir=parent))
            (in_use := FileLock(folder / "in-use")).acquire()
        try:
            yield folder
        finally:
            with self.file_lock("scratch"):
                # Windows cannot remove a file that is open.
                in_use.release()
                shutil.rmtree(folder)
