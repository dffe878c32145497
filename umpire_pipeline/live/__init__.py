"""Games as they are played: cards from feeds, the day's slate, watching and posting."""
