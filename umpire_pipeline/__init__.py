"""Grades plate umpires from Statcast pitches."""

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.notebook.api import connect, grade

__all__ = ["UmpireError", "connect", "grade"]
