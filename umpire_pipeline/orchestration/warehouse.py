"""The I/O manager. It hands assets their inputs, and casts and stores the rows that they return.

dagster-duckdb is not used: it write-locks one file, so an open notebook or a second run would fail a build.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

import dagster as dg
import duckdb
from filelock import BaseFileLock

from umpire_pipeline import parallel
from umpire_pipeline.builds import outcomes
from umpire_pipeline.builds.catalog import TABLES
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.builds.run_config import Values
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest import migration
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.store.built import Origin
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.home import DATA_LOCK, Home
from umpire_pipeline.store.schema import Kind, Table

# On a run that nobody asked for. Its value is `planning.Due.situation`.
CATCH_UP_TAG = "umpire/catch_up"

# Held until the process ends: a run's last events are written after its resources are closed.
_RUN_LOCKS: list[BaseFileLock] = []


@dataclass(frozen=True)
class Loaded(Stored):
    """An asset's input."""

    partitions: tuple[tuple[Table, int], ...]


class Computed:
    """An asset's output. Dagster holds it to the run's end, so it lets go of its rows when they are taken."""

    def __init__(self, rows: Rows, origin: Origin) -> None:
        self._rows, self.origin = [rows], origin

    def take_rows(self) -> Rows:
        return self._rows.pop()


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


class Warehouse(dg.IOManager):
    """The home, for the length of one run."""

    def __init__(self, home: Home, run: dg.DagsterRun, until_run_ends: ExitStack) -> None:
        self.home, self._run, self._until_run_ends = home, run, until_run_ends
        self._outcome: outcomes.Outcome | None = None
        self._kept_parameters: dict[str, Values] = {}

    @cached_property
    def freshness(self) -> Freshness:
        """From its first use to the run's end, no other run builds and no raw data changes."""
        self._until_run_ends.enter_context(self.home.lock(DATA_LOCK))
        return Freshness(self.home)

    def load_input(self, context: dg.InputContext) -> Loaded:
        table = TABLES[context.asset_key.to_user_string()]
        seasons = [int(key) for key in context.asset_partition_keys]
        with self.building(int(context.partition_key)) as freshness:
            if table.kind is Kind.RAW:
                freshness.raw.require_sound(freshness.raw.pitch_log(*seasons))
                rows = freshness.raw.read(table, *seasons)
            else:
                rows = freshness.built.read(table, [each for each in seasons if each in freshness.seasons])
        return Loaded(rows.source, tuple((table, season) for season in seasons))

    def handle_output(self, context: dg.OutputContext, obj: Computed) -> None:
        table, season = TABLES[context.asset_key.to_user_string()], int(context.asset_partition_key)
        self.store(table, season, obj)
        context.add_output_metadata(metadata.of_built(self.freshness, table, season))

    def store(self, table: Table, season: int, computed: Computed) -> None:
        with self.building(season) as freshness:
            freshness.forget_built()
            freshness.built.save(table, season, computed.take_rows(), computed.origin)

    def kept_parameters(self, step: str) -> Values:
        """A run that only catches up, on a season without new data, keeps the parameters that the season has."""
        return self._kept_parameters.get(step, {})

    @contextmanager
    def building(self, season: int) -> Iterator[Freshness]:
        """Wraps each piece of a build, so that `umpire status` can tell how the build ended."""
        try:
            with known_failures():
                if self._outcome is None:
                    self._begin(season)
                yield self.freshness
        except BaseException as error:
            cause = error.description if isinstance(error, dg.Failure) else f"{type(error).__name__}: {error}"
            if self._outcome and not self._outcome.failure:
                self._save(replace(self._outcome, failure=cause))
            raise

    def _begin(self, season: int) -> None:
        freshness = self.freshness
        self._save(outcomes.Outcome(season, self._run.run_id, started_at=datetime.now(UTC).isoformat()))
        if CATCH_UP_TAG in self._run.tags and not freshness.has_new_data(season):
            self._kept_parameters = freshness.own_parameters(season)

    def finish(self) -> None:
        if self._outcome:
            self._save(replace(self._outcome, is_finished=True))

    def _save(self, outcome: outcomes.Outcome) -> None:
        self._outcome = outcome
        # On a full disk the failure itself matters more than its record.
        with suppress(OSError):
            outcomes.save(self.home, outcome)


def warehouse_in(home: Home) -> dg.IOManagerDefinition:
    """It has no configuration, so nothing that is saved with a run can point it at another home."""

    @dg.io_manager(description="The folder that holds all data and results.")  # type: ignore[arg-type]
    def warehouse(context: dg.InitResourceContext) -> Iterator[Warehouse]:
        assert context.run
        migration.open_home(home)
        with ExitStack() as until_run_ends:
            # The CLI holds the lock already, and keeps its workers for the next season.
            if not home.is_locked(outcomes.run_lock(context.run.run_id)):
                _RUN_LOCKS.append(home.file_lock(outcomes.run_lock(context.run.run_id)))
                _RUN_LOCKS[-1].acquire()
                until_run_ends.callback(parallel.stop_workers)
            yield (manager := Warehouse(home, context.run, until_run_ends))
            manager.finish()

    return warehouse
