"""Requests through the SDK of OpenAI or Anthropic. Each failure becomes our error, with no key in it."""

import base64
import ipaddress
import json
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from gui_gym.core.agent import Usage
from gui_gym.core.errors import EndpointError, SetupError
from gui_gym.core.extras import import_extra

RETRIES, REQUEST_TIMEOUT = 4, 120.0

_CLIENTS = {"openai": "OpenAI", "anthropic": "Anthropic"}
_HOPELESS = {
    HTTPStatus.UNAUTHORIZED: "Check the key in ${key_env}.",
    HTTPStatus.FORBIDDEN: "Check the key in ${key_env}.",
    HTTPStatus.NOT_FOUND: "Check the model's name, and the base URL: that of a chat server ends in /v1.",
    HTTPStatus.METHOD_NOT_ALLOWED: "Check the base URL: that of a chat server ends in /v1.",
}
_TOO_LONG = re.compile(r"context.(?:length|size|window)|maximum model length|too long", re.IGNORECASE)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 8.0
_MAX_CAUSE = 400
_SHORTEST_SECRET = 8  # below it, a key is a placeholder such as EMPTY, which a reply may well hold


class ChatTooLong(EndpointError):
    """It does not fit the model's context."""


class Answer(BaseModel):
    """The parts of a response that we read."""

    def tokens(self) -> tuple[int, int]:
        """In and out."""
        raise NotImplementedError

    def is_empty(self) -> bool:
        raise NotImplementedError


A = TypeVar("A", bound=Answer)


@dataclass(frozen=True)
class Endpoint:
    """With no `base_url`, it is the vendor's own. `extra_body` joins each request, where null drops a key."""

    base_url: str | None = None
    api_key_env: str | None = None
    retries: int = RETRIES
    request_timeout: float = REQUEST_TIMEOUT
    extra_body: Mapping[str, Any] | None = None


class Connection:
    def __init__(self, sdk: str, endpoint: Endpoint) -> None:
        self.usage = Usage()
        self._sdk, self._endpoint = import_extra(sdk, sdk), endpoint
        self._key_env = endpoint.api_key_env or f"{sdk.upper()}_API_KEY"
        key = _key(self._key_env, is_needed=bool(endpoint.api_key_env or not endpoint.base_url))
        secrets = [key, *(_login_secrets(endpoint.base_url) if endpoint.base_url else ())]
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]
        self._client = getattr(self._sdk, _CLIENTS[sdk])(
            api_key=key or "none",
            base_url=endpoint.base_url,
            max_retries=endpoint.retries,
            timeout=endpoint.request_timeout,
            http_client=self._sdk.DefaultHttpxClient(
                **_routing(endpoint.base_url or os.environ.get(f"{sdk.upper()}_BASE_URL", ""))
            ),
        )

    def get(self, path: str) -> str:
        try:
            return self._redacted(self._client.get(path, cast_to=str))
        except self._sdk.APIError:
            raise EndpointError(f"The endpoint did not answer GET {path}.") from None

    def ask(self, path: str, body: Mapping[str, Any], kind: type[A], headers: Mapping[str, str] = {}) -> A:
        """The SDK retries a request that fails, and we retry one whose answer is of no use."""
        merged = {**body, **(self._endpoint.extra_body or {})}
        request = to_json({name: value for name, value in merged.items() if value is not None})
        for attempt in range(self._endpoint.retries + 1):
            time.sleep(min(_FIRST_PAUSE * 2 ** (attempt - 1), _LONGEST_PAUSE) if attempt else 0)
            text = self._post(path, request, headers)
            try:
                # Half of a surrogate pair could not be sent back.
                answer = kind.model_validate_json(
                    json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
                )
            except (ValueError, ValidationError, RecursionError):
                problem = f"The endpoint's answer cannot be read: {text[:_MAX_CAUSE]!r}"
                continue
            self.usage.add(*answer.tokens())
            if not answer.is_empty():
                return answer
            problem = "The endpoint's answer is empty."
        raise EndpointError(problem)

    def close(self) -> None:
        self._client.close()

    def _post(self, path: str, body: bytes, headers: Mapping[str, str]) -> str:
        # The SDK's typed methods and its encoder walk the whole chat in Python, which grows with an episode.
        try:
            return self._redacted(
                self._client.post(path, content=body, cast_to=str, options={"headers": headers})
            )
        except self._sdk.APIStatusError as error:
            said = self._redacted(error.response.text)[:_MAX_CAUSE]
            problem = f"The endpoint answered with HTTP {error.status_code}: {said!r}"
            if advice := _HOPELESS.get(error.status_code):
                raise SetupError(f"{problem}\n{advice.format(key_env=self._key_env)}") from None
            if _TOO_LONG.search(said):
                raise ChatTooLong(problem) from None
        except self._sdk.APITimeoutError:
            problem = f"The endpoint did not answer within {self._endpoint.request_timeout:g} s."
        except self._sdk.APIError as error:
            cause = self._redacted(str(error.__cause__ or error))[:_MAX_CAUSE]
            problem = f"The endpoint could not be reached: {cause}"
        raise EndpointError(problem)

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]").replace(secret.replace("/", "\\/"), "[key]")
        return text


def _routing(base_url: str) -> dict[str, Any]:
    """A proxy cannot reach this machine's loopback. Servers print 0.0.0.0 as their address there."""
    address = urlsplit(base_url)
    host = address.hostname or ""
    try:
        is_here = (number := ipaddress.ip_address(host)).is_loopback or number.is_unspecified
    except ValueError:
        is_here = host.rstrip(".").rpartition(".")[2] == "localhost"
    direct = {f"all://{address.netloc.rpartition('@')[2]}": None}
    # The environment also names the certificates to trust.
    return {"mounts": direct, "trust_env": address.scheme == "https"} if is_here else {}


def _key(variable: str, is_needed: bool) -> str:
    key = os.environ.get(variable, "").strip()
    if is_needed and not key:
        # Someone may have given the key itself in place of its variable.
        is_name = variable.isupper() and variable.isidentifier()
        named = f"${variable}" if is_name else "The variable that --api-key-env names"
        raise SetupError(f"{named} is not set. It holds the endpoint's key.")
    if not (key.isascii() and key.isprintable()):
        raise SetupError(f"${variable} holds a line break or another character that no key has.")
    return key


def _login_secrets(base_url: str) -> list[str]:
    """The password in an address, also as its header spells it."""
    try:
        address = urlsplit(base_url)
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            user, password = (unquote(part or "") for part in (address.username, address.password))
            return [base64.b64encode(f"{user}:{password}".encode()).decode(), password]
    except ValueError:
        pass
    raise SetupError("The base URL is not an http or https address, such as http://localhost:8000/v1.")
