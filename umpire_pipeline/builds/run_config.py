"""Parameters from users' files: the one that stands in the home, or one that is given to a command."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from umpire_pipeline.builds.catalog import PARAMETERS
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.store.parameters import Parameters

Values = dict[str, Any]
# A launchpad's YAML has these too. They concern one run, or would point it at another home.
_OTHER_SECTIONS, _OTHER_STEPS = ("resources", "execution", "loggers"), ("download", "raw_feeds", "posts")


@dataclass(frozen=True)
class RunConfig:
    parameters: dict[str, Values]
    """Every parameter of every step that has any."""
    ignored: list[str]


def load(file: Path) -> RunConfig:
    """The file's parameters over the defaults. A file that is not there sets none."""
    try:
        config = (yaml.safe_load(file.read_bytes()) if file.exists() else None) or {}
        ops = config.get("ops") or {}
        given = {step: dict((entry or {}).get("config") or {}) for step, entry in ops.items()}
        unknown = [name for name in config if name not in ("ops", *_OTHER_SECTIONS)]
        unknown += [f"{step}.{name}" for step, entry in ops.items() for name in entry or {} if name != "config"]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise UmpireError(f"{file} is not run configuration, which is YAML that starts with `ops:`. {error}") from error
    unknown += [step for step, values in given.items() if values and step not in (*PARAMETERS, *_OTHER_STEPS)]
    if unknown:
        raise UmpireError(
            f'The run configuration in {file} has an unknown entry "{unknown[0]}". Parameters go under '
            f"`ops: {{STEP: {{config: ...}}}}`, where STEP is one of {', '.join(PARAMETERS)}."
        )
    try:
        parameters = {step: validated(step, given.get(step, {})).model_dump() for step in PARAMETERS}
    except UmpireError as error:
        raise UmpireError(f"{file}: {error}") from error
    ignored = [name for name in _OTHER_SECTIONS if config.get(name)] + [op for op in _OTHER_STEPS if given.get(op)]
    return RunConfig(parameters, ignored)


def validated(step: str, values: Mapping[str, Any]) -> Parameters:
    try:
        return PARAMETERS[step].model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = "There is no such parameter" if problem["type"] == "extra_forbidden" else problem["msg"]
        raise UmpireError(f"The run configuration of {step} is wrong. {problem['loc'][0]}: {cause}.") from error


def ignored_message(file: Path, ignored: list[str]) -> str:
    return f"{file} can set parameters only, so these entries are ignored: {', '.join(ignored)}."
