"""The only package that defines Dagster objects."""
