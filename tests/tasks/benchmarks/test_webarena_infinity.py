"""WebArena-Infinity's adapter, on a small app of our own in its format."""

import json
import os
import socket
from functools import partial
from urllib.parse import urlsplit

import numpy as np
import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

import gui_gym
from gui_gym import SetupError, UsageError, actions
from gui_gym.rollouts import Rollouts
from gui_gym.tasks.benchmarks.webarena_infinity import PUBLISHED
from gui_gym.wrappers import EndOnSuccess
from support.commands import cli

SERVER = """
import http.server, json, time
state = None

class AppHandler(http.server.SimpleHTTPRequestHandler):
    def do_PUT(self):
        global state
        state = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()

    def do_GET(self):
        if self.path != "/api/state":
            return super().do_GET()
        self.send_response(200 if state else 404)
        self.end_headers()
        self.wfile.write(state or b"")

if __name__ == "__main__":
    raise SystemExit("It would listen on every interface.")
"""
PAGE = """<!doctype html>
<link rel="stylesheet" href="https://fonts.googleapis.com/icon?family=Material+Icons">
<link href="https://fonts.googleapis.com/css2?family=Roboto" rel="stylesheet">
<body style="margin: 0">
<button id="lamp" style="width: 50vw; height: 50vh">Lamp</button><button id="wipe">Wipe</button>
<input id="name" aria-label="Name"><span id="icon" class="material-icons" role="button">delete_forever</span>
<script src="js/app.js"></script>
"""
SCRIPT = """
let state = JSON.parse(localStorage.state || '{"lamp": {"on": false}, "name": ""}');
function save() {
  localStorage.state = JSON.stringify(state);
  fetch("/api/state", {method: "PUT", body: JSON.stringify({...state, day: new Date().toISOString().slice(0, 10)})});
}
lamp.onclick = () => { state.lamp.on = !state.lamp.on; save(); };
wipe.onclick = () => { delete state.lamp; save(); wipe.textContent = "Wiped"; setTimeout(() => wipe.remove(), 3000); };
document.getElementById("name").oninput = event => { state.name = event.target.value; save(); };
new EventSource("/api/events");
save();
"""
VERIFIER = """
import requests

def verify(server_url):
    state = requests.get(f"{{server_url}}/api/state").json()
    return {}, f"The state is {{state}}"
"""
LONG_NAME = "the quick brown fox " * 5
CHECKS = {
    "task_e1": ("easy", "Turn the {lamp} on.", "state['lamp']['on']"),
    "task_m1": ("medium", "Leave the lamp off.", "not state['lamp']['on']"),
    "task_h1": ("hard", "Type the name.", f"state['name'] == {LONG_NAME!r}"),
    "task_h2": ("hard", "Wait for the day.", "state['day'] != '2026-03-07'"),
}
LAMP = actions.click(0.25, 0.25)


def write_app(folder, checks=CHECKS):
    (folder / "js").mkdir(parents=True)
    (folder / "real-tasks").mkdir()
    for name, text in {"server.py": SERVER, "index.html": PAGE, "js/app.js": SCRIPT}.items():
        (folder / name).write_text(text)
    rows = []
    for name, (difficulty, instruction, condition) in checks.items():
        (folder / f"real-tasks/{name}.py").write_text(VERIFIER.format(condition))
        rows.append(
            {
                "id": name,
                "difficulty": difficulty,
                "instruction": instruction,
                "verify": f"real-tasks/{name}.py",
            }
        )
    (folder / "real-tasks.json").write_text(json.dumps(rows))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write_app(tmp_path / "checkout/apps/lamps")
    return tmp_path / "checkout"


def tasks_of(checkout, **options):
    loaded = gui_gym.load_benchmark("webarena-infinity", checkout, **{"subset": "all", **options})
    return {task.id.rpartition(".")[2]: task for task in loaded}


def click_on(env, name):
    return actions.click(*next(e.center for e in env.unwrapped.elements() if e.name == name))


def play(env, *moves):
    env.reset(seed=0)
    for move in moves:
        _, reward, terminated, truncated, info = env.step(
            click_on(env, move) if isinstance(move, str) else move
        )
    assert terminated or truncated
    return reward, info["outcome"]


def test_the_state_alone_decides_however_the_episode_ends(make, checkout):
    env = make(task=tasks_of(checkout)["task_e1"], max_steps=3)
    observation, _ = env.reset(seed=0)
    assert observation["screenshot"].shape == (900, 1440, 3)
    assert (observation["instruction"], observation["output"]) == ("Turn the {lamp} on.", "")
    assert play(env, LAMP, actions.done()) == (1, "success")
    assert play(env, actions.done()) == (0, "false_claim")
    assert play(env, LAMP, LAMP, actions.done()) == (0, "false_claim")
    assert play(env, LAMP, actions.fail()) == (1, "success")
    assert play(env, actions.fail()) == (0, "gave_up")
    assert play(env, LAMP, LAMP, LAMP) == (1, "success")
    assert play(env, LAMP, LAMP, actions.move(0.5, 0.9)) == (0, "out_of_steps")
    assert play(EndOnSuccess(env), LAMP) == (1, "success")


def test_a_verifier_that_raises_over_what_the_policy_did_is_a_failure(make, checkout):
    env = make(task=tasks_of(checkout)["task_m1"])
    assert play(env, "Wipe", actions.done()) == (0, "false_claim")
    assert env.unwrapped.episode.verdict.checkpoints == (("The verifier raised KeyError: 'lamp'", False),)


def test_each_env_has_its_own_state_and_ignores_the_users_proxy(make, checkout, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        task = tasks_of(checkout)["task_e1"]
        first, second = make(task=task), make(task=task)
        first.reset(seed=0), second.reset(seed=0)
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        first.step(LAMP)
        assert (first.step(actions.done())[1], second.step(actions.done())[1]) == (1, 0)


def test_the_last_of_many_quick_changes_is_the_one_that_is_judged(make, checkout):
    env = make(task=tasks_of(checkout)["task_h1"])
    assert play(env, "Name", actions.type(LONG_NAME), actions.done()) == (1, "success")
    address = f"{env.unwrapped.backend.state()}/api/state"
    for order in ("7 2", "7 1"):
        requests.put(address, json=order, headers={"X-Order": order})
    assert requests.get(address).json() == "7 2"


def test_an_app_has_the_date_of_its_tasks(make, checkout):
    write_app(
        checkout / "apps/xero-invoicing", {"task_h3": ("hard", "Wait.", "state['day'] == '2026-03-06'")}
    )
    tasks = tasks_of(checkout)
    assert play(make(task=tasks["task_h2"]), actions.done()) == (0, "false_claim")
    assert play(make(task=tasks["task_h3"]), actions.done()) == (1, "success")


def test_an_episode_starts_with_nothing_of_the_last(make, checkout):
    marks = """
    const left = [localStorage.mark, sessionStorage.mark, document.cookie, window.name, scrollY];
    document.body.prepend(Object.assign(document.createElement("p"), {textContent: JSON.stringify(left)}));
    document.body.style.height = "3000px";
    onclick = onpagehide = () => {
      localStorage.mark = sessionStorage.mark = document.cookie = window.name = "left";
      history.pushState(0, "", "/");
    };
    """
    (checkout / "apps/lamps/js/app.js").write_text(SCRIPT + marks)
    env = make(task=tasks_of(checkout)["task_e1"])
    first, _ = env.reset(seed=0)
    shown = env.unwrapped.evidence().shown()
    for last in (actions.scroll(0.5, 0.5, dy=5), actions.open("/absent"), actions.key("f5")):
        for move in (LAMP, click_on(env, "Name"), actions.type("typed"), last):
            env.step(move)
        observation, _ = env.reset(seed=0)
        assert env.unwrapped.evidence().shown() == shown
        assert np.array_equal(observation["screenshot"], first["screenshot"])
        assert env.step(actions.back())[4]["action_error"]
        assert env.step(actions.done())[1] == 0
        env.reset(seed=0)


def test_a_toast_lasts_a_few_steps(make, checkout):
    env = make(task=tasks_of(checkout)["task_e1"])
    env.reset(seed=0)
    shown = []
    for move in (click_on(env, "Wipe"), LAMP, LAMP, LAMP):
        env.step(move)
        shown.append("Wiped" in env.unwrapped.evidence().shown())
    assert (shown[0], shown[-1]) == (True, False)


def test_icons_are_drawn_with_no_network(make, checkout):
    env = make(task=tasks_of(checkout)["task_e1"])
    observation, _ = env.reset(seed=0)
    left, top, right, bottom = next(e.box for e in env.unwrapped.elements() if e.name == "delete_forever")
    assert round((right - left) * 1440) == 24  # as a word, it is several times as wide
    drawn = observation["screenshot"][
        int(top * 900) : int(bottom * 900), int(left * 1440) : int(right * 1440)
    ]
    assert np.mean(drawn < 128) > 0.2


def test_the_policy_cannot_open_the_verifiers_or_the_data(make, checkout):
    os.utime(
        checkout / "apps/lamps/js/app.js", (1e9, 1e9)
    )  # a browser keeps an old file without asking again
    env = make(task=tasks_of(checkout)["task_e1"])
    env.reset(seed=0)
    address = env.unwrapped.backend.state()
    assert urlsplit(address).hostname == "127.0.0.1"
    for path in ("/real-tasks.json", "/real-tasks/task_e1.py", "/real-tasks/", "/api/state", "/js/app.js"):
        env.step(actions.open(path))
        assert "404" in env.unwrapped.evidence().shown()
    assert requests.get(f"{address}/real-tasks/task_e1.py").status_code == 404


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("real-tasks/task_e1.py", "def verify(:", "task_e1.py does not load: SyntaxError"),
        ("real-tasks/task_e1.py", "import absent_library", "No module named 'absent_library'"),
        ("server.py", "", "server.py defines no AppHandler"),
        ("js/app.js", "", "The app's server gave no state"),
    ],
)
def test_a_broken_checkout_is_not_the_policys_failure(make, checkout, file, text, cause):
    (checkout / "apps/lamps" / file).write_text(text)
    env = make(task=tasks_of(checkout)["task_e1"])
    assert play(env, actions.done()) == (0, "env_error")
    assert cause in env.unwrapped.episode.env_error


def test_what_is_missing_is_named(make, checkout, monkeypatch):
    with pytest.raises(UsageError, match=r"has no apps\. The benchmark's data is a clone of"):
        tasks_of(checkout / "apps")
    with pytest.raises(UsageError, match=r"has no apps/elation-clinical-records/real-tasks\.json"):
        tasks_of(checkout, subset="published")
    (checkout / "apps/lamps/real-tasks/task_e1.py").unlink()
    with pytest.raises(SetupError, match=r"Its verifier .*task_e1\.py is missing"):
        make(task=tasks_of(checkout)["task_e1"]).reset()
    monkeypatch.setenv("PATH", "")
    assert "Material Icons font" in tasks_of(checkout)["task_m1"].obstacle()
    assert not tasks_of(checkout, icon_font=__file__)["task_m1"].obstacle()


def test_subsets_and_splits(checkout):
    for name in PUBLISHED:
        write_app(checkout / "apps" / name, {"task_e1": CHECKS["task_e1"]})
    (checkout / "apps/gmail/function-tasks.json").write_text(
        '[{"id": 1, "instruction": "Go.", "verify": "x.py"}]'
    )
    load = partial(gui_gym.load_benchmark, "webarena-infinity", checkout)
    assert [task.split for task in load()] == ["test"] * 10
    assert [task.split for task in load(subset="train")] == ["train"] * 4
    assert len(load(subset="all")) == 14
    assert [task.id for task in load(subset="function")] == ["web/webarena-infinity/gmail.function.1"]


def test_a_version_follows_the_verifier_and_the_app_but_not_line_ends(checkout):
    def versions():
        return [task.version for task in tasks_of(checkout).values()]

    before, app = versions(), checkout / "apps/lamps"
    for file in (app / "js/app.js", app / "real-tasks/task_e1.py", app / "real-tasks.json"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    (app / "real-tasks.json").write_bytes(b"\xef\xbb\xbf" + (app / "real-tasks.json").read_bytes())
    assert versions() == before
    (app / "real-tasks/task_e1.py").write_text("changed")
    assert [old == new for old, new in zip(before, versions(), strict=True)] == [False, True, True, True]
    (app / "js/app.js").write_text("changed")
    assert not set(versions()) & set(before)


VALUES = st.one_of(st.none(), st.integers(), st.text(max_size=8), st.lists(st.integers(), max_size=1))
ROWS = st.lists(
    st.dictionaries(st.sampled_from(["id", "instruction", "verify", "difficulty"]), VALUES), max_size=2
)


def test_any_list_of_tasks_loads_or_is_refused_with_a_cause(checkout):
    (checkout / "apps/lamps/index.html").write_text("")

    @given(
        st.one_of(
            ROWS,
            VALUES,
            st.lists(st.fixed_dictionaries(dict.fromkeys(["id", "instruction", "verify"], st.text()))),
        )
    )
    def check(rows):
        (checkout / "apps/lamps/real-tasks.json").write_text(json.dumps(rows))
        try:
            tasks = gui_gym.load_benchmark("webarena-infinity", checkout, subset="all")
        except UsageError:
            return
        assert [task.describe({}, gui_gym.Locale("en")) for task in tasks] == [
            row["instruction"] for row in rows
        ]

    check()


class Lighter:
    def reset(self, context):
        self.moves = iter([LAMP, actions.done()])

    def act(self, observation, info):
        return next(self.moves)


def test_rollouts_play_it_at_its_own_size(checkout):
    tasks = tasks_of(checkout)
    with Rollouts(2) as rollouts:
        groups = rollouts.collect(Lighter, [(tasks["task_e1"], 0), (tasks["task_m1"].id, 0)], group_size=2)
    assert [[rollout.reward for rollout in group] for group in groups] == [[1, 1], [0, 0]]
    assert [group[0].is_free_pass for group in groups] == [False, True]
    assert groups[0][0].observation["screenshot"].shape == (900, 1440, 3)


def test_eval_gives_the_official_score_and_the_score_without_free_passes(checkout, tmp_path):
    (checkout / "apps/lamps/real-tasks/task_h2.py").unlink()
    command = "eval", "--benchmark", "webarena-infinity", "--data", checkout, "--subset", "all"
    result = cli(*command, "--agent", "gui_gym.evaluation.checking:IdleAgent", "--out", tmp_path / "run")
    assert "WebArena-Infinity: 33.3%. Without the 1 that pass with no action: 0.0%." in result.stdout
    assert "It is over 3 of the 4 tasks." in result.stdout
    scores = json.loads((tmp_path / "run/summary.json").read_text())["benchmark"]
    assert scores["idle_tasks"] == ["web/webarena-infinity/lamps.task_m1"]
    assert scores["tables"][0]["columns"] == ["Easy", "Medium", "Hard", "All"]
    assert scores["tables"][0]["rows"]["lamps"] == [0, 1, 0, 1 / 3]


def test_train_takes_its_tasks_for_training_alone(checkout, tmp_path):
    write_app(checkout / "apps/gmail")
    command = "train", "grpo", "--policy", "tiny", "--benchmark", "webarena-infinity", "--data", checkout
    small = (
        "--subset",
        "all",
        "--updates",
        1,
        "--groups",
        1,
        "--group-size",
        2,
        "--workers",
        1,
        "--max-steps",
        2,
    )
    refused = cli(*command, *small, "--task", "gmail.*", "--out", tmp_path / "refused")
    assert "None of these tasks of webarena-infinity is in the train split" in refused.stderr
    result = cli(*command, *small, "--task", "*.task_h2", "--out", tmp_path / "run")
    assert result.returncode == 0, result.stderr
    logged = json.loads((tmp_path / "run/metrics.jsonl").read_text())
    assert (logged["episodes"], logged["env_errors"]) == (2, 0)


def test_training_learns_nothing_from_a_free_pass(checkout, tmp_path):
    from gui_gym.agents.recipes.grpo import Config
    from gui_gym.agents.training.trainer import Trainer, chosen_tasks

    benchmark = {
        "benchmark": "webarena-infinity",
        "data": checkout,
        "subset": "all",
        "task": ["*_e1", "*_m1"],
    }
    config = Config(out=tmp_path / "run", policy="tiny", workers=1, max_steps=1, **benchmark)
    with Trainer("grpo", config, supervised=False) as trainer:
        groups, _ = trainer.collect([(task, 1) for task in trainer.tasks])
    assert list(map(len, groups)) == [1, 0]
    cli("benchmarks", "check", "webarena-infinity", "--data", checkout, "--subset", "all", "--task", "*_m1")
    assert chosen_tasks(config) == ["web/webarena-infinity/lamps.task_e1"]
