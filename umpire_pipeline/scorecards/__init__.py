"""Judging calls, pricing misses, and telling skill from luck."""
