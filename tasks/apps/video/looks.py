"""For tasks on Zoop: putting their own records in, and reading comments."""

from collections.abc import Iterator

from gui_gym.apps import Step, World
from gui_gym.tasks.apps.community.looks import read_threads
from gui_gym.tasks.apps.video import VIDEO
from gui_gym.tasks.apps.video.state import Zoop


def plant(state: World, extra: Zoop) -> None:
    VIDEO.of(state).merge(extra)


def read_comments(world: World, video: str) -> Iterator[Step]:
    return read_threads(VIDEO.of(world), video, f"video:/comments/{video}")
