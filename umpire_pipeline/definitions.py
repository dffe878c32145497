"""What `workspace.yaml` loads. The home is `UMPIRE_HOME`, or `./umpire_data`."""

from umpire_pipeline.builds import systems
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.store.home import Home

systems.require_one_that_builds()
defs = build_definitions(Home.from_environment())
