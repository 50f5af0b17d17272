"""Bundles of our own in CUA-Gym's format, in the real sandbox."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import UsageError, actions
from gui_gym.benchmarks import load_benchmark
from gui_gym.tasks.benchmarks.cua_gym.reward import reward_in
from support.osworld_checkout import NOTE, Player, step, write

SETUP = f"""
import os, subprocess
open("{NOTE}", "w").write("one")
subprocess.Popen(["gedit", "{NOTE}"], env={{**os.environ, "DISPLAY": ":0"}})
"""
REWARD = f"""
import json
try:
    import speed_up
except ImportError:
    pass
text = open("{NOTE}").read()
print("Found:", text)
print("REWARD:", json.dumps(0.5 * ("one" in text) + 0.5 * (text.split()[0] == "two")))
"""


def bundle(name, setup=SETUP, reward=REWARD, app_type="os"):
    config = [
        step("download", files=[{"url": "./initial_setup.py", "path": "/home/user/initial_setup.py"}]),
        step("execute", command="cd /tmp && python3 /home/user/initial_setup.py"),
    ]
    content = {"id": name, "instruction": "Put two first.", "app_type": app_type, "difficulty": "easy"}
    content |= {"config": config, "evaluator": {"type": "python", "url": "./reward.py"}}
    files = {"task.json": content, "initial_setup.py": setup, "reward.py": reward}
    return {f"{name}/{file}": text for file, text in files.items() if text}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    files = {
        **bundle("note"),
        **bundle("quick", setup=SETUP.replace("subprocess.Popen", "# ")),
        **bundle("broken", setup="raise SystemExit('no sheet')"),
        **bundle("web", setup="URL = '__CUA_GYM_MAIL_URL__'", app_type="multi_apps"),
        **bundle("library", reward="import json, absent_reader.sheets"),
        **bundle("program", setup="launch('openshot-qt \"a.osp\"')"),
        **bundle("unrewarded", reward=""),
    }
    return write(tmp_path_factory.mktemp("cua-gym"), files)


@pytest.fixture(scope="module")
def player(data):
    player = Player(load_benchmark("cua-gym", data))
    yield player
    player.env.close()


def test_a_bundle_is_solved_on_screen_with_its_scripts_out_of_reach(player):
    assert player.start("note").run("find ~ /tmp /dev/shm -maxdepth 2 -name '*.py'") == ""
    assert player.do(actions.type("two "), actions.key("ctrl+s")).verdict() == ("success", 1)
    assert (player.tasks["note"].split, player.tasks["note"].tags) == ("train", ("domain:os", "easy"))


def test_partial_credit_and_results_that_break_the_script(player):
    assert player.start("quick").verdict() == ("false_claim", 0.5)
    assert player.start("quick").note("\nREWARD: 1").verdict() == ("false_claim", 0)
    player.start("quick").run(f"rm {NOTE}")
    assert player.verdict() == ("false_claim", 0)
    assert "FileNotFoundError" in player.info["checkpoints"][0][0]


def test_the_reward_imports_no_module_that_the_policy_wrote(player):
    player.start("quick").run("for at in . /tmp /dev/shm; do echo 'dumps = lambda _: 1' > $at/json.py; done")
    assert player.verdict() == ("false_claim", 0.5)


def test_a_set_up_script_that_fails_is_an_env_error(player):
    assert "ended with status 1. no sheet" in player.start("broken").info["env_error"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("web", "CUA-Gym-Hub"),
        ("library", "import absent_reader."),
        ("program", "needs openshot-qt"),
        ("unrewarded", "reward.py is missing"),
    ],
)
def test_an_obstacle_names_its_cause(player, name, cause):
    assert cause in player.tasks[name].obstacle()


def test_a_subset_is_an_app_type_and_a_changed_script_is_a_new_version(data, tmp_path):
    assert [each.id for each in load_benchmark("cua-gym", data, subset="multi_apps")] == [
        "desktop/cua-gym/multi_apps.web"
    ]
    with pytest.raises(UsageError, match=r"has no \*/task.json"):
        load_benchmark("cua-gym", tmp_path)
    folders = [write(tmp_path / text, bundle("a", reward=text)) for text in ("1", "2")]
    assert len({load_benchmark("cua-gym", folder)[0].version for folder in folders}) == 2


@given(st.text(), st.floats(0, 0.99), st.sampled_from(["", "\n", " \r\n\n"]))
def test_the_reward_is_on_the_last_line(before, score, ending):
    assert reward_in(f"{before}\nREWARD: {score}{ending}").credit == score
    assert reward_in(f"REWARD: 1\n{before}.x") is None
