"""Sessions on `gui-gym serve`. This sends OpenEnv's messages itself, as that package is slow to import."""

import base64
import contextlib
import ipaddress
import itertools
import json
import logging
import os
import re
import ssl
import weakref
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus, WebSocketException

from gui_gym.core.errors import NoRoom, SetupError, UsageError, describe
from gui_gym.core.websocket import WebSocket
from gui_gym.serving.remote.link import CALL_SECONDS, Link, LinkLost, Machines
from gui_gym.serving.remote.messages import MAX_PIXELS, MAX_REQUEST, PROTOCOL, Json, error_of

TOKEN_VARIABLE = "GUI_GYM_TOKEN"

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_OPENING_SECONDS, _CLOSING_SECONDS = 30, 10
_MAX_REPLY = 5 * MAX_PIXELS + MAX_REQUEST
_turns = itertools.count()
_QUIET = logging.Logger("websockets", logging.CRITICAL)  # its tracebacks only repeat an env error


class Servers(Machines):
    """Opens sessions on several servers in turn. One that is full or out of reach is passed over."""

    def __init__(self, urls: str | Sequence[str], token: str | None) -> None:
        listed = urls.split(",") if isinstance(urls, str) else urls
        if not isinstance(listed, Sequence) or not listed:
            raise UsageError(f"server is a URL or a list of them, not {urls!r}.")
        self._addresses = list(map(_address_of, listed))
        self._token = read_token(token)

    def connect(self) -> Link:
        first, refusals = (os.getpid() + next(_turns)) % len(self._addresses), []
        for address in self._addresses[first:] + self._addresses[:first]:
            try:
                return _Socket(address, self._token)
            except LinkLost as error:
                refusals.append(str(error))
        raise NoRoom(f"No server took the env. {' '.join(refusals)}")


class _Socket:
    def __init__(self, address: str, token: str) -> None:
        self._name = urlsplit(address).netloc
        try:
            self._socket = WebSocket(
                address,
                _OPENING_SECONDS,
                additional_headers={"Authorization": f"Bearer {token}"} if token else None,
                proxy=None if is_loopback(urlsplit(address).hostname) else True,
                max_size=_MAX_REPLY,
                logger=_QUIET,
            )
        except ssl.SSLCertVerificationError as error:
            raise LinkLost(
                f"{self._name} has a certificate that is not trusted ({error.verify_message}). For one of "
                "your own, name its file, or its authority's, in SSL_CERT_FILE."
            ) from None
        except (OSError, WebSocketException) as error:
            if isinstance(error, InvalidStatus) and error.response.status_code in (401, 403):
                raise SetupError(
                    f"{self._name} refused {'the token' if token else 'a client with no token'}. Set "
                    f"{TOKEN_VARIABLE}, or token=, to the one that `gui-gym serve` was given."
                ) from None
            hint = " A server with TLS needs https://." * isinstance(error, InvalidMessage)
            raise LinkLost(f"{self._name} cannot be reached ({describe(error)}).{hint}") from None
        self._owner = os.getpid()
        # An env that is dropped unclosed must not keep its place.
        weakref.finalize(self, self._socket.close).atexit = False
        if (spoken := self._exchange({"type": "state"}, _OPENING_SECONDS).get("protocol")) != PROTOCOL:
            self.close()
            raise SetupError(f"{self._name} speaks gui-gym's protocol {spoken}, and this client {PROTOCOL}.")

    def call(self, kind: str, data: Json) -> Json:
        fields: Json = self._exchange({"type": kind, "data": data}, CALL_SECONDS)["observation"]
        return {**fields, "screenshot": base64.b64decode(fields["screenshot"])}

    def close(self) -> None:
        """It waits for the server to close its end, so that the place is free when it returns."""
        if os.getpid() != self._owner:
            return
        with contextlib.closing(self._socket), contextlib.suppress(OSError, WebSocketException):
            self._socket.send('{"type": "close"}', _CLOSING_SECONDS)
            self._socket.receive(_CLOSING_SECONDS)

    def _exchange(self, message: Json, seconds: float) -> Json:
        if os.getpid() != self._owner:
            raise LinkLost(
                f"The connection to {self._name} belongs to the process that this was forked from."
            )
        if len(text := json.dumps(message)) > MAX_REQUEST:
            raise UsageError(f"A request to a server has at most {MAX_REQUEST:,} bytes, not {len(text):,}.")
        try:
            with contextlib.suppress(ConnectionClosed):  # the server may have said why
                self._socket.send(text, seconds)
            reply = json.loads(self._socket.receive(seconds))
            data: Json = reply["data"]
        except (OSError, WebSocketException, ValueError, LookupError, TypeError) as error:
            self._socket.close()
            raise LinkLost(f"The connection to {self._name} was lost ({describe(error)}).") from None
        except BaseException:
            self._socket.close()  # or the next request would get this one's reply
            raise
        if reply.get("type") != "error":
            return data
        if data["code"] in ("EXECUTION_ERROR", "VALIDATION_ERROR"):
            raise error_of(data["message"])
        self._socket.close()
        is_full = data["code"] == "CAPACITY_REACHED"
        cause = (
            f"is full: all {data['max_sessions']} envs are taken." if is_full else f"says: {data['message']}"
        )
        raise LinkLost(f"{self._name} {cause}")


def read_token(given: str | None) -> str:
    token = (os.environ.get(TOKEN_VARIABLE, "") if given is None else given).strip()
    if not re.fullmatch(r"[!-~]{0,1000}", token):
        raise UsageError("A token is up to 1,000 ASCII letters, digits and signs, with no spaces.")
    return token


def is_loopback(host: str | None) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host or "").is_loopback
    return host == "localhost"


def _address_of(url: Any) -> str:
    with contextlib.suppress(ValueError, TypeError, AttributeError, KeyError):
        parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        if parts.hostname and parts.port != 0 and not (parts.username or parts.query):
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}/ws"
    raise UsageError(f"server is a URL such as http://127.0.0.1:8000, or a list of them, not {url!r}.")
