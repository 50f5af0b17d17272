"""The phone's CLI: a few of the commands that `adb shell` users know. They act on simulated state alone."""

import contextlib
import re
import shlex
from collections.abc import Callable, Iterator

from gui_gym.apps.functions import Refused
from gui_gym.core.errors import ActionError
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.shell import content, files, packages, settings
from gui_gym.envs.android.shell.command import Failure, Options

MAX_COMMANDS = 32

_COMMANDS: dict[str, Callable[[Phone, list[str]], list[str]]] = {
    "am": packages.am,
    "pm": packages.pm,
    "settings": settings.settings,
    "content": content.content,
    "ls": files.ls,
    "cat": files.cat,
}
_PIECE = re.compile(
    r"""(?P<operator>&&|\|\||[;|\n])|(?P<unknown>[&<>`]|\$\()|'[^']*'|"(?:\\.|[^"\\])*"|\\.|.""", re.S
)


def run(phone: Phone, line: str) -> str:
    """Run a command line, and return its output and exit status."""
    commands = list(_commands(line))
    if len(commands) > MAX_COMMANDS:
        raise ActionError(f"A line holds at most {MAX_COMMANDS} commands.")
    printed: list[str] = []
    piped: list[str] = []
    status, is_skipped = 0, False
    for joiner, words in commands:
        if joiner != "|":
            printed, piped = printed + piped, []
            is_skipped = (joiner == "&&" and status != 0) or (joiner == "||" and status == 0)
        if is_skipped:
            continue
        try:
            piped, status = _run_one(phone, words, piped), 0
        except (Failure, Refused) as failure:
            printed += filter(None, [str(failure)])
            piped, status = [], getattr(failure, "status", 1)
    return "\n".join([*printed, *piped, f"[exit status {status}]"])


def _commands(line: str) -> Iterator[tuple[str, list[str]]]:
    """Each command's words, with the operator before it. All is read before anything runs."""
    joiner, start = ";", 0
    for piece in _PIECE.finditer(f"{line} \n"):
        if piece["unknown"]:
            raise ActionError(f"This shell has no {piece[0]}. It knows quotes, ;, &&, || and | grep.")
        if piece["operator"]:
            try:
                words = shlex.split(line[start : piece.start()])
            except ValueError as error:
                raise ActionError(f"The command cannot be read: {error}.") from None
            if words[:2] == ["adb", "shell"]:
                words = words[2:]
                with contextlib.suppress(ValueError):  # adb takes the whole command in quotes too
                    words = shlex.split(words[0]) if len(words) == 1 else words
            if words:
                yield joiner, words
            joiner, start = piece[0], piece.end()


def _run_one(phone: Phone, words: list[str], piped: list[str]) -> list[str]:
    name, *arguments = words
    if name == "grep":
        return _grep(arguments, piped)
    if name not in _COMMANDS:
        raise Failure(f"sh: {name[:80]}: not found. The commands are {', '.join(_COMMANDS)} and grep.", 127)
    return "\n".join(_COMMANDS[name](phone, arguments)).splitlines()


def _grep(arguments: list[str], lines: list[str]) -> list[str]:
    """It looks for plain text, because a policy's regular expression could run for ever."""
    options = Options("... | grep [-icvE] TEXT", arguments, switches="icvE", count=range(1, 2))
    fold = str.casefold if "-i" in options else str
    wanted = fold(options.words[0]).split("|" if "-E" in options else "\\|")
    found = [line for line in lines if any(text in fold(line) for text in wanted) != ("-v" in options)]
    if "-c" in options:
        return [str(len(found))]
    if not found:
        raise Failure("")
    return found
