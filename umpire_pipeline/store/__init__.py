"""Where rows are kept, and how: declarations, casts, checks, Parquet and the fingerprint."""
