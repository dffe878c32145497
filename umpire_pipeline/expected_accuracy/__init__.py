"""How an average umpire would have done on the same pitches."""
