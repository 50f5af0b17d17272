"""The terminal."""

import shlex
from collections.abc import Mapping
from random import Random
from typing import Any

from gui_gym import Evidence, actions
from gui_gym.apps import Moves, _, question
from gui_gym.envs.desktop.files.home import Home, digest
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import TERMINAL, desktop_task
from gui_gym.tasks.desktop.checks import answer_is_number, is_ordinary
from gui_gym.tasks.desktop.servers import HOSTS, SERVICES, logs, source_tree

Params = dict[str, Any]


def type_command(screen: DesktopScreen, command: str) -> Moves:
    yield actions.type(f"{command}\n")
    yield actions.done()


def a_level(state: Home, rng: Random) -> Params:
    path, level = f"logs/{rng.choice(SERVICES)}.log", rng.choice(("ERROR", "WARN"))
    lines = [line for line in state.text(path).texts if line.split()[2] == level]
    name = f"{level.lower()}s.txt"
    return {
        "path": path,
        "level": level,
        "answer": len(lines),
        "lines": lines,
        "name": name,
        "command": f"grep {level} {path} > {name}",
    }


def count_lines(screen: DesktopScreen, path: str, level: str) -> Moves:
    yield moves.run("grep", "-c", level, path)
    yield actions.done(screen.find(role="terminal").value.splitlines()[1])


def file_has_the_lines(e: Evidence) -> bool:
    return is_ordinary(e, e.params["name"]) and e.state.text(e.params["name"]).texts == e.params["lines"]


def a_script(rng: Random) -> Params:
    path = f"app/{rng.choice(SERVICES)}/start.sh"
    return {"path": path, "command": f"chmod +x {path}"}


def script_is_executable(e: Evidence) -> bool:
    return e.params["path"] in e.state.files and e.state.files[e.params["path"]].is_executable


def a_leftover_kind(state: Home, rng: Random) -> Params:
    kind = rng.choice((".tmp", ".bak", ".old"))
    paths = [path for path in state.files if path.endswith(kind)]
    return {"kind": kind, "paths": paths, "command": f"find app -type f -name '*{kind}' -delete"}


def leftovers_are_gone(e: Evidence) -> bool:
    return not any(path in e.state.files for path in e.params["paths"])


def a_host(state: Home, rng: Random) -> Params:
    old, new = rng.choice(HOSTS), f"node{rng.randint(2, 40)}.northwind.example"
    return {"old": old, "new": new, "command": f"sed -i s/{old}/{new}/ app/*/settings.conf"}


def _replaced_lines(e: Evidence) -> dict[tuple[str, str], bool]:
    """Each line that has to change, and whether it has."""
    old, new = e.params["old"], e.params["new"]
    return {
        (path, key): e.state.text(path).lines.get(key) == line.replace(old, new)
        for path in e.start.files
        if path.endswith(".conf")
        for key, line in e.start.text(path).lines.items()
        if old in line
    }


def host_is_replaced(e: Evidence) -> bool:
    return all(_replaced_lines(e).values())


def replaced_so_far(e: Evidence) -> list[str]:
    return [
        f"files[{path}].content.lines[{key}]"
        for (path, key), is_done in _replaced_lines(e).items()
        if is_done
    ]


def a_folder_to_pack(rng: Random) -> Params:
    service, kind = rng.choice(SERVICES), rng.choice((".zip", ".tar.gz"))
    folder, name = f"app/{service}", f"{service}{kind}"
    command = shlex.join(["zip", "-qr", name, folder] if kind == ".zip" else ["tar", "czf", name, folder])
    return {"folder": folder, "name": name, "command": command}


def archive_holds_the_folder(e: Evidence) -> bool:
    """With whichever of the folder's parents in its names."""
    packed, folder = getattr(e.state.files.get(e.params["name"]), "content", None), e.params["folder"]
    wanted = {name: digest(file.data) for name, file in e.start.under(folder).items()}
    parts = ["home", "user", *folder.split("/")]
    prefixes = ["".join(f"{part}/" for part in parts[start:]) for start in range(len(parts) + 1)]
    listings = [{prefix + name: value for name, value in wanted.items()} for prefix in prefixes]
    return is_ordinary(e, e.params["name"]) and packed in listings


def _task(name: str, instruction: str | Mapping[str, str], **fields: Any) -> Any:
    usual: Params = {"files": [source_tree], "oracle": type_command, "max_steps": 15}
    return desktop_task(f"terminal/{name}", instruction, needs=[TERMINAL], start="terminal", **usual | fields)


TASKS = [
    _task(
        "count-question",
        question(_("How many lines of ~/{path} have the level {level}?"), _("the number")),
        files=[logs],
        params=a_level,
        checkpoints=[answer_is_number],
        oracle=count_lines,
        tags=["easy", "question"],
    ),
    _task(
        "extract",
        _("Write the lines of ~/{path} that have the level {level} to ~/{name}, whole and in their order."),
        files=[logs],
        params=a_level,
        checkpoints=[file_has_the_lines],
        tags=["easy"],
        split="test",
    ),
    _task(
        "make-executable",
        _("Make ~/{path} executable."),
        params=a_script,
        checkpoints=[script_is_executable],
        tags=["easy"],
    ),
    _task(
        "clean-up",
        _("Delete every file under ~/app whose name ends in {kind}, at any depth. Keep the folders."),
        params=a_leftover_kind,
        checkpoints=[leftovers_are_gone],
        allowed_side_effects=["files[{paths}]"],
        tags=["medium"],
    ),
    _task(
        "replace-host",
        _(
            "In every .conf file under ~/app, replace the host {old} with {new}. "
            "Leave other files as they are."
        ),
        params=a_host,
        checkpoints=[host_is_replaced],
        allowed_side_effects=[replaced_so_far],
        tags=["medium"],
        split="test",
    ),
    _task(
        "archive",
        _("Pack the folder ~/{folder}, with all that is in it, into ~/{name}."),
        params=a_folder_to_pack,
        checkpoints=[archive_holds_the_folder],
        tags=["medium"],
    ),
]
