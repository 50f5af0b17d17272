"""Each proof must catch the kind of bad task that it is for."""

import itertools
import random
from dataclasses import replace

import pytest

from gui_gym import Checkpoint, Evidence, actions
from gui_gym.authoring.proofs import PROOFS, prove
from gui_gym.authoring.proofs.damage import have_one_result
from support.lamps import IMPOSSIBLE, ONE_ON, TWO_ON, is_on, make_lamps, one_on

_counter = itertools.count()


def light(state, lamp):
    state["lamps"][lamp]["on"] = True


def relabel(state):
    state["lamps"]["d"]["label"] = next(_counter)


def any_lamp_is_on(evidence):
    return any(lamp["on"] for lamp in evidence.state["lamps"].values())


def by_shell(screen, lamp):
    yield actions.cli("true")
    yield from one_on(screen, lamp)


def findings(task):
    return {finding.proof: finding for finding in prove(make_lamps(task), task, seed=1)}


def test_a_sound_task_passes_every_proof():
    assert {name: finding.status for name, finding in findings(ONE_ON).items()} == dict.fromkeys(
        PROOFS.keys() - {"shortcut succeeds"}, "passed"
    )


@pytest.mark.parametrize(
    ("task", "proof"),
    [
        (replace(ONE_ON, needs=["no-such-program"]), "needs are met"),
        (replace(ONE_ON, setup=light), "start is unsolved"),
        (replace(ONE_ON, setup=light), "immediate DONE fails"),
        (replace(ONE_ON, checkpoints=[Checkpoint(lambda e: True)]), "immediate DONE fails"),
        (replace(ONE_ON, setup=relabel), "start repeats"),
        (replace(TWO_ON, instruction="{n}", params={"n": lambda: random.random()}), "start repeats"),
        (replace(ONE_ON, oracle=lambda screen: iter([actions.done()])), "oracle succeeds"),
        (replace(ONE_ON, oracle=lambda screen, lamp: screen.click(lamp)), "oracle succeeds"),
        (replace(ONE_ON, oracle=lambda screen: screen.click("z")), "oracle succeeds"),
        (replace(TWO_ON, max_steps=2), "oracle succeeds"),
        (replace(ONE_ON, oracle=by_shell, channels=["screen", "cli"]), "oracle succeeds"),
        (
            replace(TWO_ON, checkpoints=[is_on("a")], allowed_side_effects=["lamps[b]"]),
            "oracle cut short fails",
        ),
        (replace(ONE_ON, checkpoints=[any_lamp_is_on]), "other parameters fail"),
        (replace(ONE_ON, allowed_side_effects=["lamps"]), "unrelated damage fails"),
    ],
)
def test_a_bad_task_fails_the_proof_for_it(task, proof):
    assert findings(task)[proof].status == "failed"


def test_fail_must_not_pass_a_feasible_task():
    env = make_lamps(ONE_ON)
    env.unwrapped._conclude = lambda kind: setattr(env.unwrapped.episode, "outcome", "success")
    assert {f.proof: f.status for f in prove(env, ONE_ON, 0)}["immediate FAIL fails"] == "failed"


def test_a_proof_that_cannot_apply_says_why():
    assert "no other parameters" in findings(TWO_ON)["other parameters fail"].detail
    assert "no oracle" in findings(replace(ONE_ON, oracle=None))["oracle cut short fails"].detail
    assert findings(replace(IMPOSSIBLE, max_steps=1))["immediate FAIL fails"].status == "not applicable"


def test_opening_fewer_mails_on_the_way_is_no_other_solution():
    def end(*mails):
        state, start = ({"read": {name: name in own for name in "ab"}, "spam": ""} for own in (mails, ()))
        return Evidence({**state, "spam": mails[-1]}, start, {}, harmless=("read[*] -> True",))

    assert have_one_result(end("a", "b"), end("b")) and not have_one_result(end("a", "b"), end("b", "a"))
