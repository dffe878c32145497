"""Where pitches come from: users' files, Savant, the Stats API and a simulated league."""
