"""Grades plate umpires from Statcast pitches."""
