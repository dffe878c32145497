"""What `workspace.yaml` loads. The home is `UMPIRE_HOME`, or `./umpire_data`."""

from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.store.home import Home

defs = build_definitions(Home.from_environment())
