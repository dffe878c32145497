"""From raw pitches to judged calls."""
