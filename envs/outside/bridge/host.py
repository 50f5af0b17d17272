"""The child's side of the bridge: it loads a driver, and runs the calls that come over a socket.

This is a script, `host.py DESCRIPTOR CLOSE_SECONDS`, for any Python from 3.8 on and its standard library.
"""

from __future__ import annotations

import sys

if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]  # this folder, whose files would hide the suite's modules of the same names

import asyncio
import contextlib
import importlib
import inspect
import json
import os
import signal
import socket
import struct
import threading
import time
import traceback
import types
from pathlib import Path
from typing import Any

MAX_MESSAGE = 2**29

_PACKAGE = "gui_gym_driver"
_OWN_ERRORS = ("ActionError", "Breakage", "SetupError", "UsageError")
_BLOB = "\0blob"
_LENGTHS = struct.Struct(">II")


class Channel:
    """Messages of JSON, whose bytes and arrays of uint8 travel raw after it.

    `as_array(data, shape)` makes what stands for an array that arrives. Past the `deadline`, which is on the
    monotonic clock, sending and receiving raise `socket.timeout`.
    """

    def __init__(self, connection: socket.socket, as_array: Any = lambda data, shape: bytes(data)) -> None:
        self.connection, self._as_array = connection, as_array
        self.deadline: float | None = None

    @staticmethod
    def pack(message: Any) -> list[bytes]:
        blobs = bytearray()

        def plain(value: Any) -> Any:
            is_array = getattr(value, "dtype", None) == "uint8" and value.ndim > 1
            if is_array or isinstance(value, (bytes, bytearray)):
                start = len(blobs)
                blobs.extend(value.tobytes() if is_array else value)
                return {_BLOB: [start, len(blobs), value.shape if is_array else None]}
            if isinstance(value, os.PathLike):
                return os.fspath(value)
            if hasattr(value, "tolist"):
                return value.tolist()
            raise TypeError(f"A {type(value).__name__} cannot cross the bridge, which takes JSON and bytes.")

        text = json.dumps(message, default=plain).encode()
        if len(text) + len(blobs) > MAX_MESSAGE:
            raise ValueError(f"A message over the bridge is at most {MAX_MESSAGE // 2**20} MiB.")
        return [_LENGTHS.pack(len(text), len(blobs)) + text, blobs]  # type: ignore[list-item]

    def send(self, packed: list[bytes]) -> None:
        for part in filter(None, packed):
            self._limit()
            self.connection.sendall(part)

    def receive(self) -> Any:
        """Raises `EOFError` if the other side has gone."""
        text_length, blobs_length = _LENGTHS.unpack(self._read(_LENGTHS.size))
        text, blobs = self._read(text_length), memoryview(self._read(blobs_length))

        def whole(value: dict[str, Any]) -> Any:
            if _BLOB not in value:
                return value
            start, end, shape = value[_BLOB]
            return self._as_array(blobs[start:end], shape) if shape else bytes(blobs[start:end])

        return json.loads(text, object_hook=whole)

    def _read(self, count: int) -> bytearray:
        data = bytearray(count)
        rest = memoryview(data)
        while rest:
            self._limit()
            received = self.connection.recv_into(rest)
            if not received:
                raise EOFError
            rest = rest[received:]
        return data

    def _limit(self) -> None:
        self.connection.settimeout(self.deadline and max(self.deadline - time.monotonic(), 1e-3))


class DriverHost:
    def __init__(self, channel: Channel, close_seconds: float) -> None:
        self._channel, self._close_seconds = channel, close_seconds
        self._driver: Any = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._asking = threading.Lock()
        self._is_busy = self._is_stopping = False

    def serve(self) -> None:
        try:
            signal.signal(signal.SIGTERM, self._stop)
            self._channel.send(Channel.pack({"result": "ready"}))
            with contextlib.suppress(EOFError, ConnectionError):
                while True:
                    self._channel.send(self._reply(self._next_request()))
        finally:
            if hasattr(self._driver, "close"):
                self._finished(self._driver.close())

    def _stop(self, *signalled: object) -> None:
        """A call gets some time to finish, since an exception inside an event loop would harm `close`."""
        if self._is_stopping and self._is_busy:
            sys.exit(1)
        if not self._is_stopping:
            self._is_stopping = True
            threading.Timer(self._close_seconds / 3, os.kill, (os.getpid(), signal.SIGTERM)).start()
            with contextlib.suppress(OSError):
                self._channel.connection.shutdown(socket.SHUT_RDWR)

    def _next_request(self) -> Any:
        if self._loop:  # an async driver's own tasks go on between calls
            arrived = self._loop.create_future()
            self._loop.add_reader(
                self._channel.connection, lambda: None if arrived.done() else arrived.set_result(0)
            )
            try:
                self._loop.run_until_complete(arrived)
            finally:
                self._loop.remove_reader(self._channel.connection)
        return self._channel.receive()

    def _reply(self, request: dict[str, Any]) -> list[bytes]:
        self._is_busy = True
        try:
            method = self._load if self._driver is None else getattr(self._driver, request["method"])
            return Channel.pack({"result": self._finished(method(**request["arguments"]))})
        except (Exception, asyncio.CancelledError) as error:
            return Channel.pack({"error": _described(error), "traceback": traceback.format_exc()})
        finally:
            self._is_busy = False

    def _finished(self, result: Any) -> Any:
        if not inspect.isawaitable(result):
            return result
        if self._loop is None:  # not before it is needed, since Playwright's sync API wants its own
            self._loop = asyncio.new_event_loop()
            asyncio.set_event_loop(self._loop)
        return self._loop.run_until_complete(result)

    def _load(self, file: str, paths: list[str], arguments: dict[str, Any], offered: Any) -> list[str]:
        sys.path[:0] = paths
        # As part of a package, it has `from .other import ...`, and its neighbours hide nothing of the suite.
        package = sys.modules[_PACKAGE] = types.ModuleType(_PACKAGE)
        package.__path__ = [str(Path(file).parent)]
        try:
            kind = importlib.import_module(f"{_PACKAGE}.{Path(file).stem}").Driver
        except ImportError:
            raise
        except Exception as error:
            raise ImportError(f"{type(error).__name__}: {error}") from error
        named = inspect.signature(kind).parameters
        offered = {name: value for name, value in {**offered, "parent": self._ask}.items() if name in named}
        self._driver = kind(**{**offered, **arguments})
        return [name for name in dir(kind) if not name.startswith("_")]

    def _ask(self, name: str, /, **arguments: Any) -> Any:
        with self._asking:
            self._channel.send(Channel.pack({"callback": name, "arguments": arguments}))
            reply = self._channel.receive()
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]


def _described(error: BaseException) -> list[str]:
    """Its kind, and its message."""
    for kind in type(error).__mro__:
        if kind.__name__ in _OWN_ERRORS and kind.__module__.startswith(_PACKAGE):
            return [kind.__name__, str(error)]
    if isinstance(error, ModuleNotFoundError) and error.name:
        return ["missing", error.name]
    if isinstance(error, ImportError):
        return ["import", str(error)]
    return ["other", f"{type(error).__name__}: {error}"]


def main() -> None:
    close_seconds, connection = float(sys.argv.pop()), socket.socket(fileno=int(sys.argv.pop()))
    connection.set_inheritable(False)
    try:
        DriverHost(Channel(connection), close_seconds).serve()
    except BaseException:
        traceback.print_exc()
    # It waits for no thread of the suite's, and a failure tells the warden that no daemon is to outlive it.
    os._exit(1)


if __name__ == "__main__":
    main()
