"""Who made the call: the parts of umpire, catcher, pitcher, batter and park."""
