"""Requests through the SDK of OpenAI or Anthropic. Each failure becomes our error, with no key in it."""

import base64
import contextlib
import ipaddress
import json
import os
import random
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from gui_gym.core.agent import Usage
from gui_gym.core.errors import SetupError
from gui_gym.core.extras import import_extra
from gui_gym.models.failures import RequestFailed, RequestRejected, TimedOut, kind_of, named_in

RETRIES, REQUEST_TIMEOUT = 4, 120.0
LIMITS = ("max_completion_tokens", "max_tokens", "max_output_tokens")
PROBE_TOKENS = 16  # the fewest that OpenAI takes

_CLIENTS = {"openai": "OpenAI", "anthropic": "Anthropic"}
_HOPELESS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "Check the key in ${key_env}.",
    HTTPStatus.FORBIDDEN: "Check the key in ${key_env}.",
    HTTPStatus.NOT_FOUND: "Check the model's name, and the base URL: that of a chat server ends in /v1.",
    HTTPStatus.METHOD_NOT_ALLOWED: "Check the base URL: that of a chat server ends in /v1.",
}
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)  # and 5xx
_SLOWEST_RATE = 10  # tokens a second
_LONGEST_REPLY = 16_384  # tokens that are waited for, where a request sets no limit
_FIRST_PAUSE, _LONGEST_PAUSE, _LONGEST_ASKED_PAUSE = 0.5, 8.0, 60.0
_MAX_CAUSE = 600
_SHORTEST_SECRET = 8  # below it, a key is a placeholder such as EMPTY, which a reply may well hold


class ResponseModel(BaseModel):
    """The parts of a response that we read."""

    def tokens(self) -> tuple[int, int]:
        """How many tokens went in, and how many came out."""
        raise NotImplementedError

    def is_aborted(self) -> bool:
        """Whether the server gave the reply up. A model that says nothing has answered."""
        raise NotImplementedError


A = TypeVar("A", bound=ResponseModel)


@dataclass(frozen=True)
class Endpoint:
    """A server, and how to ask it.

    With no `base_url`, it is the vendor's own. With no `request_timeout`, a reply's limit sets it.
    """

    base_url: str | None = None
    api_key_env: str | None = None
    retries: int = RETRIES
    request_timeout: float | None = None


def limit_of(body: Mapping[str, Any]) -> int | None:
    """The most tokens that a request allows its reply."""
    return next((body[name] for name in LIMITS if isinstance(body.get(name), int)), None)


class ApiConnection:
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
            max_retries=0,  # it would also retry what the policy caused, until the model does better
            http_client=self._sdk.DefaultHttpxClient(
                **_routing(endpoint.base_url or os.environ.get(f"{sdk.upper()}_BASE_URL", ""))
            ),
        )

    def get(self, path: str) -> str:
        options = {"timeout": self._endpoint.request_timeout or REQUEST_TIMEOUT}
        try:
            return self._redacted(self._client.get(path, cast_to=str, options=options))
        except self._sdk.APIError:
            raise RequestFailed(f"The endpoint did not answer GET {path}.") from None

    def ask(
        self,
        path: str,
        body: Mapping[str, Any],
        kind: type[A],
        headers: Mapping[str, str] = {},
        *,
        retries_time_outs: bool = True,
    ) -> A:
        """Post `body` to `path`, and read the response as `kind`.

        A key whose value is None is left out. What may pass is retried.
        """
        # The SDK's typed methods and its encoder walk the whole chat in Python, which grows with an episode.
        request = to_json({name: value for name, value in body.items() if value is not None})
        writing = (limit_of(body) or _LONGEST_REPLY) / _SLOWEST_RATE
        seconds, attempt = self._endpoint.request_timeout or max(REQUEST_TIMEOUT, writing), 0
        options = {"headers": headers, "timeout": seconds}
        while True:
            pause = min(_FIRST_PAUSE * 2**attempt, _LONGEST_PAUSE) * random.uniform(0.75, 1)
            try:
                return self._read(
                    self._client.post(path, content=request, cast_to=str, options=options), kind
                )
            except self._sdk.APIStatusError as error:
                failure = self._failure_of(error.status_code, error.response.text)
                pause = _asked_pause(error.response.headers) or pause
            except self._sdk.APITimeoutError:
                failure = TimedOut(f"The endpoint did not answer within {seconds:g} s (--request-timeout).")
            except self._sdk.APIError as error:
                cause = self._redacted(str(error.__cause__ or error))[:_MAX_CAUSE]
                failure = RequestFailed(f"The endpoint could not be reached: {cause}")
            except RequestFailed as error:
                failure = error
            is_final = isinstance(failure, RequestRejected) or (
                isinstance(failure, TimedOut) and not retries_time_outs
            )
            may_pass = failure.status in (None, *_PASSING, *range(500, 600))
            if is_final or not may_pass or (attempt := attempt + 1) > self._endpoint.retries:
                raise failure
            time.sleep(pause)

    def close(self) -> None:
        self._client.close()

    def _read(self, said: str, kind: type[A]) -> A:
        text = self._redacted(said)
        try:
            # Half of a surrogate pair could not be sent back.
            answer = kind.model_validate_json(
                json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
            )
        except (ValueError, ValidationError, RecursionError):
            problem = f"The endpoint's answer cannot be read: {text[:_MAX_CAUSE]!r}"
        else:
            self.usage.add(*answer.tokens())
            if not answer.is_aborted():
                return answer
            problem = f"The endpoint gave up on its answer: {text[:_MAX_CAUSE]!r}"
        # A gateway that has sent its headers reports an error under status 200.
        raise (named_in(text.partition('"error"')[2][:_MAX_CAUSE]) or RequestFailed)(problem)

    def _failure_of(self, status: int, text: str) -> RequestFailed:
        said = self._redacted(text)[:_MAX_CAUSE]
        problem = f"The endpoint answered with HTTP {status}: {said!r}"
        if advice := _HOPELESS.get(status):
            raise SetupError(f"{problem}\n{advice.format(key_env=self._key_env)}") from None
        return kind_of(status, said)(problem, status)

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]").replace(secret.replace("/", "\\/"), "[key]")
        return text


def _asked_pause(headers: Mapping[str, str]) -> float:
    """The seconds that the server asks us to wait, or 0 where it names none."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with contextlib.suppress(ValueError):
            if (seconds := float(headers.get(name, "")) * unit) > 0:
                return min(seconds, _LONGEST_ASKED_PAUSE)
    return 0


def _routing(base_url: str) -> dict[str, Any]:
    """The client's settings for proxies.

    A proxy cannot reach this machine's loopback. Servers print 0.0.0.0 as their address there.
    """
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
