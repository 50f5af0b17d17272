"""From an oracle's episode to the report, by the command line."""

import json
import shutil
from types import SimpleNamespace

import pytest

from gui_gym import UsageError
from gui_gym.cli.demonstration import show_demonstration
from gui_gym.evaluation.report.comparison import compare
from gui_gym.trajectories import Run
from support.commands import cli
from support.plugins import plugin_env
from support.processes import cli_process
from support.routines import ENTRY_POINTS

EVENING, PARTY, RIDDLE = (f"lamps/room/{name}" for name in ("evening", "party", "riddle"))
FOLLOWER = ["eval", "--agent", "support.routines:Follower", "--task", EVENING, "--task", PARTY, "--seeds", 3]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demonstrations")
    env = plugin_env(folder, ENTRY_POINTS)

    def command(*arguments, status=0):
        result = cli_process(*arguments, env=env, cwd=folder)
        assert result.returncode == status, result.stderr
        return result.stderr

    command("eval", "--agent", "oracle", "--task", EVENING, "--task", RIDDLE, "--seeds", 1, "--out", "shown")
    command("workflow", "shown")
    demo = folder / "shown/workflows/lamps.room.evening.json"
    command(*FOLLOWER, "--out", "plain")
    warning = command(*FOLLOWER, "--demo", demo, "--out", "guided")
    plain, guided = Run(folder / "plain"), Run(folder / "guided")
    return SimpleNamespace(command=command, demo=demo, warning=warning, plain=plain, guided=guided)


def test_an_agent_that_needs_the_guidance_gains_by_it_on_other_seeds(runs):
    assert f"such as {EVENING}, seed 0" in runs.warning
    figures = compare(runs.plain, runs.guided)
    found = figures["demonstration"]
    assert (figures["pairs"], found["guided"], found["same_seed_pairs"]) == (5, "b", 1)
    assert found["same_task"]["by_task"] == {EVENING: {"pairs": 2, "without": 0, "with": 1, "gain": 1}}
    assert found["variant"]["by_task"] == {PARTY: {"pairs": 3, "without": 0, "with": 1, "gain": 1}}
    assert figures["warnings"] == ["Pairs left out, since their demonstration was made on that very seed: 1."]
    assert compare(runs.guided, runs.plain)["demonstration"] == {**found, "guided": "a"}


def test_the_page_shows_both_kinds_and_keeps_a_workflows_text_as_text(runs, tmp_path, capsys):
    guided = Run(shutil.copytree(runs.guided.folder, tmp_path / "guided"))
    guided.header["workflows"][0]["subtasks"][0]["goal"] = "<script>alert(1)</script>"
    show_demonstration(compare(runs.plain, guided), runs.plain, guided)
    assert "on another seed: 0.0% without and 100.0% with, in 2 pairs" in capsys.readouterr().out
    page = (guided.folder / "demonstration.html").read_text(encoding="utf-8")
    assert (
        page.count('<b class="gain">+100.0</b>') == 2 and "&lt;script&gt;" in page and "<script" not in page
    )


def test_a_recording_is_of_the_same_task_if_its_words_are(runs):
    guided = Run(runs.guided.folder)
    guided.header["workflows"][0] |= {
        "task": "",
        "instruction": "light the room for a party.",
    }
    found = compare(runs.plain, guided)["demonstration"]
    assert (list(found["same_task"]["by_task"]), list(found["variant"]["by_task"])) == ([PARTY], [EVENING])


def test_the_demonstrated_episode_alone_is_no_comparison(runs):
    with pytest.raises(UsageError, match="no episode that was guided from another seed"):
        compare(Run(runs.demo.parents[1]), runs.guided)


def test_a_workflow_has_the_checkpoints_in_the_order_they_were_met_and_no_answer(runs):
    subtasks = json.loads(runs.demo.read_text())["subtasks"]
    assert [(each["done_when"], each["steps"]) for each in subtasks] == [
        ("C on.", ['Click the switch "c".']),
        ("A on.", ['Click the switch "a".']),
    ]
    riddle = runs.demo.with_name("lamps.room.riddle.json").read_text()
    assert "Age is told." in riddle and "seventeen" not in riddle


def test_an_edited_workflow_is_neither_overwritten_nor_resumed_with(runs, tmp_path):
    assert "may have been edited" in runs.command("workflow", "shown", status=2)
    copy, text = tmp_path / "copy.json", runs.demo.read_text()
    copy.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "already holds 6 of the 6" in runs.command(*FOLLOWER, "--demo", copy, "--out", "guided")
    copy.write_text(text.replace("C on.", "The third lamp shines."))
    assert "--demo has changed" in runs.command(*FOLLOWER, "--demo", copy, "--out", "guided", status=2)


def test_a_guided_episode_is_stored_as_the_env_saw_it(runs):
    episode = next(each for each in runs.guided if each.task == PARTY)
    assert episode.instruction == "Light the room for a party."
    assert [step.action["type"] for step in episode.steps] == ["click", "wait", "click", "done"]


def test_the_report_command_pairs_the_runs(runs):
    printed = cli("report", runs.plain.folder, runs.guided.folder).stdout
    assert "B followed a demonstration." in printed and "demonstration.html" in printed
