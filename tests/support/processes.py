"""Run programs as a user does, and see which processes they leave."""

import contextlib
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
CLI = [sys.executable, "-m", "gui_gym"]


def run(command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)


def cli_process(*arguments, **options):
    return run([*CLI, *arguments], **options)


def python(code, **options):
    """What a script prints."""
    result = run([sys.executable, "-c", textwrap.dedent(code)], **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return result


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def browser_processes(env):
    """The browser that an env of this process uses, then its helpers."""
    launched = psutil.Process(env.unwrapped.backend._lease.connection().process.pid)
    family = [launched, *launched.children(recursive=True)]
    # Debian starts it through a shell script.
    return [process for process in family if is_alive(process) and not process.cmdline()[0].endswith("/sh")]


def kill_matching(processes, argument):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):  # it may have died with one that was just killed
            if argument in " ".join(process.cmdline()):
                process.kill()
