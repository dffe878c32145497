"""The resource `build`: the home, for the length of one run."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property

import dagster as dg
import duckdb
from filelock import AcquireReturnProxy

from umpire_pipeline import parallel
from umpire_pipeline.builds import database, outcomes, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest import migration
from umpire_pipeline.orchestration import history
from umpire_pipeline.store.home import DATA_LOCK, Home

# The first is on a run that nobody asked for, and holds `planning.Due.situation`. The second computes everything again.
CATCH_UP_TAG, FORCE_TAG = "umpire/catch_up", "umpire/force"
_USED_BY_WORKERS = ("scipy.spatial", "umpire_pipeline.consistency.one_game", "umpire_pipeline.report.site.blocks")
# Held until the process ends: a run's last events are written after its resources are closed.
_RUN_LOCKS: list[AcquireReturnProxy] = []


@contextmanager
def known_failures() -> Iterator[None]:
    """Show a failure whose cause is known as its message."""
    try:
        yield
    except (UmpireError, OSError, duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        message = str(error) if isinstance(error, UmpireError) else storage_failure(error)
        raise dg.Failure(message, allow_retries=False) from error
    except RuntimeError as error:
        # DuckDB wraps Ctrl-C in an error, after which Dagster would go on with other steps.
        if isinstance(error.__cause__, KeyboardInterrupt | dg.DagsterExecutionInterruptedError):
            raise error.__cause__ from None
        raise


class Build:
    def __init__(self, home: Home, run: dg.DagsterRun, until_run_ends: ExitStack) -> None:
        self.home, self._run, self._until_run_ends = home, run, until_run_ends
        self.is_forced = FORCE_TAG in run.tags
        self.kept_parameters: dict[str, run_config.Values] = {}
        self._has_begun = False
        self._failure: str | None = None

    @cached_property
    def freshness(self) -> Freshness:
        """From its first use to the run's end, no other run builds and no raw data changes."""
        self._until_run_ends.enter_context(self.home.lock(DATA_LOCK))
        return Freshness(self.home)

    @contextmanager
    def of(self, season: int) -> Iterator[Freshness]:
        """Wraps each piece of the build, so that `umpire status` can tell how it ended."""
        try:
            with known_failures():
                freshness = self.freshness
                if not self._has_begun:
                    self._has_begun = True
                    outcomes.record(self.home, season, outcomes.INTERRUPTED)
                    self._until_run_ends.callback(lambda: outcomes.record(self.home, season, self._failure))
                    # An experiment on one asset was never published, so a run that only catches up undoes it.
                    if CATCH_UP_TAG in self._run.tags and not freshness.has_new_data(season):
                        self.kept_parameters = database.held(self.home, season).own_parameters
                    freshness.raw.require_sound(freshness.raw.pitch_log(season))
                    if len(freshness.raw.game_pks(season)) > parallel.GAMES_A_TASK:
                        self._until_run_ends.enter_context(parallel.workers_loading(*_USED_BY_WORKERS))
                yield freshness
        except BaseException as error:
            cause = error.description if isinstance(error, dg.Failure) else f"{type(error).__name__}: {error}"
            self._failure = self._failure or cause
            raise


def resource_for(home: Home) -> dg.ResourceDefinition:
    """It has no configuration, so nothing that is saved with a run can point it at another home."""

    @dg.resource(description="The folder that holds all data and results.")
    def build(context: dg.InitResourceContext) -> Iterator[Build]:
        assert context.run
        migration.open_home(home)
        with ExitStack() as until_run_ends:
            # The CLI holds the lock already, and keeps its workers for the next season.
            if not home.is_locked(lock := history.run_lock(context.run.run_id)):
                _RUN_LOCKS.append(home.file_lock(lock).acquire())
                until_run_ends.callback(parallel.stop_workers)
                until_run_ends.enter_context(history.kept_open(home, context.run.run_id))
            yield Build(home, context.run, until_run_ends)

    return build
