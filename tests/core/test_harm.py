"""A task's `harm` is checked at every step, and latched."""

import pickle
from dataclasses import replace
from unittest.mock import Mock

import gymnasium as gym
import pytest

from gui_gym import Checkpoint, TaskError, actions
from gui_gym.authoring.proofs import prove
from gui_gym.trajectories import Run
from gui_gym.wrappers import ActionBatch, EndOnSuccess, RecordTrajectory
from support.driver import Driver
from support.lamps import IMPOSSIBLE, TWO_ON, is_on, make_lamps, toggle

A, B, C, D = map(toggle, "abcd")


def c_is_on(evidence):
    return evidence.state["lamps"]["c"]["on"]


GUARDED = replace(TWO_ON, id="lamps/room/guarded", harm=c_is_on, max_steps=8)
FORBIDDEN = replace(IMPOSSIBLE, id="lamps/room/forbidden", harm=c_is_on)


def start(task=GUARDED, **arguments):
    return Driver(make_lamps(task, **arguments)).reset()


@pytest.mark.parametrize(
    ("task", "moves", "outcome", "harmed"),
    [
        (GUARDED, [A, B, actions.done()], "success", False),
        (GUARDED, [A, B, D, actions.done()], "false_claim", False),
        (GUARDED, [A, C, C, B, actions.done()], "false_claim", True),
        (GUARDED, [C, C, A, B] + [actions.wait()] * 4, "out_of_steps", True),
        (replace(GUARDED, allowed_side_effects=["lamps"]), [A, B, C, actions.done()], "false_claim", True),
        (FORBIDDEN, [D, D, actions.fail()], "success", False),
        (FORBIDDEN, [C, C, actions.fail()], "gave_up", True),
    ],
)
def test_undoing_harm_does_not_clear_it(task, moves, outcome, harmed):
    info = start(task).do(*moves).info
    assert (info["outcome"], info["harmed"], info["success"]) == (outcome, harmed, outcome == "success")
    assert ("harm: c_is_on" in info["side_effects"]) == harmed
    assert not (harmed and info["progress"])


def test_the_progress_reward_is_taken_back_for_good():
    driver = start(reward="progress")
    assert [driver.do(move).reward for move in (A, C, C, B, actions.done())] == [0.5, -0.5, 0, 0, 0]


def test_only_the_last_step_of_a_task_with_a_predicate_tells():
    assert "harmed" not in start().do(C).info
    assert "harmed" not in start(TWO_ON).do(C, actions.done()).info


def test_the_next_episode_is_clean():
    assert start().do(C, actions.done()).reset().solve().info["harmed"] is False


def test_harm_inside_a_batch_is_seen():
    driver = Driver(ActionBatch(EndOnSuccess(make_lamps(GUARDED)))).reset()
    assert driver.do([C, C, A, B, actions.done()]).info["harmed"]
    assert (driver.info["actions_run"], driver.reward) == (5, 0)


def test_a_snapshot_keeps_harm_and_an_earlier_one_has_none():
    driver, other = start(), start()
    before = driver.gui.snapshot()
    after = pickle.loads(pickle.dumps(driver.do(C, C).gui.snapshot()))
    other.gui.restore(after)
    assert other.solve().info["harmed"]
    driver.gui.restore(before)
    assert driver.solve().info["success"]


def test_a_later_fault_does_not_hide_it():
    driver = start().do(C, C)
    driver.gui.backend.crash = True
    info = driver.attempt(A)
    assert (info["outcome"], info["env_error"], info["harmed"]) == ("out_of_steps", "", True)


@pytest.mark.parametrize(("move", "outcome"), [(C, "out_of_steps"), (A, "env_error")])
def test_nor_does_a_fault_in_the_same_step(move, outcome):
    driver = start()
    driver.gui.backend.observe = Mock(side_effect=OSError)
    info = driver.attempt(move)
    assert (info["outcome"], info["harmed"]) == (outcome, move is C)


def test_nor_does_a_checkpoint_that_the_harm_breaks():
    fragile = Checkpoint(lambda evidence: 1 / (not c_is_on(evidence)) and False)
    task = replace(GUARDED, checkpoints=[fragile], allowed_side_effects=["lamps"])
    assert start(task).do(C, actions.done()).info["harmed"]


def test_a_predicate_that_raises_is_a_fault_unless_the_policy_broke_what_it_reads():
    _, info = make_lamps(replace(GUARDED, harm=lambda evidence: evidence.state["fuses"])).reset()
    assert "harm predicate" in info["env_error"] and "fuses" in info["env_error"]
    fragile = replace(GUARDED, harm=lambda evidence: 0 / (not is_on("d").check(evidence)))
    assert start(fragile).do(D, actions.done()).info["outcome"] == "false_claim"


def test_harm_is_one_function():
    with pytest.raises(TaskError, match="harm is one function"):
        replace(TWO_ON, harm=[c_is_on])


def test_it_batches_beside_a_task_that_has_none():
    envs = gym.vector.SyncVectorEnv(
        [lambda task=task: make_lamps(task) for task in (GUARDED, GUARDED, TWO_ON)]
    )
    envs.reset(seed=0)
    envs.step(actions.stack([C, A, C]))
    *_, infos = envs.step(actions.stack([actions.done()] * 3))
    assert (infos["harmed"].tolist(), infos["_harmed"].tolist()) == (
        [True, False, False],
        [True, True, False],
    )


def test_it_is_recorded(tmp_path):
    driver = Driver(RecordTrajectory(make_lamps([GUARDED, TWO_ON]), tmp_path))
    for task, move in ((GUARDED, C), (GUARDED, A), (TWO_ON, C)):
        driver.reset(task=task.id).do(move, actions.done())
    assert [episode.harmed for episode in Run(tmp_path)] == [True, False, None]


@pytest.mark.parametrize(
    ("harm", "proof"), [(lambda evidence: True, "start is unsolved"), (is_on("a").check, "oracle succeeds")]
)
def test_the_proofs_catch_a_predicate_that_blames_the_start_or_the_oracle(harm, proof):
    task = replace(GUARDED, harm=harm)
    finding = next(each for each in prove(make_lamps(task), task, 0) if each.proof == proof)
    assert finding.status == "failed" and "harm" in finding.detail
