"""What the benchmarks share."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

import psutil


def timed(times: list[float], work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Call `work`, and add its milliseconds to `times`."""
    start = time.perf_counter()
    result = work(*arguments, **options)
    times.append((time.perf_counter() - start) * 1000)
    return result


def total(measure: Callable[[psutil.Process], float]) -> float:
    """A sum over Python and all that it started."""
    result = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            result += measure(process)
    return result


def megabytes() -> float:
    return total(lambda process: process.memory_full_info().pss) / 1e6


def conclude(target: str, held: bool) -> None:
    print(f"  {'met' if held else 'MISSED'}: {target}")
    sys.exit(not held)


@contextlib.contextmanager
def served(pages: dict[str, str]) -> Iterator[str]:
    """Serve pages by name on loopback. `?delay=50` holds a reply back for that many milliseconds."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            address = urlsplit(self.path)
            time.sleep(float(parse_qs(address.query).get("delay", ["0"])[0]) / 1000)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html>{pages.get(address.path[1:], '')}".encode())

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
