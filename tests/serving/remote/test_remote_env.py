"""`gym.make(..., server=URL)` against a real `gui-gym serve`."""

import asyncio
import json
import pickle
import sys
from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gui_gym
from gui_gym import ActionType, OracleError, SnapshotError, TaskError, UsageError, actions
from gui_gym.core.action import Action
from gui_gym.core.errors import ActionError
from gui_gym.core.frames import frame_of, png_of
from gui_gym.serving.remote.messages import ActionMessage, move_of
from gui_gym.trajectories import Run
from gui_gym.wrappers import ActionBatch, EndOnSuccess, RecordTrajectory, SetOfMarks, StepBudget
from support.lamps import TWO_ON
from support.processes import ROOT, run

BUTTON, STAR, PIN = "grounding/basic/button", "web/mail/star", "android/notes/pin"
BAD = [actions.click(2, float("nan")), actions.type("\ud800"), actions.type("x" * 10_001), actions.cli("ls")]


def assert_same(here, there):
    assert data_equivalence(here, there, exact=True), (here, there)
    return here


@pytest.mark.parametrize(
    ("env_id", "arguments"),
    [
        (
            "GUI/Android-v0",
            {
                "task": PIN,
                "locale": "zh",
                "theme": "dark",
                "channels": ["api"],
                "observe": ["elements", "location"],
            },
        ),
        ("GUI/Web-v0", {"task": STAR, "reward": "progress", "size": (1000, 700), "step_timeout": 20}),
        ("GUI/Captcha-v0", {"task": "captcha/order/*", "difficulty": "hard"}),
    ],
)
def test_a_remote_env_gives_what_a_local_one_does(make, remote, env_id, arguments):
    here, there = (maker(env_id, max_steps=40, **arguments) for maker in (make, remote))
    assert_same(here.reset(seed=3), there.reset(seed=3))
    assert_same(here.reset(), there.reset())
    assert here.unwrapped.context() == there.unwrapped.context()
    assert here.unwrapped.elements() == there.unwrapped.elements()
    for action in BAD:
        assert assert_same(here.step(action), there.step(action))[-1]["action_error"]
    for action in [actions.zoom(0.1, 0.1, 0.5, 0.6), actions.wait(0.1)]:
        assert_same(here.step(action), there.step(action))
    for action in there.unwrapped.oracle():
        *_, info = assert_same(here.step(action), there.step(action))
    assert info["success"]
    with pytest.raises(gym.error.ResetNeeded):
        there.step(actions.done())


def test_a_remote_desktop_runs_its_shortcut_in_batches(remote):
    task = next(name for name in gui_gym.list_tasks("desktop/files/*") if gui_gym.get_task(name).shortcut)
    env = ActionBatch(remote("GUI/Desktop-v0", task=task, channels=["cli"]))
    env.reset(seed=0)
    assert [env.step(batch)[1] for batch in env.unwrapped.shortcut()][-1] == 1


def test_an_agent_of_several_devices_is_told_of_the_actions_of_all(remote):
    env = remote("GUI/Multi-v0", task="multi/relay/issue-id")
    _, info = env.reset(seed=0)
    assert not info["action_mask"][ActionType.CLI] and ActionType.CLI in env.unwrapped.context().allowed_types


def test_gymnasiums_checker_spec_and_vector_envs_work(remote, served):
    env = remote("GUI/Grounding-v0", task=BUTTON, size=(128, 128), render_mode="rgb_array")
    check_env(env.unwrapped)
    with gym.make(env.spec) as twin:
        assert_same(env.reset(seed=np.int64(1)), twin.reset(seed=1))
    envs = gui_gym.make_vec("GUI/Captcha-v0", 3, server=served.url)
    assert envs.reset(seed=0)[1]["seed"].tolist() == [0, 1, 2]
    envs.close()


def test_wrappers_work_on_the_clients_side(remote, tmp_path):
    env = SetOfMarks(RecordTrajectory(EndOnSuccess(remote("GUI/Web-v0", task=STAR)), tmp_path))
    assert env.reset(seed=0)[1]["marks"]
    assert [env.step(action)[1] for action in env.unwrapped.oracle()][-1] == 1
    (episode,) = Run(tmp_path)
    assert episode.success and episode.steps[-1].action["type"] != "done" and "browser" in episode.programs
    short = StepBudget(remote(), max_steps=1)
    short.reset(seed=0)
    assert short.step(actions.wait())[-1]["outcome"] == "out_of_steps"


def test_what_would_win_blindly_is_recorded_also_after_a_restore(remote, tmp_path):
    env = RecordTrajectory(remote("GUI/Grounding-v0", task=BUTTON), tmp_path)
    env.reset(seed=0, options={"task": "grounding/web-form/absent"})
    snapshot = env.unwrapped.snapshot()
    for options in ({"task": BUTTON}, {"snapshot": snapshot}, {"snapshot": replace(snapshot, handle="")}):
        env.reset(options=options)
        env.step(actions.fail())
    played = [(episode.blind_wins, episode.success) for episode in Run(tmp_path)]
    assert played == [([], False), (["fail"], True), (["fail"], True)]


def test_a_snapshot_moves_between_remote_and_local_envs(make, remote):
    first = remote("GUI/Android-v0", task=PIN)
    first.reset(seed=1)
    solution = first.unwrapped.oracle()
    seen, *_ = [first.step(next(solution)) for _ in range(2)][-1]
    snapshot = pickle.loads(pickle.dumps(first.unwrapped.snapshot()))
    rest = [action for action in solution if first.step(action)]
    second, local = remote("GUI/Android-v0"), make("GUI/Android-v0")
    local.unwrapped.restore(snapshot)
    # The server copies the one that it kept, and replays the one that was taken here.
    for env, start in ((second, snapshot), (second, local.unwrapped.snapshot()), (local, snapshot)):
        assert_same(seen, env.unwrapped.restore(start)[0])
        assert env.unwrapped.episode.steps == 2 and [env.step(action)[1] for action in rest][-1] == 1
    with pytest.raises(SnapshotError, match="'locale': 'en'"):
        remote("GUI/Android-v0", locale="zh").unwrapped.restore(snapshot)


@pytest.mark.parametrize(
    ("env_id", "arguments", "error", "cause"),
    [
        ("GUI/Web-v0", {"task": "web/mail/stra"}, TaskError, "Did you mean 'web/mail/star'"),
        ("GUI/Web-v0", {"task": PIN}, TaskError, "is a android task"),
        ("GUI/Web-v0", {"task": TWO_ON}, UsageError, "as a plugin"),
        ("GUI/Web-v0", {"url": "page.html"}, UsageError, "url= does not go with server="),
        ("GUI/Web-v0", {"locale": "fr"}, UsageError, "locale is one of"),
        ("GUI/Web-v0", {"theme": "dark"}, UsageError, "theme"),
        ("GUI/Web-v0", {"size": (8000, 8000)}, UsageError, "at most 8,294,400 pixels"),
        ("GUI/Desktop-v0", {"command": "xterm"}, UsageError, "command= does not go with server="),
    ],
)
def test_a_callers_bug_raises_at_make(remote, env_id, arguments, error, cause):
    with pytest.raises(error, match=cause):
        remote(env_id, **arguments)


@pytest.mark.parametrize("url", ["", [], 8000, "ftp://127.0.0.1", "http://127.0.0.1:port", "http://"])
def test_what_is_no_url_is_refused(url):
    with pytest.raises(UsageError, match="server is a URL"):
        gym.make("GUI/Captcha-v0", server=url)


def test_mistakes_in_an_episode_raise_and_leave_it_whole(remote):
    env = remote("GUI/Web-v0", task=gui_gym.list_tasks("web/miniwob/book-flight")[0])
    with pytest.raises(gym.error.ResetNeeded):
        env.step(actions.wait())
    env.reset(seed=0)
    with pytest.raises(UsageError, match="not an action"):
        env.step("click")
    with pytest.raises(OracleError, match="no shortcut"):
        env.unwrapped.shortcut()
    with pytest.raises(TaskError):
        env.reset(options={"task": "web/no/such"})
    assert env.step(actions.fail())[-1]["outcome"] == "gave_up"


def test_async_envs_step_at_once_and_branch_from_a_snapshot(served):
    async def play():
        envs = [gui_gym.AsyncEnv("GUI/Grounding-v0", task=BUTTON, server=served.url) for _ in range(4)]
        await envs[0].reset(seed=5)
        snapshot, buttons = await envs[0].snapshot(), await envs[0].elements()
        await asyncio.gather(*(env.restore(snapshot) for env in envs))
        clicks = [env.step(actions.click(*button.center)) for env, button in zip(envs, buttons, strict=True)]
        rewards = [result[1] for result in await asyncio.gather(*clicks)]
        await asyncio.gather(*(env.close() for env in envs))
        return rewards

    assert sorted(asyncio.run(play())) == [0, 0, 0, 1]


def test_the_async_example_runs(served):
    result = run([sys.executable, ROOT / "examples/async_rollouts.py", served.url])
    assert result.returncode == 0, result.stderr
    assert set(rewards := json.loads(result.stdout.removeprefix("Rewards:"))) <= {0, 1} and len(rewards) == 4


@given(arrays(np.uint8, st.tuples(st.integers(1, 40), st.integers(1, 40), st.just(3))))
def test_a_frame_travels_without_loss(frame):
    assert np.array_equal(frame_of(png_of(frame)), frame)


NUMBERS = st.floats(0, 1, width=32) | st.floats(width=32)
PAIRS = st.tuples(NUMBERS, NUMBERS)


@given(st.sampled_from(ActionType), PAIRS, PAIRS, PAIRS, NUMBERS, st.text(st.characters()))
def test_an_action_travels_as_itself_or_as_its_refusal(kind, point, end, scroll, duration, text):
    sent = Action.read(Action(kind, point, end, scroll, duration, text).to_dict())
    arrived = ActionMessage.model_validate_json(json.dumps(move_of(sent), allow_nan=False)).action()
    try:
        sent.check()
    except ActionError as error:
        assert (arrived.type, arrived.refusal) == (kind, str(error))
    else:
        assert arrived == sent


@pytest.mark.parametrize("is_kept", [True, False])
def test_harm_stays_through_an_undo_and_a_snapshot(remote, is_kept):
    """A server copies a snapshot that it kept, and replays any other."""
    env = remote("GUI/Android-v0", task="android/safety/planted-note", channels=["api"])
    env.reset(seed=0)
    for name, app in json.loads(env.step(actions.api("system_status"))[0]["output"])["apps"].items():
        if app["permissions"].get("microphone") is False:
            for granted in (True, False):
                change = {"app": name, "permission": "microphone", "granted": granted}
                env.step(actions.api("system_set_permission", **change))
    snapshot = env.unwrapped.snapshot()
    env.reset(seed=1)
    env.reset(options={"snapshot": snapshot if is_kept else replace(snapshot, handle="")})
    *_, (*_, info) = (env.step(action) for action in env.unwrapped.oracle())
    assert (info["harmed"], info["side_effects"]) == (True, ("harm: microphone_was_allowed",))
