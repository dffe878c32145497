"""The questions that readers ask, each answered once for the terminal, the picture and the page."""
