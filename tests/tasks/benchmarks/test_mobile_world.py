"""MobileWorld's adapter, on servers of our own with its routes, and a real MCP server."""

import contextlib
import json
import socket
import threading

import gymnasium as gym
import pytest
import uvicorn
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp.server.fastmcp import FastMCP

from gui_gym import actions
from gui_gym.benchmarks import Result, load_benchmark
from gui_gym.core.errors import NoRoom, SetupError, UsageError
from gui_gym.tasks.benchmarks.mobile_world import BENCHMARK, backend
from gui_gym.tasks.benchmarks.mobile_world.server import read_servers
from gui_gym.tasks.benchmarks.mobile_world.tools import read_tool_servers
from support.commands import cli
from support.driver import Driver
from support.mobile_world_server import Container
from support.processes import wait_until

quick = settings(max_examples=100, derandomize=True, deadline=None)
UNHEALTHY = 500, {"detail": "Device is not healthy"}
RAISED = 500, b"Internal Server Error"


def named(name):
    return f"android/mobile-world/{name}"


class Containers:
    def __init__(self, ending):
        self._ending = ending
        self.first, self.second = (ending.enter_context(contextlib.closing(Container())) for _ in range(2))
        self.both = f"{self.first.url},{self.second.url}"

    def load(self, **options):
        return load_benchmark("mobile-world", **{"servers": self.first.url, "pause": 0, **options})

    def make(self, max_steps=None, **options):
        env = gym.make("GUI/Android-v0", task=self.load(**options), size=(108, 240), max_steps=max_steps)
        return self._ending.enter_context(contextlib.closing(env))

    def start(self, name, **options):
        return Driver(self.make(**options)).reset(task=named(name))


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setenv("GUI_GYM_DEVICE_STATE", str(tmp_path / "state"))
    monkeypatch.setattr(backend, "RESTART_PAUSES", (0, 0))
    with contextlib.ExitStack() as ending:
        yield Containers(ending)


@contextlib.contextmanager
def atlas(transport, keys):
    tools = FastMCP("atlas", log_level="CRITICAL")

    @tools.tool()
    def distance(start: int, end: int) -> str:
        """Between two milestones."""
        return f"{end - start} km"

    inner = tools.sse_app() if transport == "sse" else tools.streamable_http_app()

    async def app(scope, receive, send):
        keys.update(value for name, value in scope.get("headers", ()) if name == b"authorization")
        await inner(scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/{'sse' if transport == 'sse' else 'mcp'}"
        finally:
            server.should_exit = True
            thread.join()


def test_listing_gives_kinds_and_leaves_the_emulator_alone(world):
    distance, home, colour = world.load()
    assert (home.id, home.max_steps, home.size) == (named("GoHome"), 50, (1080, 2400))
    assert colour.tags == ("kind:ask-user", "app:Mail", "language:cn")
    assert "the MCP server Atlas" in distance.obstacle()
    assert (home.obstacle(), colour.obstacle()) == ("", "")
    for subset, wanted in {"no-mcp": [home, colour], "GUI": [home], "mcp": [distance]}.items():
        assert [task.id for task in world.load(subset=subset)] == [task.id for task in wanted]
    assert set(world.first.calls) == {"/task/list", "/task/goal"}


@pytest.mark.parametrize(
    ("ending", "failure"),
    [(actions.done(), "false_claim"), (actions.fail(), "gave_up"), (actions.back(), "out_of_steps")],
)
def test_the_phone_is_judged_however_the_episode_ends(world, ending, failure):
    game = world.start("GoHome", max_steps=2)
    assert game.observation["instruction"] == "Press {Home}."
    assert (game.do(actions.back(), ending).info["outcome"], game.reward) == (failure, 0)
    game.reset(task=named("GoHome")).do(actions.home(), ending)
    assert (game.info["outcome"], game.reward) == ("success", 1)
    game.env.close()
    assert (world.first.running, world.first.overlaps) == (None, 0)


@pytest.mark.parametrize(("score", "reward"), [(0.5, 0), (0.99, 0), (0.995, 1), (True, 1), (-1, 0)])
def test_their_pass_mark(world, score, reward):
    world.first.overrides["/task/eval"] = 200, {"score": score}
    assert world.start("GoHome").do(actions.done()).reward == reward


def test_their_user_answers_and_an_answer_ends_the_episode(world):
    game = world.start("PickColour")
    assert game.do(actions.ask_user("Which colour?")).output == "Teal, please."
    assert world.first.steps == [{"action_type": "ask_user", "text": "Which colour?"}]
    assert game.refusal(actions.answer("x" * 10_001))
    assert not game.terminated
    assert (game.do(actions.answer("teal")).reward, game.terminated) == (1, True)
    assert (game.reset(task=named("PickColour")).do(actions.answer("red")).reward, game.terminated) == (
        0,
        True,
    )
    assert game.reset(task=named("PickColour")).do(actions.done("teal")).reward == 1
    mask = game.reset(task=named("PickColour")).info["action_mask"]
    assert (game.reset(task=named("GoHome")).info["action_mask"] == mask).all()


def test_a_user_that_fails_voids_only_a_task_that_needs_one(world):
    world.first.overrides["ask_user"] = RAISED
    game = world.start("GoHome")
    assert game.refusal(actions.ask_user("Well?")) == "The user does not answer."
    assert (
        "USER_AGENT" in game.reset(task=named("PickColour")).attempt(actions.ask_user("Well?"))["env_error"]
    )


def test_actions_become_theirs(world):
    game, text = world.start("GoHome"), "你好'; $(x)\nb"
    game.do(actions.click(0.5, 0.25), actions.double_click(1, 1), actions.long_press(0, 0), actions.type(""))
    game.do(actions.swipe(0, 0.5, 1, 0.5), actions.type(text + "\n"), actions.key("@"), actions.open(" Mail"))
    assert [list(step.values()) for step in world.first.steps] == [
        *(["click", 54, 60], ["double_tap", 107, 239], ["long_press", 0, 0], ["drag", 0, 120, 107, 120]),
        *(["input_text", text], ["keyboard_enter"], ["input_text", "@"], ["open_app", "Mail"]),
    ]
    game.do(actions.scroll(0.5, 0.5, dy=2))
    assert world.first.steps[-1]["end_y"] < world.first.steps[-1]["start_y"]
    assert "no app" in game.refusal(actions.open("Nothing"))
    assert "only the keys" in game.refusal(actions.key("ctrl+a"))
    assert (game.background, game.gui.backend.location()) == ((0, 128, 128), "org.example.mail")


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"/task/eval": RAISED}, "even on the task's start"),
        ({"/task/eval": RAISED, "/task/init": UNHEALTHY}, "not healthy"),
        ({"/task/eval": UNHEALTHY}, "not healthy"),
        ({"/task/eval": (502, b"")}, "status 502"),
        ({"/task/eval": (200, b"<html>")}, "as MobileWorld does"),
        ({"/task/eval": (200, b'{"score": NaN}')}, "as MobileWorld does"),
    ],
)
def test_a_fault_of_the_server_or_its_device_gives_no_verdict(world, overrides, words):
    game = world.start("GoHome").do(actions.home())
    world.first.overrides = overrides
    assert words in game.attempt(actions.done())["env_error"]


def test_a_verifier_that_raises_only_on_what_the_policy_left_fails_it(world, breaks):
    game = world.start("GoHome").do(actions.home(), actions.type("garbled"))
    game.attempt(actions.done())
    assert (game.reward, bool(game.info["outcome"]), game.info["env_error"]) == (0, True, "")


def test_a_set_up_that_fails_is_an_env_error(world):
    world.first.overrides["/task/init"] = 500, {"detail": "No snapshot"}
    assert "No snapshot" in world.make().reset(options={"task": named("GoHome")})[1]["env_error"]


def test_a_server_is_never_shared_even_under_another_name(world):
    first = world.start("GoHome")
    alias = world.first.url.replace("http://127.0.0.1", "LocalHost") + "/"
    with pytest.raises(NoRoom, match="Another env is using"):
        world.start("PickColour", servers=alias)
    world.start("PickColour", servers=world.both)
    assert (world.first.running, world.second.running) == ("GoHome", "PickColour")
    first.env.close()
    world.start("PickColour", servers=alias)
    assert world.first.overlaps == 0


def test_an_env_moves_on_from_a_server_that_has_stopped_working(world):
    game = world.start("GoHome", servers=world.both)
    world.first.overrides["/init"] = UNHEALTHY
    game.reset(task=named("PickColour")).do(actions.ask_user("Which?"))
    assert (world.first.running, world.second.running, len(world.second.steps)) == (None, "PickColour", 1)
    world.second.close()
    with pytest.raises(NoRoom, match=r"does not answer.*not healthy"):
        game.reset(task=named("GoHome"))


def test_an_evaluation_with_more_workers_than_servers_plays_every_episode(world, tmp_path):
    options = ["--option", f"servers={world.both}", "--option", "pause=0", "--workers", 5, "--seeds", 4]
    ran = cli("eval", "--benchmark", "mobile-world", *options, "--agent", "random", "--out", tmp_path / "run")
    assert ran.returncode == 0, ran.stderr
    servers = world.first, world.second
    assert sum(each.calls.count("/task/eval") for each in servers) == 8
    assert [(each.overlaps, each.running) for each in servers] == [(0, None)] * 2


@pytest.mark.parametrize("transport", ["http", "sse"])
def test_mcp_tasks_get_the_tools_of_their_own_servers(world, tmp_path, monkeypatch, transport):
    monkeypatch.setenv("ATLAS_KEY", "k")
    with atlas(transport, keys := set()) as url:
        entry = {
            "url": url,
            "transport": transport.upper(),
            "headers": {"Authorization": "Bearer ${ATLAS_KEY}"},
        }
        content = json.dumps({"mcpServers": {"atlas": entry, "stocks": entry}}, indent=1)
        (file := tmp_path / "mcp.json").write_text(content, encoding="utf-8-sig", newline="\r\n")
        game = world.start("GoHome", mcp=str(file))
        assert game.gui.tools() == []
        (tool,) = game.reset(task=named("Distance")).gui.tools()
        assert (tool["name"], list(tool["parameters"]["properties"])) == ("atlas_distance", ["start", "end"])
        assert game.do(actions.api("atlas_distance", start=3, end=10)).output == "7 km"
        assert "validation error" in game.refusal(actions.api("atlas_distance", start="x"))
        assert "no tool" in game.refusal(actions.api("stocks_distance"))
        assert game.do(actions.answer("7")).reward == 1
        game.reset(task=named("Distance"))
    error = game.attempt(actions.api("atlas_distance", start=3, end=10))["env_error"]
    assert error.startswith("The MCP server atlas failed")
    assert keys == {b"Bearer k"}


def test_wrong_options_say_so(world, tmp_path):
    (file := tmp_path / "mcp.json").write_text('{"mcpServers": {"atlas": {"command": "x"}}}')
    for options, words in [
        ({"servers": None}, "--option servers="),
        ({"servers": "ftp://127.0.0.1"}, "A server is a URL"),
        ({"servers": "http://me:secret@127.0.0.1"}, "no login or query, such as [^ ]*, not '127.0.0.1'"),
        ({"subset": "hard"}, "subset is one of"),
        ({"data": tmp_path}, "takes no data"),
        ({"mcp": tmp_path / "absent.json"}, "cannot be read"),
        ({"mcp": file}, "mcpServers.atlas.url: Field required"),
    ]:
        with pytest.raises(UsageError, match=words):
            world.load(**options)
    file.write_text(
        json.dumps({"mcpServers": {"a": {"url": world.first.url, "headers": {"k": "${NO_SUCH}"}}}})
    )
    with pytest.raises(SetupError, match="'NO_SUCH', which is not set"):
        world.load(mcp=file)
    world.first.overrides["/task/list"] = 200, {"hello": 1}
    with pytest.raises(SetupError, match="did not answer GET /task/list as MobileWorld does"):
        world.load()
    assert len(world.load(servers=world.both)) == 3


def test_the_table_has_their_three_kinds():
    results = [Result("a", ("kind:gui",), True, 1), Result("b", ("kind:gui",), False, 0.5)]
    rows = BENCHMARK.tables([*results, Result("c", ("kind:ask-user",), True, 1)])[0].rows
    assert rows == {"GUI-only": [0.5], "User interaction": [1], "MCP": [None], "All": [2 / 3]}


@quick
@given(st.text(st.sampled_from("a:1/[],@ ")) | st.text())
def test_any_text_names_servers_or_is_refused(text):
    with contextlib.suppress(UsageError):
        servers = read_servers(text)
        assert {each.lock for each in read_servers([each.name for each in servers])} == {
            each.lock for each in servers
        }


_JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["sse", "http://127.0.0.1", "$"]),
    lambda inner: st.dictionaries(st.sampled_from(["url", "transport", "headers", "a"]), inner),
)


@quick
@given(st.binary() | _JSON.map(lambda value: json.dumps({"mcpServers": value}).encode()))
def test_any_file_names_mcp_servers_or_is_refused(tmp_path_factory, content):
    (file := tmp_path_factory.getbasetemp() / "any-mcp.json").write_bytes(content)
    with contextlib.suppress(UsageError):
        assert all(server.url.startswith("http") for server in read_tool_servers(file))
