"""AndroidWorld's adapter, on a suite of our own and the test device, through a real adb server."""

import contextlib
import shlex
import shutil
import socket

import gymnasium as gym
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui_gym import actions
from gui_gym.benchmarks import Result, load_benchmark
from gui_gym.core.errors import ActionError, NoRoom, SetupError, UsageError
from gui_gym.envs.adb.ledger import Ledger
from gui_gym.tasks.benchmarks.android_world import BENCHMARK
from gui_gym.tasks.benchmarks.android_world.backend import MAX_TYPED, read_emulators, typing_commands
from support.adb import adb_port, lab  # noqa: F401
from support.android_world_suite import write_suite
from support.driver import Driver

quick = settings(max_examples=100, derandomize=True, deadline=None)


class Emulators:
    """Its `adb` sends emulator-5554 and emulator-5556 to test devices, and reaches no other server."""

    def __init__(self, devices, server_port, folder, ending):
        self.phone, self.spare = devices
        self.data, self._ending = write_suite(folder / "suite"), ending
        self.ports = [
            ending.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in devices
        ]
        self.names = [f"emulator-{5554 + 2 * n}:{port}" for n, port in enumerate(self.ports)]
        self.adb, self.killed = folder / "adb", folder / "killed"
        self.adb.write_text(f"""#!/bin/sh
            case $4 in emulator-5554) s={self.phone.serial};; emulator-5556) s={self.spare.serial};; *) s=$4;; esac
            shift 4
            [ "$1" = kill-server ] && exec touch {shlex.quote(str(self.killed))}
            exec {shutil.which("adb")} -P {server_port} -s $s "$@" </dev/null
        """)
        self.adb.chmod(0o755)

    def load(self, **options):
        given = {"devices": self.names[0], "adb": str(self.adb), "pause": 0, **options}
        return load_benchmark("android-world", self.data, **given)

    def make(self, **options):
        env = gym.make("GUI/Android-v0", task=self.load(**options), size=(108, 240))
        return self._ending.enter_context(contextlib.closing(env))

    def start(self, name, seed=0, **options):
        return Driver(self.make(**options)).reset(seed, task=named(name))


def named(name):
    return f"android/android-world/{name}"


@pytest.fixture
def world(lab, adb_port, tmp_path):  # noqa: F811
    with contextlib.ExitStack() as ending:
        yield Emulators([lab.device(), lab.device()], adb_port, tmp_path, ending)


def test_listing_gives_their_budgets_and_tags_and_reaches_no_device(world):
    tasks = {task.id: task for task in world.load()}
    assert list(tasks) == [named(name) for name in ("Question", "Radios", "Sketch", "Ticket")]
    question, radios = tasks[named("Question")], tasks[named("Radios")]
    assert (question.max_steps, radios.max_steps, radios.size) == (20, 4, (1080, 2400))
    assert radios.tags == ("easy", "app:settings", "skill:toggles")
    assert question.tags == ("hard", "app:settings", "skill:untagged")
    assert [task.id for task in world.load(subset="information_retrieval")] == [named("Question")]
    assert world.phone.calls == []


def test_each_ending_gets_their_verdict(world):
    game = Driver(world.make())
    for off, ending, outcome, credit in [
        ((), [actions.done()], "false_claim", 0),
        (("wifi_on",), [actions.done()], "false_claim", 0.5),
        (("wifi_on", "bluetooth_on"), [actions.done()], "success", 1),
        (("wifi_on", "bluetooth_on"), [actions.fail()], "success", 1),
        (("wifi_on", "bluetooth_on"), [actions.back()] * 4, "out_of_steps", 0),
    ]:
        game.reset(task=named("Radios"))
        assert game.observation["instruction"] == "Turn both radios {off}."
        world.phone.settings |= dict.fromkeys(off, "0")
        game.do(*ending)
        assert (game.info["outcome"], game.info["credit"]) == (outcome, credit)
        assert game.reward == (outcome == "success")


def test_seed_0_is_their_default_and_an_answer_reaches_only_the_verifier(world):
    game = world.start("Question")
    assert game.observation["instruction"] == "Say 30."
    assert game.do(actions.answer("30"), actions.done()).reward == 1
    assert game.reset(2, task=named("Question")).observation["instruction"] == "Say 32."
    assert game.do(actions.done("30")).reward == 0
    assert game.reset(2, task=named("Question")).do(actions.done("32")).reward == 1


def test_a_task_is_torn_down_before_the_next_and_at_the_end(world):
    game = world.start("Radios").reset(task=named("Question"))
    puts = [words[1:] for words in world.phone.called("settings", "put")]
    assert puts == [["running", "Radios"], ["torn_down", "Radios"], ["running", "Question"]]
    game.env.close()
    assert world.phone.settings["torn_down"] == "Question"


def test_actions_reach_the_phone_and_text_stays_text(world):
    game, phone = world.start("Question"), world.phone
    text = "a b; svc wifi disable $(svc wifi disable) `x` 'q\" * ~ 100%s\n"
    game.do(actions.open("Settings; svc wifi disable"), actions.click(0.5, 0.25), actions.type(text))
    assert (phone.field, phone.settings["wifi_on"]) == (text, "1")
    assert "left out" in game.do(actions.key("ctrl+a"), actions.type("café 你"), actions.key("é")).output
    assert phone.field == "cafe e"
    assert "no app" in game.refusal(actions.open("x; svc wifi disable"))
    assert "no app" in game.refusal(actions.open("sketch"))
    assert "cannot be pressed" in game.refusal(actions.key("power"))
    phone.calls.clear()
    game.do(actions.long_press(0, 0), actions.swipe(0.5, 0.5, 0.5, 0), actions.back(), actions.recents())
    assert [" ".join(words) for words in phone.called("input")] == [
        *("swipe 0 0 0 0 1000", "swipe 54 120 54 0 300"),
        *("keyevent KEYCODE_BACK", "keyevent KEYCODE_APP_SWITCH"),
    ]
    seen = [(each.role, each.name, each.value, each.box) for each in game.gui.elements()]
    assert seen == [
        ("textbox", "Search", "wifi", (0, 0, 0.5, 0.25)),
        ("text", "Title", "", (0, 0, 0.5, 0.25)),
    ]


def test_a_turned_screen_is_shown_upright_and_touched_where_it_is_shown(world):
    world.phone.settings["user_rotation"] = "1"
    game = world.start("Question").do(actions.click(0.25, 0.5))
    assert tuple(game.screenshot[97, 1]) == (255, 255, 255)  # the panel's top right is now the top left
    assert [tuple(map(int, tap)) for tap in world.phone.called("input", "tap")] == [
        pytest.approx((60, 54), abs=2)
    ]


@pytest.mark.parametrize(("is_joined", "budget"), [(False, 20), (True, 24)])
def test_joined_typing_counts_steps_as_their_input_text_does(world, is_joined, budget):
    tap, word, clear = (
        actions.click(0, 0),
        actions.type("a"),
        [actions.key("ctrl+a"), actions.key("backspace")],
    )
    game = world.start("Question", joined_typing=is_joined).do(tap, tap, word, word, tap, *clear, word, tap)
    assert game.gui.budget == budget
    assert game.reset(task=named("Question")).gui.budget == 20


def test_a_verifier_that_raises_fails_the_policy_unless_the_emulator_is_the_cause(world, lab, breaks):  # noqa: F811
    game, ticket = world.start("Ticket"), world.phone.root / "sdcard/Download/ticket.pdf"
    ticket.unlink()
    game.attempt(actions.done())
    assert (game.reward, bool(game.info["outcome"]), game.info["env_error"]) == (0, True, "")
    assert not world.killed.exists()
    ticket.write_text("stuck")
    assert "emulator issue" in game.reset(task=named("Ticket")).attempt(actions.done())["env_error"]
    game.reset(task=named("Ticket"))
    lab.break_link(world.phone, "offline")
    assert "adb does not see it" in game.attempt(actions.done())["env_error"]


def test_a_missing_app_is_no_failure_of_the_policy(world):
    _, info = world.make().reset(options={"task": named("Sketch")})
    assert "emulator-5554 lacks the app sketch" in info["env_error"]


def test_each_env_has_an_emulator_of_its_own(world):
    first, second, third = (world.make(devices=",".join(world.names)) for _ in range(3))
    first.reset(options={"task": named("Radios")})
    second.reset(options={"task": named("Question")})
    assert (world.phone.settings["running"], world.spare.settings["running"]) == ("Radios", "Question")
    assert "for AndroidWorld" in Ledger("emulator-5554").current().holders["device"]
    with pytest.raises(NoRoom, match=r"Another env is using emulator-5554.*emulator-5556"):
        third.reset(options={"task": named("Ticket")})
    first.close()
    third.reset(options={"task": named("Ticket")})
    assert (world.phone.settings["running"], world.spare.settings["running"]) == ("Ticket", "Question")


def test_an_emulator_that_does_not_work_is_passed_over_and_named(world):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        deaf = f"emulator-5554:{unused.getsockname()[1]}"
        with pytest.raises(NoRoom, match="Start emulator-5554 with -grpc"):
            world.start("Radios", devices=deaf)
        world.start("Radios", devices=[deaf, world.names[1]])
    assert ("running" in world.phone.settings, world.spare.settings["running"]) == (False, "Radios")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"devices": None}, UsageError, "--option devices="),
        ({"devices": "emulator-5554"}, UsageError, "its gRPC port"),
        ({"devices": 5554}, UsageError, "a text or a list"),
        ({"devices": "5554:8554, 5556:8554"}, UsageError, "8554 twice"),
        ({"subset": "all"}, UsageError, "subset is one of"),
        ({"pause": -1}, UsageError, "pause takes seconds"),
        ({"adb": "no-such-adb"}, SetupError, "no program no-such-adb"),
        ({"python": "no-such-python"}, SetupError, "no Python at"),
    ],
)
def test_a_wrong_option_says_so(tmp_path, options, error, words):
    with pytest.raises(error, match=words):
        load_benchmark("android-world", write_suite(tmp_path), **{"devices": "5554:8554", **options})


def test_a_wrong_folder_or_interpreter_says_so(tmp_path):
    with pytest.raises(UsageError, match="a checkout of google-research/android_world"):
        load_benchmark("android-world", tmp_path, devices="5554:8554")
    shutil.rmtree(write_suite(tmp_path) / "android_env")
    with pytest.raises(SetupError, match="has no module 'android_env'"):
        load_benchmark("android-world", tmp_path, devices="5554:8554")


def test_the_score_weighs_tasks_alike_and_counts_parts():
    easy, hard = ("easy", "skill:a"), ("hard", "skill:a")
    results = [Result("x", easy, True, 1), Result("x", easy, False, 0.5), Result("y", hard, False, 0.25)]
    assert BENCHMARK.score(results) == 0.5
    assert BENCHMARK.tables(results)[0].rows["a"] == [0.75, None, 0.25, 0.5]


@quick
@given(
    st.text(st.sampled_from("ab%s '\"\\$;\n\t")) | st.text(st.characters(min_codepoint=32, max_codepoint=126))
)
def test_ascii_is_typed_exactly(text):
    commands, lost = typing_commands(text)
    keys = {"KEYCODE_ENTER": "\n", "KEYCODE_TAB": "\t"}
    typed = "".join(value.replace("%s", " ") if verb == "text" else keys[value] for verb, value in commands)
    assert (typed, lost) == (text, "")


def test_too_long_a_text_is_refused():
    with pytest.raises(ActionError, match="at most 2,000"):
        typing_commands("a" * (MAX_TYPED + 1))


@quick
@given(st.text(st.sampled_from("0159:, \n²")) | st.text())
def test_any_text_names_emulators_or_is_refused(text):
    with contextlib.suppress(UsageError):
        devices = read_emulators(text)
        assert read_emulators([each.name.upper() for each in devices]) == devices
