"""Downloads from Baseball Savant and the Stats API."""
