"""DeskCraft's layout and its interactive phases, with tasks of our own."""

import json

import pytest

from gui_gym import UsageError, actions
from gui_gym.benchmarks import Result, get_benchmark, load_benchmark
from gui_gym.core.action import Action
from gui_gym.tasks.benchmarks.osworld_format.phases import Phases
from support.commands import cli
from support.models import completion
from support.osworld_checkout import NOTE, Player, checkout, step, task, write

MOVE, ASK, WAIT = actions.move(0.5, 0.5), actions.ask_user("Which?"), actions.wait(0.01)
DONE, FAIL = actions.done(), actions.fail()
UPLOAD = step("upload_file", files=[{"local_path": "assets/yes.txt", "path": NOTE}])


def phases(*triggers):
    return [
        {"instruction": f"Phase {number}.", "trigger": {"type": kind, "value": 2}}
        for number, kind in enumerate(triggers, 1)
    ]


def interactive(*triggers):
    return task(UPLOAD, interactive=True, phases=phases(*triggers))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    indexes = {
        "standard_task": {"os/L2_note": task(UPLOAD)},
        "interactive_task": {
            "os/talk": interactive("agent_asks", "step_count", "agent_done", "agent_done"),
            "os/twice": interactive("agent_done", "agent_done"),
            "os/judged": interactive("llm_judge", "agent_done"),
        },
    }
    root = checkout(tmp_path_factory.mktemp("deskcraft"), "ubuntu_examples", indexes)
    return write(root, {"assets/yes.txt": "yes"})


@pytest.fixture(scope="module")
def player(data):
    player = Player(load_benchmark("deskcraft", data))
    yield player
    player.env.close()


def test_subsets_tags_and_budget(data, player):
    [spec] = load_benchmark("deskcraft", data, subset="Standard")
    assert (spec.id, spec.max_steps) == ("desktop/deskcraft/os.L2_note", 100)
    assert spec.tags == ("domain:os", "kind:standard", "level:L2")
    assert "'llm_judge'" in player.tasks["judged"].obstacle()
    with pytest.raises(UsageError, match="all, standard, interactive"):
        load_benchmark("deskcraft", data, subset="hard")


@pytest.mark.parametrize(
    ("trigger", "steps"),
    [
        ("agent_done", [MOVE, ASK, MOVE, DONE]),
        ("agent_done", [FAIL]),
        ("agent_asks", [MOVE, DONE, ASK]),
        ("step_count", [MOVE, MOVE]),
        ("step_count", [DONE, DONE]),
        ("step_count", [MOVE, ASK, MOVE]),
        ("agent_idle", [WAIT, MOVE, WAIT, WAIT]),
    ],
)
def test_a_trigger_fires_on_the_last_of_these_steps(trigger, steps):
    user = Phases(phases(trigger, "agent_done"))
    assert [user.after(Action.read(each)) for each in steps] == [""] * (len(steps) - 1) + ["Phase 2."]
    assert (user.is_over, user.after(Action.read(DONE)), user.is_over) == (False, "", True)


def test_the_user_speaks_and_only_the_last_done_ends_the_episode(player):
    assert player.start("talk").observation["instruction"] == "Phase 1."
    said = [player.do(each).observation["output"] for each in (ASK, MOVE, MOVE, DONE)]
    assert (said, player.has_ended) == (["Phase 2.", "", "Phase 3.", "Phase 4."], False)
    assert player.observation["instruction"] == "Phase 1.\n\nPhase 2.\n\nPhase 3.\n\nPhase 4."
    assert "nothing to add" in player.do(ASK).observation["output"]
    assert player.verdict() == ("success", 1)


def test_a_done_where_the_user_waits_for_a_question_ends_the_episode(player):
    assert player.start("talk").note("no").verdict() == ("false_claim", 0)


def test_a_fail_before_the_last_phase_ends_nothing(player):
    assert player.start("twice").do(FAIL).observation["output"] == "Phase 2."
    assert player.verdict() == ("success", 1)


def test_a_chat_agent_carries_on_after_a_done_that_is_followed_up(data, model, tmp_path):
    model.script = [completion("Action: finished(content='')")]
    ended = cli(
        *("eval", "--benchmark", "deskcraft", "--data", data, "--task", "*twice", "--out", tmp_path),
        *("--agent", "endpoint", "--base-url", f"{model.url}/v1", "--model", "m", "--dialect", "ui-tars-1.5"),
    )
    assert ended.returncode == 0, ended.stderr
    assert ["Phase 2." in json.dumps(request.body) for request in model.requests] == [False, True]
    assert "100" in ended.stdout
    assert "not the VM's" in ended.stdout


def test_tables_part_the_standard_tasks_from_the_interactive():
    results = [
        Result("a", ("domain:gimp", "kind:standard", "level:L1"), False, 0.5),
        Result("b", ("domain:gimp", "kind:interactive"), True, 1.0),
    ]
    programs, levels = get_benchmark("deskcraft").tables(results)
    assert (programs.columns, programs.rows["gimp"]) == (["Standard", "Interactive", "All"], [0.5, 1, 0.75])
    assert levels.rows == {"L1": [0.5], "All": [0.5]}
