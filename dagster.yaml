# Settings of the Dagster instance. `umpire` copies them into a new home's dagster folder.
telemetry:
  enabled: false

nux:
  enabled: false

concurrency:
  runs:
    # A build uses every core, and a backfill's seasons are best built oldest first.
    max_concurrent_runs: 1
  pools:
    # One download at a time.
    default_limit: 1
    granularity: run

python_logs:
  python_log_level: INFO
  managed_python_loggers:
    - umpire_pipeline

retention:
  sensor:
    purge_after_days:
      skipped: 1
