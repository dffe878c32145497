"""A seeded league of invented teams and umpires, whose truth is known."""
