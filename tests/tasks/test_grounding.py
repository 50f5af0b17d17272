import re

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.authoring.proofs import prove
from gui_gym.envs.shared.apps.views import icon
from gui_gym.tasks.grounding.content import all_commands
from gui_gym.tasks.grounding.words import POOLS
from support.driver import Driver
from support.sweeps import in_turn

LAYOUTS = [name.split("/")[1] for name in gui_gym.list_tasks("grounding/*/text")]


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_kind_is_proved_and_a_quoted_text_is_on_screen_once_or_never(make, layout, locale):
    driver = Driver(make("GUI/Grounding-v0", task=f"grounding/{layout}/*", split="all", locale=locale))
    for task in driver.gui.tasks:
        assert [finding for finding in prove(driver.env, task, 0) if finding.status == "failed"] == []
    for seed in range(0, 320, 8):
        quoted = re.search("“(.*)”", driver.reset(seed).observation["instruction"])
        named = [e.box for e in driver.gui.elements() if quoted and e.name == quoted[1]]
        params = driver.gui.episode.params
        if params["kind"] in ("text", "absent"):
            assert named in ([], [params["box"] and pytest.approx(params["box"])])
        assert driver.solve().reward == 1


@pytest.mark.parametrize("size", [(3840, 2160), (128, 128), (412, 915), (2560, 1080)], ids=str)
@pytest.mark.parametrize("layout", in_turn(LAYOUTS, 11))
def test_every_size_from_tiny_to_4k_is_solved(make, layout, size):
    driver = Driver(make("GUI/Grounding-v0", task=f"grounding/{layout}/icon", size=size)).reset(2)
    assert driver.screenshot.shape == (size[1], size[0], 3) and driver.solve().reward == 1


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_no_two_commands_or_words_are_alike(locale):
    t = Locale(locale)
    commands, words = all_commands(t), [t(*word) for pool in POOLS.values() for word in pool]
    for texts in zip(*((icon(c.icon), c.look, c.name, c.purpose or c.name) for c in commands), strict=True):
        assert len(set(texts)) == len(commands)
    assert not {command.name for command in commands} & set(words)
