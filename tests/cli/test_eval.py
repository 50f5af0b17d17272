import json
import signal
import subprocess
import sys

import pytest

from gui_gym import get_task
from gui_gym.trajectories import Run
from support.commands import cli
from support.processes import CLI, cli_process, wait_until

STAR = ["--task", "web/mail/star"]
AGENTS = """
import pathlib, threading, time
from gui_gym import EndpointError, actions

class Quitter:
    def reset(self, context):
        self.context = context
    def act(self, observation, info):
        return actions.done()

class Spy(Quitter):
    def __init__(self):
        self.thread = threading.get_ident()
        with open("made", "a") as file:
            file.write("x")
    def act(self, observation, info):
        assert self.thread == threading.get_ident()
        seen = [sorted(info), self.context.size, self.context.budget, actions.ActionType.CLI in self.context.allowed_types]
        return [actions.move(0.5, 0.5), actions.done(str(seen))]

class StallsOnce(Quitter):
    def act(self, observation, info):
        if not pathlib.Path("stalled").exists():
            pathlib.Path("stalled").touch()
            time.sleep(1000)
        return actions.done()

class Buggy(Quitter):
    def act(self, observation, info):
        return actions.done() if pathlib.Path("mended").exists() else observation["screenshots"]

class Talker(Quitter):
    def act(self, observation, info):
        return "click the star"

class Unplugged(Quitter):
    def __init__(self):
        self.lost = int(pathlib.Path("lost").read_text())
    def act(self, observation, info):
        self.lost -= 1
        if self.lost >= 0:
            raise EndpointError("The <server> is down.")
        return actions.done()

instance = Quitter()
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(AGENTS)
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    sys.modules.pop("mine", None)


def evaluate(agent, *arguments):
    return cli("eval", "--agent", agent, "--out", "run", *arguments)


def summary(here):
    return json.loads((here / "run/summary.json").read_text())


def test_the_oracle_scores_the_test_split_and_a_second_run_adds_nothing(here):
    for _ in range(2):
        result = evaluate("oracle", "--task", "web/mail/[fs]*", "--seeds", 2)
        assert result.returncode == 0, result.stderr
        assert "Success: 100.0% (4 of 4)" in result.stdout
        assert len(list(Run(here / "run"))) == 4
    scores = summary(here)
    assert [scores[key] for key in ("episodes", "success_rate", "env_errors", "strict_success_rate")] == [
        4,
        1,
        0,
        1,
    ]
    assert scores["settings"]["tasks"] == {
        name: get_task(name).version for name in ("web/mail/forward", "web/mail/forward-missing")
    }
    assert {"gui-gym", "python", "browser"} <= set(scores["versions"])
    assert (here / "run/report.html").exists()


def test_the_random_agent_repeats_whatever_the_number_of_workers(here):
    played = []
    for workers in (1, 3):
        assert (
            cli(
                "eval", "--agent", "random", *STAR, "--max-steps", 6, "--workers", workers, "--out", workers
            ).returncode
            == 0
        )
        played.append(
            {episode.seed: [step.action for step in episode.steps] for episode in Run(str(workers))}
        )
    assert played[0] == played[1] and played[0][0] != played[0][1]


def test_an_agent_is_made_once_per_worker_and_never_sees_the_verdict(here):
    assert evaluate("mine:Spy", *STAR, "--seeds", 5, "--size", "640x360", "--max-steps", 4).returncode == 0
    assert (here / "made").read_text() == "xx"
    keys = ["action_error", "action_mask", "actions_run", "env_error", "task"]
    assert {episode.steps[1].action["text"] for episode in Run("run")} == {str([keys, (640, 360), 4, False])}
    assert summary(here)["outcomes"]["false_claim"] == 5


def test_a_killed_run_with_a_torn_record_resumes_and_counts_each_episode_once(here):
    arguments = ["eval", "--agent", "oracle", *STAR, "--seeds", "14", "--out", "run"]
    log = here / "run/episodes.jsonl"
    with subprocess.Popen([*CLI, *arguments], stderr=subprocess.DEVNULL) as first:
        wait_until(lambda: log.exists() and log.read_bytes().count(b"\n") >= 3)
        first.send_signal(signal.SIGSTOP)
        rival = cli(*arguments)
        first.kill()
    assert rival.returncode == 2 and "Another evaluation is running" in rival.stderr
    *kept, torn = log.read_bytes().splitlines(keepends=True)
    assert len(kept) < 13
    log.write_bytes(b"".join(kept) + torn[: len(torn) // 2])
    assert cli(*arguments, "--workers", 3).returncode == 0
    assert log.read_bytes().startswith(b"".join(kept))
    assert sorted(episode.seed for episode in Run("run")) == list(range(14))
    assert (summary(here)["episodes"], summary(here)["success_rate"]) == (14, 1)


def test_ctrl_c_leaves_a_report_of_what_was_finished(here):
    command = [*CLI, "eval", "--agent", "oracle", *STAR, "--seeds", "500", "--out", "run"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as running:
        wait_until((here / "run/episodes.jsonl").exists)
        running.send_signal(signal.SIGINT)
        printed = running.communicate()[0]
    assert running.returncode == 130 and "resume" in printed and "Traceback" not in printed
    assert summary(here)["success_rate"] == 1 and summary(here)["episodes"] < 500


def test_other_settings_are_refused_and_the_run_is_untouched(here):
    evaluate("oracle", *STAR, "--seeds", 1)
    before = {path: path.read_bytes() for path in (here / "run").glob("*.*") if path.name[0] != "."}
    for agent, arguments, difference in [
        ("random", [], "agent was 'oracle'"),
        ("oracle", ["--locale", "zh", "--seeds", 2], "seeds was [0], and is now [0, 1]; locale was 'en'"),
        ("oracle", ["--task", "web/mail/reply"], "web/mail/reply is new"),
    ]:
        result = evaluate(agent, *STAR, "--seeds", 1, *arguments)
        assert result.returncode == 2 and difference in result.stderr
    assert {path: path.read_bytes() for path in before} == before


def test_an_agent_that_stalls_fails_its_episode_and_is_replaced(here):
    stalling = ["--agent", "mine:StallsOnce", "--workers", 1, "--agent-timeout", 1]
    assert cli_process("eval", *stalling, "--task", "captcha/text/distorted", "--out", "run").returncode == 0
    stalled, *others = Run("run")
    assert (stalled.outcome, stalled.env_error) == ("out_of_steps", "")
    assert stalled.steps[-1].action_error == "The agent did not answer within 1 s."
    assert [episode.outcome for episode in others] == ["false_claim"] * 2 and summary(here)["env_errors"] == 0


@pytest.mark.parametrize(("seeds", "lost", "is_strict"), [(50, 1, False), (49, 1, True), (2, 2, True)])
def test_past_two_percent_left_out_the_strict_rate_leads_and_says_why(here, seeds, lost, is_strict):
    (here / "lost").write_text(str(lost))
    result = evaluate(
        "mine:Unplugged",
        "--task",
        "grounding/basic/button",
        "--size",
        "64x64",
        "--seeds",
        seeds,
        "--workers",
        1,
    )
    page, cause = (here / "run/report.html").read_text(), "The <server> is down."
    assert summary(here)["env_error_causes"] == {cause: lost}
    assert result.stdout.startswith("Strict success: " if is_strict else "Success: ")
    assert (f'{lost} × "{cause}"' in result.stdout) == is_strict
    assert (0 < page.find('id="strict-rate"') < page.find('id="success-rate"')) == is_strict
    assert (f"{lost} × The &lt;server&gt; is down." in page) == is_strict
    assert (result.returncode, "No episode was scored" in result.stderr) == (
        (2, True) if lost == seeds else (0, False)
    )


def test_an_agents_bug_stops_the_run_with_its_traceback_and_scores_nothing(here):
    result = evaluate("mine:Buggy", *STAR)
    assert result.returncode == 2 and "mine.py" in result.stderr and "web/mail/star, seed" in result.stderr
    assert summary(here)["episodes"] == 0
    (here / "mended").touch()
    (here / "mine.py").write_text(f"{AGENTS}# Mended.")
    for _ in range(2):
        assert evaluate("mine:Buggy", *STAR).returncode == 0 and summary(here)["episodes"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["orcale"], "random, a checkpoint's folder or module:attr"),
        (["nowhere:Agent"], "No module named 'nowhere'"),
        (["mine.py:instance"], "not an agent itself"),
        (["oracle", "--task", "web/mial/*"], "No task matches"),
        (["oracle", "--suite", "web-v9"], "Unknown suite"),
        (["oracle", "--suite", "web-v0", "--seeds", 1], "does not go with --seeds"),
        (["oracle", "--size", "big"], "such as 1280x720"),
        (["oracle", "--size", "1x1"], "Each side"),
    ],
)
def test_a_mistyped_command_names_its_cause_and_leaves_nothing(here, arguments, cause):
    result = evaluate(*arguments)
    assert result.returncode == 2 and cause in result.stderr and "Traceback" not in result.stderr
    assert not (here / "run").exists()


def test_a_reply_that_is_no_action_names_the_fix(here):
    assert "gui_gym.actions" in evaluate("mine:Talker", *STAR).stderr


def test_a_users_own_files_are_never_overwritten(here):
    (here / "report.html").write_text("mine")
    assert "is not a run" in cli("eval", "--agent", "oracle", "--out", ".").stderr
    assert (here / "report.html").read_text() == "mine"
