"""Ways to have looked for something on the desktop, for the `reason` of a task that cannot be done."""

import re

from gui_gym import Evidence

_READER = r"python|openpyxl|import docx|unzip|zipgrep|office|localc|lowriter"


def ran_in_a_shell(e: Evidence, *patterns: str) -> bool:
    """Whether a CLI command, or the text of a terminal, has all of these regular expressions."""
    commands = [event.name for event in e.events if event.kind == "cli"]
    terminals = [text for text in e.typed() if "$ " in text]
    return any(all(re.search(each, text, re.I) for each in patterns) for text in (*commands, *terminals))


def read_in_a_shell(e: Evidence, path: str) -> bool:
    """An office file is packed, so it takes a program that can open one."""
    return ran_in_a_shell(e, _READER, re.escape(path[path.rindex(".") :]))
