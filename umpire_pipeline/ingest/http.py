"""Polite requests to MLB's services: one at a time, with a pause, bounded retries and an honest name."""

import time
from importlib.metadata import version

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import ConnectTimeoutError, SSLError
from urllib3.util import Retry

from umpire_pipeline.errors import UmpireError

# A day of pitches is about 3 MB and a season's schedule about 7 MB.
MAX_REPLY_BYTES = 200 * 10**6
CONNECT_TIMEOUT_S = 3.05
# Savant at times takes over a minute for one day.
READ_TIMEOUT_S = 180.0
RETRIES = 3
LONGEST_RETRY_AFTER_S = 300


class BadReply(UmpireError):
    """One request gave nothing that can be stored. Others may still work."""


class Unreachable(BadReply):
    """No connection could be made, so further requests are pointless."""


class Service:
    def __init__(self, base_url: str, pause_s: float, read_timeout_s: float = READ_TIMEOUT_S) -> None:
        self.base_url, self.pause_s = base_url.rstrip("/"), pause_s
        self._timeouts = (CONNECT_TIMEOUT_S, read_timeout_s)
        self._next_request_at = 0.0
        retry = Retry(
            total=RETRIES,
            connect=0,
            status_forcelist=(408, 429, 500, 502, 503, 504, 520, 522, 524),
            backoff_factor=2 * pause_s,
            retry_after_max=LONGEST_RETRY_AFTER_S,
            raise_on_status=False,
        )
        self._session = requests.Session()
        self._session.mount(self.base_url, HTTPAdapter(max_retries=retry))
        self._session.headers["User-Agent"] = f"umpire-pipeline/{version('umpire-pipeline')} (personal research)"

    def get(self, path: str, query: dict[str, str], accept: str = "*/*") -> bytes:
        time.sleep(max(0, self._next_request_at - time.monotonic()))
        try:
            with self._session.get(
                self.base_url + path, params=query, headers={"Accept": accept}, timeout=self._timeouts, stream=True
            ) as reply:
                if reply.status_code != 200:
                    raise BadReply(f"the server answered {reply.status_code} {reply.reason}")
                return _bounded_body(reply)
        except requests.RequestException as error:
            cause = getattr(error.args[0], "reason", None) if error.args else None
            if isinstance(cause, ConnectTimeoutError | SSLError) or isinstance(error, requests.exceptions.ProxyError):
                raise Unreachable(
                    f"{self.base_url} cannot be reached. Check the network, or load files with `umpire import`"
                ) from error
            raise BadReply(f"the reply was cut short or never came ({type(cause or error).__name__})") from error
        finally:
            self._next_request_at = time.monotonic() + self.pause_s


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
