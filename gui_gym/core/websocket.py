"""A WebSocket client whose calls block, and which any thread may use.

The library's own blocking client reads on one thread while it writes on another. OpenSSL does not allow that,
and on a busy machine a `wss://` connection then breaks or hangs. Here only one thread touches the socket.
Connections do not share it, since a dropped env's finalizer may run on any thread and hold it up.
"""

import asyncio
import concurrent.futures
import contextlib
import os
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedOK

Result = TypeVar("Result")


class WebSocket:
    """`options` go to the library's `connect`. A call that outlasts its `seconds` raises `TimeoutError`."""

    _connection: ClientConnection

    def __init__(self, address: str, seconds: float, **options: Any) -> None:
        self._owner, self._loop = os.getpid(), asyncio.new_event_loop()
        self._opened = contextlib.AsyncExitStack()
        # No call may reach the loop after the one that stops it, or it would wait for good.
        self._order, self._is_closed = threading.RLock(), False
        threading.Thread(target=self._run, name="gui-gym-websocket", daemon=True).start()
        try:
            self._wait_for(lambda: self._open(address, options), seconds)
        except BaseException:
            self.close()
            raise

    def send(self, text: str, seconds: float | None = None) -> None:
        self._wait_for(lambda: self._connection.send(text), seconds)

    def receive(self, seconds: float | None = None) -> str | bytes:
        return self._wait_for(self._connection.recv, seconds)

    def close(self) -> None:
        """It does not wait, since a finalizer may call it on the loop's own thread."""
        if os.getpid() == self._owner:
            with self._order:
                if not self._is_closed:
                    self._is_closed = True
                    asyncio.run_coroutine_threadsafe(self._end(), self._loop)

    def _wait_for(self, job: Callable[[], Coroutine[Any, Any, Result]], seconds: float | None) -> Result:
        with self._order:
            if self._is_closed:
                raise ConnectionClosedOK(None, None)
            future = asyncio.run_coroutine_threadsafe(job(), self._loop)
        try:
            return future.result(seconds)
        except concurrent.futures.TimeoutError:
            raise TimeoutError("timed out") from None
        finally:
            future.cancel()

    def _run(self) -> None:
        with contextlib.closing(self._loop):
            self._loop.run_forever()

    async def _open(self, address: str, options: dict[str, Any]) -> None:
        opening = connect(address, compression=None, open_timeout=None, close_timeout=1, **options)
        try:
            self._connection = await self._opened.enter_async_context(opening)
        except ConnectionRefusedError as error:  # asyncio only says that the call failed
            raise ConnectionRefusedError(error.errno, "Connection refused") from None

    async def _end(self) -> None:
        await self._opened.aclose()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        self._loop.call_soon(self._loop.stop)  # an aborted transport closes its socket on the next turn
