"""Why a season's latest build failed, kept where `umpire status` can read it without Dagster."""

from contextlib import suppress

from umpire_pipeline import atomic
from umpire_pipeline.store.home import DATA_LOCK, Home

# A build says this of itself until it ends, since one that is killed can say nothing.
INTERRUPTED = "The run was interrupted. Run it again."


def record(home: Home, season: int, failure: str | None) -> None:
    file = home.root / "outcomes" / f"{season}.txt"
    # On a full disk the failure itself matters more than its record.
    with suppress(OSError):
        atomic.write_text(file, failure) if failure else file.unlink()


def failures(home: Home) -> dict[int, str]:
    files = sorted(home.root.glob("outcomes/[0-9][0-9][0-9][0-9].txt"))
    found = {int(file.stem): file.read_text(encoding="utf-8", errors="replace") for file in files}
    return {season: why for season, why in found.items() if why != INTERRUPTED or not home.is_locked(DATA_LOCK)}
