"""Where Baseball Savant and the Stats API are, and whether they may be asked. Only the environment sets this."""

import os
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.mlb import http
from umpire_pipeline.store.home import Home

_VARIABLES = {
    "savant_url": "UMPIRE_SAVANT_URL",
    "stats_api_url": "UMPIRE_STATSAPI_URL",
    "pause_s": "UMPIRE_REQUEST_PAUSE",
    "offline": "UMPIRE_OFFLINE",
}


class Offline(http.BadReply):
    """No request may be made."""


class Mlb(BaseModel):
    savant_url: str = "https://baseballsavant.mlb.com"
    stats_api_url: str = "https://statsapi.mlb.com"
    pause_s: float = Field(default=1.0, ge=0)
    offline: bool = False

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls.model_validate(
                {field: os.environ[name] for field, name in _VARIABLES.items() if os.getenv(name)}
            )
        except ValidationError as error:
            problem = error.errors()[0]
            raise UmpireError(f"{_VARIABLES[str(problem['loc'][0])]} is wrong: {problem['msg']}.") from error

    def savant(self) -> http.Service:
        return http.Service(self.savant_url, self.pause_s)

    def stats_api(self) -> http.Service:
        return http.Service(self.stats_api_url, self.pause_s)

    def live(self, home: Home) -> http.Service:
        """The Stats API, for someone who is waiting. Its replies are small."""
        if self.offline or home.is_simulated:
            raise Offline("A demo home is always offline" if home.is_simulated else "UMPIRE_OFFLINE is set")
        return http.Service(self.stats_api_url, self.pause_s, deadline_s=30)
