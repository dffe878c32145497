"""What is current, what is published, and what has to run. None of it needs Dagster."""
