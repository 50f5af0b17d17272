"""How a task for several devices is declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gui_gym import Checkpoint, Evidence, TaskSpec
from gui_gym.apps import World
from gui_gym.envs.desktop.stage import DesktopStage, Furnisher
from gui_gym.envs.multi.stage import MultiStage
from gui_gym.tasks.apps.quillbox.state import PATH
from gui_gym.tasks.desktop.authoring import belongings
from gui_gym.tasks.multi.quillbox_folder import QuillboxFolder

Params = dict[str, Any]

USUAL_STAGE = MultiStage("sites-v0+calendar+quillbox", QuillboxFolder, DesktopStage([belongings]))


def multi_task(
    name: str, instruction: str | Mapping[str, str], *, files: Sequence[Furnisher] = (), **fields: Any
) -> TaskSpec:
    """`files` fill the desktop's home from the seed."""
    usual = {"split": "train", "channels": ("screen", "cli"), "provenance": "gui-gym", "device": "phone-v0"}
    fields["tags"] = [*fields["tags"], "cross-device"]
    stage = replace(USUAL_STAGE, desktop=DesktopStage([belongings, *files]))
    return TaskSpec(f"multi/{name}", instruction, stage=stage, **{**usual, **fields})


def shared_folder(world: World) -> str:
    """The id that the Quillbox folder has among the phone's files."""
    return str(world.files.find(PATH).id)


def of_desktop(e: Evidence) -> Evidence:
    """For the desktop's own checks, whose state is the home."""
    return replace(e, state=e.state.desktop, start=e.start.desktop)


def on_desktop(checkpoint: Checkpoint) -> Checkpoint:
    return replace(checkpoint, check=lambda e: checkpoint.check(of_desktop(e)))


def in_home(patterns: Callable[[Evidence], Iterable[str]]) -> Callable[[Evidence], list[str]]:
    """For `allowed_side_effects`: the desktop's own patterns."""
    return lambda e: [f"desktop.{pattern}" for pattern in patterns(of_desktop(e))]
