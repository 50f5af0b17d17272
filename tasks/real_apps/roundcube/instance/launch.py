"""Run Roundcube and its mail servers from one data folder: `python launch.py PORT FOLDER USER PASSWORD`.

PHP serves the pages. Each IMAP connection gets a process of Dovecot's `imap`, as under inetd, so no index
or cache outlives a request. SMTP ends in the folder `outbox`. This file needs the standard library alone.
"""

import contextlib
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

IMAP = "/usr/lib/dovecot/imap"
NOBODY = 65534

_HERE = str(Path(__file__).resolve().parent)
_DOVECOT_SETTINGS = (
    # By way of the working directory: the user `nobody` cannot pass through the private folder above it.
    "mail_location=maildir:/proc/self/cwd:INDEX=MEMORY",
    "mail_fsync=never",
    "stats_writer_socket_path=",
    "ssl=no",
)


def serve_imap(connection: socket.socket, maildir: str, user: str, password: str) -> None:
    """`imap` starts signed in, so the greeting and the password are dealt with here."""
    connection.sendall(b"* OK [CAPABILITY IMAP4rev1] Ready.\r\n")
    with connection.makefile("rb", buffering=0) as lines:
        while True:
            tag, _, command = lines.readline(4096).decode("latin-1").strip().partition(" ")
            if command != "CAPABILITY":
                break
            connection.sendall(f"* CAPABILITY IMAP4rev1\r\n{tag} OK Listed.\r\n".encode())
    if command.replace('"', "") != f"LOGIN {user} {password}" or not tag.isalnum():
        connection.sendall(f"{tag} NO [AUTHENTICATIONFAILED] Authentication failed.\r\n".encode())
        return
    account: dict[str, Any] = {}
    if os.geteuid() == 0:  # Dovecot refuses to read mail as root
        account = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        for folder, _, files in os.walk(maildir):
            for name in (".", *files):
                with contextlib.suppress(FileNotFoundError):  # the last session may still hold a lock file
                    os.lchown(Path(folder, name), NOBODY, NOBODY)
    session = subprocess.run(
        [IMAP, "-O", *(word for setting in _DOVECOT_SETTINGS for word in ("-o", setting))],
        env={"USER": user, "HOME": "/proc/self/cwd", "IMAPLOGINTAG": tag, "TZ": "UTC"},
        cwd=maildir,
        stdin=connection.fileno(),
        stdout=connection.fileno(),
        stderr=subprocess.PIPE,
        **account,
    )
    if session.returncode:  # or the log would gain a line with every request
        os.write(sys.stderr.fileno(), session.stderr)


def serve_smtp(connection: socket.socket, outbox: str) -> None:
    """Keep each message under its true recipients, as `Envelope-To` lines, and pass it on to no one."""
    recipients: list[bytes] = []
    connection.sendall(b"220 Ready\r\n")
    with connection.makefile("rb") as lines:
        for line in lines:
            verb = line[:4].upper()
            if verb == b"QUIT":
                connection.sendall(b"221 Bye\r\n")
                return
            if verb == b"MAIL":
                recipients = []
            elif verb == b"RCPT":
                recipients.append(b"Envelope-To: %s\r\n" % line.partition(b":")[2].strip())
            elif verb == b"DATA":
                connection.sendall(b"354 Go on\r\n")
                message = []
                while (line := lines.readline()) != b".\r\n":
                    if not line:
                        return
                    message.append(line.removeprefix(b"."))
                (unfinished := Path(outbox, ".part")).write_bytes(b"".join([*recipients, *message]))
                unfinished.rename(Path(outbox, f"{len(list(Path(outbox).iterdir()))}.eml"))
            connection.sendall(b"250 OK\r\n")


def listen(serve: Callable[..., None], *arguments: str) -> str:
    """Serve a free port of loopback, and return its address."""
    listener = socket.create_server(("127.0.0.1", 0))

    def talk(connection: socket.socket) -> None:
        with connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serve(connection, *arguments)

    def accept() -> None:
        while True:
            threading.Thread(target=talk, args=(listener.accept()[0],), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return f"127.0.0.1:{listener.getsockname()[1]}"


def main(port: str, folder: str, user: str, password: str) -> int:
    folder, pages = str(Path(folder).resolve()), "/var/lib/roundcube/public_html"
    variables = {
        "ROUNDCUBE_DATA": folder,
        "ROUNDCUBE_SETTINGS": _HERE,
        "ROUNDCUBE_IMAP": listen(serve_imap, f"{folder}/Maildir", user, password),
        "ROUNDCUBE_SMTP": listen(serve_smtp, f"{folder}/outbox"),
        "PHP_INI_SCAN_DIR": "",
        "TMPDIR": f"{folder}/temp",
    }
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PHP", "RCUBE"))}
    php = ["php", "-q", "-c", f"{_HERE}/php.ini", "-S", f"127.0.0.1:{port}", "-t", pages]
    return subprocess.call([*php, f"{_HERE}/router.php"], cwd=pages, env=inherited | variables)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
