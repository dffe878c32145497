"""The store: raw data, checked tables and the published database."""
