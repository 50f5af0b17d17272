"""Whether a saved episode may be learned from."""

from gui_gym.apps.devices import DEFAULT_DEVICES, get_device
from gui_gym.core.errors import TaskError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.registry import get_task
from gui_gym.core.trajectory import Trajectory


def split_of(episode: Trajectory) -> str:
    """An episode's split: "train" only if its record or its task says so, and neither says otherwise."""
    if is_free_play(episode.task):
        return "train"
    try:
        said = {episode.split, get_task(episode.task).split}
    except TaskError:
        said = {episode.split or _split_if_generated(episode)}
    return "train" if said - {""} == {"train"} else "test"


def _split_if_generated(episode: Trajectory) -> str:
    """A generated task's checkpoints are named for its skills."""
    platform, names = episode.task.partition("/")[0], {name for name, _ in episode.checkpoints}
    device = get_device(DEFAULT_DEVICES[platform]) if platform in DEFAULT_DEVICES else None
    return device.split_of(names) if device and names and names <= device.skills.keys() else ""
