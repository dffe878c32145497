"""Totals of the regular season, and telling skill from luck."""
