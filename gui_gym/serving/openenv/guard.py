"""What OpenEnv's server lacks: a token, a limit on requests, and an end to idle connections."""

import asyncio
import contextlib
import hmac
import json
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gui_gym.serving.remote.messages import MAX_REQUEST
from gui_gym.serving.remote.servers import is_loopback


class Guard:
    def __init__(self, app: ASGIApp, token: str, idle_seconds: float) -> None:
        self._app, self._token, self._idle_seconds = app, token, idle_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_socket = scope["type"] == "websocket"
        if scope["type"] == "lifespan" or not (refusal := self._refusal(scope)):
            await self._app(scope, self._until_idle(receive, send) if is_socket else receive, send)
        else:
            status, reason = refusal
            answer = WebSocketClose(1008, reason) if is_socket else JSONResponse({"detail": reason}, status)
            await answer(scope, receive, send)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        given, wanted = headers.get("authorization", "").encode(), f"Bearer {self._token}".encode()
        if self._token and scope["path"] != "/health" and not hmac.compare_digest(given, wanted):
            return 401, "Send the server's token, as 'Authorization: Bearer TOKEN'."
        if not self._token and "origin" in headers and not _is_local_page(headers["origin"]):
            return 403, "Pages of other sites may not use this server."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST:
            return 413, f"A request states its length, of at most {MAX_REQUEST:,} bytes."
        return None

    def _until_idle(self, receive: Receive, send: Send) -> Receive:
        """OpenEnv expires only sessions that have no connection."""

        async def next_message() -> Message:
            with contextlib.suppress(asyncio.TimeoutError):
                return await asyncio.wait_for(receive(), self._idle_seconds)
            message = f"The session expired after {self._idle_seconds:g} s with no request."
            error = {"type": "error", "data": {"message": message, "code": "SESSION_ERROR"}}
            await send({"type": "websocket.send", "text": json.dumps(error)})
            return {"type": "websocket.disconnect", "code": 1001}

        return next_message


def _is_local_page(origin: str) -> bool:
    with contextlib.suppress(ValueError):
        return is_loopback(urlsplit(origin).hostname)
    return False
