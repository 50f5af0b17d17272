"""`gui-gym serve`."""

import contextlib
from typing import Annotated

import typer

from gui_gym.cli.options import optional
from gui_gym.cli.output import console
from gui_gym.core.registry import files_as_ids, select_tasks
from gui_gym.core.vector import MAX_ENVS


def serve(
    envs: Annotated[int, typer.Option(min=1, max=MAX_ENVS, help="Sessions at once.")] = 8,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str | None, optional("The address.", "127.0.0.1, or 0.0.0.0 with a token")] = None,
    token: Annotated[str | None, optional("What clients must send.", "$GUI_GYM_TOKEN")] = None,
    idle_timeout: Annotated[float, typer.Option(min=0.1, help="Seconds until a session expires.")] = 900,
    task: Annotated[
        list[str] | None,
        optional("For an OpenEnv client that names no task. An id, a glob or a file.", "the phone's"),
    ] = None,
) -> None:
    """Serve envs over OpenEnv's protocol, for gym.make(..., server=URL) and OpenEnv's clients."""
    from gui_gym.remote.servers import read_token
    from gui_gym.serve.server import listen, run

    select_tasks(task or None, None, "all", None)
    token = read_token(token)
    with listen(host, port, token) as listener, contextlib.suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        ready = f"Serving up to {envs} envs at {url}{', to clients with the token' * bool(token)}"
        tasks = files_as_ids(task or (), "train")
        run(listener, envs, idle_timeout, tasks, token, lambda: console.print(ready))
