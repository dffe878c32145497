"""Tests that run the real parts: DuckDB, CmdStan, Dagster, a loopback server and a browser."""
