"""`gui-gym mcp`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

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
from gui_gym.cli.options import optional
from gui_gym.core.extras import import_extra
from gui_gym.serving.mcp.tools import EnvTools
from gui_gym.wrappers import RecordTrajectory


def mcp(
    env: EnvName = None,
    task: Tasks = None,
    url: Url = None,
    command: Command = None,
    device: Device = None,
    instruction: Instruction = None,
    seed: Seed = None,
    locale: LocaleCode = "en",
    arguments: Arguments = None,
    max_steps: Annotated[int | None, optional("The step budget.", "the task's", min=1)] = None,
    out: Annotated[Path | None, optional("A run that episodes are added to.", "none")] = None,
) -> None:
    """Serve an env as tools to an MCP client, over standard input and output."""
    server = import_extra("gui_gym.serving.mcp.server", "mcp")
    made = make_env(env, task, url, command, instruction, locale, max_steps, device, arguments)
    with RecordTrajectory(made, out) if out else made as served, contextlib.suppress(KeyboardInterrupt):
        with contextlib.redirect_stdout(sys.stderr):
            tools = EnvTools(served, seed)
        server.serve(tools)
