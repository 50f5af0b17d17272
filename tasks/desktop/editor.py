"""The text editor."""

import configparser
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, same_text
from gui_gym.apps.people import crowd
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import EDITOR, desktop_task, documents, names, shuffled
from gui_gym.tasks.desktop.checks import is_ordinary
from gui_gym.tasks.desktop.goods import products

Params = dict[str, Any]

_SERVERS = ("staging", "production", "backup")
_KINDS = ("", "-2", "-eu", "-us", "-old", "-next", "-db", "-cache", "-replica", "-test")


def _settings(state: Home, path: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string("\n".join(state.text(path).texts))
    except configparser.Error:
        return {}
    return {name: dict(parser[name]) for name in parser.sections()}


def server_settings(home: Home, rng: Random, t: Locale) -> None:
    sections = (
        f"[{name}]\nhost = {name}.northwind.example\nport = {rng.randint(8000, 8099)}\n"
        f"timeout = {rng.randrange(10, 60, 5)}\nretries = {rng.randint(1, 5)}\n"
        for name in shuffled(
            rng, [name + kind for name in _SERVERS for kind in _KINDS if t.is_hard or not kind]
        )
    )
    home.write(
        f"{documents(t)}/servers.ini",
        t("# Ask before you edit.\n") + "\n".join(sections),
    )


def a_setting(state: Home, rng: Random, t: Locale) -> Params:
    path, section, name = (
        f"{documents(t)}/servers.ini",
        rng.choice(_SERVERS),
        rng.choice(("port", "timeout", "retries")),
    )
    value = rng.randint(8100, 8999) if name == "port" else rng.randint(60, 99)
    return {"path": path, "section": section, "name": name, "value": value}


def setting_has_the_value(e: Evidence) -> bool:
    section = _settings(e.state, e.params["path"]).get(e.params["section"], {})
    return section.get(e.params["name"]) == str(e.params["value"])


def go_to_line(screen: DesktopScreen, t: Locale, line: str) -> Moves:
    if t.is_hard:
        yield from moves.find(line)
        yield actions.key("home")
    else:
        for _press in range(screen.find(role="textbox").value.splitlines().index(line)):
            yield actions.key("down")


def edit_setting(screen: DesktopScreen, t: Locale, section: str, name: str, value: int) -> Moves:
    yield from go_to_line(screen, t, f"[{section}]")
    for _press in range(2 + ("port", "timeout", "retries").index(name)):
        yield actions.key("down")
    yield actions.key("shift+end")
    yield actions.type(f"{name} = {value}")
    yield from moves.save_and_finish()


def edit_with_sed(screen: DesktopScreen, path: str, section: str, name: str, value: int) -> shell.Batches:
    yield [
        shell.run("sed", "-i", rf"/^\[{section}\]/,/^$/s/^{name} = .*/{name} = {value}/", path),
        actions.done(),
    ]


def guests(home: Home, rng: Random, t: Locale) -> None:
    listed = shuffled(rng, [*names(rng, t, 9), *(person.name for person in crowd(t)[:80])])
    home.write(f"{documents(t)}/{t('Guests')}.txt", "\n".join(listed) + "\n")


def a_swap(state: Home, rng: Random, t: Locale) -> Params:
    path = f"{documents(t)}/{t('Guests')}.txt"
    listed = state.text(path).texts
    new = rng.choice([name for name in names(rng, t, 12) if name not in listed])
    return {"path": path, "old": rng.choice(listed[:-1]), "new": new}


def guest_is_removed(e: Evidence) -> bool:
    before, now = (home.text(e.params["path"]).lines for home in (e.start, e.state))
    return bool(now) and not any(key in now for key, name in before.items() if name == e.params["old"])


def guest_is_added_last(e: Evidence) -> bool:
    return same_text("".join(e.state.text(e.params["path"]).texts[-1:]), e.params["new"])


def swap_guest(screen: DesktopScreen, t: Locale, old: str, new: str) -> Moves:
    yield from go_to_line(screen, t, old)
    yield actions.key("shift+down")
    yield actions.key("delete")
    yield actions.key("ctrl+end")
    yield actions.type(f"{new}\n")
    yield from moves.save_and_finish()


def a_list(rng: Random, t: Locale) -> Params:
    first, second = rng.sample(products(t), 2)
    name = rng.choice([t("Shopping"), t("To order"), t("Wish list")])
    return {"folder": documents(t), "name": f"{name}.txt", "first": first, "second": second}


def file_has_both_lines(e: Evidence) -> bool:
    path, wanted = f"{e.params['folder']}/{e.params['name']}", (e.params["first"], e.params["second"])
    lines = e.state.text(path).texts
    return is_ordinary(e, path) and len(lines) == 2 and all(map(same_text, lines, wanted))


def write_list(screen: DesktopScreen, folder: str, name: str, first: str, second: str) -> Moves:
    yield actions.open("editor")
    yield actions.type(f"{first}\n{second}\n")
    yield from moves.save_as(f"{folder}/{name}")
    yield actions.done()


TASKS = [
    desktop_task(
        "editor/setting",
        _("In the section [{section}], set {name} to {value}, and save the file."),
        files=[server_settings],
        needs=[EDITOR],
        start="editor {path}",
        params=a_setting,
        checkpoints=[setting_has_the_value],
        oracle=edit_setting,
        shortcut=edit_with_sed,
        max_steps=30,
        tags=["easy"],
    ),
    desktop_task(
        "editor/guest-list",
        _("Take {old} off this list, add {new} at the end, and save the file."),
        files=[guests],
        needs=[EDITOR],
        start="editor {path}",
        params=a_swap,
        checkpoints=[guest_is_removed, guest_is_added_last],
        oracle=swap_guest,
        max_steps=25,
        tags=["easy"],
        split="test",
    ),
    desktop_task(
        "editor/new-file",
        _('In the folder {folder}, make a text file "{name}" with two lines: "{first}", then "{second}".'),
        files=[],
        needs=[EDITOR],
        params=a_list,
        checkpoints=[file_has_both_lines],
        oracle=write_list,
        max_steps=18,
        tags=["easy"],
    ),
]
