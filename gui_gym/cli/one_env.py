"""The options of the commands that serve one env: `gui-gym play` and `gui-gym mcp`."""

from typing import Annotated, Any

import gymnasium as gym
import typer

from gui_gym import UsageError
from gui_gym.cli.env_options import read_env
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import select_tasks
from gui_gym.core.workers import Env

_BUNDLED = set(map(env_id_of, ("android", "captcha", "desktop", "grounding", "multi", "web")))

EnvName = Annotated[
    str | None, typer.Argument(help="An env id, or a platform such as web. Default: the task's, or android.")
]
Tasks = Annotated[list[str] | None, typer.Option(help="An id or a glob. Repeat it for more.")]
Url = Annotated[str | None, typer.Option(help="A page for the web env.")]
Command = Annotated[str | None, typer.Option(help="A program for the desktop env.")]
Device = Annotated[str | None, typer.Option(help="An adb serial, for a real phone.")]
Instruction = Annotated[str | None, typer.Option(help="Play freely, under this instruction.")]
Seed = Annotated[int | None, typer.Option(min=0, max=SEED_LIMIT - 1, help="Of the first episode.")]
LocaleCode = Annotated[str, typer.Option(help="en, zh or another language.")]
Arguments = Annotated[
    list[str] | None, typer.Option("--env", help="KEY=VALUE for gym.make, as JSON or text. Repeat it.")
]


def make_env(
    env: str | None,
    task: list[str] | None,
    url: str | None,
    command: str | None,
    instruction: str | None,
    locale: str,
    max_steps: int | None,
    device: str | None = None,
    pairs: list[str] | None = None,
) -> Env:
    more = read_env(pairs)
    usual = "web" if url else "desktop" if command or ("display" in more and device is None) else "android"
    usual = select_tasks(task, None, "all", locale)[0].platform if task and device is None else usual
    env_id = env if env and env in gym.registry else env_id_of((env or usual).lower())
    for flag, value, platforms in (
        ("--url", url, ("web", "grounding")),
        ("--command", command, ("desktop",)),
        ("--device", device, ("android",)),
        ("--instruction", instruction, ("android", "desktop", "multi", "web")),
    ):
        if value is not None and env_id in _BUNDLED - set(map(env_id_of, platforms)):
            raise UsageError(f"{flag} goes with the {' or '.join(platforms)} env, not {env_id}.")
    given = {
        "task": task or None,
        "url": url,
        "command": command,
        "instruction": instruction,
        "device": device,
    }
    arguments: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if twice := [name for name in (*arguments, "locale", "max_steps") if name in more]:
        raise UsageError(f"Give --{twice[0].replace('_', '-')} in place of --env {twice[0]}.")
    return gym.make(env_id, locale=locale, max_steps=max_steps, **{"split": "all", **arguments, **more})
