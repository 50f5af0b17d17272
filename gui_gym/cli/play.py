"""`gui-gym play`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from gui_gym.cli.one_env import (
    Arguments,
    Command,
    Device,
    EnvName,
    Instruction,
    LocaleCode,
    Seed,
    Tasks,
    Url,
    make_env,
)
from gui_gym.cli.output import console
from gui_gym.serving.play.game import Game
from gui_gym.serving.play.server import PlayServer


def play(
    env: EnvName = None,
    task: Tasks = None,
    url: Url = None,
    command: Command = None,
    device: Device = None,
    instruction: Instruction = None,
    seed: Seed = None,
    locale: LocaleCode = "en",
    arguments: Arguments = None,
    max_steps: Annotated[int, typer.Option(min=1, help="The step budget.")] = 200,
    out: Annotated[Path, typer.Option(help="The run that episodes are added to.")] = Path("runs/play"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes a free one.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open your browser.")] = True,
) -> None:
    """Drive an env by hand in your browser, with live checkpoints, and save the trajectories."""
    made = make_env(env, task, url, command, instruction, locale, max_steps, device, arguments)
    with contextlib.closing(Game(made, out, seed)) as game, PlayServer(game, port) as server:
        console.print(f"Playing at {server.url}")
        console.print(f"Episodes are saved in {out}. Ctrl+C stops.")
        if open_browser:  # a text browser would hold the call until it exits
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
        server.lock.acquire()  # let a step that is under way end, and start no other
