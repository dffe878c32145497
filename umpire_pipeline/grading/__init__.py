"""Grades a few games in memory, with the steps of the graph and without Dagster."""
