"""TLS on loopback, with certificates that a test makes."""

import contextlib
import select
import socket
import ssl
import subprocess
import threading

REQUEST = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
NAMES = "subjectAltName=IP:127.0.0.1,DNS:hosted.test"


class Certificate:
    """Signed by itself, for 127.0.0.1 and hosted.test."""

    def __init__(self, folder, name="own"):
        self.file, self.key = folder / f"{name}.pem", folder / f"{name}.key"
        options = ["-addext", NAMES, "-keyout", self.key, "-out", self.file]
        subprocess.run([*REQUEST.split(), *options], check=True, capture_output=True)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(self.file, self.key)


@contextlib.contextmanager
def tls_before(port, certificate):
    """It completes TLS with one client, and passes its bytes on to `port`. Gives its own host and port."""

    def listen():
        with (
            contextlib.suppress(OSError),
            certificate.context.wrap_socket(listener.accept()[0], server_side=True) as client,
            socket.create_connection(("127.0.0.1", port)) as server,
        ):
            other = {client: server, server: client}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=listen, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
