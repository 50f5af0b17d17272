"""Listen, and run the app."""

import socket
import sys
from collections.abc import Callable, Sequence

from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.extras import import_extra
from gui_gym.remote.messages import MAX_REQUEST
from gui_gym.remote.servers import TOKEN_VARIABLE, is_loopback


def listen(host: str | None, port: int, token: str) -> socket.socket:
    host = host or ("0.0.0.0" if token else "127.0.0.1")
    if not (token or is_loopback(host)):
        raise UsageError(f"To listen on {host}, give a token: set {TOKEN_VARIABLE}, or --token.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def run(
    listener: socket.socket,
    envs: int,
    idle_seconds: float,
    tasks: Sequence[str],
    token: str,
    on_ready: Callable[[], None],
) -> None:
    # OpenEnv imports Gradio for a page that we do not serve, and does without it. That saves seconds.
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]
    app = import_extra("gui_gym.serve.app", "serve").make_app(envs, idle_seconds, tasks)
    guarded = import_extra("gui_gym.serve.guard", "serve").Guard(app, token, idle_seconds)
    uvicorn = import_extra("uvicorn", "serve")
    # Asyncio leaves Nagle's delay on for a socket that was made with no protocol number.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sockets = {"ws_max_size": MAX_REQUEST, "ws_per_message_deflate": False}  # a PNG is compressed already
    config = uvicorn.Config(guarded, log_level="warning", timeout_graceful_shutdown=10, **sockets)
    on_ready()
    uvicorn.Server(config).run([listener])
