"""Reads MLB's game feed as the rows that Savant and the schedule would give."""
