"""A SOCKS proxy on loopback that all of a window's connections pass, from pages, workers and sockets alike.

It looks a name up itself and connects to the very address that it checked, so a name that changes its
address gains nothing. It also holds the user's proxy and its password, which the browser never sees.
"""

import asyncio
import contextlib
import os
import socket
import sys
import threading
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from gui_gym.envs.shared.browser import addresses
from gui_gym.envs.shared.browser.access import Access, address_of
from gui_gym.envs.shared.browser.proxy import Proxy, Stream, Unreachable, system_proxy

_CONNECT_SECONDS = 10
_GRANTED = b"\5\0\0\1" + bytes(6)


class Gate:
    def __init__(self, access: Access, proxy: Proxy | None) -> None:
        self._access, self._proxy = access, proxy
        # By host:port. SOCKS cannot tell the browser why.
        self.failures: dict[str, str] = {}
        listener = socket.create_server(("127.0.0.1", 0))
        self._port = listener.getsockname()[1]
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), name="gui-gym-gate", daemon=True)
        self._thread.start()

    def context_options(self) -> dict[str, str]:
        return {"proxyServer": f"socks5://127.0.0.1:{self._port}", "proxyBypassList": "<-loopback>"}

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(1)

    def _run(self, listener: socket.socket) -> None:
        with contextlib.closing(self._loop):
            self._loop.run_until_complete(self._listen(listener))

    async def _listen(self, listener: socket.socket) -> None:
        server = await asyncio.start_server(self._serve, sock=listener)
        await self._closing.wait()
        server.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ended = (OSError, EOFError, ValueError, asyncio.LimitOverrunError, asyncio.CancelledError)
        with contextlib.suppress(*ended), contextlib.closing(writer):
            version, methods = await reader.readexactly(2)
            if version != 5 or (self._proxy and not self._is_own_user(writer.get_extra_info("peername")[1])):
                return
            await reader.readexactly(methods)
            writer.write(b"\5\0")
            request = await reader.readexactly(5)
            if request[:4] != b"\5\1\0\3":  # Chromium gives every host as a name
                return
            host = (await reader.readexactly(request[4])).decode("ascii").lower()
            port = int.from_bytes(await reader.readexactly(2), "big")
            try:
                server_reader, server_writer = await self._connect(host, port, (reader, writer))
            except Unreachable as failure:
                # The browser hears of it only as the connection closes, when the reason is there to be read.
                self.failures[address_of(host, port)] = str(failure)
                return
            self.failures.pop(address_of(host, port), None)
            with contextlib.closing(server_writer):
                await _first_of(_copy(reader, server_writer), _copy(server_reader, writer))

    async def _connect(self, host: str, port: int, browser: Stream) -> Stream:
        access, (reader, writer) = self._access, browser
        # First without a look-up, since the name alone could carry data out.
        refusal = access.refusal(host, port, addresses.fixed_addresses(host))
        proxy, found = None if refusal else self._proxy_for(host, port), []
        if not refusal and (access.checks_addresses or not proxy):
            found = await asyncio.to_thread(addresses.resolve, host)
            refusal = access.refusal(host, port, found)
        if refusal:
            raise Unreachable(refusal)
        if proxy:
            writer.write(_GRANTED)
            return await proxy.carry(host, port, reader)
        server = await _connect_to_any(found, port)
        writer.write(_GRANTED)
        return server

    def _proxy_for(self, host: str, port: int) -> Proxy | None:
        if self._proxy:
            return None if self._proxy.is_bypassed_by(host, port) else self._proxy
        is_own = not all(map(addresses.is_public, addresses.fixed_addresses(host)))
        return system_proxy(host, port) if "*" in self._access.hosts and not is_own else None

    def _is_own_user(self, peer_port: int) -> bool:
        """Others on this machine must not borrow the proxy's password. Only Linux says who has connected."""
        if sys.platform != "linux":
            return True
        ends = [
            f"{int.from_bytes(socket.inet_aton('127.0.0.1'), sys.byteorder):08X}:{port:04X}"
            for port in (peer_port, self._port)
        ]
        for _ in range(3):  # a row can be missed while the table changes
            for row in map(str.split, Path("/proc/net/tcp").read_text().splitlines()):
                if row[1:3] == ends:
                    return int(row[7]) == os.geteuid()
        return False


async def _connect_to_any(found: list[str], port: int) -> Stream:
    errors = []
    for address in found:
        try:
            return await asyncio.wait_for(asyncio.open_connection(address, port), _CONNECT_SECONDS)
        except ConnectionRefusedError:
            errors.append("CONNECTION_REFUSED")
        except asyncio.TimeoutError:
            errors.append("CONNECTION_TIMED_OUT")
        except OSError:
            errors.append("ADDRESS_UNREACHABLE")
    raise Unreachable(f"net::ERR_{errors[0] if errors else 'NAME_NOT_RESOLVED'}")


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    _, unfinished = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in unfinished:
        task.cancel()
