"""A game's scorecard and an umpire's scouting report: their words and their pictures."""
