"""Polite requests to MLB's services: one at a time, with a pause, bounded retries and an honest name."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any, TypeVar

import requests
import tenacity
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, SSLError
from urllib3.util import Retry

from umpire_pipeline.errors import UmpireError

Parsed = TypeVar("Parsed")

# A day of pitches is about 3 MB and a season's schedule about 7 MB.
MAX_REPLY_BYTES = 200 * 10**6
CONNECT_TIMEOUT_S = 3.05
# Savant at times takes over a minute for one day.
READ_TIMEOUT_S = 180.0
# For all of a request, from looking up the host to the body's last byte.
DEADLINE_S = 240.0
MAX_REDIRECTS = 3
TRIES = 4
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504, 520, 522, 524)
LONGEST_RETRY_AFTER_S = 300


class BadReply(UmpireError):
    """One request gave nothing that can be stored. Others may still work."""


class Glitch(BadReply):
    """The same request may work in a moment."""

    retry_after_s = 0.0


class Unreachable(BadReply):
    """No connection could be made, so further requests are pointless."""


class Service:
    def __init__(
        self, base_url: str, pause_s: float, read_timeout_s: float = READ_TIMEOUT_S, deadline_s: float = DEADLINE_S
    ) -> None:
        self.base_url, self.pause_s = base_url.rstrip("/"), pause_s
        self._timeouts, self._deadline_s = (CONNECT_TIMEOUT_S, read_timeout_s), deadline_s
        self._next_request_at = 0.0
        self._session = requests.Session()
        self._session.max_redirects = MAX_REDIRECTS
        self._session.headers["User-Agent"] = f"umpire-pipeline/{version('umpire-pipeline')} (personal research)"

    def get(self, path: str, query: dict[str, str], parse: Callable[[bytes], Parsed], accept: str = "*/*") -> Parsed:
        """The parsed reply. Failures can come with status 200, so a `Glitch` that `parse` raises is tried again too."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Glitch),
            stop=tenacity.stop_after_attempt(TRIES),
            wait=self._wait_s,
            reraise=True,
        )
        return retrying(lambda: parse(self._request(path, query, accept)))

    def _wait_s(self, state: tenacity.RetryCallState) -> float:
        glitch = state.outcome and state.outcome.exception()
        return max(self.pause_s * 2.0**state.attempt_number, glitch.retry_after_s if isinstance(glitch, Glitch) else 0)

    def _request(self, path: str, query: dict[str, str], accept: str) -> bytes:
        time.sleep(max(0, self._next_request_at - time.monotonic()))
        try:
            return self._within_deadline(self.base_url + path, query, accept)
        except requests.TooManyRedirects as error:
            raise BadReply(f"the server redirects the request more than {MAX_REDIRECTS} times") from error
        # A redirect to an address that is none raises a plain ValueError.
        except (requests.RequestException, ValueError) as error:
            cause = getattr(error.args[0], "reason", None) if error.args else None
            if isinstance(cause, ConnectTimeoutError | SSLError) or isinstance(error, requests.exceptions.ProxyError):
                raise Unreachable(
                    f"{self.base_url} cannot be reached. Check the network, or load files with `umpire import`"
                ) from error
            raise Glitch(f"the reply was cut short or never came ({type(cause or error).__name__})") from error
        finally:
            self._next_request_at = time.monotonic() + self.pause_s

    def _within_deadline(self, url: str, query: dict[str, str], accept: str) -> bytes:
        """A socket's timeout starts again with each byte, so the request runs in a thread that can be given up."""
        body, replies, given_up = Future[bytes](), list[requests.Response](), threading.Event()

        def on_headers(reply: requests.Response, **_: Any) -> None:
            replies.append(reply)
            # requests would read a redirect's body, however large.
            if reply.is_redirect or given_up.is_set():
                reply.close()
            if given_up.is_set():
                raise requests.Timeout

        def fetch() -> None:
            try:
                with self._session.get(
                    url,
                    params=query,
                    headers={"Accept": accept},
                    timeout=self._timeouts,
                    stream=True,
                    hooks={"response": on_headers},
                ) as reply:
                    if reply.status_code != 200:
                        raise _refusal(reply)
                    body.set_result(_bounded_body(reply))
            except Exception as error:
                body.set_exception(error)

        # As a daemon, one that still waits for headers does not keep the program from ending.
        (thread := threading.Thread(target=fetch, daemon=True)).start()
        thread.join(self._deadline_s)
        if body.done():
            return body.result()
        given_up.set()
        for reply in replies:
            # It refuses a reply that is closed already.
            with suppress(OSError, RuntimeError, ValueError):
                reply.raw.shutdown()
        raise Glitch(f"the reply was not complete after {self._deadline_s:g} seconds")


def _refusal(reply: requests.Response) -> BadReply:
    said = f"the server answered {reply.status_code} {reply.reason}"
    if reply.status_code not in _PASSING_STATUSES:
        return BadReply(said)
    glitch = Glitch(said)
    with suppress(InvalidHeader):
        asked_for = Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
        glitch.retry_after_s = min(asked_for, LONGEST_RETRY_AFTER_S)
    return glitch


def _bounded_body(reply: requests.Response) -> bytes:
    too_large = BadReply(f"the reply is over the limit of {MAX_REPLY_BYTES // 10**6} MB")
    if (reply.raw.length_remaining or 0) > MAX_REPLY_BYTES:
        raise too_large
    body = bytearray()
    for chunk in reply.iter_content(2**20):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise too_large
    return bytes(body)
