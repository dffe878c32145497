"""How each season's latest build ended, kept where `umpire status` can read it without Dagster."""

from dataclasses import dataclass, replace

from umpire_pipeline.store import records
from umpire_pipeline.store.home import Home


@dataclass(frozen=True)
class Outcome:
    season: int
    run_id: str
    started_at: str
    is_finished: bool = False
    failure: str | None = None


def run_lock(run_id: str) -> str:
    """The name of the lock that a run's process holds for as long as it lives."""
    return f"run-{run_id}"


def save(home: Home, outcome: Outcome) -> None:
    with home.file_lock("outcomes"):
        records.save(home.root / "outcomes" / f"{outcome.season}.json", outcome)


def latest(home: Home) -> list[Outcome]:
    """One for each season that has been built, the most recent last."""
    outcomes = []
    for file in home.root.glob("outcomes/[0-9]*.json"):
        if not (outcome := records.load(file, Outcome)):
            continue
        if not (outcome.is_finished or outcome.failure or home.is_locked(run_lock(outcome.run_id))):
            outcome = replace(outcome, failure="The run was interrupted. Run it again.")
        outcomes.append(outcome)
    return sorted(outcomes, key=lambda outcome: outcome.started_at)
