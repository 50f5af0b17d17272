"""Listen, and run the app."""

import socket
import ssl
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.extras import import_extra
from gui_gym.serving.remote.messages import MAX_REQUEST
from gui_gym.serving.remote.servers import TOKEN_VARIABLE, is_loopback


def tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    """The server's TLS settings. With no `key`, the certificate's file holds it too."""
    if certificate is None:
        if key:
            raise UsageError("--tls-key goes with --tls-cert.")
        return None

    def refuse_password() -> str:
        raise UsageError(f"{key or certificate} is encrypted. Give a key with no password.")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_password)
    except OSError as error:
        raise UsageError(
            f"--tls-cert and --tls-key take a certificate and its own private key, as PEM ({error})."
        ) from None
    return context


def listen(host: str, port: int, token: str) -> socket.socket:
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
    tls: ssl.SSLContext | None,
    on_ready: Callable[[], None],
) -> None:
    # OpenEnv imports Gradio for a page that we do not serve, and does without it. That saves seconds.
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]
    app = import_extra("gui_gym.serving.openenv.app", "serve").make_app(envs, idle_seconds, tasks)
    guarded = import_extra("gui_gym.serving.openenv.guard", "serve").Guard(app, token, idle_seconds)
    uvicorn = import_extra("uvicorn", "serve")
    # Asyncio leaves Nagle's delay on for a socket that was made with no protocol number.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sockets = {"ws_max_size": MAX_REQUEST, "ws_per_message_deflate": False}  # a PNG is compressed already
    config = uvicorn.Config(guarded, log_level="warning", timeout_graceful_shutdown=10, **sockets)
    config.load()
    config.ssl = tls
    on_ready()
    uvicorn.Server(config).run([listener])
