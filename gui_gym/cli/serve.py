"""`gui-gym serve`."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from gui_gym.cli.options import optional
from gui_gym.cli.output import console, errors
from gui_gym.core.registry import files_as_ids, select_tasks
from gui_gym.core.vector import MAX_ENVS


def serve(
    envs: Annotated[int, typer.Option(min=1, max=MAX_ENVS, help="Sessions at once.")] = 8,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, optional("What clients must send.", "$GUI_GYM_TOKEN")] = None,
    tls_cert: Annotated[
        Path | None, optional("A PEM certificate, with its chain: serve https.", exists=True, dir_okay=False)
    ] = None,
    tls_key: Annotated[
        Path | None, optional("Its private key.", "in the same file", exists=True, dir_okay=False)
    ] = None,
    idle_timeout: Annotated[float, typer.Option(min=0.1, help="Seconds until a session expires.")] = 900,
    task: Annotated[
        list[str] | None,
        optional("For an OpenEnv client that names no task. An id, a glob or a file.", "the phone's"),
    ] = None,
) -> None:
    """Serve envs over OpenEnv's protocol, for gym.make(..., server=URL) and OpenEnv's clients."""
    from gui_gym.serving.openenv.server import listen, run, tls_context
    from gui_gym.serving.remote.servers import is_loopback, read_token

    select_tasks(task or None, None, "all", None)
    token, tls = read_token(token), tls_context(tls_cert, tls_key)
    with listen(host, port, token) as listener, contextlib.suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        if not (tls or is_loopback(address)):
            errors.print(
                "The token and the screens travel unencrypted. --tls-cert encrypts them.", style="yellow"
            )
        url = f"http{'s' * bool(tls)}://{f'[{address}]' if ':' in address else address}:{port}"
        ready = f"Serving up to {envs} envs at {url}{', to clients with the token' * bool(token)}"
        tasks = files_as_ids(task or (), "train")
        run(listener, envs, idle_timeout, tasks, token, tls, lambda: console.print(ready))
