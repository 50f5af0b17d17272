"""`observe=`: what a policy may read beside the screenshot."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gui_gym
from gui_gym import Element, UsageError, actions
from gui_gym.core.observing import listing
from gui_gym.core.spaces import MAX_LISTING
from gui_gym.wrappers import TextActions
from support.lamps import LampBackend, make_lamps

BOTH = ["elements", "location"]


def click_on(observation, name):
    number = re.search(rf'^(\d+): \w+ "{name}"', observation["elements"], re.MULTILINE)[1]
    return json.dumps({"action_type": "click", "index": int(number)})


def test_nothing_is_added_or_asked_for_unless_it_is_observed(monkeypatch):
    for method in ("elements", "location"):
        monkeypatch.setattr(LampBackend, method, lambda self: pytest.fail("It was asked."))
    env = make_lamps()
    assert (
        list(env.reset()[0]) == list(env.step(actions.wait())[0]) == ["screenshot", "instruction", "output"]
    )
    assert set(env.observation_space) == {"screenshot", "instruction", "output"}


def test_an_unknown_part_names_the_known_ones():
    with pytest.raises(UsageError, match="'elements' and 'location', not 'tree'"):
        make_lamps(observe=["tree"])


def test_a_line_has_the_number_and_the_centre_in_a_letterboxed_screenshot():
    env = make_lamps(observe="elements", size=(128, 32))
    observation, _ = env.reset()
    assert observation in env.observation_space and "location" not in observation
    assert observation["elements"].splitlines()[1] == '1: switch "b" at (0.438, 0.500)'


@given(st.lists(st.tuples(st.text(), st.text()), max_size=5))
def test_a_pages_text_cannot_begin_a_line_of_its_own(texts):
    lines = listing([Element("textbox", name, (0, 0, 1, 1), value) for name, value in texts]).splitlines()
    assert [line.partition(": textbox")[0] for line in lines] == list(map(str, range(len(texts))))


def test_a_long_list_is_cut_between_lines_and_says_so():
    text = listing([Element("text", "x" * 300, (0, 0, 1, 1))] * 1000)
    *lines, note = text.splitlines()
    assert len(text) <= MAX_LISTING and all(line.endswith("(0.500, 0.500)") for line in lines)
    assert note == f"({1000 - len(lines)} more are not listed.)"


def test_a_page_gives_away_nothing_that_is_out_of_view(page):
    filler = "and so on " * 30
    web = page(
        f"""<body style="margin: 0; font: 14px sans-serif">
        <div style="white-space: nowrap; overflow: hidden; text-overflow: ellipsis">Cut {filler} SECRET</div>
        <div style="height: 18px; overflow: auto">Scrolled {filler} SECRET</div>
        <button style="width: 90px; height: 22px; overflow: hidden" aria-label="Named {filler} SECRET">Named {filler} SECRET</button>
        <input value="Field {filler} SECRET"><input type="password" value="SECRET">
        <textarea rows=2>Area {filler} SECRET</textarea>
        <button>Plain <span style="opacity: 0">SECRET</span><span hidden>SECRET</span></button>
        <button aria-label="Close">x</button>
        <p style="margin: 0">Covered<br>SECRET<b style="position: absolute; left: 0; width: 99px; height: 18px; background: red"></b></p>
        <p style="position: absolute; top: 270px; margin: 0">Long {filler} SECRET</p>
        <p style="position: absolute; top: 900px">SECRET</p>""",
        observe=BOTH,
    )
    shown = web.observation["elements"]
    assert "SECRET" not in shown and web.observation["location"].startswith("http://127.0.0.1")
    for start in (
        "Cut and",
        "Scrolled and",
        "Named",
        "Field and",
        "Area and",
        "Plain",
        "Close",
        "Covered",
        "Long",
    ):
        assert f'"{start}' in shown
    web.do(actions.scroll(0.5, 0.08, dy=9))
    assert "on SECRET" in web.observation["elements"] and "Scrolled" not in web.observation["elements"]


def test_nor_what_is_drawn_so_that_it_cannot_be_read(page):
    web = page(
        """<body style="margin: 0; font: 14px sans-serif">
        <p style="color: transparent">SECRET</p><p style="color: white">SECRET</p>
        <p style="background: navy"><span style="color: navy">SECRET</span> <span style="color: white">Light</span></p>
        <p>SECRET<b style="position: absolute; left: 0; width: 99px; height: 18px; background: red; pointer-events: none"></b></p>
        <p>Tinted<b style="position: absolute; left: 0; width: 99px; height: 18px; background: #f003; pointer-events: none"></b></p>
        <input value="SECRET" style="-webkit-text-security: disc"><input value="SECRET" style="opacity: 0"><br>
        <input value="Half of it is SECRET" style="width: 200px"><b style="position: absolute; left: 60px; width: 200px; height: 24px; background: red"></b>
        <iframe style="position: absolute; top: 260px; left: 0; height: 200px" srcdoc="<p>Framed<br><br><br>SECRET</p>"></iframe>""",
        observe=BOTH,
    )
    shown = web.observation["elements"]
    assert "SECRET" not in shown and all(
        f'"{start}' in shown for start in ("Light", "Tinted", "Half", "Framed", "••")
    )


def test_a_number_means_the_element_that_was_listed_even_if_the_page_has_changed(page):
    web = page("<button onclick=\"document.title = 'hit'\">Go</button>", observe=BOTH)
    reply = click_on(web.observation, "Go")
    web.js(
        "document.body.insertAdjacentHTML('afterbegin', '<p style=\"position: fixed; top: 99px\">New</p>')"
    )
    TextActions(web.env, "android-world").step(reply)
    assert web.js("document.title") == "hit"


def test_the_phone_names_its_app_and_not_its_page(phone):
    notes = phone(observe=BOTH, locale="zh")
    assert notes.observation["location"] == "主屏幕"
    notes.do(actions.open("notes"))
    assert notes.observation["location"] == notes.world.t("Notes", "笔记")


def test_the_desktop_gives_the_lines_in_view_and_the_windows_title(desktop):
    editor = desktop(observe=BOTH)
    editor.sh("seq -f 'line %g.' 300 > long.txt; (mousepad long.txt >/dev/null 2>&1 &); sleep 1")
    while "long.txt" not in editor.observation["location"]:
        editor.do(actions.wait(0.3))
    assert "line 1." in editor.observation["elements"] and "line 90." not in editor.observation["elements"]
    editor.do(actions.key("ctrl+end"))
    assert "line 300." in editor.observation["elements"] and "line 200." not in editor.observation["elements"]


def test_a_captchas_elements_are_the_same_whatever_its_answer(captcha):
    def without_places(seed):
        shown = captcha("text/distorted", seed, observe=BOTH).observation
        return re.sub(r" at \(.*", "", shown["elements"]), shown["location"]

    assert without_places(0) == without_places(1)


def test_vector_envs_batch_them():
    envs = gui_gym.make_vec("GUI/Captcha-v0", 2, observe=BOTH)
    assert all(text.startswith("0: heading") for text in envs.reset(seed=0)[0]["elements"])
    envs.close()
