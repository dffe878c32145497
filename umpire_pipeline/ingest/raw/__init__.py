"""Keeps imports and downloads: the only data that cannot be rebuilt."""
