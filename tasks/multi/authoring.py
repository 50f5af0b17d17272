"""How a task for several devices is declared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.bundled import exports
from gui_gym.tasks.desktop.authoring import Furnisher, belongings
from gui_gym.tasks.multi.daybook.site import SITE as DAYBOOK
from gui_gym.tasks.multi.quillbox.folder import QuillboxFolder
from gui_gym.tasks.multi.quillbox.site import SITE as QUILLBOX

Params = dict[str, Any]

APPS = (
    *exports("android", "ANDROID"),
    *exports("site", "SITE"),
    DAYBOOK,
    QUILLBOX,
    QuillboxFolder,
    belongings,
)


def multi_task(
    name: str, english: str, chinese: str, *, files: Sequence[Furnisher] = (), **fields: Any
) -> TaskSpec:
    """`files` fill the desktop's home from the seed."""
    usual = {"split": "train", "channels": ("screen", "cli"), "provenance": "gui-gym"}
    fields["tags"] = [*fields["tags"], "cross-device"]
    return TaskSpec(
        f"multi/{name}", {"en": english, "zh": chinese}, apps=(*APPS, *files), **{**usual, **fields}
    )


def of_desktop(e: Evidence) -> Evidence:
    """For the desktop's own checks, whose state is the home."""
    return replace(e, state=e.state.desktop, start=e.start.desktop)


def on_desktop(checkpoint: Checkpoint) -> Checkpoint:
    return replace(checkpoint, check=lambda e: checkpoint.check(of_desktop(e)))


def in_home(patterns: Callable[[Evidence], Iterable[str]]) -> Callable[[Evidence], list[str]]:
    """For `allowed_side_effects`: the desktop's own patterns."""
    return lambda e: [f"desktop.{pattern}" for pattern in patterns(of_desktop(e))]


def open_site(screen: Screen, t: Locale, title: tuple[str, str]) -> Moves:
    yield actions.switch_device("browser")
    yield from screen.click(t(*title), css=".bookmarks a")
