import json

import pytest

from gui_gym import actions
from gui_gym.authoring.diagnosis import pattern_of
from gui_gym.trajectories import Step, Trajectory
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.driver import Driver

STEPS = [
    {"do": "notes.pin", "note": "Groceries"},
    {"do": "notes.add-item", "note": "Groceries", "text": "Tofu"},
]


def call(driver, function, title, **arguments):
    notes = driver.gui.evidence().state.notes.notes.values()
    driver.do(actions.api(function, note_id=next(n.id for n in notes if n.title == title), **arguments))


def pin(driver, title="Groceries"):
    call(driver, "notes_pin", title)


def solve(driver):
    pin(driver)
    call(driver, "notes_add_item", "Groceries", text="Tofu")


PLAYS = {
    "loop": lambda driver: driver.do(*[actions.back()] * 4),
    "wrong target": lambda driver: pin(driver, "Packing list"),
    "early stop": lambda driver: None,
    "missed last step": pin,
    "side effect": lambda driver: (solve(driver), pin(driver, "Packing list")),
    "": solve,
}


@pytest.fixture
def run(make, tmp_path):
    task = {"version": 1, "platform": "android", "instruction": "Pin it, and add tofu.", "steps": STEPS}
    (path := tmp_path / "one.jsonl").write_text(json.dumps(task))
    driver = Driver(RecordTrajectory(make("GUI/Android-v0", task=path, channels=["api"]), tmp_path / "run"))
    for seed, play in enumerate(PLAYS.values()):
        play(driver.reset(seed))
        driver.do(actions.done())
    driver.reset(task="android/notes/archived-code").do(actions.done("0"))
    return tmp_path / "run"


def test_failures_are_sorted_by_pattern_app_and_function(run):
    found = json.loads(cli("diagnose", run, "--json").stdout)
    seeds = {pattern: example["seed"] for pattern, example in found["examples"].items()}
    assert seeds == {**{pattern: seed for seed, pattern in enumerate(PLAYS) if pattern}, "wrong answer": 0}
    failures = {name: (row["failures"], row["episodes"]) for name, row in found["by_function"].items()}
    assert failures == {"notes_add_item": (5, 6), "notes_pin": (4, 6)}
    assert found["by_app"]["android/notes"]["failures"] == 6
    assert "notes_add_item" in cli("diagnose", run).stdout


@pytest.mark.parametrize(
    ("kinds", "outcome", "has_seen_why", "pattern"),
    [
        (["fail"], "gave_up", False, "early stop"),
        (["type", "fail"], "gave_up", False, "early stop"),
        (["type", "done"], "false_claim", False, "other"),
        (["done"], "false_claim", True, "other"),
        (["back"], "out_of_steps", True, "missed last step"),
    ],
)
def test_the_patterns_of_an_infeasible_task(kinds, outcome, has_seen_why, pattern):
    steps = [Step(action={"type": kind}, frame="0" * 32) for kind in kinds]
    start = {"task": "android/notes/archive-missing", "seed": 0, "instruction": "", "first_frame": "0" * 32}
    episode = Trajectory(**start, steps=steps, outcome=outcome, checkpoints=[("reason", has_seen_why)])
    assert pattern_of(episode) == pattern


def test_generation_aims_at_the_failures(run, tmp_path):
    def share(name, *options):
        out = tmp_path / f"{name}.jsonl"
        cli(
            "tasks",
            "generate",
            "--state-only",
            "--skill",
            "notes",
            "--kind",
            "single",
            "--count",
            40,
            "--out",
            out,
            *options,
        )
        return sum(f'"notes.{skill}"' in line for line in out.open() for skill in ("pin", "add-item")) / 40

    assert share("aimed", "--aim", run) > 1.5 * share("plain")


def test_the_test_split_is_never_aimed_at(tmp_path):
    cli("eval", "--agent", "random", "--task", "android/notes/archive", "--max-steps", 1, "--out", tmp_path)
    result = cli("tasks", "generate", "--aim", tmp_path, "--out", tmp_path / "a.jsonl")
    assert (result.returncode, "never aimed at" in result.stderr) == (2, True)
