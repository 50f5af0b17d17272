"""The ways in which a request fails, and the words in which servers say so."""

import re
from http import HTTPStatus

from gui_gym.core.errors import EndpointError


class RequestFailed(EndpointError):
    """A request brought no reply. `status` is that of HTTP, if an answer came."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TimedOut(RequestFailed):
    """We stopped waiting, or a gateway did."""


class RequestRejected(RequestFailed):
    """The server found fault with the request: with what it holds, or with any request of its form."""


class Overflow(RequestRejected):
    """The request leaves no room for a reply in the model's context."""


class TooLarge(RequestRejected):
    """The request has more images or bytes than the server takes, or needs more memory than there is."""


class Filtered(RequestRejected):
    """A content filter stopped the request."""


class Unparsed(RequestRejected):
    """The server's own parser failed on what the model wrote."""


# The first that fits counts. A parser's error quotes the model, which may have written any of the others.
_WORDS = {
    Unparsed: (
        r"error parsing tool call",  # Ollama
        r"failed to parse input at pos|model produced output that does not match",  # llama.cpp
        r"unexpected tokens remaining in message header|while expecting start token",  # vLLM
    ),
    TooLarge: (
        r"at most \d+ image",  # vLLM
        r"image count \d+ exceeds limit",  # SGLang
        r"only supports (?:a single|one) image",  # Ollama
        r"too many images|too much media|many-image request",  # Anthropic
    ),
    Overflow: (
        r"context.(?:length|size|window|limit)|(?<!took )(?<!taking )too long",
        r"max_(?:completion_)?tokens'? is too large",  # vLLM, SGLang, OpenAI
        r"max(?:imum)?.model.len",  # vLLM, transformers serve
        r"exceeds the maximum allowed length",  # SGLang
        r"`max_new_tokens` must be <=|`inputs` must have less than",  # TGI
        r"range of (?:max_tokens|input length) should be",  # DashScope
    ),
    Filtered: (
        r"content.(?:filter|policy)|(?:bio|misalignment)_policy|was flagged",
        r"data_?inspection_?failed|inappropriate content",
    ),
}
_PATTERNS = {kind: re.compile("|".join(words), re.IGNORECASE) for kind, words in _WORDS.items()}
_BAD_REQUESTS = (HTTPStatus.BAD_REQUEST, 422)
_TIME_OUTS = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.GATEWAY_TIMEOUT, 524)  # the last is Cloudflare's


def named_in(said: str) -> type[RequestRejected] | None:
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(said)), None)


def kind_of(status: int, said: str) -> type[RequestFailed]:
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return TooLarge
    if status in _BAD_REQUESTS:
        return named_in(said) or RequestRejected
    # Some servers report a request's fault as their own. A filter that is down has stopped nothing.
    if status == HTTPStatus.INTERNAL_SERVER_ERROR and (kind := named_in(said)) and kind is not Filtered:
        return kind
    return TimedOut if status in _TIME_OUTS else RequestFailed
