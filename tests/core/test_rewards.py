from dataclasses import replace

import gymnasium as gym
import pytest

from gui_gym import Checkpoint, UsageError, actions
from gui_gym.core.errors import BackendError
from support.driver import Driver
from support.lamps import COUNT, IMPOSSIBLE, TWO_ON, is_on, make_lamps, toggle

A, B, C = map(toggle, "abc")


def play(*moves, task=TWO_ON, **arguments):
    driver = Driver(make_lamps(task, **arguments)).reset()
    driver.rewards = [driver.attempt(move) and driver.reward for move in moves]
    return driver


@pytest.mark.parametrize(
    ("task", "moves", "outcome"),
    [
        (TWO_ON, [A, B, actions.done()], "success"),
        (TWO_ON, [A, C, B, C, actions.done()], "success"),
        (TWO_ON, [actions.wait()] * 3 + [A, B, actions.done()], "success"),
        (TWO_ON, [actions.done()], "false_claim"),
        (TWO_ON, [A, actions.done()], "false_claim"),
        (TWO_ON, [A, B, A, actions.done()], "false_claim"),
        (TWO_ON, [A, B, C, actions.done()], "false_claim"),
        (TWO_ON, [A, B, actions.fail()], "gave_up"),
        (TWO_ON, [A, B] + [actions.wait()] * 4, "out_of_steps"),
        (IMPOSSIBLE, [actions.fail()], "success"),
        (IMPOSSIBLE, [actions.done()], "false_claim"),
        (IMPOSSIBLE, [A, actions.fail()], "gave_up"),
        (COUNT, [actions.done("4")], "success"),
        (COUNT, [actions.answer("3"), actions.answer("4"), actions.done()], "success"),
        (COUNT, [actions.answer("4"), actions.done("3")], "false_claim"),
        (COUNT, [A, actions.done("4")], "false_claim"),
    ],
)
def test_outcomes(task, moves, outcome):
    driver = play(*moves, task=task)
    success = outcome == "success"
    assert (driver.info["outcome"], driver.info["success"]) == (outcome, success)
    assert driver.rewards == [0] * (len(moves) - 1) + [success]
    assert (driver.terminated, driver.truncated) == (outcome != "out_of_steps", outcome == "out_of_steps")
    assert (driver.info["progress"] == 1) == success


def test_info_has_the_contracts_keys_and_types():
    driver = play(A)
    types = {
        "task": str,
        "seed": int,
        "success": bool,
        "progress": float,
        "action_error": str,
        "env_error": str,
    }
    assert {key: type(value) for key, value in driver.info.items() if key != "action_mask"} == types
    assert driver.info["action_mask"].dtype == "int8"
    last = driver.do(C, actions.done()).info
    assert last["checkpoints"] == (("a_on", True), ("b_on", False))
    assert last["side_effects"] == ("lamps[c][on] changed",)


def test_progress_pays_its_changes_and_harm_takes_it_all_back():
    driver = play(A, C, C, B, actions.done(), reward="progress")
    assert driver.rewards == pytest.approx([0.5, -0.5, 0.5, 0.45, 0.05])
    assert play(A, B, actions.done(), reward=None).rewards == [0, 0, 0]


def test_an_answer_cannot_be_probed():
    assert play(actions.answer("4"), task=COUNT, reward="progress").info["progress"] == 0


def test_weights_and_prerequisites():
    task = replace(
        TWO_ON,
        checkpoints=[is_on("a"), replace(is_on("b"), weight=2, requires=["a_on"]), is_on("c")],
        allowed_side_effects=["lamps[b]"],
    )
    assert play(B, A, task=task, reward="progress").rewards == [0, 0.75]


def test_a_function_may_name_the_allowed_side_effects():
    def c_once_a_is_on(evidence):
        return ["lamps[c]"] if evidence.state["lamps"]["a"]["on"] else []

    task = replace(TWO_ON, allowed_side_effects=[c_once_a_is_on])
    assert play(B, C, A, task=task, reward="progress").rewards == pytest.approx([0.5, -0.5, 0.95])


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (actions.click(1.5, 0.5), "off screen"),
        (actions.click(float("nan"), 0.5), "off screen"),
        (actions.wait(1e9), "duration"),
        (actions.recents(), "RECENTS is not available"),
        (actions.cli("ls"), "CLI is not available"),
        (actions.done("x" * 10_001), "at most 10000"),
        (actions.done("\ud800"), "surrogate"),
        (actions.unreadable("No action was found."), "No action was found."),
    ],
)
def test_a_bad_action_costs_a_step_and_says_why(action, cause):
    driver = play(action, max_steps=2)
    assert cause in driver.info["action_error"] and cause in driver.output
    assert not driver.terminated and not driver.info["env_error"]
    assert driver.attempt(A)["action_error"] == "" and driver.truncated


@pytest.mark.parametrize(
    "action", [None, "click", 1, [A], {}, {"type": 99}, {"type": 1}, {"type": 14, "text": 5}]
)
def test_what_is_no_action_is_the_callers_bug(action):
    with pytest.raises(UsageError, match=r"gui_gym\.actions"):
        play(action)


def test_an_action_may_leave_out_what_it_does_not_use():
    assert play({"type": 1, "point": [0.1, 0.5]}, {**B, "end": "junk"}, {"type": 30}).info["success"]


def test_stepping_outside_an_episode_raises():
    with pytest.raises(gym.error.ResetNeeded):
        make_lamps().step(A)
    with pytest.raises(gym.error.ResetNeeded):
        play(actions.done(), A)


def test_a_fault_truncates_but_does_not_excuse_harm():
    for first, outcome in ((A, "env_error"), (C, "out_of_steps")):
        driver = play(first)
        driver.gui.backend.crash = True
        info = driver.attempt(B)
        assert (info["outcome"], bool(info["env_error"]), driver.truncated) == (outcome, first is A, True)


def test_an_answer_that_makes_a_verifier_raise_is_a_failure(breaks):
    task = replace(TWO_ON, checkpoints=[Checkpoint(lambda e: e.answer and 1 / 0, name="broken")])
    info = play(actions.done("x"), task=task).info
    assert (info["outcome"], info["env_error"]) == ("false_claim", "")
    assert "'broken' raised ZeroDivisionError" in info["side_effects"][0]


@pytest.mark.parametrize("error", [BackendError, ConnectionError])
def test_a_verifier_that_loses_its_server_is_a_fault(error):
    def asks_a_server(evidence):
        if evidence.answer:
            raise error("It is down.")

    task = replace(TWO_ON, checkpoints=[asks_a_server])
    assert "It is down." in play(actions.done("x"), task=task).info["env_error"]


def test_breaking_what_a_verifier_reads_is_the_policys_failure():
    def needs_c_off(evidence):
        return {False: False}[evidence.state["lamps"]["c"]["on"]]

    info = play(C, actions.done(), task=replace(TWO_ON, checkpoints=[needs_c_off])).info
    assert (info["outcome"], info["env_error"]) == ("false_claim", "")


def test_a_set_up_that_raises_truncates_the_first_step():
    env = make_lamps(replace(TWO_ON, setup=lambda state: 1 / 0))
    assert "ZeroDivisionError" in env.reset(seed=0)[1]["env_error"]
    _, reward, terminated, truncated, info = env.step(A)
    assert (reward, terminated, truncated, info["outcome"]) == (0, False, True, "env_error")


def test_the_user_answers_only_where_the_task_allows_it():
    task = replace(TWO_ON, channels=["screen", "user"], user=lambda question: f"You asked: {question}")
    assert play(actions.ask_user("Which?"), task=task).output == "You asked: Which?"
    assert play(actions.ask_user("Which?")).info["action_error"]


def test_gymnasiums_own_step_limit_is_running_out_of_steps():
    assert play(A, max_episode_steps=1).info["outcome"] == "out_of_steps"


def test_another_shape_is_letterboxed_and_points_refer_to_the_image():
    driver = play(size=(128, 32))
    assert driver.screenshot[16, [0, 64, 127], 0].tolist() == [0, 64, 0]
    assert driver.element("a").box == (0.25, 0, 0.375, 1)
    assert driver.refusal(actions.click(0.1, 0.5))
    assert driver.solve().info["success"]
