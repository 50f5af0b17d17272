"""MiniWoB++ (Liu et al., 2018; Shi et al., 2017), with its pages loaded from the `miniwob` package."""

from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from gui_gym import Checkpoint, Evidence, TaskSpec
from gui_gym.core.sources import NotInstalled
from gui_gym.envs.web.stage import OwnPage
from gui_gym.tasks.benchmarks.miniwob.oracles import ORACLES
from gui_gym.tasks.benchmarks.miniwob.pages import page_name
from gui_gym.tasks.benchmarks.miniwob.stage import MiniWobStage

MAX_STEPS = 40


def page_scored_one(evidence: Evidence) -> bool:
    """Success is a raw reward of 1. The page's partial credit and its time penalty do not count."""
    reward = evidence.state["raw_reward"]
    return reward is not None and reward >= 1 - 1e-9  # some pages add up fractions


@cache
def load() -> list[TaskSpec | NotInstalled]:
    # Found and not imported: importing it would load Selenium and register its own envs.
    package = find_spec("miniwob")
    if package is None or package.origin is None:
        return [NotInstalled("web/miniwob/*", "It needs the `miniwob` extra: pip install miniwob")]
    root = Path(package.origin).resolve().with_name("html")
    files = (*root.glob("miniwob/*.html"), *root.glob("flight/*/wrapper.html"))
    paths = [file.relative_to(root).as_posix() for file in files]
    pages = {page_name(path): path for path in paths}
    make_stage = partial(MiniWobStage, root)
    return [
        TaskSpec(
            f"web/miniwob/{name}",
            {"en": "{utterance}"},
            checkpoints=[Checkpoint(page_scored_one)],
            allowed_side_effects=["raw_reward"],
            oracle=ORACLES.get(name),
            max_steps=MAX_STEPS,
            stage=OwnPage(make_stage, path),
            tags=["miniwob"],
            provenance="MiniWoB++, Farama Foundation (MIT)",
        )
        for name, path in sorted(pages.items())
    ]
