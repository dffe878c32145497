"""When players challenge a call, and when they should."""
