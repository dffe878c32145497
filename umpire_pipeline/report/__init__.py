"""Cards and the static site, drawn from the published database."""
