import json
from itertools import combinations
from random import Random
from statistics import fmean

import gymnasium as gym
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from gui_gym import actions
from gui_gym.evaluation.report.interval import difference_interval
from gui_gym.evaluation.report.repeats import repeat_rates
from gui_gym.trajectories import Decision, Run, Step, Trajectory
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli

OUTCOMES = {"s": "success", "c": "false_claim", "g": "gave_up", "e": "env_error"}


def run(folder, letters, fonts="Roboto 1", **fields):
    """`letters` gives each task an outcome for each seed."""
    made, frame = Run.create(folder, versions={"fonts": fonts}), "0" * 32
    for task, outcomes in letters.items():
        for seed, outcome in enumerate(map(OUTCOMES.get, outcomes)):
            ending = {
                "outcome": outcome,
                "success": outcome == "success",
                "env_error": "crash" * (outcome == "env_error"),
            }
            steps = [Step(action={"type": "back"}, frame=frame)] * 3
            made.append(
                Trajectory(
                    task=task, seed=seed, instruction="", first_frame=frame, steps=steps, **ending, **fields
                )
            )
    return folder


def test_runs_are_compared_on_the_episodes_that_both_scored(tmp_path):
    a = run(tmp_path / "a", {"x": "scs", "y": "cg", "only": "s"}, decisions=[Decision(step=0)])
    b = run(tmp_path / "b", {"x": "sse", "y": "sg"}, decisions=[Decision(step=0), Decision(step=2)])
    figures = json.loads(cli("report", a, b, "--json").stdout)
    assert [figures[key] for key in ("pairs", "difference", "only_a_passed", "only_b_passed")] == [
        4,
        0.5,
        0,
        2,
    ]
    keys = ("false_claim_rate", "mean_decisions", "mean_steps")
    assert [[figures[side][key] for key in keys] for side in "ab"] == [[0.5, 1, 3], [0, 2, 3]]
    assert (figures["b"]["pass_at_k"], figures["b"]["pass_hat_k"]) == (
        {"1": 0.75, "2": 1},
        {"1": 0.75, "2": 0.5},
    )
    result = cli("report", a, b)
    assert (
        "B less A: +50.0 points, 95% interval over templates" in result.stdout and "pass^2" in result.stdout
    )
    assert "2 episodes of A are left out" in result.stderr and "differ" not in result.stderr


def test_other_conditions_are_warned_of_and_other_episodes_refused(tmp_path):
    a = run(tmp_path / "a", {"x": "ss"}, programs={"browser": "156"})
    b = run(tmp_path / "b", {"x": "ss"}, "Roboto 2", programs={"browser": "157"}, task_version=2)
    warnings = cli("report", a, b).stderr.splitlines()
    assert [
        sum(word in line for line in warnings) for word in ("version of 1 tasks", "browser", "fonts")
    ] == [1, 1, 1]
    result = cli("report", a, run(tmp_path / "c", {"x": "ss"}, locale="zh"))
    assert result.returncode == 2 and "no episode with the same" in result.stderr


@given(st.lists(st.booleans(), min_size=1, max_size=7))
def test_pass_at_k_is_the_mean_over_all_choices(passed):
    rates = repeat_rates([(sum(passed), len(passed))])
    assert {"1", str(len(passed))} <= rates["pass_at_k"].keys()
    for name, rule in (("pass_at_k", any), ("pass_hat_k", all)):
        for k, rate in rates[name].items():
            assert rate == pytest.approx(fmean(map(rule, combinations(passed, int(k)))))


@pytest.mark.parametrize(
    ("templates", "gained", "lost"), [(8, 0.1, 0), (20, 0.05, 0), (20, 0.3, 0.1), (70, 0.2, 0.2)]
)
def test_the_interval_holds_the_true_difference_and_is_not_vast(templates, gained, lost):
    """A template's five seeds move together, which is the hardest case."""
    rng = Random(0)
    draws = [rng.choices([5, -5, 0], [gained, lost, 1 - gained - lost], k=templates) for _ in range(1000)]
    intervals = [difference_interval([(gain, 5) for gain in gains]) for gains in draws]
    assert fmean(low <= gained - lost <= high for low, high in intervals) > 0.94
    assert fmean(high - low for low, high in intervals) < 3 / templates**0.5


def test_a_small_gain_on_every_template_is_found():
    low, high = difference_interval([(2, 20)] * 19)
    assert 0 < low < 0.1 < high


def test_every_k_takes_the_same_templates():
    rates = repeat_rates([(0, 5), (4, 4), (4, 4), (4, 4), (0, 1)])
    assert rates["pass_at_k"] == rates["pass_hat_k"] == dict.fromkeys("1234", 0.75)


def test_a_gif_shows_each_step_with_its_mark_and_then_the_end(tmp_path):
    with RecordTrajectory(
        gym.make("GUI/Captcha-v0", task="captcha/text/distorted", locale="zh"), tmp_path
    ) as env:
        for seed, steps in enumerate(
            [[], [actions.click(0.9, 0.9), actions.click(2, 2), actions.type("好" * 999)]]
        ):
            env.reset(seed=seed)
            for action in [*steps, actions.fail()]:
                env.step(action)
    assert "seed 1, 4 steps" in cli("report", tmp_path, "--gif", tmp_path / "out/a.gif", "--seed", 1).stdout
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(tmp_path / "out/a.gif"))]
    ring = round(0.9 * 448) + 11, frames[0].height - 37 - round(0.1 * 448)
    assert [frame.getpixel(ring)[1] < 70 and frame.getpixel(ring)[0] > 230 for frame in frames] == [
        True,
        *[False] * 4,
    ]
    assert "no finished episode with seed 5" in cli("report", tmp_path, "--gif", "x.gif", "--seed", 5).stderr
