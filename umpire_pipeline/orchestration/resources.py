"""What the assets reach outside themselves: the home, and MLB's two services."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import dagster as dg
import duckdb
from filelock import BaseFileLock
from pydantic import Field, PrivateAttr

from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.sources import http
from umpire_pipeline.warehouse import outcomes
from umpire_pipeline.warehouse.home import Home

# Held until the process ends: a run's last events are written after its resources are closed.
_RUN_LOCKS: list[BaseFileLock] = []


class Warehouse(dg.ConfigurableResource):
    """The folder that holds all data and results."""

    home_path: str

    _until_run_ends: ExitStack = PrivateAttr()
    _outcome: outcomes.Outcome | None = PrivateAttr(default=None)
    _is_building: bool = PrivateAttr(default=False)

    @property
    def home(self) -> Home:
        return Home(Path(self.home_path))

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["Warehouse"]:
        with ExitStack() as self._until_run_ends:
            yield self
            self._record(is_finished=True)

    @contextmanager
    def working_on(self, season: int, run_id: str, builds: bool = True) -> Iterator[Home]:
        """Wraps a step's work: records how it ends, and turns known failures into Dagster's.

        From a run's first building step to its end no other run builds, so a season is never made of two runs' tables.
        """
        try:
            if self._outcome is None:
                self._begin(season, run_id)
            if builds and not self._is_building:
                self._until_run_ends.enter_context(self.home.lock("build"))
                self._is_building = True
            yield self.home
        except (UmpireError, OSError, duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            message = str(error) if isinstance(error, UmpireError) else storage_failure(error)
            self.record_failure(message)
            raise dg.Failure(message, allow_retries=False) from error
        except BaseException as error:
            self.record_failure(f"{type(error).__name__}: {error}")
            raise

    def _begin(self, season: int, run_id: str) -> None:
        self.home.create(self.home.is_simulated)
        # The CLI holds the lock already.
        if not self.home.is_locked(outcomes.run_lock(run_id)):
            _RUN_LOCKS.append(self.home.file_lock(outcomes.run_lock(run_id)))
            _RUN_LOCKS[-1].acquire()
        self._outcome = outcomes.Outcome(season, run_id, started_at=datetime.now(UTC).isoformat())
        self._record()

    def record_failure(self, message: str) -> None:
        if self._outcome and not self._outcome.failure:
            # On a full disk the failure itself matters more than its record.
            with suppress(OSError):
                self._record(failure=message)

    def _record(self, **changes: object) -> None:
        if self._outcome:
            self._outcome = replace(self._outcome, **changes)  # type: ignore[arg-type]
            outcomes.save(self.home, self._outcome)


class Mlb(dg.ConfigurableResource):
    """Baseball Savant and the Stats API. It remembers the requests that failed in this run."""

    savant_url: str = "https://baseballsavant.mlb.com"
    stats_api_url: str = "https://statsapi.mlb.com"
    pause_s: float = Field(default=1.0, ge=0, description="Seconds between requests; retry waits scale with it.")
    read_timeout_s: float = Field(default=http.READ_TIMEOUT_S, gt=0)
    offline: bool = Field(default=False, description="Keep what is stored and make no request.")

    _failures: list[str] = PrivateAttr(default_factory=list)

    @property
    def failures(self) -> list[str]:
        return self._failures

    def savant(self) -> http.Service:
        return http.Service(self.savant_url, self.pause_s, self.read_timeout_s)

    def stats_api(self) -> http.Service:
        return http.Service(self.stats_api_url, self.pause_s, self.read_timeout_s)
