"""How each season's latest run ended, kept where `umpire status` can read it without Dagster."""

import json
from dataclasses import asdict, dataclass, replace

from umpire_pipeline import atomic
from umpire_pipeline.warehouse.home import Home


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
        atomic.write_text(home.root / "outcomes" / f"{outcome.season}.json", json.dumps(asdict(outcome)))


def latest(home: Home) -> list[Outcome]:
    """One for each season that has been run, the most recent last."""
    outcomes = []
    for file in home.root.glob("outcomes/[0-9]*.json"):
        outcome = Outcome(**json.loads(file.read_text(encoding="utf-8")))
        if not (outcome.is_finished or outcome.failure or home.is_locked(run_lock(outcome.run_id))):
            outcome = replace(outcome, failure="The run was interrupted. Run it again.")
        outcomes.append(outcome)
    return sorted(outcomes, key=lambda outcome: outcome.started_at)
