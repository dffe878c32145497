"""From the log of raw pitches to one sound copy of each."""

from pathlib import Path

from umpire_pipeline.ingest.vetting import checks
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select

HERE = Path(__file__).parent


def clean(raw_pitches: Stored, stale_scores: Stored) -> tuple[Rows, Rows, Rows, Rows]:
    """The sound pitches, the rows that are set aside, the values that are dropped, and what each game covers."""
    vetted = checks.vetted(raw_pitches)
    copies = checks.ranked_copies(vetted)
    live = select(HERE / "live_pitches.sql", vetted_pitches=vetted, ranked_copies=copies, stale_scores=stale_scores)
    merged = select(HERE / "merged_pitches.sql", live_pitches=live, refused_copies=_refused_copies(live))
    screened = select(HERE / "screened_pitches.sql", merged_pitches=merged)
    gaps = select(HERE / "coverage_gaps.sql", screened_pitches=screened)
    chosen = select(HERE / "chosen_versions.sql", screened_pitches=screened, coverage_gaps=gaps)
    pitches, set_aside, dropped, coverage = (
        select(HERE / file, screened_pitches=screened, chosen_versions=chosen)
        for file in ("clean_pitches.sql", "set_aside_pitches.sql", "dropped_values.sql", "game_coverage.sql")
    )
    return pitches, select(HERE / "numbered_rows.sql", set_aside_pitches=set_aside), dropped, coverage


def _refused_copies(live_pitches: Rows) -> Rows:
    """The copies of a game that are set aside whole. Of two that disagree, the senior one stands."""
    import pyarrow as pa

    doubled = select(HERE / "doubled_copies.sql", live_pitches=live_pitches).to_pylist()
    reasons = {
        (row["game_pk"], row["copy_order"]): "one file holds this game twice, and its copies differ" for row in doubled
    }
    for pair in select(HERE / "disagreeing_copies.sql", live_pitches=live_pitches).to_pylist():
        if (pair["game_pk"], pair["senior"]) not in reasons:
            reasons.setdefault(
                (pair["game_pk"], pair["junior"]), "its pitch keys disagree with an earlier copy of the game"
            )
    rows = [{"game_pk": game_pk, "copy_order": copy, "reason": reason} for (game_pk, copy), reason in reasons.items()]
    return pa.Table.from_pylist(
        rows, pa.schema({"game_pk": pa.int64(), "copy_order": pa.int32(), "reason": pa.string()})
    )
