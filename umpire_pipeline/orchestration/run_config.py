"""Run configuration from users' files: one given to a command, or the one that stands in the home."""

from pathlib import Path
from typing import Any

import yaml

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.warehouse.home import Home


def load(home: Home, given: Path | None = None, **own_ops: dict[str, Any]) -> dict[str, Any]:
    """The configuration, with that of `own_ops` added."""
    file = given or home.run_config
    try:
        config = (yaml.safe_load(file.read_bytes()) if file.exists() else None) or {}
        ops = {**config.get("ops", {}), **{name: {"config": values} for name, values in own_ops.items()}}
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise UmpireError(f"{file} is not run configuration, which is YAML that starts with `ops:`. {error}") from error
    return config | {"ops": ops}
