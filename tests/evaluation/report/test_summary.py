from dataclasses import replace
from random import Random

import pytest

from gui_gym import Checkpoint, actions
from gui_gym.cli.report import print_summary
from gui_gym.evaluation.report import write_report
from gui_gym.evaluation.report.interval import template_interval
from gui_gym.trajectories import Run, Trajectory
from gui_gym.wrappers import RecordTrajectory
from support.driver import Driver
from support.lamps import IMPOSSIBLE, TWO_ON, is_on, make_lamps


def episode(task, seed, outcome, **fields):
    fields |= {"success": outcome == "success", "env_error": "crash" * (outcome == "env_error")}
    return Trajectory(task=task, seed=seed, outcome=outcome, instruction="", first_frame="0" * 32, **fields)


def test_faults_are_left_out_and_nothing_counts_twice(tmp_path):
    run = Run.create(tmp_path, settings={"tasks": {"a": 1, "b": 1}, "seeds": [0, 1, 2]})
    for record in (
        episode("a", 0, "success", progress=1, difficulty="easy"),
        episode("a", 0, "success", progress=1, difficulty="easy"),
        episode("a", 1, "env_error", progress=0.9, difficulty="easy"),
        episode("b", 0, "gave_up", progress=0.5, difficulty="hard"),
        episode("b", 1, "out_of_steps", difficulty="hard"),
        episode("b", 2, ""),
    ):
        run.append(record)
    summary = write_report(run)
    assert (summary["episodes"], summary["planned_episodes"], summary["env_errors"]) == (4, 6, 1)
    assert (summary["success_rate"], summary["strict_success_rate"]) == (1 / 3, 1 / 4)
    assert summary["mean_progress"] == 0.5
    assert {name: row["success_rate"] for name, row in summary["by_difficulty"].items()} == {
        "easy": 1,
        "hard": 0,
    }


def test_the_baselines_are_what_done_and_fail_score_when_they_are_played(tmp_path, capsys):
    is_off = Checkpoint(lambda evidence: not evidence.state["lamps"]["a"]["on"], name="off")
    tasks = [
        TWO_ON,
        replace(TWO_ON, id="lamps/room/done-already", checkpoints=[is_off]),
        IMPOSSIBLE,
        replace(IMPOSSIBLE, id="lamps/room/in-view", reason=is_off.check),
        replace(IMPOSSIBLE, id="lamps/room/hidden", reason=is_on("a").check),
    ]
    summaries = []
    for name in ("done", "fail"):
        driver = Driver(RecordTrajectory(make_lamps(tasks), tmp_path / name))
        for task in tasks:
            driver.reset(task=task.id).do(getattr(actions, name)())
        Run(tmp_path / name).append(episode("broken", 0, "env_error"))
        summaries.append(write_report(Run(tmp_path / name)))
    assert [summary["success_rate"] for summary in summaries] == [0.2, 0.4]
    assert [(own["always_done_rate"], own["always_fail_rate"]) for own in summaries] == [(0.2, 0.4)] * 2
    print_summary(summaries[0], tmp_path)
    assert "always DONE scores 20.0%, and always FAIL 40.0%" in capsys.readouterr().out


def test_an_empty_run_has_no_rate(tmp_path):
    assert write_report(Run.create(tmp_path))["success_rate"] is None


def test_with_one_seed_the_interval_is_close_to_wilsons():
    assert template_interval([(1, 1)] * 50 + [(0, 1)] * 50) == pytest.approx((0.404, 0.596), abs=0.003)
    assert template_interval([(3, 3)] * 10) == pytest.approx((0.722, 1), abs=0.001)
    assert template_interval([(1, 3)]) is None


def test_more_seeds_of_the_same_templates_do_not_narrow_it():
    few, many = (template_interval([(seeds, seeds)] * 6 + [(0, seeds)] * 4) for seeds in (2, 200))
    assert few == pytest.approx(many)


@pytest.mark.parametrize(("alpha", "beta"), [(0.3, 0.3), (0.2, 1.8), (20, 5)])
def test_it_covers_the_true_rate(alpha, beta):
    rng, covered = Random(0), 0
    for _ in range(500):
        rates = [rng.betavariate(alpha, beta) for _ in range(18)]
        low, high = template_interval([(sum(rng.random() < rate for _ in range(5)), 5) for rate in rates])
        covered += low <= alpha / (alpha + beta) <= high
    assert 0.92 < covered / 500 < 0.995
