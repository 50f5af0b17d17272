"""A WebSocket client whose calls block, and which any thread may use.

The library's own blocking client reads on one thread while it writes on another. OpenSSL does not allow that,
and on a busy machine a `wss://` connection then breaks or hangs. Here one thread has all the sockets.
"""

import asyncio
import concurrent.futures
import functools
import os
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect

Result = TypeVar("Result")


class WebSocket:
    """`options` go to the library's `connect`. A call that outlasts its `seconds` raises `TimeoutError`."""

    def __init__(self, address: str, seconds: float, **options: Any) -> None:
        async def opened() -> ClientConnection:
            try:
                return await connect(address, compression=None, open_timeout=None, close_timeout=1, **options)
            except ConnectionRefusedError as error:  # asyncio only says that the call failed
                raise ConnectionRefusedError(error.errno, "Connection refused") from None

        self._owner = os.getpid()
        self._loop = _loop_of(self._owner)
        self._connection = self._wait_for(opened(), seconds)

    def send(self, text: str, seconds: float | None = None) -> None:
        self._wait_for(self._connection.send(text), seconds)

    def receive(self, seconds: float | None = None) -> str | bytes:
        return self._wait_for(self._connection.recv(), seconds)

    def close(self) -> None:
        """It does not wait, since a finalizer may call it on the loop's own thread."""
        if os.getpid() == self._owner:
            asyncio.run_coroutine_threadsafe(self._connection.close(), self._loop)

    def _wait_for(self, job: Coroutine[Any, Any, Result], seconds: float | None) -> Result:
        future = asyncio.run_coroutine_threadsafe(job, self._loop)
        try:
            return future.result(seconds)
        except concurrent.futures.TimeoutError:
            raise TimeoutError("timed out") from None
        finally:
            future.cancel()


@functools.cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """One for each process, since a forked child has none of its parent's threads."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gui-gym-websockets", daemon=True).start()
    return loop
