"""Users' files, the two services, the simulated league, and the raw store that they fill."""
