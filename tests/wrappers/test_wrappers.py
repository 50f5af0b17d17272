import gymnasium as gym
import numpy as np
import pytest

from gui_gym import UsageError, actions
from gui_gym.trajectories import Run
from gui_gym.wrappers import (
    ActionBatch,
    EndOnSuccess,
    FrameHistory,
    RecordTrajectory,
    ResizeScreenshot,
    SetOfMarks,
    StepBudget,
    VerifierReward,
)
from support.driver import Driver
from support.lamps import COUNT, TWO_ON, LampEnv, make_lamps, toggle

A, B, C = map(toggle, "abc")


def test_budget_and_reward_go_on_a_bare_env():
    driver = Driver(VerifierReward(StepBudget(LampEnv(TWO_ON), 2), "progress")).reset()
    assert (driver.do(A).reward, driver.truncated) == (0.5, False)
    assert driver.do(B).info["outcome"] == "out_of_steps"


@pytest.mark.parametrize(
    ("batch", "ran", "reward", "ended"),
    [
        ([A, B, actions.done()], 3, 1, True),
        ([A, actions.click(2, 2), B], 2, 0.5, False),
        ([actions.done(), A], 1, 0, True),
        ([actions.wait()] * 9, 6, 0, True),
        (A, 1, 0.5, False),
        ([], 1, 0, False),
        ([A] * 33, 1, 0, False),
    ],
)
def test_a_batch_stops_at_an_error_or_the_end_and_each_action_costs_a_step(batch, ran, reward, ended):
    driver = Driver(ActionBatch(make_lamps(reward="progress"))).reset()
    assert driver.attempt(batch)["actions_run"] == driver.gui.episode.steps == ran
    assert (driver.reward, driver.terminated or driver.truncated) == (pytest.approx(reward), ended)
    assert bool(driver.info["action_error"]) == (not ended and batch is not A)


def test_a_batch_with_something_that_is_no_action_runs_nothing():
    driver = Driver(ActionBatch(make_lamps())).reset()
    with pytest.raises(UsageError):
        driver.attempt([A, "click"])
    assert driver.gui.episode.steps == 0


def test_end_on_success_needs_no_done_and_forgives_no_harm():
    driver = Driver(EndOnSuccess(make_lamps())).reset()
    assert not driver.do(C, A, B).terminated
    assert (driver.do(C).terminated, driver.reward, driver.info["outcome"]) == (True, 1, "success")
    assert not Driver(EndOnSuccess(make_lamps(COUNT))).reset().do(actions.answer("4")).terminated


def test_resizing_keeps_points():
    driver = Driver(ResizeScreenshot(make_lamps(), (16, 48))).reset().do(B)
    assert driver.env.observation_space.contains(driver.observation)
    assert driver.screenshot.shape == (48, 16, 3)
    assert driver.screenshot[0, :, 0].argmax() in range(4, 8)


def test_history_is_oldest_first_and_never_crosses_a_reset():
    driver = Driver(FrameHistory(make_lamps(), 3)).reset().do(A)
    assert driver.env.observation_space.contains(driver.observation)
    assert driver.observation["history"][:, 0, 0, 0].tolist() == [64, 64, 255]
    assert driver.reset().observation["history"][:, 0, 0, 0].tolist() == [64, 64, 64]


def test_marks_number_the_controls_of_a_real_page(make, server):
    server.pages["/"] = (
        "<p>Text<p><button onclick='this.remove()'>One</button> <a href=#>Two</a><button hidden>No"
    )
    env = make(url=server.url, size=(400, 300))
    plain, driver = env.reset()[0]["screenshot"], Driver(SetOfMarks(env)).reset()
    marks = driver.info["marks"]
    assert [(mark.role, mark.name) for mark in marks] == [("button", "One"), ("link", "Two")]
    rows, _ = np.any(driver.screenshot != plain, axis=2).nonzero()
    assert marks[0].box[1] * 300 - 14 < rows.min() < rows.max() < marks[0].box[3] * 300 + 2
    assert [mark.name for mark in driver.do(actions.click(*marks[0].center)).info["marks"]] == ["Two"]


def test_a_recording_is_lossless_stores_frames_once_and_replays(tmp_path):
    driver = Driver(ActionBatch(RecordTrajectory(make_lamps(locale="zh"), tmp_path))).reset(7)
    driver.attempt([A, A, A, actions.click(float("nan"), 0)])
    last = driver.do([B, actions.done("好")]).screenshot
    driver.reset(8).do(C).env.close()
    run = Run(tmp_path)
    finished, unfinished = run
    assert (finished.seed, finished.outcome, finished.instruction) == (7, "success", "打开甲和乙。")
    assert (unfinished.outcome, len(unfinished.steps)) == ("", 1)
    assert np.array_equal(run.frame(finished.steps[-1].frame), last)
    assert len(list(tmp_path.glob("frames/*/*.png"))) == 4
    replay = Driver(make_lamps()).reset(7)
    errors = [replay.attempt(step.to_action())["action_error"] for step in finished.steps]
    assert errors == [step.action_error for step in finished.steps] and replay.reward == 1


def test_a_stack_of_wrappers_is_rebuilt_from_its_spec(tmp_path):
    env = RecordTrajectory(EndOnSuccess(SetOfMarks(make_lamps())), tmp_path)
    env = ActionBatch(FrameHistory(ResizeScreenshot(env, (32, 32)), 2))
    driver = Driver(gym.make(env.spec)).reset().do([A, B])
    assert (driver.observation["history"].shape, driver.reward) == ((2, 32, 32, 3), 1)
