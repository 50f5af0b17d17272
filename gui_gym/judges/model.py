"""Which model judges, and where it runs."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.models.chat import MAX_TOKENS, ChatEndpoint, ChatModel
from gui_gym.models.connection import RETRIES, Endpoint
from gui_gym.models.identity import digest_of, model_identity, served_identity
from gui_gym.models.local import LocalModel

MAX_MODELS, MAX_PIXELS = 15, 1280 * 720


@dataclass(frozen=True)
class Model:
    """A model behind a chat server or, with no `base_url`, one of transformers in this process.

    Args:
        name: The name that the server knows it by, or a folder or a hub's name for transformers.
        base_url: The address of a server with OpenAI's chat API.
        api_key_env: The environment variable that holds the server's key.
        max_pixels: A screenshot with a larger area is scaled down.
        max_tokens: The longest reply.
        temperature: 0 takes the likeliest token.
        extra_body: JSON that joins each request, in which None drops a key.
        retries: How often a request that may pass is sent again.
        request_timeout: Seconds for each request. By default it follows from `max_tokens`.
    """

    name: str
    _: KW_ONLY
    base_url: str | None = field(default=None, repr=False)  # it may hold a password
    api_key_env: str | None = None
    max_pixels: int = MAX_PIXELS
    max_tokens: int = MAX_TOKENS
    temperature: float = 0
    extra_body: Mapping[str, Any] | None = None
    retries: int = RETRIES
    request_timeout: float | None = None

    def __post_init__(self) -> None:
        if self.max_pixels < 64**2:
            raise UsageError(f"max_pixels is an area, at least 4096, not {self.max_pixels}.")
        if not self.base_url and (self.api_key_env or self.extra_body):
            raise UsageError(f"A key or an extra body is for a server: give the base URL of {self.name}.")


Models = Model | str | Sequence[Model | str]


def listed(models: Models) -> list[Model]:
    given = list(models) if isinstance(models, list | tuple) else [models]
    if not 1 <= len(given) <= MAX_MODELS:
        raise UsageError(f"A judge has 1 to {MAX_MODELS} models, not {len(given)}.")
    found = [Model(each) if isinstance(each, str) else each for each in given]
    if len(valid := [each for each in found if isinstance(each, Model)]) < len(found):
        raise UsageError("A judge's model is a name, or a gui_gym.judges.Model.")
    return valid


def settings_of(model: Model) -> dict[str, Any]:
    """The settings that shape a model's replies, with no address or key."""
    names = ("name", "max_pixels", "max_tokens", "temperature", "extra_body")
    return {**{name: getattr(model, name) for name in names}, "identity": _identity_of(model)}


def _identity_of(model: Model) -> str:
    if not model.base_url:
        return model_identity(model.name)
    # Two servers may give one name to other weights, and say nothing of it. A new password changes nothing.
    server = model.base_url.rpartition("@")[2].rpartition("://")[2].rstrip("/")
    return digest_of([server, served_identity(model.base_url, model.name, model.api_key_env)])


def connect(model: Model) -> ChatModel:
    sampling = {"max_tokens": model.max_tokens, "temperature": model.temperature, **(model.extra_body or {})}
    if not model.base_url:
        return LocalModel(model.name, sampling, model.max_pixels)
    server = Endpoint(model.base_url, model.api_key_env, model.retries, model.request_timeout)
    return ChatEndpoint(server, model.name, sampling)
