import json
import subprocess
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright

from gui_gym import ParseError, actions
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.evaluation.report import write_report
from gui_gym.judges.asking import read
from gui_gym.judges.verdicts import Vote
from gui_gym.trajectories import Run
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.driver import Driver
from support.judging import kind_of, scripted, verdict
from support.lamps import make_lamps, toggle
from support.processes import CLI, wait_until

MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def run(tmp_path):
    """A success, half of one, harm, and nothing at all."""
    with RecordTrajectory(make_lamps(size=(256, 128)), tmp_path / "run") as env:
        for seed, lamps in enumerate(["ab", "a", "abc", ""]):
            Driver(env).reset(seed).do(*map(toggle, lamps), actions.done())
    return tmp_path / "run"


@pytest.fixture
def judge(model):
    model.script = scripted()
    return lambda *arguments: cli(
        "judge", *arguments, "--model", "m", "--base-url", model.url, "--retries", 0
    )


def test_the_figures_compare_the_judge_with_the_verifier(run, judge, model):
    model.script = scripted(verdict=verdict("completed"))
    scores = json.loads(judge(run, "--json", "--steps").stdout)
    rates = [scores[name] for name in ("pass_rate", "accuracy", "precision", "recall", "false_pass_rate")]
    assert rates == pytest.approx([3 / 4, 2 / 4, 1 / 3, 1, 2 / 3])
    failures = scores["confusion"]["verified failure"]
    assert (failures["completed"], failures["failed"], scores["step_labels"]["correct"]) == (2, 1, 10)
    assert json.loads((run / "summary.json").read_text())["judge"] == scores


def test_no_question_is_asked_twice_and_a_new_model_is_asked_alone(run, judge, model):
    first = judge(run, "--json").stdout
    model.requests.clear()
    assert (judge(run, "--json").stdout, model.requests) == (first, [])
    assert judge(run, "--model", "other").returncode == 0
    assert {request.body["model"] for request in model.requests} == {"other"}
    assert model.url not in (run / "verdicts.json").read_text()


def test_it_goes_on_after_a_kill(run, judge, model):
    model.script = scripted(verdict=model.hang)
    command = [*CLI, "judge", run, "--model", "m", "--base-url", model.url]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: Counter(map(kind_of, model.requests))["verdict"] == 2)
        process.kill()
    model.requests.clear()
    model.script = scripted()
    assert json.loads(judge(run, "--json").stdout)["accuracy"] == 1
    kinds = Counter(map(kind_of, model.requests))
    assert (kinds["keypoints"], kinds["verdict"]) == (0, 2)
    assert kinds["window"] <= 2


def test_votes_that_a_server_lost_are_asked_for_again(run, judge, model):
    model.script = scripted(verdict=(500, "down"))
    result = judge(run, "--json")
    assert (json.loads(result.stdout)["verdicts"]["undecided"], "Votes lost: 2" in result.stderr) == (2, True)
    model.script = scripted()
    assert json.loads(judge(run, "--json").stdout)["verdicts"]["undecided"] == 0


@pytest.mark.parametrize(
    ("answer", "left_out"),
    [("?", 0), ("", 0), (verdict("env_error"), 0), ((400, "Flagged."), 0), ((500, "down"), 2)],
)
def test_only_what_a_server_lost_is_left_out_of_the_figures(run, judge, model, answer, left_out):
    model.script = scripted(verdict=answer)
    scores = json.loads(judge(run, "--json").stdout)
    assert (scores["left_out"], scores["pass_rate"]) == (left_out, 1 / (4 - left_out))
    stored = json.loads((run / "verdicts.json").read_text())
    assert sum(judged.pop("left_out") for judged in stored["episodes"].values()) == left_out
    (run / "verdicts.json").write_text(json.dumps(stored))
    assert write_report(Run(run))["judge"] == scores


def test_a_server_that_is_down_leaves_earlier_verdicts_alone(run, judge, model):
    judge(run)
    before, model.script = (run / "verdicts.json").read_bytes(), [(500, "down")]
    result = judge(run, "--temperature", 1)
    assert (result.returncode, "HTTP 500" in result.stderr) == (2, True)
    assert (run / "verdicts.json").read_bytes() == before


def test_the_report_shows_verdicts_as_text_and_leads_to_their_steps(run, judge, model):
    model.script = scripted(verdict={**verdict("completed", 2), "reason": MARKUP})
    judge(run, "--steps")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page(offline=True)
        page.goto((run / "report.html").as_uri())
        expect(page.locator("#judge")).to_contain_text("agrees with the verifier on 50.0%")
        page.select_option("#outcome", "disputed")
        expect(page.locator("#episodes button")).to_have_count(2)
        expect(page.locator("#ruling")).to_contain_text(f"completed. {MARKUP}")
        page.get_by_role("button", name="step 2", exact=True).click()
        expect(page.locator("#position")).to_contain_text("Step 2 of 2")
        expect(page.locator("#label")).to_contain_text("correct. It helps.")


def test_calibration_spoils_an_oracle_in_four_ways_and_the_verifier_labels_each(judge, model, tmp_path):
    nothing = {"seen": "", "met": [], "undone": [], "harm": [], "faults": []}
    model.script = scripted(window=nothing, verdict=verdict("completed"))
    arguments = [tmp_path, "--calibrate", "--task", "android/notes/pin", "--seeds", 2, "--json"]
    scores = json.loads(judge(*arguments).stdout)
    episodes = {episode.tags[-1] if episode.tags else "": episode for episode in Run(tmp_path)}
    assert episodes.pop("").success
    assert not any(episode.success for episode in episodes.values())
    held = {name[9:]: (e.checkpoints[0][1], bool(e.side_effects)) for name, e in episodes.items()}
    assert held == {
        "false claim": (False, False),
        "cut short": (False, False),
        "wrong target": (False, True),
        "extra damage": (True, True),
    }
    assert (scores["confusion"]["spoiled: false claim"]["passed"], scores["recall"]) == (2, 0)
    assert json.loads(judge(*arguments).stdout) == scores
    assert "other tasks" in judge(tmp_path, "--calibrate", "--task", "android/notes/write").stderr


@pytest.mark.timeout(900)
@pytest.mark.slow
def test_a_real_small_model_keeps_to_the_form(tmp_path):
    with RecordTrajectory(make_lamps(), tmp_path) as env:
        Driver(env).reset().do(actions.done("Both are on."))
    result = cli("judge", tmp_path, "--model", "HuggingFaceTB/SmolVLM-256M-Instruct", "--max-pixels", 128**2)
    assert result.returncode == 0, result.stderr
    (judged,) = json.loads((tmp_path / "verdicts.json").read_text())["episodes"].values()
    assert (judged["verdict"] != "undecided", judged["steps"]) == (True, [1])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("verdicts.json", '{"format": "gui-gym-verdicts", "version": 2}', "upgrade it"),
        ("verdicts.json", "[]", "holds no verdicts"),
        ("judge-cache.sqlite", "junk" * 100, "delete it"),
    ],
)
def test_a_bad_file_is_named(run, judge, name, content, message):
    (run / name).write_text(content)
    result = cli("report", run) if name.endswith("json") else judge(run)
    assert (result.returncode, name in result.stderr, message in result.stderr) == (2, True, True)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'{}[]":, \n\\', "verdict", '"failed"', "<think>", "</think>", "NaN", "1"])))
def test_a_reply_without_a_pass_is_never_read_as_one(pieces):
    for text in ("".join(pieces), "".join(pieces) + '{"verdict": "failed"}'):
        try:
            assert read(text, Vote).verdict == "failed"
        except ParseError as error:
            assert str(error)
