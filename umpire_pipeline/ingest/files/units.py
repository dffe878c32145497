"""Recognizes locations that are not in feet and speeds that are not in mph."""

import numpy as np
import pyarrow as pa

from umpire_pipeline.ingest.files.formats import UnreadableFile

MEASUREMENTS = ("sz_top", "sz_bot", "plate_x", "plate_z", "release_speed")

# A column's median size is in another unit below the first figure or above the second.
_PLAUSIBLE = {
    "sz_top": (1.6, 6),
    "sz_bot": (0.75, 4),
    "plate_x": (0.25, 3.5),
    "plate_z": (0.95, 8),
    "release_speed": (46, 110),
}


def refuse_other_units(pitches: pa.Table) -> None:
    # An export of chosen pitches may be all central, low or slow. One with balls, strikes and swings is not.
    descriptions = set(pitches["description"].unique().to_pylist())
    is_varied = len(pitches) >= 100 and {"ball", "called_strike", "foul"} <= descriptions
    is_varied = is_varied and np.mean(pitches["description"].to_numpy() == "ball") > 0.2
    for name, (least, most) in _PLAUSIBLE.items():
        sizes = np.abs(pitches[name].drop_null().to_numpy())
        if not (sizes := sizes[sizes > 0]).size:
            continue
        typical = float(np.median(sizes))
        if typical > most or (typical < least and (is_varied or name.startswith("sz_"))):
            if name == "release_speed":
                raise UnreadableFile(f"release_speed is typically {typical:.0f}, which is not mph. Convert it to mph.")
            unit = "inches or centimetres" if typical > most else "metres"
            raise UnreadableFile(f"{name} seems to be in {unit} (typically {typical:.2f}). Convert locations to feet.")
