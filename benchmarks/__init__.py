"""`make bench`. Times are given as ratios to a yardstick that is timed in the same run."""
