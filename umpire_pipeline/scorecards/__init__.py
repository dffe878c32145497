"""Pricing misses, and grading games."""
