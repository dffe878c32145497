"""How a typical umpire would have done on the same pitches."""
