"""A service that takes posts, on loopback. It speaks Apprise's plain JSON, and enough of Mastodon."""

import json
import threading
from email import message_from_bytes, policy

from umpire_pipeline_tests.loopback import LoopbackServer, QuietHandler

SECRET = "s3cr3t-t0ken"


class PostServer(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.posts, self.alt_texts = [], []
        self.faults = []
        """For each coming post: a status that refuses it, or "drop" or "hang" to take it without an answer."""
        self.is_hanging = threading.Event()
        self.url = f"json://bot:{SECRET}@{self.address}/{SECRET}"
        self.mastodon_url = f"mastodon://{SECRET}@{self.address}"

    @property
    def captions(self):
        return [post.get("message") or post["status"] for post in self.posts]


class _Handler(QuietHandler):
    service: PostServer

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
