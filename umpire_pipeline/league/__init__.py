"""The league month by month, on one ruler across the rule change of 2026."""
