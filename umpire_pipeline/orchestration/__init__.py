"""How Dagster runs the subjects: partitions, the I/O manager, jobs, the schedule and the sensors."""
