"""Type, marks and charts as SVG, for cards and pages alike."""
