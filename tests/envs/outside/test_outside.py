"""The contract for a benchmark's tasks, and the commands, with a benchmark that a third party registers."""

import json
from dataclasses import replace

import gymnasium as gym
import pytest

import gui_gym
from gui_gym import Checkpoint, SetupError, TaskError, UsageError, actions
from gui_gym.benchmarks import Ruling, list_benchmarks
from gui_gym.core.errors import Breakage
from gui_gym.core.frames import frame_of
from gui_gym.wrappers import EndOnSuccess
from support.commands import cli
from support.plugins import plugin_env
from support.processes import ROOT

CLICK, DONE = actions.click(0.5, 0.5), actions.done()
ROWS = [
    {"name": "none", "clicks": 0},
    {"name": "one", "clicks": 1},
    {"name": "two", "clicks": 2},
    {"name": "odd", "clicks": 1, "obstacle": "Its step 'levitate' is unknown."},
]


@pytest.fixture
def data(tmp_path, monkeypatch):
    plugin_env(tmp_path, "[gui_gym.benchmarks]\nswitches = support.switches:BENCHMARK\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (file := tmp_path / "tasks.json").write_text(json.dumps(ROWS))
    return file


@pytest.fixture
def tasks(data):
    return {task.id.rpartition("/")[2]: task for task in gui_gym.load_benchmark("switches", data)}


def play(task, *moves, **arguments):
    with gym.make("GUI/Android-v0", task=task, **arguments) as env:
        env.reset(seed=0)
        results = [env.step(move) for move in moves]
        return sum(result[1] for result in results), results[-1][4]


def judged_by(task, referee):
    return replace(task, outside=replace(task.outside, referee=referee))


def test_a_task_brings_its_screen_and_is_judged_once(tasks):
    with gym.make("GUI/Android-v0", task=tasks["two"].id) as env:
        observation, _ = env.reset(seed=0)
        assert (observation["instruction"], observation["screenshot"].shape) == (
            "Click 2 times.",
            (300, 200, 3),
        )
        assert env.unwrapped.context().platform == "android"
        assert [env.step(move)[1:3] for move in (CLICK, CLICK, DONE)] == [(0, False), (0, False), (1, True)]
        assert env.unwrapped.backend.rulings == 1
        assert gym.make(env.spec).unwrapped.size == (200, 300)


def test_its_own_score_is_kept_but_a_failure_is_never_paid_as_a_success(tasks):
    def ended(*moves):
        reward, info = play(tasks["two"], *moves, reward="progress")
        return info["outcome"], info["credit"], reward

    assert ended(CLICK, DONE) == ("false_claim", 0.5, 0.5)
    assert ended(CLICK, CLICK, actions.fail()) == ("gave_up", 1, 0.95)
    assert ended(*[CLICK] * 5) == ("out_of_steps", 1, 0)
    assert ended(CLICK, CLICK, DONE) == ("success", 1, 1)


def test_a_referee_gets_what_it_names(tasks):
    got = []

    def referee(ending, answer, frames, outputs):
        got.append(
            (ending, answer, [frame_of(png)[0, 0, 0] for png in frames], [refused for _, refused in outputs])
        )
        return Ruling(False)

    play(judged_by(tasks["one"], referee), CLICK, actions.back(), actions.done("So.\nAnswer: 4"))
    assert got == [("done", "So.\nAnswer: 4", [0, 1, 1, 1], [False, True, False])]


@pytest.mark.parametrize("moves", [[DONE], [CLICK] * 5])
def test_a_referee_that_raises_is_not_the_policys_failure(tasks, moves):
    for referee in (lambda: 1 / 0, lambda: 1.0, lambda: Ruling(False, credit=7)):
        assert play(judged_by(tasks["one"], referee), *moves)[1]["outcome"] == "env_error"


def test_a_referee_may_blame_the_policy(tasks, breaks):
    def referee():
        raise Breakage("The app has hung.")

    _, info = play(judged_by(tasks["one"], referee), DONE)
    assert (info["outcome"], info["env_error"]) == ("out_of_steps", "")


def test_a_done_that_the_user_follows_up_ends_nothing(tasks):
    task = replace(tasks["one"], params={"clicks": 1, "addition": "Now really do it."})
    with gym.make("GUI/Android-v0", task=task) as env:
        env.reset(seed=0)
        observation, _, terminated, _, _ = env.step(DONE)
        assert (terminated, observation["output"]) == (False, "Now really do it.")
        assert observation["instruction"] == "Click 1 times.\n\nNow really do it."
        snapshot = env.unwrapped.snapshot()
        for _ in range(2):
            assert [env.step(move)[1] for move in (CLICK, DONE)] == [0, 1]
            env.unwrapped.restore(snapshot)


def test_a_task_that_cannot_run_is_never_drawn_and_says_why(tasks):
    with gym.make("GUI/Android-v0", task=list(tasks.values())) as env:
        drawn = {env.reset(seed=seed)[1]["task"] for seed in range(40)}
        assert drawn == {tasks[name].id for name in ("none", "one", "two")}
        with pytest.raises(SetupError, match="Its step 'levitate' is unknown"):
            env.reset(options={"task": tasks["odd"]})


def test_mistakes_are_named(tasks, data):
    one = tasks["one"]
    other = gui_gym.load_benchmark("switches", data, address="another")[0]
    mistakes = {
        "Did you mean 'switches'": lambda: gui_gym.load_benchmark("Switch", data),
        "which does not exist": lambda: gui_gym.load_benchmark("switches", data.with_name("absent")),
        "needs the path of its data": lambda: gui_gym.load_benchmark("switches"),
        "no option 'adress'. Did you mean 'address'": lambda: gui_gym.load_benchmark(
            "switches", data, adress=""
        ),
        "takes no theme=": lambda: gym.make("GUI/Android-v0", task=one, theme="dark"),
        "does not run in the same environment": lambda: gym.make("GUI/Android-v0", task=[one, other]),
        "is a android task": lambda: gym.make("GUI/Web-v0", task=one),
        "judged only once": lambda: EndOnSuccess(gym.make("GUI/Android-v0", task=one)).reset(),
        "so it has no checkpoints": lambda: replace(one, checkpoints=[Checkpoint(bool)]),
    }
    for message, mistake in mistakes.items():
        with pytest.raises(UsageError, match=message):
            mistake()
    data.write_text(json.dumps(ROWS[:1] * 2))
    with pytest.raises(TaskError, match="has 2 tasks with the id"):
        gui_gym.load_benchmark("switches", data)


def test_vector_envs_take_its_tasks(tasks):
    envs = gui_gym.make_vec("GUI/Android-v0", 2, task=tasks["one"])
    try:
        observations, _ = envs.reset(seed=0)
        assert observations["screenshot"].shape == (2, 300, 200, 3)
    finally:
        envs.close()


def evaluate(data, *more):
    command = "eval", "--benchmark", "switches", "--data", data, "--agent", "support.switches:OneClick"
    result = cli(*command, "--out", data.with_name("run"), *more)
    summary = data.with_name("run") / "summary.json"
    return result, summary.exists() and json.loads(summary.read_text())


def test_check_finds_the_free_passes_and_the_report_leaves_them_out(data):
    result, summary = evaluate(data)
    assert (summary["benchmark"]["score"], summary["benchmark"]["score_without_idle"]) == (2.5 / 3, None)
    assert "run `gui-gym benchmarks check`" in result.stdout
    assert summary["always_done_rate"] is None

    found = cli("benchmarks", "check", "switches", "--data", data).stdout
    assert "1 cannot run. Its step 'levitate' is unknown.\n  android/switches/odd" in found
    assert "These pass with no action:\n  android/switches/none" in found
    assert "3 of 4 tasks set up and get a verdict here, and 1 of them pass with no action." in found

    result, summary = evaluate(data)
    assert "Switches: 83.3%. Without the 1 that pass with no action: 75.0%." in result.stdout
    assert summary["benchmark"]["cannot_run"] == {"Its step 'levitate' is unknown.": 1}
    (data.with_name("cache") / "gui-gym").rename(data.with_name("gone"))
    assert "75.0%" in cli("report", data.with_name("run")).stdout
    page = (data.with_name("run") / "report.html").read_text()
    assert 'id="earned-score">75.0%' in page
    assert "<td>&lt;o&gt;<td>100.0%" in page


def test_a_fault_is_left_out_and_tried_again(data):
    (outage := data.with_name("outage")).touch()
    check = "benchmarks", "check", "switches", "--data", data, "--json"
    assert "the judge is away" in json.loads(cli(*check).stdout)["cannot_run"]["android/switches/two"]
    _, summary = evaluate(data)
    assert (summary["env_errors"], summary["benchmark"]["scored_tasks"], summary["benchmark"]["score"]) == (
        1,
        2,
        1,
    )

    outage.unlink()
    result = cli(*check)
    assert "2 of the 3 were checked before" in result.stderr
    assert list(json.loads(result.stdout)["cannot_run"]) == ["android/switches/odd"]
    result, summary = evaluate(data)
    assert "already holds 2 of the 3" in result.stderr
    assert (summary["episodes"], summary["env_errors"], summary["benchmark"]["score"]) == (3, 0, 2.5 / 3)


def test_a_run_says_how_it_departs_and_stores_no_address(data):
    departures = "--max-steps", 9, "--size", "400x600", "--task", "o*"
    result, _ = evaluate(data, *departures, "--option", "address=me:hunter2@phone")
    assert 'This run sets: 400x600, address="given", max_steps=9.' in result.stdout
    assert "It is over 1 of the 4 tasks." in result.stdout
    assert "It is the device's." in result.stdout
    assert not any(b"hunter2" in file.read_bytes() for file in data.with_name("run").glob("*.*"))
    assert evaluate(data, *departures, "--option", "address=moved")[0].returncode == 0
    assert (
        "subset was None" in evaluate(data, *departures, "--option", "address=a", "--subset", "b")[0].stderr
    )


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--task", "odd"], "No task of switches can run here.\n  1 × Its step 'levitate' is unknown."),
        (["--task", "nothing"], "No task of switches matches 'nothing'"),
        (["--suite", "web-v0"], "--benchmark does not go with --suite"),
        (["--ray", "local"], "does not go with --ray"),
        (["--option", "subset=a", "--subset", "b"], "--option subset and --subset say the same"),
    ],
)
def test_eval_refuses_before_it_writes(data, more, message):
    assert message in evaluate(data, *more)[0].stderr
    assert not data.with_name("run").exists()


def test_the_adapter_in_the_docs_works(make, server, tmp_path):
    names = {}
    exec((ROOT / "docs/benchmarks.md").read_text().split("```python\n")[2].partition("```")[0], names)
    server.pages["/"] = "Four."
    row = {"id": 1, "question": "How {many}?", "url": server.url, "answer": "4"}
    (tmp_path / "test.json").write_text(json.dumps([row]))
    env, rewards = make(task=names["BENCHMARK"].load(tmp_path)), []
    for answer in ("4", "5"):
        assert env.reset()[0]["instruction"] == "How {many}?"
        rewards.append(env.step(actions.done(answer))[1])
    assert rewards == [1, 0]


def test_the_list_and_the_docs_say_the_same_of_every_benchmark():
    listed = json.loads(cli("benchmarks", "list", "--json").stdout)
    assert len(listed) == len(list_benchmarks()) == 17
    page, printed = (ROOT / "docs/benchmarks.md").read_text(), cli("benchmarks", "list").stdout
    for name, facts in listed.items():
        assert f"{name}: {facts['title']}" in printed
        for key in ("tasks", "needs", "licence", "comparability", "has_run"):
            assert facts[key] and facts[key] in page, f"Run docs/benchmark_table.py for {name}."
