"""The asset graph, one module a group."""
