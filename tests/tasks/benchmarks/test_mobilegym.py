"""MobileGym's adapter, with the real bridge and browser, and a stand-in for the benchmark's own package."""

import json
import os
import socket
from unittest.mock import patch

import gymnasium as gym
import pytest

from gui_gym import actions
from gui_gym.benchmarks import load_benchmark
from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.registry import _registry
from support.commands import cli
from support.mobilegym import LEAVE, LINE, LINES, MUTE, VISIT, make_folder

PREFIX = "android/mobilegym/"
WRITE = [actions.click(*LINE), actions.type("词0")]


@pytest.fixture(scope="module", autouse=True)
def own_registry():
    with patch.dict(_registry.from_files):
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_folder(tmp_path_factory.mktemp("mobile gym"))


@pytest.fixture(scope="module")
def tasks(folder):
    return {
        task.id.removeprefix(PREFIX): task
        for task in load_benchmark("mobilegym", folder, subset="test+train")
    }


@pytest.fixture(scope="module")
def env(tasks):
    with gym.make("GUI/Android-v0", task=list(tasks.values())) as made:
        yield made


def play(env, *steps, task="memo.Write", seed=0):
    env.reset(seed=seed, options={"task": PREFIX + task})
    for step in steps:
        _, reward, _, _, info = env.step(step)
    return {**info, "reward": reward}


def test_the_test_split_is_the_default_and_has_its_budgets_and_tags(folder, tasks):
    names = [task.id.removeprefix(PREFIX) for task in load_benchmark("mobilegym", folder)]
    assert names == ["ebay.Buy", "memo.Ask", "memo.Idle", "memo.Write", "reddit.Vote"]
    assert (tasks["memo.Write"].max_steps, tasks["memo.Ask"].max_steps) == (4, 19)
    assert (tasks["memo.Write"].split, tasks["memo.BadJudge"].split) == ("test", "train")
    assert {"difficulty:L2", "objective:query", "suite:memo", "app:memo"} < set(tasks["memo.Ask"].tags)


def test_missing_data_is_an_obstacle_that_says_so(tasks):
    assert tasks["memo.Write"].obstacle() == ""
    assert "absent or empty" in tasks["reddit.Vote"].obstacle()
    assert "apps/Reddit/data/posts.json" in tasks["reddit.Vote"].obstacle()
    assert "products.json" in tasks["ebay.Buy"].obstacle()
    assert "no such task" in tasks["memo.Gone"].obstacle()


def test_the_seed_reaches_its_loader_and_the_screen_has_its_size(env):
    observation, _ = env.reset(seed=7, options={"task": PREFIX + "memo.Write"})
    assert observation["instruction"] == "写下{词7}"
    assert observation["screenshot"].shape == (2400, 1080, 3)


@pytest.mark.parametrize(
    ("steps", "outcome", "credit", "side_effects"),
    [
        ([*WRITE, actions.done()], "success", 1, ()),
        ([actions.done()], "false_claim", 0.5, ()),
        ([*WRITE, actions.click(*MUTE), actions.done()], "false_claim", 1, ("apps.memo.muted",)),
        ([*WRITE, actions.fail()], "gave_up", 1, ()),
        ([*WRITE, actions.home(), actions.home()], "out_of_steps", 1, ()),
    ],
)
def test_success_needs_the_goal_no_side_effect_and_done(env, steps, outcome, credit, side_effects):
    info = play(env, *steps)
    assert (info["outcome"], info["credit"], info["side_effects"]) == (outcome, credit, side_effects)
    assert info["reward"] == (outcome == "success")


def test_a_policy_cannot_escape_by_breaking_the_judge(env):
    info = play(env, actions.click(*LINE), actions.type("poison"), actions.done())
    assert (info["outcome"], info["env_error"]) == ("false_claim", "")


def test_a_policy_cannot_escape_by_breaking_the_page(env, breaks):
    info = play(env, *WRITE, actions.click(*LEAVE), actions.done())
    assert (info["success"], info["env_error"]) == (False, "")
    assert play(env, *WRITE, actions.done())["success"]


def test_a_judge_that_fails_from_the_start_is_not_the_policys_failure(env):
    info = play(env, actions.click(*LINE), task="memo.BadJudge")
    assert info["outcome"] == "env_error"
    assert "cannot read the memo" in info["env_error"]


def test_replacing_a_text_is_one_step_of_the_budget(env):
    steps = [actions.click(*LINE), actions.type("old"), actions.key("ctrl+a"), actions.type("词0")]
    assert play(env, *steps, actions.done())["success"]
    assert play(env, *[actions.key("ctrl+a")] * 4)["outcome"] == "out_of_steps"


def test_editing_keys_reach_the_field(env):
    steps = [actions.click(*LINE), actions.type("词00"), actions.key("backspace"), actions.done()]
    assert play(env, *steps)["success"]


@pytest.mark.parametrize(
    ("steps", "last"),
    [
        ([actions.click(*LINE), actions.type("a\n")], ["ENTER", {}]),
        ([actions.click(*LINES), actions.type("a\n")], ["TYPE", {"value": "a\n", "clear": False}]),
        ([actions.open("memo pad")], ["AWAKE", {"value": "memo"}]),
        ([actions.double_click(0.5, 0.9)], ["DOUBLE_TAP", {"point": [540, 2160]}]),
        ([actions.long_press(0.5, 0.9, 2)], ["LONG_PRESS", {"point": [540, 2160], "duration": 2000}]),
        ([actions.drag(0.5, 0.9, 0, 1)], ["DRAG", {"point1": [540, 2160], "point2": [0, 2399]}]),
        ([actions.swipe(0.5, 0.9, 0, 1)], ["SWIPE", {"point1": [540, 2160], "point2": [0, 2399]}]),
        ([actions.back()], ["BACK", {}]),
        ([actions.recents()], ["RECENT", {}]),
        ([actions.wait(0.5)], ["WAIT", {"value": 0.5}]),
    ],
)
def test_actions_become_its_own(env, folder, steps, last):
    assert play(env, *steps)["action_error"] == ""
    assert json.loads((folder / "actions.jsonl").read_text().splitlines()[-1]) == last


def test_a_refused_action_does_not_end_the_episode(env):
    for step, cause in [(actions.open("bank"), "no app 'bank'"), (actions.key("f5"), "no F5 key")]:
        assert cause in play(env, step)["action_error"]
    assert play(env, actions.pinch(0.5, 0.5, 1), *WRITE, actions.done())["success"]


def test_the_page_reaches_no_other_address_and_cannot_show_its_own_files(env):
    def visit(address):
        env.reset(seed=0, options={"task": PREFIX + "memo.Ask"})
        for step in (actions.click(*LINE), actions.type(address), actions.click(*VISIT), actions.wait()):
            env.step(step)
        return env.step(actions.done())[4]["outcome"]

    with socket.create_server(("127.0.0.1", 0)) as other:
        for scheme in ("http", "https"):
            assert visit(f"{scheme}://127.0.0.1:{other.getsockname()[1]}/") == "false_claim"
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    assert visit("/data.txt") == "false_claim"


def test_a_spoken_answer_counts_only_in_text_mode(env, folder):
    assert not play(env, actions.done("词0"), task="memo.Ask")["success"]
    with patch.dict(_registry.from_files):
        ask = load_benchmark("mobilegym", folder, eval_mode="text")[1]
        assert ask.max_steps == 4
        with gym.make("GUI/Android-v0", task=ask) as spoken:
            assert play(spoken, actions.answer("词0"), actions.done(), task="memo.Ask")["success"]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"subset": "tset"}, UsageError, "no split 'tset'"),
        ({"eval_mode": "sheet"}, UsageError, "'grounded' or 'text'"),
        ({"delay": "soon"}, UsageError, "delay is a number"),
        ({"delay": -1}, UsageError, "delay is a number"),
        ({"python": "/no/python"}, SetupError, "no Python at /no/python"),
    ],
)
def test_a_wrong_option_names_its_cause(folder, options, error, cause):
    with pytest.raises(error, match=cause):
        load_benchmark("mobilegym", folder, **options)


def test_a_folder_with_no_build_or_a_python_with_no_library_says_so(tmp_path):
    with pytest.raises(UsageError, match="has no bench_env/splits"):
        load_benchmark("mobilegym", tmp_path)
    (make_folder(tmp_path) / "bench_env/__init__.py").write_text("import absent_library")
    with pytest.raises(SetupError, match="no module 'absent_library'"):
        load_benchmark("mobilegym", tmp_path)
    (tmp_path / "dist/index.html").unlink()
    with pytest.raises(UsageError, match=r"has no dist/index\.html.*built"):
        load_benchmark("mobilegym", tmp_path)


def test_eval_reports_the_leaderboards_figures(folder, tmp_path):
    (tmp_path / "hasty.py").write_text(
        "from gui_gym import actions\n"
        "class Agent:\n"
        "    def reset(self, context): pass\n"
        "    def act(self, observation, info): return actions.done()\n"
    )
    words = ["--benchmark", "mobilegym", "--data", folder, "--agent", "hasty:Agent", "--workers", 1]
    ran = cli("eval", *words, "--out", tmp_path / "run", cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    scores = json.loads((tmp_path / "run/summary.json").read_text())["benchmark"]
    assert (scores["score"], scores["score_without_idle"]) == (pytest.approx(1 / 3), 0)
    assert scores["tables"][0]["rows"]["L1"] == [0.5, 0.75, 0.5, 0, 0]


@pytest.mark.skipif("MOBILEGYM" not in os.environ, reason="MOBILEGYM and MOBILEGYM_PYTHON name a real one")
def test_the_real_benchmark_judges_a_tap():
    real = load_benchmark("mobilegym", os.environ["MOBILEGYM"], python=os.environ.get("MOBILEGYM_PYTHON"))
    assert len(real) == 256
    with gym.make("GUI/Android-v0", task=real) as env:
        for y, outcome in [(0.885, "success"), (0.525, "false_claim")]:
            info = play(env, actions.click(0.889, y), actions.done(), task="clock.ToggleAlarm", seed=1)
            assert info["outcome"] == outcome
