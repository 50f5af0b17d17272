"""Requests to the server in one of MobileWorld's containers."""

import base64
import contextlib
import http.client
import json
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode, urlsplit

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from gui_gym.core.errors import BackendError, UsageError, describe
from gui_gym.tasks.benchmarks.devices.lease import BenchmarkDevice
from gui_gym.tasks.benchmarks.devices.options import names_in

MAX_REPLY = 64 * 2**20  # bytes
SECONDS = 300  # their client's limit on a task's set-up

_EXAMPLE = "http://127.0.0.1:6800"
_SERIAL = "emulator-5554"  # inside every container
_PORTS = {"http": 80, "https": 443}
_CONNECTIONS = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}

Parsed = TypeVar("Parsed")


class ServerFailed(BackendError):
    """The server answered that its own code had raised."""


class Listed(BaseModel):
    name: str
    tags: list[str]
    apps: list[str]
    goal: str = ""


class Score(BaseModel):
    score: float = Field(allow_inf_nan=False)
    reason: Any = None


class _Screenshot(BaseModel):
    b64_png: str


class _Stepped(BaseModel):
    result: str


class _State(BaseModel):
    current_activity: str


def read_servers(value: str | Sequence[str] | None) -> tuple[BenchmarkDevice, ...]:
    return tuple(map(_device, names_in("servers", value, _EXAMPLE)))


def _device(name: str) -> BenchmarkDevice:
    with contextlib.suppress(ValueError):
        url = urlsplit(name if "://" in name else f"http://{name}")
        is_plain = name.isascii() and name.isprintable() and not set(name) & set(" @?#")
        if is_plain and url.scheme in _CONNECTIONS and url.hostname and url.port != 0:
            host = "127.0.0.1" if url.hostname in ("localhost", "0.0.0.0", "::1") else url.hostname
            port, path = url.port or _PORTS[url.scheme], url.path.rstrip("/")
            return BenchmarkDevice(f"{url.scheme}://{url.netloc}{path}", f"mobile-world {host}:{port}{path}")
    shown = name.rpartition("@")[2]
    raise UsageError(f"A server is a URL with no login or query, such as {_EXAMPLE}, not {shown!r:.80}.")


class Server:
    """It goes through no proxy and follows no redirect, so it reaches only the address that it was given."""

    def __init__(self, url: str) -> None:
        self.url = url

    def tasks(self) -> list[Listed]:
        listed = self._call(list[Listed], "GET /task/list")
        return [task.model_copy(update={"goal": self.goal(task.name)}) for task in listed]

    def goal(self, name: str) -> str:
        return self._call(str, "GET /task/goal", task_name=name)

    def check(self) -> None:
        """That its emulator works. `/health` would also restart one that does not."""
        self._call(object, "POST /init", {"device": _SERIAL})

    def set_up(self, name: str) -> None:
        self._call(object, "POST /task/init", {"task_name": name, "req_device": _SERIAL})

    def score(self, name: str) -> Score:
        return self._call(Score, "GET /task/eval", {"task_name": name, "req_device": _SERIAL})

    def tear_down(self, name: str) -> None:
        self._call(object, "POST /task/tear_down", {"task_name": name, "req_device": _SERIAL})

    def step(self, kind: str, **fields: object) -> str:
        body = {"device": _SERIAL, "action": {"action_type": kind, **fields}}
        return self._call(_Stepped, "POST /step", body).result

    def screenshot(self) -> bytes:
        # With no prefix, the server keeps a file for each screenshot.
        shot = self._call(_Screenshot, "GET /screenshot", device=_SERIAL, prefix="gui-gym", return_b64="true")
        try:
            return base64.b64decode(shot.b64_png)
        except ValueError:
            raise BackendError(f"{self.url} sent a screenshot that is not in base64.") from None

    def foreground(self) -> str:
        return self._call(_State, "GET /state", device=_SERIAL).current_activity

    def _call(self, kind: type[Parsed], route: str, body: object = None, **query: str) -> Parsed:
        status, data = self._exchange(route, body, query)
        if len(data) > MAX_REPLY:
            raise BackendError(f"{self.url} answered {route} with more than {MAX_REPLY:,} bytes.")
        if status != 200:
            said = " ".join(data[:300].decode(errors="replace").split())
            is_its_code = status == 500 and "not healthy" not in said
            raise (ServerFailed if is_its_code else BackendError)(
                f"{self.url} answered {route} with status {status}: {said}"
            )
        try:
            return TypeAdapter(kind).validate_json(data)
        except ValidationError:
            raise BackendError(
                f"{self.url} did not answer {route} as MobileWorld does: {data!r:.100}"
            ) from None

    def _exchange(self, route: str, body: object, query: dict[str, str]) -> tuple[int, bytes]:
        url, (method, path) = urlsplit(self.url), route.split()
        target = url.path + path + (f"?{urlencode(query)}" if query else "")
        sent = None if body is None else json.dumps(body)
        try:
            with contextlib.closing(_CONNECTIONS[url.scheme](url.netloc, timeout=SECONDS)) as connection:
                connection.request(method, target, sent, {"Content-Type": "application/json"})
                response = connection.getresponse()
                return response.status, response.read(MAX_REPLY + 1)
        except (OSError, UnicodeError, http.client.HTTPException) as error:
            raise BackendError(f"{self.url} does not answer: {describe(error)}.") from error
