"""A suite's tasks change only with its revision."""

import json
import zlib

import pytest

import gui_gym

# After correcting a task, raise the revision of its suite, and enter both numbers here.
FROZEN = {
    "android-v0": (2, 1719445045),
    "captcha-v0": (1, 1027741118),
    "desktop-v0": (2, 3475380868),
    "grounding-v0": (1, 1536896558),
    "multi-v0": (2, 3197062286),
    "safety-v0": (2, 1541134970),
    "web-v0": (2, 3583497843),
}


@pytest.mark.parametrize("name", FROZEN)
def test_a_revision_names_one_list_of_installed_tasks(name):
    suite = gui_gym.get_suite(name)
    assert (suite.revision, zlib.crc32(json.dumps(sorted(suite.tasks.items())).encode())) == FROZEN[name]
