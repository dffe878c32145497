"""Every interval in the package holds 90%."""

from typing import Any

ENDS = (0.05, 0.95)
Z = 1.6448536269514722


def normal(name: str, mean: Any, sd: Any) -> dict[str, Any]:
    """The columns of an estimate whose error is normal."""
    return {name: mean, f"{name}_low": mean - Z * sd, f"{name}_high": mean + Z * sd}
