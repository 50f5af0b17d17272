"""`gui-gym play`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated, Any

import gymnasium as gym
import typer

from gui_gym import UsageError
from gui_gym.cli.output import console
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import select_tasks
from gui_gym.play.game import Game
from gui_gym.play.server import PlayServer

_BUNDLED = set(map(env_id_of, ("android", "captcha", "desktop", "grounding", "web")))


def play(
    env: Annotated[
        str | None,
        typer.Argument(help="An env id, or a platform such as web. Default: the task's, or android."),
    ] = None,
    task: Annotated[list[str] | None, typer.Option(help="An id or a glob. Repeat it for more.")] = None,
    url: Annotated[str | None, typer.Option(help="A page for the web env.")] = None,
    command: Annotated[str | None, typer.Option(help="A program for the desktop env.")] = None,
    instruction: Annotated[str | None, typer.Option(help="Play freely, under this instruction.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=SEED_LIMIT - 1, help="Of the first episode.")] = None,
    locale: Annotated[str, typer.Option(help="en or zh.")] = "en",
    max_steps: Annotated[int, typer.Option(min=1, help="The step budget.")] = 200,
    out: Annotated[Path, typer.Option(help="The run that episodes are added to.")] = Path("runs/play"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes a free one.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open your browser.")] = True,
) -> None:
    """Drive an env by hand in your browser, with live checkpoints, and save the trajectories."""
    usual = "web" if url else "desktop" if command else "android"
    usual = select_tasks(task, None, "all", locale)[0].platform if task else usual
    env_id = env if env and env in gym.registry else env_id_of((env or usual).lower())
    for flag, value, platforms in (
        ("--url", url, ("web", "grounding")),
        ("--command", command, ("desktop",)),
        ("--instruction", instruction, ("android", "desktop", "web")),
    ):
        if value is not None and env_id in _BUNDLED - set(map(env_id_of, platforms)):
            raise UsageError(f"{flag} goes with the {' or '.join(platforms)} env, not {env_id}.")
    given = {"task": task or None, "url": url, "command": command, "instruction": instruction}
    arguments: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    made = gym.make(env_id, split="all", locale=locale, max_steps=max_steps, **arguments)
    with contextlib.closing(Game(made, out, seed)) as game, PlayServer(game, port) as server:
        console.print(f"Playing at {server.url}")
        console.print(f"Episodes are saved in {out}. Ctrl+C stops.")
        if open_browser:  # a text browser would hold the call until it exits
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
        server.lock.acquire()  # let a step that is under way end, and start no other
