"""The shapes that an umpire's calls make, in a game and over a season."""
