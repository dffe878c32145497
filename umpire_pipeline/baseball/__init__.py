"""Facts of the game: the zone, counts, base-out states and the calendar."""
