"""OSWorld's format in the real sandbox, with tasks and a `desktop_env` of our own."""

import json
import pickle
import sys
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import SetupError, UsageError, actions
from gui_gym.benchmarks import Result, get_benchmark, load_benchmark
from gui_gym.core.errors import BackendError
from gui_gym.tasks.benchmarks.osworld_format import needs
from gui_gym.tasks.benchmarks.osworld_format.files import Files, Source
from gui_gym.tasks.benchmarks.osworld_format.interpreter import Interpreter
from gui_gym.tasks.benchmarks.osworld_format.task_files import read_task
from support.osworld_checkout import NOTE, Player, checkout, rule, shell, step, task, write

URL = "http://127.0.0.1:1/start.txt"
PAGES = ["file:///home/user/a.html", "file:///home/user/b%20c.html"]
RELAY = """
import runpy, socket, threading
join, listener = runpy.run_path("/opt/guest/server.py")["join"], socket.create_server(("", 9222))
while pair := (listener.accept()[0], socket.create_connection(("127.0.0.1", 1337))):
    threading.Thread(target=join, args=pair).start()
"""
POINTER = "from Xlib.display import Display; print(Display().screen().root.query_pointer().root_x)"
ADDRESS = {"type": "active_url_from_accessTree"}
PLAYED = {
    "note": task(
        step("download", files=[{"url": URL, "path": "~/Desktop/note.txt"}]),
        step("open", path=NOTE),
        step("launch", command=["gnome-terminal"]),
        step("activate_window", window_name="NOTE.TXT"),
        expected={"type": "cloud_file", "path": URL, "dest": "gold.txt"},
        postconfig=[step("close_window", window_name="lxterminal.Lxterminal", strict=True, by_class=True)],
    ),
    "plain": task(shell(f"echo {{SCREEN_WIDTH_HALF}} $(whoami) > {NOTE}")),
    "pointer": task(shell(f"python -c '{POINTER}' > {NOTE}")),
    "impossible": task(func="infeasible"),
    "parts": task(
        func=["same", "same"],
        result=[{"type": "vm_screen_size"}, {"type": "cache_file", "path": "out.txt"}],
        expected=[rule({"width": 1280, "height": 720}), rule("yes")],
        postconfig=[
            shell("exit 3"),
            step("command", command=["cat", "~/Desktop/note.txt"], stdout="out.txt"),
        ],
    ),
    "number": task(func="number"),
    "runs": task(func="runs", expected=rule([False, False, False, ["lo"]])),
    "unseen": task(func="reads_unseen"),
    "bad-rule": task(expected={"type": "rule"}),
    "failing": task(shell("echo no room >&2; exit 3")),
    "no-file": task(step("open", path="/home/user/absent.txt")),
    "terminal": task(
        step("launch", command="gnome-terminal"),
        func="holds",
        result={"type": "vm_terminal_output"},
        expected=rule("\n42\n"),
    ),
    "tabs": task(
        shell("echo a > a.html; echo b > 'b c.html'"),
        step("launch", command=["google-chrome", "--remote-debugging-port=1337"]),
        step("launch", command=["python", "-c", RELAY]),
        step("chrome_open_tabs", urls_to_open=[PAGES[0], "about:blank", PAGES[1]]),
        step("chrome_close_tabs", urls_to_close=["about:blank"]),
        func=["same", "same", "same"],
        result=[
            {"type": "open_tabs_info"},
            ADDRESS,
            {"type": "vm_command_line", "command": "pgrep -xoc chrome"},
        ],
        expected=[rule(PAGES), {"type": "cache_file", "path": "address"}, rule("1\n")],
    ),
}
BLOCKED = {
    "step": (task(step("googledrive")), "a step of type 'googledrive'"),
    "parameter": (task(step("sleep", minutes=1)), "sleep step has the wrong parameters"),
    "malformed": (task(step("upload_file", files=[{}])), "is malformed"),
    "root": (task(shell("echo {CLIENT_PASSWORD} | sudo -S mkdir /srv/x")), "needs root"),
    "gnome": (task(result={"type": "vm_command_line", "command": "gsettings get a b"}), "needs GNOME"),
    "site": (task(step("chrome_open_tabs", urls_to_open=["https://shop.test/"])), "needs the internet"),
    "program": (task(step("launch", command=["/opt/painter"])), "needs painter, which this machine lacks"),
    "import": (task(step("execute", command=["python", "-c", "import time, fpdf"])), "import fpdf2."),
    "upload": (task(step("upload_file", files=[{"local_path": "a.png", "path": NOTE}])), "a.png is missing"),
    "escape": (task(step("upload_file", files=[{"local_path": "../x", "path": NOTE}])), "is outside"),
    "uncached": (task(step("download", files=[{"url": URL, "path": NOTE}])), "download=true"),
    "gold": (task(expected={"type": "cache_file", "path": "gold.xlsx"}), "Its gold file is not in"),
    "metric": (task(func="newer"), "calls newer, which this version"),
    "getter": (task(result={"type": "newer"}), "calls get_newer"),
    "library": (task(func="reads"), "needs library_that_is_absent"),
    "garbled": (task(result=ADDRESS, expected=rule({"url": PAGES[0]})), "cannot be passed"),
}


def osworld(root, tasks):
    return checkout(root, "examples", {"test_all": {f"os/{name}": each for name, each in tasks.items()}})


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = osworld(tmp_path_factory.mktemp("osworld"), PLAYED | {k: v for k, (v, _) in BLOCKED.items()})
    start = f"{uuid.uuid5(uuid.NAMESPACE_URL, URL)}_note.txt"
    cached = {f"note/{start}": "s", "note/gold.txt": "yes", "tabs/address": "/home/user/b%20c.html"}
    write(root / "cache", cached)
    return root


@pytest.fixture(scope="module")
def player(data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MADE_UP_KEY", "secret")
        player = Player(pickle.loads(pickle.dumps(load_benchmark("osworld", data))))
        yield player
        player.env.close()


def test_tasks_have_the_benchmarks_settings(player):
    spec = player.tasks["plain"]
    assert (spec.id, spec.size, spec.max_steps) == ("desktop/osworld/os.plain", (1920, 1080), 15)
    assert {name: player.tasks[name].obstacle() for name in PLAYED} == dict.fromkeys(PLAYED, "")


@pytest.mark.parametrize("name", BLOCKED)
def test_an_obstacle_names_its_cause(player, name):
    assert BLOCKED[name][1] in player.tasks[name].obstacle()


def test_a_task_is_solved_on_screen_and_its_gold_file_stays_outside(player, data):
    assert player.start("note").observation["instruction"] == "Write {yes} in the note."
    assert player.run(f"find ~/Desktop /tmp /run -name gold.txt; ls {data} 2>&-") == ""
    desktop = player.env.unwrapped.backend.desktop
    assert len(desktop.window_titles()) == 2
    assert player.do(actions.type("ye"), actions.key("ctrl+s")).verdict() == ("success", 1)
    assert list(desktop.window_classes().values()) == ["mousepad.Mousepad"]


def test_set_up_runs_in_the_sandbox_and_a_near_miss_fails(player):
    assert player.start("plain").run(f"cat {NOTE}") == "640 user\n"
    assert player.note("yes ").verdict() == ("false_claim", 0)


def test_pyautoguis_library_connects_and_finds_the_pointer_away_from_a_corner(player):
    assert player.start("pointer").run(f"cat {NOTE}") == "640\n"


def test_fail_passes_only_an_infeasible_task(player):
    assert player.start("plain").note("yes").verdict(actions.fail) == ("gave_up", 0)
    assert player.start("impossible").verdict(actions.fail) == ("success", 1)
    assert player.start("impossible").verdict() == ("false_claim", 0)


def test_running_out_of_steps_is_judged(player):
    player.start("plain").note("yes").do(*[actions.move(0.5, 0.5)] * 15)
    assert player.info["outcome"] == "success"


def test_partial_credit_and_a_postconfig_that_goes_on_after_a_failed_step(player):
    assert player.start("parts").note("yes").verdict() == ("success", 1)
    assert player.start("parts").verdict() == ("false_claim", 0.5)
    assert player.info["checkpoints"] == (("same", True), ("same", False))


@pytest.mark.parametrize(("score", "credit"), [("nan", 0), ("-2", 0), ("0.99", 0.99), ("garbled", 0)])
def test_odd_scores_and_unreadable_results_are_failures(player, score, credit):
    assert player.start("number").note(score).verdict() == ("false_claim", credit)


@pytest.mark.parametrize("damage", ["rm {0}", "rm {0}; mkfifo {0}", "ln -sf /dev/zero {0}"])
def test_a_policy_cannot_turn_a_failure_into_an_env_error(player, damage):
    player.start("plain").run(damage.format(NOTE))
    assert player.verdict() == ("false_claim", 0)


def test_a_metric_that_runs_the_policys_text_has_no_files_variables_or_network(player, data):
    seen = (
        f"[os.path.exists('{data}/cache'), os.access('{sys.prefix}', os.W_OK), 'MADE_UP_KEY' in os.environ, "
        "[name for _, name in __import__('socket').if_nameindex()]]"
    )
    assert player.start("runs").note("os._exit(0)").verdict() == ("false_claim", 0)
    assert player.start("runs").note(seen).verdict() == ("success", 1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (
            "failing",
            "Set-up step 1, execute, failed: `echo no room >&2; exit 3` ended with status 3. no room",
        ),
        ("no-file", "There is no /home/user/absent.txt"),
        ("bad-rule", "Its evaluator cannot be used: KeyError"),
        ("unseen", "needs the library library_that_is_absent"),
    ],
)
def test_a_fault_of_the_task_or_the_machine_is_an_env_error(player, name, cause):
    player.start(name).note("yes").do(actions.done())
    assert player.info["outcome"] == "env_error"
    assert cause in player.info["env_error"]


def test_ending_the_bus_that_a_getter_reads_is_a_failure(player):
    assert player.start("terminal").do(actions.type("pkill -x dbus-daemon\n")).verdict() == ("false_claim", 0)


def test_a_getter_reads_the_terminal(player):
    assert player.start("terminal").do(actions.type("echo $((6*7))\n")).verdict() == ("success", 1)


def test_getters_reach_chromes_tabs_and_address_bar(player, monkeypatch):
    monkeypatch.setattr("gui_gym.tasks.benchmarks.osworld_format.backend._CHROME_SECONDS", 0)
    assert player.start("tabs").verdict() == ("success", 1), player.info["checkpoints"]


def test_a_download_is_kept_and_a_web_page_in_its_place_is_refused(server, tmp_path):
    server.pages["/page"] = "<p>Sign in</p>"
    assert Source(tmp_path, "a.html", f"{server.url}/page").fetch().read_text().endswith("<p>Sign in</p>")
    assert Source(tmp_path, "a.html", URL).fetch() == tmp_path / "a.html"
    with pytest.raises(BackendError, match="a web page in place of the file"):
        Source(tmp_path, "a.xlsx", f"{server.url}/page").fetch()
    assert [path.name for path in tmp_path.iterdir()] == ["a.html"]


def test_wrong_arguments_say_what_is_wrong(data, tmp_path):
    for place, options, kind, words in [
        (tmp_path, {}, UsageError, "has no evaluation_examples/examples"),
        (data, {"subset": "tiny"}, UsageError, "Its subsets are: all"),
        (data, {"cache": tmp_path / "x"}, UsageError, "is not a folder"),
        (data, {"python": "/bin/true"}, SetupError, "not a working Python"),
        (data, {"cache": sys.prefix}, UsageError, "A policy could read"),
    ]:
        with pytest.raises(kind, match=words):
            load_benchmark("osworld", place, **options)
    (osworld(tmp_path, {"a": task()}) / "desktop_env").rename(tmp_path / "other")
    with pytest.raises(SetupError, match="has the package desktop_env"):
        load_benchmark("osworld", tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_task_file_is_the_same_however_it_is_saved(tmp_path, encoding):
    text = json.dumps(task(instruction="写"), indent=1, ensure_ascii=False)
    (tmp_path / "a").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_task(tmp_path / "a", "os", "a").content == json.loads(text)


KEYS = "id instruction config evaluator phases interactive func result expected type parameters command files"
WORDS = st.sampled_from([*KEYS.split(), "launch", "open", "download", "cloud_file", "path", "../x", ""])
VALUES = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner),
    max_leaves=6,
)


@given(st.dictionaries(WORDS, VALUES, max_size=2), WORDS, st.dictionaries(WORDS, VALUES, max_size=2))
def test_any_json_is_a_task_an_obstacle_or_a_usage_error(tmp_path_factory, fields, kind, parameters):
    folder = tmp_path_factory.getbasetemp()
    write(folder, {"any.json": {**task({"type": kind, "parameters": parameters}), **fields}})
    try:
        found = read_task(folder / "any.json", "os", "any")
    except UsageError as error:
        assert "any.json" in str(error)
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Interpreter, "modules", lambda *_: {})
        [obstacle] = needs.obstacles([Files(found, folder, folder)], Interpreter("", ()), may_download=False)
    assert obstacle or "config" in fields or kind in ("launch", "command", "open", "download")


def test_the_score_is_the_mean_credit_and_tables_follow_the_paper():
    results = [
        Result("a", ("domain:vlc",), True, 1.0),
        Result("b", ("domain:chrome",), False, 0.5),
        Result("c", ("domain:os",), False, 0.0),
    ]
    benchmark = get_benchmark("osworld")
    categories, domains = benchmark.tables(results)
    assert benchmark.score(results) == 0.5
    assert [categories.rows[name] for name in ("Daily", "OS", "Office")] == [[0.75], [0], [None]]
    assert domains.rows["chrome"] == [0.5]
