"""Ways to have looked for something on the desktop, for the `reason` of a task that cannot be done."""

import re

from gui_gym import Evidence

# Where a shell takes a word for a program. After `echo`, a program's name is only text.
_STARTS = r"(?:^|[;&|(`{!]|\$ |-c ['\"]|\b(?:if|then|do|xargs|timeout \d+) ) *(?:/[\w/]+/)?"
_READERS = r"python[\d.]*|unzip|zipgrep|soffice|libreoffice|localc|lowriter"
_LOOKERS = r"python[\d.]*|ls|find|stat|test|\[\[?|file|mv|cp|ln|rename|cat|head|wc|du|grep|realpath|readlink"


def looked_up_in_a_shell(e: Evidence, folder: str, stem: str) -> bool:
    """Whether a command tried a file of this name in the folder, or searched for one."""
    return any(
        stem.lower() in text.lower()
        and (_starts("find", text) or (folder in text and _starts(_LOOKERS, text)))
        for text in _shell_texts(e)
    )


def read_in_a_shell(e: Evidence, path: str, wanted: str, ending: str) -> bool:
    """Whether a program that can open an office file searched it for `wanted`, or printed its `ending`."""
    text = "\n".join(_shell_texts(e))  # a script may be written by one command and run by the next
    has_looked = wanted.lower() in text.lower() or ending in f"{text}\n{e.shown()}"
    return has_looked and path[path.rindex(".") :] in text and _starts(_READERS, text)


def _shell_texts(e: Evidence) -> list[str]:
    """The CLI commands, and the text of the terminals."""
    commands = [event.name for event in e.events if event.kind == "cli"]
    return commands + [text for text in e.typed() if "$ " in text]


def _starts(programs: str, text: str) -> bool:
    return bool(re.search(rf"{_STARTS}(?:{programs})(?!\S)", text, re.MULTILINE))
