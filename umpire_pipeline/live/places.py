"""Where cards are posted. The URLs hold secrets, so they come only from the environment and never leave this module."""

import hashlib
import logging
import os
import re
import smtplib
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from urllib3.exceptions import ConnectTimeoutError

from umpire_pipeline.errors import UmpireError

if TYPE_CHECKING:
    import apprise

VARIABLE = "UMPIRE_POST_URLS"
# Apprise gives these a picture's name as its alt text. The figure is the most that each takes.
_ALT_TEXT_LETTERS = {"BlueSky": 2000, "Mastodon": 1500}
# Looking up, logging in and uploading the picture publish nothing.
_PREPARING = re.compile(r"GET |POST \S*(/api/v\d/media|\.createSession|\.uploadBlob) ")
_NEVER_DELIVERED = (
    *(ConnectTimeoutError, ConnectionRefusedError),
    *(smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused),
)


class Outcome(Enum):
    ARRIVED = "arrived"
    UNKNOWN = "may have arrived"
    DOWN = "is down or busy"
    FORBIDDEN = "refuses the URL's password, token or address"
    REJECTED = "refuses this post"


# A gateway's error, such as 502 or 504, leaves it open whether the service got the post.
_STATUSES = {
    **dict.fromkeys(range(400, 500), Outcome.REJECTED),
    **dict.fromkeys((401, 403, 404), Outcome.FORBIDDEN),
    **dict.fromkeys((408, 429, 500, 503), Outcome.DOWN),
}


@dataclass(frozen=True)
class Place:
    name: str
    """The service and a short digest of the URL, such as `discord-1a2b3c4d`."""
    _service: "apprise.NotifyBase" = field(repr=False)

    def post(self, caption: str, picture: Path, alt_text: str) -> Outcome:
        import apprise
        from apprise.attachment.file import AttachFile

        letters = _ALT_TEXT_LETTERS.get(str(self._service.service_name))
        name = textwrap.shorten(alt_text, letters) if letters else picture.name
        with _witnessed() as requests:
            attachment = AttachFile(str(picture), name=name, mimetype="image/png")
            if apprise.Apprise(self._service).notify(caption, body_format=apprise.NotifyFormat.TEXT, attach=attachment):
                return Outcome.ARRIVED
        # A post can take several requests. If any of them went through, part of it may be up.
        return requests[-1] if requests and Outcome.UNKNOWN not in requests else Outcome.UNKNOWN


def from_environment() -> list[Place]:
    urls = [url for url in re.split(r"[\s,]+(?=\w+://)", os.environ.get(VARIABLE, "").strip(" \t\n,")) if url]
    places = []
    for number, url in enumerate(dict.fromkeys(urls), start=1):
        import apprise

        with _witnessed():
            service = apprise.Apprise.instantiate(url)
        if not service:
            raise UmpireError(f"URL {number} of {VARIABLE} is not one that Apprise knows. Nothing was posted.")
        kind = re.sub("[^a-z]", "", str(service.service_name).lower())
        places.append(Place(f"{kind}-{hashlib.sha256(url.encode()).hexdigest()[:8]}", service))
    return places


class _Witness(logging.Handler):
    """Apprise says only that a post failed. What it and urllib3 log tells, for each request, whether it was refused."""

    def __init__(self) -> None:
        super().__init__()
        self.requests: list[Outcome] = []

    def emit(self, record: logging.LogRecord) -> None:
        reply = re.search(r'"(.*)" (\d{3}) \S+$', record.getMessage()) if record.name.startswith("urllib3") else None
        if reply and not (int(reply[2]) < 400 and _PREPARING.match(reply[1])):
            self.requests.append(_STATUSES.get(int(reply[2]), Outcome.UNKNOWN))
        # A service warns from within its `except`.
        elif record.levelno >= logging.WARNING and (error := sys.exception()):
            self.requests.append(Outcome.DOWN if _was_never_delivered(error) else Outcome.UNKNOWN)


def _was_never_delivered(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, _NEVER_DELIVERED) or _was_never_delivered(error.__context__))


@contextmanager
def _witnessed() -> Iterator[list[Outcome]]:
    """The libraries' logs quote URLs, so nothing else gets them."""
    witness, loggers = _Witness(), [logging.getLogger(name) for name in ("apprise", "urllib3")]
    before = [(each.level, each.propagate, each.handlers) for each in loggers]
    for each in loggers:
        each.setLevel(logging.DEBUG)
        each.propagate, each.handlers = False, [witness]
    try:
        yield witness.requests
    finally:
        for each, (level, propagate, handlers) in zip(loggers, before, strict=True):
            each.setLevel(level)
            each.propagate, each.handlers = propagate, handlers
