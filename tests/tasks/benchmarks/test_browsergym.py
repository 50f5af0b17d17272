"""The BrowserGym adapter and driver in a real browser, over a small stand-in for BrowserGym's package."""

import base64
import io
import json
import shlex
import sys
from dataclasses import replace

import gymnasium as gym
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gui_gym import actions
from gui_gym.benchmarks import Result, get_benchmark, load_benchmark
from gui_gym.core.errors import SetupError, UsageError
from gui_gym.tasks.benchmarks.browsergym.calls import one_call
from gui_gym.tasks.benchmarks.browsergym.goal import Goal
from support.processes import ROOT
from support.server import Server

SITES = ("SHOPPING", "SHOPPING_ADMIN", "REDDIT", "GITLAB", "WIKIPEDIA", "MAP", "HOMEPAGE", "CLASSIFIEDS")
BUTTON = """<!doctype html><button style="position:absolute;left:200px;top:100px;width:10px;height:10px;padding:0"
onclick="window.judge = () => [1, true, 'Well done.']">+</button>
<script>goal = (seed) => [{type: 'text', text: `Press {it}, ${seed}.`}]</script>"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    packages = shlex.quote(str(ROOT / "tests/support/browsergym_stand_in"))
    path = tmp_path_factory.mktemp("bin") / "python"
    path.write_text(f'#!/bin/sh\nPYTHONPATH={packages} exec {shlex.quote(sys.executable)} "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture(scope="module")
def site():
    server = Server()
    with pytest.MonkeyPatch.context() as patch:
        for name in SITES:
            patch.setenv(f"WA_{name}", server.url)
            patch.setenv(f"VWA_{name}", server.url)
        for name in ("VWA_CLASSIFIEDS_RESET_TOKEN", "OPENAI_API_KEY"):
            patch.setenv(name, "none")
        yield server
    server.close()


@pytest.fixture(scope="module")
def web(python, site):
    """Begins an episode on a page."""
    tasks = load_benchmark("browsergym", subset="webarena", python=python)
    with gym.make("GUI/Web-v0", task=tasks[-1], observe=["elements", "location"]) as env:

        def begin(page):
            site.pages["/1.html"] = page
            assert not env.reset()[1]["env_error"]
            return env

        yield begin


def at(x, y):
    return x / 1280, y / 720


def output(env, action):
    return env.step(action)[0]["output"]


def judged(rule):
    return f"<script>judge = (chat) => {{ const {{role, message}} = chat.at(-1) ?? {{}}; {rule} }}</script>"


def image_part(colour, size=(40, 20)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    url = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def test_miniwob_has_browsergyms_seeds_scale_and_reward(python, make, tmp_path):
    (pages := tmp_path / "my pages é/miniwob/html/miniwob").mkdir(parents=True)
    (pages / "click-test.html").write_text(BUTTON)
    tasks = load_benchmark("browsergym", tmp_path / "my pages é", python=python)
    assert [task.id for task in tasks] == [f"web/browsergym/miniwob.click-test.{n}" for n in (1, 2, 3)]
    env = make(task=tasks[1])
    observation, _ = env.reset(seed=123)
    assert (observation["instruction"], observation["screenshot"].shape) == ("Press {it}, 9.", (321, 498, 3))
    assert "not available" in output(env, actions.open(f"{pages.as_uri()}/click-test.html"))
    assert env.step(actions.click(205 / 498, 105 / 321))[1:3] == (0, False)
    observation, reward, has_ended, _, info = env.step(actions.click(307 / 498, 157 / 321))
    assert (reward, has_ended, info["outcome"], observation["output"]) == (1, True, "success", "")
    env.reset()
    assert env.step(actions.done())[4]["outcome"] == "false_claim"
    (free,) = load_benchmark("browsergym", pages, python=python, fixed_seeds=False)
    assert (free.id, free.world_for(123)) == ("web/browsergym/miniwob.click-test", 123)


def test_a_miniwob_address_that_would_fail_every_task_is_refused(python, make, site, monkeypatch):
    site.pages["/old/click-test.html"] = 302, {"Location": "/new/click-test.html"}, b""
    monkeypatch.setenv("MINIWOB_URL", f"{site.url}/old")
    with pytest.raises(SetupError, match=r"MINIWOB_URL leads from .*/old/click-test.html to .*/new/"):
        make(task=load_benchmark("browsergym", python=python)).reset()


def test_tasks_come_after_those_they_depend_on_and_say_what_they_lack(python, site, monkeypatch):
    def obstacles(**options):
        tasks = load_benchmark("browsergym", python=python, **{"subset": "WebArena", **options})
        return [(task.id[-1], task.obstacle()) for task in tasks]

    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("WA_MAP", "todo")
    assert obstacles() == [
        ("2", "Its verifier asks a model, and OPENAI_API_KEY is not set."),
        ("3", "Its site map has no address."),
        ("1", ""),
    ]
    monkeypatch.setenv("WA_REDDIT", "localhost:9999")
    assert obstacles(split="train") == [
        ("1", "WA_REDDIT has to be the site's address, beginning with http:// or https://.")
    ]
    monkeypatch.delenv("WA_GITLAB")
    assert obstacles()[0][1] == "It needs environment variables that are not set: WA_GITLAB."
    monkeypatch.setenv("SNOW_INSTANCE_URL", site.url)
    assert obstacles(subset="workarena-l2")[0][1].endswith("set: SNOW_INSTANCE_UNAME, SNOW_INSTANCE_PWD.")


def test_wrong_options_say_just_that(python, tmp_path):
    for error, words, options in [
        (UsageError, "Did you mean 'webarena'", {"subset": "webarna"}),
        (UsageError, "split is one of", {"split": "all"}),
        (UsageError, "checkout of MiniWoB", {"data": tmp_path}),
        (UsageError, "takes its sites from environment variables", {"data": tmp_path, "subset": "webarena"}),
        (SetupError, "no module 'browsergym.assistantbench'", {"subset": "assistantbench"}),
        (SetupError, "no module 'browsergym'", {"python": None}),
        (SetupError, "'/no/chrome', which is not a program", {"browser": "/no/chrome"}),
    ]:
        with pytest.raises(error, match=words):
            load_benchmark("browsergym", **{"python": python, **options})


def test_an_answer_is_a_chat_message_and_fail_the_infeasible_report(web):
    text = "it's \"\\ '); \n中"
    page = judged(
        f"return [+(role === 'assistant' ? message === {json.dumps(text)} : message === 'No stock.'), !!role, '']"
    )
    for action, outcome in [
        (actions.done(text), "success"),
        (actions.answer(text), "success"),
        (actions.done("No stock."), "false_claim"),
        (actions.fail("No stock."), "success"),
        (actions.fail(text), "gave_up"),
    ]:
        assert web(page).step(action)[4]["outcome"] == outcome
    env = web(page)
    assert "outcome" not in env.step(actions.answer("x" * 10_001))[4]


def test_rewards_add_up_and_the_task_can_reply(web):
    env = web(judged("return message === 'part' ? [0.25, false, 'Now the rest.'] : [0, false, '']"))
    assert output(env, actions.answer("part")) == "Now the rest."
    info = env.step(actions.done("part"))[4]
    assert (info["outcome"], info["progress"]) == ("false_claim", 0.5)


def test_each_action_reaches_the_page(web):
    env = web(
        """<input style="position:fixed;left:0;top:0" autofocus><input id=next style="position:fixed;left:300px;top:0">
        <p id=log style="position:fixed;top:30px;user-select:none"></p><div style="height:9000px"></div><script>
        const note = (text) => log.textContent += ` ${text}`;
        onmouseup = (e) => note(`up${e.button}x${e.detail}@${e.x}`); onwheel = (e) => note(`wheel${e.deltaY}`);
        </script>"""
    )
    for action in [
        *(actions.type("né中\tb"), actions.key("shift+c"), actions.key("shift+1"), actions.key("ctrl+é")),
        *(actions.key_down("shift"), actions.key("d"), actions.key_up("shift"), actions.key("space")),
        *(actions.key("e"), actions.triple_click(*at(10, 300)), actions.right_click(*at(20, 300))),
        *(actions.drag(*at(30, 300), *at(40, 300)), actions.long_press(*at(50, 300), 0.01)),
        *(actions.scroll(*at(9, 300), dy=2), actions.swipe(*at(9, 300), *at(9, 350)), actions.wait(0.01)),
    ]:
        observation, *_, info = env.step(action)
        assert bool(info["action_error"]) == ("é" in action["text"] and "+" in action["text"])
    shown = observation["elements"]
    assert 'value="né中"' in shown and 'value="bC!D e"' in shown
    assert "up0x1@10 up0x2@10 up0x3@10 up2x1@20 up0x1@40 up0x1@50 wheel200 wheel-50" in shown


def test_elements_and_lists_through_frames_and_shadow_roots(web, site):
    site.pages["/frame"] = """<div id=host></div><script>host.attachShadow({mode: 'open'}).innerHTML =
        '<select aria-label=Size><option>Small<option disabled>Huge<option>Very large</select>'</script>"""
    env = web(
        """<iframe src=/frame style="position:absolute;left:400px;top:300px"></iframe><p hidden>Key</p>
        <p style="position:absolute;top:900px">Below</p>"""
    )
    ((role, name, point),) = [(each.role, each.name, each.center) for each in env.unwrapped.listed]
    assert (role, name) == ("combobox", "Size")
    assert "no list at that point" in output(env, actions.select(0.9, 0.9, "Small"))
    assert output(env, actions.click(*point)).endswith("one of: Small, Very large")
    assert "The options are: Small, Very large" in output(env, actions.select(*point, "Huge"))
    assert 'value="Very large"' in env.step(actions.select(*point, "very  LARGE"))[0]["elements"]


def test_tabs_and_addresses(web, site):
    site.pages["/other"] = "<title>Other</title>"
    env = web("<title>Start</title>")
    assert output(env, actions.key("ctrl+t")).endswith('1 "Start", 2 "" (in front)')
    for action, path in [
        (actions.open(f"{site.host}/other"), "/other"),
        (actions.key("ctrl+1"), "/1.html"),
        (actions.open("/third"), "/third"),
        (actions.back(), "/1.html"),
        (actions.forward(), "/third"),
        (actions.key("ctrl+tab"), "/other"),
        (actions.key("ctrl+w"), "/third"),
        (actions.home(), "/1.html"),
    ]:
        assert env.step(action)[0]["location"] == site.url + path
    for address in (f"file://{__file__}", "javascript:judge=()=>[1,true,'']", "view-source:" + site.url):
        assert output(env, actions.open(address)) == "OPEN takes an http or https URL."


def test_a_goals_images_are_beside_the_page_and_can_be_uploaded(python, site, make):
    parts = [{"type": "text", "text": "Sell this."}, image_part("red"), image_part("blue")]
    site.pages[
        "/1.html"
    ] = f"""<input type=file onchange="judge = () => [+(files[0].name === 'image_2.png'), true, '']">
        <script>goal = () => {json.dumps(parts)}</script>"""
    tasks = load_benchmark("browsergym", subset="visualwebarena", python=python)
    assert [task.size for task in tasks] == [(1280, 720), (1280, 720), (1680, 720)]
    env = make(task=tasks[-1])
    observation, _ = env.reset()
    assert observation["instruction"].endswith("(Image 2 is shown to the right of the page.)")
    assert observation["screenshot"][[100, 460], 1400].tolist() == [[255, 0, 0], [0, 0, 255]]
    assert "no part of the page" in output(env, actions.click(0.9, 0.1))
    assert output(env, actions.click(30 / 1680, 18 / 720)).endswith("image_1.png, image_2.png")
    assert "offers only" in output(env, actions.type(__file__))
    assert env.step(actions.type("/tmp/x/input_image_2.jpeg"))[4]["outcome"] == "success"


@given(st.lists(st.text() | st.tuples(st.integers(1, 900), st.integers(1, 900)), max_size=4))
def test_any_goal_keeps_its_text_and_the_panels_size(items):
    parts = [
        {"type": "text", "text": each} if isinstance(each, str) else image_part("red", each) for each in items
    ]
    goal, count = Goal(parts, (400, 720)), sum(isinstance(each, tuple) for each in items)
    assert all(each in goal.text for each in items if isinstance(each, str)) and len(goal.files) == count
    assert len(goal.beside(Image.new("RGB", (8, 720))).tobytes()) == (408 if count else 8) * 720 * 3


def test_a_page_that_breaks_the_verifier_is_a_failure(web, breaks):
    info = web(judged("if (role) throw new Error('garbled')")).step(actions.done("x"))[4]
    assert (info["outcome"], info["env_error"]) == ("out_of_steps", "")


def test_a_judge_that_is_down_is_not_the_policys_failure(web):
    info = web(judged("return [0, false, 'ask the judge']")).step(actions.done("x"))[4]
    assert info["outcome"] == "env_error" and "The judge gave no answer." in info["env_error"]


def test_nor_is_a_judge_that_hangs(python, site, make):
    site.pages["/1.html"] = judged("return [0, false, 'ask the judge and wait']")
    task = load_benchmark("browsergym", subset="webarena", python=python)[-1]
    hasty = replace(task.outside.backend, arguments={**task.outside.backend.arguments, "patience": 0.1})
    env = make(task=replace(task, outside=replace(task.outside, backend=hasty)))
    env.reset()
    assert "gave no answer within 0.1 s" in env.step(actions.wait(0.01))[4]["env_error"]


def test_a_package_that_cannot_load_stops_the_run(python, site, make, monkeypatch):
    for name in ("URL", "UNAME", "PWD"):
        monkeypatch.setenv(f"SNOW_INSTANCE_{name}", site.url)
    with pytest.raises(SetupError, match="workarena does not load: OSError: its data cannot be downloaded"):
        make(task=load_benchmark("browsergym", subset="workarena_l2", python=python)).reset()


def test_a_site_that_is_down_is_not_the_policys_failure_but_a_wrong_address_is(
    python, make, site, monkeypatch
):
    own, gone = Server(), Server()
    gone.close()
    monkeypatch.setenv("WA_SHOPPING", own.url)
    env = make(task=load_benchmark("browsergym", subset="webarena", python=python))
    env.reset()
    assert "ERR_CONNECTION_REFUSED" in output(env, actions.open(gone.url))
    assert env.step(actions.done())[4]["outcome"] == "false_claim"
    env.reset()
    own.close()
    env.step(actions.open("/next"))
    assert "no longer answers" in env.step(actions.done())[4]["env_error"]


def test_the_tables_are_by_site_and_difficulty():
    results = [
        Result("a", ("site:map", "hard"), True, 1),
        Result("b", ("site:map", "easy"), False, 0.5),
        Result("c", ("site:several", "easy"), False, 0),
    ]
    benchmark = get_benchmark("browsergym")
    (table,) = benchmark.tables(results)
    assert table.columns == ["easy", "hard", "All"] and table.rows["map"] == [0.5, 1, 0.75]
    assert benchmark.score(results) == 0.5


def test_a_pages_address_is_never_run_as_code():
    functions, page = {"post_of": lambda *arguments: arguments}, object()
    assert one_call(" post_of(page, 'http://site/a(b)')", functions, page) == (page, "http://site/a(b)")
    for address in ("x')+post_of('", "x',post_of(),'", "x'+str(1)+'", "x')('"):
        with pytest.raises(ValueError, match=r"address has broken|malformed"):
            one_call(f"post_of('http://site/{address}')", functions, page)
