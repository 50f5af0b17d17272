"""A model's server on loopback, whose answers a test supplies."""

import contextlib
import hashlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from gui_gym import ActionType, AgentContext

FINE = {"action_error": ""}  # an agent's `info`


@dataclass
class Request:
    path: str
    headers: dict
    body: dict


class ModelServer:
    """Each request takes the next of `script`, and the last one stays.

    An entry is a body, a (status, body), or a function from the request to one of those.
    `pages` answers a GET by its path, such as /v1/models. A chat that breaks one of Anthropic's rules
    takes no entry: it is refused, and noted in `faults`.
    """

    def __init__(self):
        self.script, self.requests, self.pages, self.faults = [], [], {}, []
        self.closing, self.lock = threading.Event(), threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def hang(self, request):
        self.closing.wait()
        return 500, ""

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(self.server.owner.pages.get(self.path, (404, "")))

    def do_POST(self):
        owner, body = self.server.owner, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/v1/messages" and (fault := _anthropic_fault(body)):
            owner.faults.append(fault)
            return self._send((400, {"type": "error", "error": {"message": fault}}))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        with owner.lock:
            owner.requests.append(request)
            entry = owner.script.pop(0) if len(owner.script) > 1 else owner.script[0]
        return self._send(entry(request) if callable(entry) else entry)

    def _send(self, answer):
        status, body = answer if isinstance(answer, tuple) else (200, answer)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(data),
                "Retry-After-Ms": 1,
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def completion(content, finish_reason="stop", **fields):
    message = {"role": "assistant", "content": content, **fields}
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    }


def started(agent, platform="web"):
    """For a test that plays the env's part, with `seen`."""
    agent.reset(
        AgentContext(platform, (64, 64), 100, (ActionType.CLICK, ActionType.WAIT, ActionType.FAIL), ())
    )
    return agent


def seen(**texts):
    return {"screenshot": np.zeros((64, 64, 3), np.uint8), "instruction": "Wait.", "output": "", **texts}


def signature(body, count=None):
    """Of a thought that follows so many of a request's messages. It binds all that came before."""
    before = [body["system"], body["tools"], body["messages"][:count]]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


def _anthropic_fault(body):
    if json.dumps(body).count('"type": "image"') > 100:
        return "Too much media"
    called = []
    for index, message in enumerate(body["messages"]):
        blocks = message["content"]
        if (
            not blocks
            or blocks[-1]["type"] == "thinking"
            or any(not b.get("text", "-").strip() for b in blocks)
        ):
            return f"messages.{index} is blank, or ends on a thought"
        if any(b["type"] == "thinking" and b.get("signature") != signature(body, index) for b in blocks):
            return f"messages.{index} has a thought that is bound to another conversation"
        if [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"] != called:
            return f"messages.{index} does not answer the calls before it"
        called = [block["id"] for block in blocks if block["type"] == "tool_use"]
    return ""
