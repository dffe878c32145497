"""A service that takes posts, on loopback. It speaks Apprise's plain JSON, and enough of Mastodon."""

import json
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cr3t-t0ken"


class PostServer:
    def __init__(self):
        self.posts, self.alt_texts = [], []
        self.faults = []
        """For each coming post: a status that refuses it, or "drop" or "hang" to take it without an answer."""
        self.is_hanging, self.stopped = threading.Event(), threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"service": self}))
        self.url = f"json://bot:{SECRET}@127.0.0.1:{self._http.server_port}/{SECRET}"
        self.mastodon_url = f"mastodon://{SECRET}@127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def captions(self):
        return [post.get("message") or post["status"] for post in self.posts]


class _Handler(BaseHTTPRequestHandler):
    service: PostServer

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if "media" in self.path:
            form = message_from_bytes(
                f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body, policy=policy.HTTP
            )
            self.service.alt_texts.append(next(form.iter_parts()).get_payload(decode=True).decode())
            return self.answer(200)
        fault = self.service.faults.pop(0) if self.service.faults else None
        if isinstance(fault, int):
            return self.answer(fault)
        self.service.posts.append(json.loads(body))
        if fault == "hang":
            self.service.is_hanging.set()
            self.service.stopped.wait(60)
        return None if fault else self.answer(200)

    def answer(self, status):
        self.send_response(status)
        self.send_header("Content-Length", "11")
        self.end_headers()
        self.wfile.write(b'{"id": "1"}')
