"""A test device's shell. A real `sh` parses each line, so that wrong quoting runs what it should not.

Android's tools are shell functions that hand their arguments to Python. /sdcard and /data are in a folder.
"""

import contextlib
import os
import re
import selectors
import shutil
import signal
import subprocess

HOST_TOOLS = ("cat", "cp", "date", "find", "md5sum", "mkdir", "mv", "rm", "rmdir", "sleep", "touch", "yes")
_PATHS = re.compile(r"(?=/sdcard\b|/data/local\b)")


class Shell:
    """`tools` has a method `do_NAME(*arguments)` for each, which gives stdout or (stdout, stderr, status)."""

    def __init__(self, root, tools):
        self.root, self._tools, self._count = root, tools, iter(range(10**9))
        for folder in ("bin", "replies", "sdcard/Download", "data/local/tmp"):
            (root / folder).mkdir(parents=True)
        for name in HOST_TOOLS:
            (root / "bin" / name).symlink_to(shutil.which(name))

    def run(self, line, stream):
        (asked, asking), (hearing, answering) = os.pipe(), os.pipe()
        reply = self.root / "replies" / str(next(self._count))
        script = f"""
            ask() {{
                printf '%s\\0' $# "$@" >/dev/fd/{asking}; read -r status streams </dev/fd/{hearing}
                case $streams in *1*) cat {reply}.1;; esac; case $streams in *2*) cat {reply}.2 >&2;; esac
                return $status
            }}
        """
        script += "".join(
            f'{n[3:]}() {{ ask {n[3:]} "$@"; }}\n' for n in dir(self._tools) if n.startswith("do_")
        )
        process = subprocess.Popen(
            ["/bin/sh", "-c", script + _PATHS.sub(str(self.root), line)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=self.root,
            env={"PATH": str(self.root / "bin"), "HOME": str(self.root)},
            pass_fds=(asking, hearing),
            start_new_session=True,
        )
        try:
            if line.startswith("cat > "):
                for data in stream.stdin():
                    process.stdin.write(data)
                process.stdin.close()
            self._relay(process, stream, asked, answering, reply)
            return process.wait() % 256
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            for pipe in (process.stdin, process.stdout, process.stderr):
                pipe.close()
            for descriptor in (asked, asking, hearing, answering):
                os.close(descriptor)

    def _relay(self, process, stream, asked, answering, reply):
        with selectors.DefaultSelector() as selector:
            for kind, pipe in enumerate((asked, process.stdout, process.stderr)):
                selector.register(pipe, selectors.EVENT_READ, kind)
            question = b""
            while len(selector.get_map()) > 1 and not stream.closed.is_set():
                for key, _ in sorted(selector.select(0.1), key=lambda ready: ready[0].data):
                    if not (data := os.read(key.fd, 2**20)):
                        selector.unregister(key.fileobj)
                    elif key.data:
                        stream.write(key.data, data.replace(bytes(self.root), b""))
                    else:
                        question += data
                        count, *words = (
                            question.decode(errors="replace").replace(str(self.root), "").split("\0")
                        )
                        if len(words) > int(count):
                            question = b""
                            os.write(answering, self._answer(words[:-1], reply))
        if stream.closed.is_set():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

    def _answer(self, words, reply):
        result = self._tools.call(words)
        *streams, status = result if isinstance(result, tuple) else (result or "", "", 0)
        written = [str(n) for n, data in enumerate(streams, 1) if data]
        for number in written:
            data = streams[int(number) - 1]
            reply.with_suffix(f".{number}").write_bytes(data if isinstance(data, bytes) else data.encode())
        return f"{status} {''.join(written)}\n".encode()
