"""The release's runs, and all that is made from a run. Its phone tasks have other versions today."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from released.stored import cut_to, lines, read

from gui_gym import UsageError, load_tasks
from gui_gym.core.frames import store_frame
from gui_gym.demonstrations.workflows.files import read_workflows
from gui_gym.judges.saved import key_of, read_verdicts
from gui_gym.trajectories import Run, encode_action
from support.judging import scripted, verdict
from support.models import completion

ANDROID, CAPTCHA = "scripted-027ac375", "scripted-89dc5d8d"
EPISODES = {"oracle": 6, "model": 6, "recorded": 2, "cleaned": 1, ANDROID: 1, CAPTCHA: 1}
ORACLE, MODEL = "trajectories/oracle", "trajectories/model"


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def evaluate(command, model):
    model.script = [completion("fail()")]
    agent = f"--agent endpoint --model scripted --base-url {model.url} --dialect native"
    return lambda options, status=0: command(f"eval {agent} --workers 1 {options}", status)


@pytest.mark.parametrize("name", EPISODES)
def test_every_field_action_and_frame_is_read(name, tmp_path):
    run = Run(f"trajectories/{name}")
    stored, episodes = lines(run.folder / "episodes.jsonl"), list(run)
    assert cut_to([episode.model_dump(mode="json") for episode in episodes], stored) == stored
    assert [episode.blind_wins for episode in episodes] == [None] * EPISODES[name]
    for episode in episodes:
        assert [encode_action(step.to_action()) for step in episode.steps] == [
            s.action for s in episode.steps
        ]
        for frame in {episode.first_frame, *(step.frame for step in episode.steps)}:
            assert store_frame(tmp_path, run.frame(frame)) == frame


def test_a_report_gives_the_same_summary_and_no_baselines(command):
    shutil.copy("verdicts/verdicts.json", MODEL)
    printed, stored = command(f"report {MODEL}").stdout, read("summaries/summary.json")
    summary, page = read(f"{MODEL}/summary.json"), Path(MODEL, "report.html").read_text()
    assert cut_to(summary, stored) == stored and "(1 of 6)" in printed and "Judged by judge" in page
    assert summary["always_done_rate"] is summary["always_fail_rate"] is None
    assert "DONE" not in printed and 'id="baselines"' not in page
    command(f"report {ORACLE} --gif pin.gif --task android/notes/pin")
    with Image.open("pin.gif") as gif:
        assert gif.n_frames >= 4


def test_a_comparison_is_the_same(command):
    stored = read("comparisons/comparison.json")
    assert cut_to(json.loads(command(f"report {ORACLE} {MODEL} --json").stdout), stored) == stored
    assert "B less A: -83.3 points" in command(f"report {ORACLE} {MODEL}").stdout


def test_a_diagnosis_is_the_same(command):
    stored = read("diagnosis/diagnosis.json")
    assert cut_to(json.loads(command(f"diagnose {MODEL} --json").stdout), stored) == stored
    assert "Failures: 5 of 6" in command(f"diagnose {MODEL}").stdout


def test_verdicts_stay_with_their_episodes_and_a_run_is_judged_again(command, model):
    for path in Path("verdicts").iterdir():
        shutil.copy(path, MODEL)
    run, stored = Run(MODEL), read("verdicts/verdicts.json")
    assert cut_to(read_verdicts(run).model_dump(mode="json"), stored) == stored
    assert {key_of(episode): episode.task for episode in run} == {
        key: judged["task"] for key, judged in stored["episodes"].items()
    }
    nothing = {"seen": "A phone.", "met": [], "undone": [], "harm": [], "faults": []}
    model.script = scripted(window=nothing, verdict=verdict("partial"))
    command(f"judge {MODEL} --model another --base-url {model.url}")
    again = read_verdicts(run).episodes
    assert {key: judged.verdict for key, judged in again.items()} == dict.fromkeys(
        stored["episodes"], "partial"
    )


def test_an_export_gives_the_same_chats(command):
    command(f"export {MODEL} --all --train-on-test --out again")
    stored, rows = lines("chats/train/metadata.jsonl"), lines("again/train/metadata.jsonl")
    assert len(stored) == 7
    for row in (*stored, *rows):
        assert row["prompt"].pop(0)["role"] == "system"  # whose words may improve
        for message in row["prompt"]:  # a model gets neighbouring texts as one
            message["content"] = "".join(part.get("text", "<image>") for part in message["content"])
    assert cut_to(rows, stored) == stored
    assert read("again/train/.recipe.json").keys() >= read("chats/train/.recipe.json").keys()
    assert "Chats: 30, from 6 episodes" in command(f"export {ORACLE} --out oracle").stdout


def test_a_suite_was_in_its_first_revision(command):
    assert "Suite: android-v0, revision 1." in command(f"report trajectories/{ANDROID}").stdout
    assert read(f"trajectories/{ANDROID}/summary.json")["settings"]["revision"] == 1
    assert "on android-v0, revision 1</h1>" in Path("trajectories", ANDROID, "report.html").read_text()


def test_a_run_of_an_unchanged_suite_resumes_in_its_default_folder(evaluate):
    Path("trajectories").rename("runs")
    (first,) = Run(f"runs/{CAPTCHA}")
    result = evaluate("--suite captcha-v0 --max-total-tokens 1", status=3)
    assert "already holds 1 of the 380" in result.stderr
    kept, added = Run(f"runs/{CAPTCHA}")
    assert kept == first and (added.task, added.blind_wins) == ("captcha/arithmetic/symbols", [])
    assert read(f"runs/{CAPTCHA}/summary.json")["always_fail_rate"] is None  # one of the two does not say


def test_a_run_of_a_corrected_suite_is_not_resumed_and_compares_with_a_warning(evaluate, command):
    Path("trajectories").rename("runs")
    before = files(old := Path("runs", ANDROID))
    with pytest.raises(UsageError, match=r"cannot be resumed: it played revision 1 of android-v0.*--out"):
        evaluate(f"--suite android-v0 --out {old}")
    evaluate("--suite android-v0 --max-total-tokens 1", status=3)
    (new,) = (folder for folder in Path("runs").iterdir() if folder.name not in EPISODES)
    assert files(old) == before and read(new / "run.json")["settings"]["revision"] > 1
    assert "differ in the revision of android-v0: A has 1" in command(f"report {old} {new}").stderr


def test_a_run_of_corrected_tasks_is_not_resumed(evaluate):
    settings, before = Run(MODEL).settings, files(MODEL)
    load_tasks("tasks/tasks.jsonl")
    tasks = " ".join(f"--task {task}" for task in settings["tasks"])
    with pytest.raises(
        UsageError, match="cannot be resumed: the task android/notes/archive-missing has another"
    ):
        evaluate(f"{tasks} --seeds 1 --size 72x160 --out {MODEL}")
    assert files(MODEL) == before


def test_cleaning_copies_the_episodes_of_corrected_tasks_as_they_are(command):
    assert "do not replay here: 6." in command(f"clean {ORACLE} --task tasks/tasks.jsonl --out copy").stdout
    copied = sorted(Run("copy"), key=lambda episode: episode.task)
    assert copied == [episode.model_copy(update={"cleaned_from": key_of(episode)}) for episode in Run(ORACLE)]
    assert sorted(files("copy/frames").values()) == sorted(files(f"{ORACLE}/frames").values())


def test_cleaning_replays_an_unchanged_task_and_knows_its_earlier_work(command):
    assert "held already: 1." in command("clean trajectories/recorded --out trajectories/cleaned").stdout
    assert "Episodes shortened: 1 of 1." in command("clean trajectories/recorded --out again").stdout
    (then,), (now,) = Run("trajectories/cleaned"), Run("again")
    assert [step.action for step in now.steps] == [step.action for step in then.steps]


def test_a_workflow_of_a_corrected_task_is_made_without_a_replay(command):
    result = command(f"workflow {ORACLE} --task android/notes/pin --out pin.json")
    assert "not replayed. Its task has another version now." in result.stderr
    (made,) = read_workflows([Path("pin.json")])
    assert (made.instruction, sum(len(each.steps) for each in made.subtasks)) == (
        'Pin the note "Books to read".',
        3,
    )


def test_a_workflow_is_read_and_guides_an_agent(evaluate, model):
    (workflow,), stored = read_workflows([Path("workflows/pin.json")]), read("workflows/pin.json")
    assert cut_to(workflow.to_json(), stored) == stored
    evaluate("--task android/notes/pin --first-seed 1 --seeds 1 --demo workflows --out guided")
    assert "Go on until it is pinned." in json.dumps(model.requests[0].body)
