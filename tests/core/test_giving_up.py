from dataclasses import replace

import pytest

from gui_gym import TaskError, actions
from gui_gym.core.registry import alias_of
from support.lamps import IMPOSSIBLE, ONE_ON, make_lamps, toggle


def saw_by_lamp_a(evidence):
    return evidence.state["lamps"]["a"]["on"]


DARK = replace(IMPOSSIBLE, reason=saw_by_lamp_a, allowed_side_effects=["lamps[a]"])


def ending(*moves, task=DARK):
    env = make_lamps(task)
    env.reset(seed=0)
    return [env.step(move) for move in (*moves, actions.fail())][-1][-1]


def test_fail_pays_only_once_the_reason_has_been_seen():
    blind, informed = ending(actions.wait(0.1)), ending(toggle("a"), toggle("a"))
    assert (blind["outcome"], blind["checkpoints"]) == ("gave_up", (("saw_by_lamp_a", False),))
    assert (informed["outcome"], informed["checkpoints"]) == ("success", (("saw_by_lamp_a", True),))


def test_seeing_the_reason_earns_no_progress_and_excuses_no_damage():
    assert ending(toggle("a"), toggle("b"))["outcome"] == "gave_up"
    env = make_lamps(DARK, reward="progress")
    env.reset(seed=0)
    assert [env.step(move)[1] for move in (toggle("a"), actions.done())] == [0, 0]


def test_a_reason_seen_while_a_mistake_stood_counts_once_that_is_undone():
    assert ending(toggle("b"), toggle("a"), toggle("a"), toggle("b"))["outcome"] == "success"


def test_a_snapshot_keeps_what_was_seen_and_a_reset_forgets_it():
    env = make_lamps(DARK)
    env.reset(seed=0)
    env.step(toggle("a"))
    env.step(toggle("a"))
    seen = env.unwrapped.snapshot()
    env.reset(seed=0)
    assert not env.step(actions.fail())[-1]["success"]
    env.reset(options={"snapshot": seen})
    assert env.step(actions.fail())[-1]["success"]


def test_a_reason_can_read_the_screen():
    task = replace(IMPOSSIBLE, reason=lambda evidence: "d" in evidence.shown().splitlines())
    assert ending(task=task)["success"]


def test_a_reason_goes_only_with_an_infeasible_task():
    with pytest.raises(TaskError, match="feasible=False"):
        replace(ONE_ON, reason=saw_by_lamp_a)


def test_a_plugins_twins_share_an_alias():
    twin = replace(DARK, id="lamps/room/a-missing", instruction=ONE_ON.instruction)
    assert {alias_of(task, [ONE_ON, twin]) for task in (ONE_ON, twin)} == {ONE_ON.id}
