"""The site's tables, which sort, filter and download."""
