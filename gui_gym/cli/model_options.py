"""The options of `gui-gym eval` for an agent that asks a model."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from gui_gym import UsageError
from gui_gym.cli.options import optional
from gui_gym.dialects import check_template, get_dialect
from gui_gym.models.chat import MAX_TOKENS
from gui_gym.models.connection import REQUEST_TIMEOUT, RETRIES

MAX_TEMPLATE = 200_000  # bytes


def _option(help: str, default: object = None, **limits: Any) -> Any:
    return optional(help, default, rich_help_panel="A model", **limits)


Model = Annotated[str | None, _option("Its name, as its server knows it.")]
BaseUrl = Annotated[str | None, _option("Its server, such as http://localhost:8000/v1.")]
Dialect = Annotated[str | None, _option("How it writes actions, such as qwen3-vl or ui-tars-1.5.")]
TrustDialect = Annotated[
    bool,
    typer.Option("--trust-dialect", help="Go on even if the replies fit another.", rich_help_panel="A model"),
]
Template = Annotated[Path | None, _option("A text file with your own prompt.")]
MaxTokens = Annotated[int | None, _option("Of one reply.", f"the dialect's, or {MAX_TOKENS}", min=1)]
Temperature = Annotated[float | None, _option("Of sampling.", "the dialect's, or 0", min=0)]
ExtraBody = Annotated[str | None, _option("A JSON object that joins each request.")]
ComputerTool = Annotated[str | None, _option("An older version of the vendor's tool.", "the latest")]
ApiKeyEnv = Annotated[str | None, _option("The variable that holds the key.", "OPENAI_API_KEY")]
Retries = Annotated[int | None, _option("Of a request that fails.", RETRIES, min=0, max=100)]
RequestTimeout = Annotated[
    float | None, _option("Seconds for one request.", f"{REQUEST_TIMEOUT:g}, more for long replies", min=0.01)
]
MaxTotalTokens = Annotated[int | None, _option("Stop after so many. The same command goes on.", min=1)]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def read_dialect(name: str | None) -> str | None:
    return None if name is None else get_dialect(name).name


def read_template(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        if len(data := file.read(MAX_TEMPLATE + 1)) > MAX_TEMPLATE:
            raise UsageError(f"{path} is larger than {MAX_TEMPLATE:,} bytes, which is no prompt.")
    try:
        text = "\n".join(data.decode("utf-8-sig").splitlines()).strip()
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 ({error.reason} at byte {error.start}): save it so.") from None
    if not text or "\0" in text:
        raise UsageError(f"{path} {'is not UTF-8 text: save it so' if text else 'is empty'}.")
    check_template(text)
    return text


def read_extra_body(text: str | None) -> dict[str, Any] | None:
    try:
        body = None if text is None else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"--extra-body is not JSON: {error}.") from None
    if text is not None and not isinstance(body, dict):
        raise UsageError("""--extra-body is a JSON object, such as '{"top_p": 0.9}'.""")
    return body
