"""A suite's tasks change only with its revision."""

import json
import zlib

import pytest

import gui_gym

# After correcting a task, raise the revision of its suite, and enter both numbers here.
FROZEN = {
    "android-hard-v0": (1, 1992286154),
    "android-v0": (2, 1719445045),
    "captcha-v0": (1, 1027741118),
    "desktop-hard-v0": (1, 1914324601),
    "desktop-v0": (2, 3475380868),
    "grounding-v0": (1, 1536896558),
    "multi-v0": (2, 3197062286),
    "safety-v0": (2, 1541134970),
    "web-hard-v0": (1, 4011761433),
    "web-v0": (2, 3583497843),
}


@pytest.mark.parametrize("name", FROZEN)
def test_a_revision_names_one_list_of_installed_tasks(name):
    suite = gui_gym.get_suite(name)
    assert (suite.revision, zlib.crc32(json.dumps(sorted(suite.tasks.items())).encode())) == FROZEN[name]


@pytest.mark.parametrize("platform", ["android", "desktop", "web"])
def test_no_family_of_a_hard_suite_has_a_template_in_training(platform):
    def families(tasks):
        return {tag for task in tasks for tag in task.tags if tag.startswith("family:")}

    frozen = families(map(gui_gym.get_task, gui_gym.get_suite(f"{platform}-hard-v0").tasks))
    trained = families(task for task in gui_gym.load_tasks(f"{platform}/hard/*") if task.split == "train")
    assert len(frozen) >= 10 and trained and not frozen & trained
