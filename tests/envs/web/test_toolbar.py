"""The toolbar in the screenshot, and the bars that float over a page without it."""

import pickle
from unittest.mock import Mock
from urllib.parse import quote

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import Locale, SnapshotError, UsageError, actions, list_tasks
from gui_gym.core.keys import parse_chord
from gui_gym.envs.web.toolbar import look
from gui_gym.envs.web.toolbar.line import Line
from gui_gym.envs.web.toolbar.look import HEIGHT
from gui_gym.envs.web.toolbar.shortcuts import Chord
from gui_gym.envs.web.toolbar.tabs import without_sign_in
from support.driver import GREEN, MovingDriver, same_pixels
from support.server import Server
from support.sweeps import in_turn

WIDE = (640, 400)
CHAT = """<title>Chat</title><form action=/sent method=post><input name=message aria-label=Message autofocus></form>
<script>keys = []; onkeydown = onkeyup = (e) => keys.push(e.key)</script>"""
SECOND = "<title>Second</title><body style='background: green'><p>B"
EDITS = [
    *(
        f"{held}{key}"
        for held in ("", "ctrl+", "shift+")
        for key in ("left", "right", "home", "backspace", "delete")
    ),
    *(f"ctrl+{letter}" for letter in "acxvz"),
]
YELLOW, ORANGE = (255, 255, 0), (255, 150, 50)


@pytest.fixture(scope="module")
def shared():
    server = Server()
    envs = {
        shown: gym.make(
            "GUI/Web-v0", url=server.url, size=WIDE, toolbar=shown, hosts=[], observe=["elements"]
        )
        for shown in (True, False)
    }
    yield server, envs
    for env in envs.values():
        env.close()
    server.close()


@pytest.fixture
def server(shared):
    shared[0].pages["/b"] = SECOND
    shared[0].bodies.clear()
    return shared[0]


@pytest.fixture
def browse(shared, server):
    def open_page(html, toolbar=True):
        server.pages["/"] = html
        return MovingDriver(shared[1][toolbar]).reset()

    return open_page


def press(driver, *chords):
    return driver.do(*map(actions.key, chords))


def address(driver):
    return driver.element("Address bar").value


def tabs(driver):
    return [(e.name.removeprefix("Tab: "), e.checked) for e in driver.gui.elements() if e.role == "tab"]


def pixels_of(driver, colour):
    return np.argwhere((driver.screenshot == colour).all(axis=2))


@pytest.mark.parametrize("toolbar", [True, False])
def test_an_address_navigates_and_the_page_gets_none_of_it(browse, server, toolbar):
    driver = browse(CHAT, toolbar).click("Message")
    before = driver.observation
    press(driver, "ctrl+l")
    assert ("address bar" in driver.output) != toolbar
    assert not same_pixels(before, driver.observation)
    driver.do(actions.type(f"{server.host}/b"))
    assert driver.js("[keys, document.forms[0].message.value]") == [[], ""]
    assert press(driver, "enter").background == GREEN
    assert ("Address bar" in driver.names) == toolbar
    assert not any(server.bodies)


def test_every_way_to_the_address_bar_and_back(browse):
    driver = browse(CHAT, toolbar=False).click("Message")
    before = driver.observation
    held = [actions.key_down("ctrl"), actions.key_down("l"), actions.key_up("l"), actions.key_up("ctrl")]
    typed = [actions.key_down("ctrl"), actions.type("l"), actions.key_up("ctrl")]
    for moves in (held, typed, *([actions.key(chord)] for chord in ("cmd+l", "alt+d", "F6", "ctrl+k"))):
        assert address(driver.do(*moves, actions.type("x"))) == "x"
        assert same_pixels(press(driver, "escape").observation, before)
    assert driver.do(actions.type("hi")).element("Message").value == "hi"


def test_the_address_bar_refuses_what_open_does_and_keeps_the_keyboard(browse, server, start_server):
    other, driver = start_server(), browse(CHAT).click("Address bar")
    for text, reason in (
        ("cheap flights", "does not search"),
        ("javascript:document.title='x'", "http or https"),
        (f"file://{__file__}", "http or https"),
        (f"http://ann:hunter2@{other.host}/", "not among the hosts"),
    ):
        assert reason in driver.do(actions.type(f"{text}\nmore")).output
        assert "not typed" in driver.output and "hunter2" not in str(driver.observation)
        assert tabs(driver) == [("Chat", True)]
    assert driver.js("keys") == []
    assert driver.do(actions.type(f"{server.url.rstrip('/')}/b\n")).background == GREEN


def test_a_password_is_not_drawn_and_a_title_stays_text(browse, server):
    server.pages["/b"] = "<title><b>{0}</b> &amp; 你好</title>"
    seen = []
    for password in ("hunter2", "WWWWWWW"):
        driver = browse(CHAT).click("Address bar")
        driver.do(actions.type(f"http://ann:{password}@{server.host}/b"))
        seen += [driver.observation, press(driver, "enter").observation]
        assert address(driver) == f"http://{server.host}/b"
    assert same_pixels(seen[0], seen[2]) and same_pixels(seen[1], seen[3])
    assert not any("hunter2" in each["elements"] for each in seen)
    assert tabs(driver) == [("<b>{0}</b> & 你好", True)]


def test_editing_the_address(browse):
    driver = browse(CHAT)
    start = address(driver)
    assert address(driver.click("Address bar").do(actions.type("one.two/three"))) == "one.two/three"
    for chords, expected in (
        ("backspace left left delete", "one.two/the"),
        ("ctrl+backspace", "one.two/e"),
        ("home ctrl+shift+right ctrl+x end ctrl+v", ".two/eone"),
        ("ctrl+z", ".two/e"),
        ("ctrl+a shift+a", "A"),
        ("escape", start),
    ):
        assert address(press(driver, *chords.split())) == expected
    assert address(driver.click("Address bar").do(actions.type("!"))) == f"{start}!"
    left, top, right, bottom = driver.element("Address bar").box
    first_letter = (left + 40 / WIDE[0], (top + bottom) / 2)
    assert address(driver.do(actions.double_click(*first_letter), actions.type("ftp"))).startswith("ftp://")
    driver.do(actions.drag(*first_letter, right, first_letter[1]))
    press(driver, "ctrl+c").click("Message")
    assert address(driver) == start
    assert press(driver, "ctrl+v").element("Message").value == f"ftp{start[4:]}!"


def test_buttons_and_tabs_work_by_pointer(browse, server):
    driver = browse("<title>First</title><a href=/b>Go</a> <a href=/b target=_blank>Aside</a>")
    assert "disabled" in driver.refusal(actions.click(*driver.at("Back one page")))
    assert tabs(driver.click("Go").click("Back one page")) == [("First", True)]
    assert driver.click("Forward one page").background == GREEN
    server.pages["/b"] = SECOND.replace("Second", "Newer")
    assert tabs(driver.click("Reload this page")) == [("Newer", True)]
    driver.click("Back one page").click("Aside").click("Tab: First").click("New tab")
    assert tabs(driver) == [("First", False), ("Newer", False), ("New Tab", True)]
    assert driver.do(actions.type(f"{server.host}/b\n")).background == GREEN
    driver.do(actions.middle_click(*driver.at("Tab: Newer")))
    cross = driver.at("Close tab: First")
    assert tabs(driver.do(actions.mouse_down(*cross), actions.mouse_up(*cross))) == [("Newer", True)]
    assert "last tab" in driver.refusal(actions.click(*driver.at("Close tab: Newer")))
    for action in (actions.right_click(*cross), actions.scroll(*cross, 0, 1), actions.click(0.9, 0.02)):
        assert "toolbar" in driver.refusal(action)


def test_tabs_work_by_keys(browse, server):
    driver = press(browse(CHAT), "ctrl+t").do(actions.type(f"{server.host}/b\n"), actions.key("ctrl+n"))
    for chord, front in (("ctrl+1", 0), ("ctrl+pageup", 2), ("ctrl+tab", 0), ("cmd+9", 2), ("ctrl+2", 1)):
        assert [checked for _, checked in tabs(press(driver, chord))].index(True) == front
    assert "no tab 5" in driver.refusal(actions.key("ctrl+5"))
    assert len(tabs(press(driver, "ctrl+w"))) == 2
    assert tabs(press(driver, "ctrl+shift+t"))[-1] == ("Second", True)
    assert "no closed tab" in driver.refusal(actions.key("ctrl+shift+t"))


def test_the_page_gets_the_pixel_that_was_aimed_at(browse):
    driver = browse("""<body style='margin: 0; height: 900px'><select aria-label=Size><option>S<option>M</select>
      <button onclick='this.textContent = confirm("Sure?")'>Ask</button>
      <p style='background: green; margin: 40px 0; width: 30px; height: 20px' role=img aria-label=Mark></p>
      <script>log = []; onmousedown = onmouseup = (e) => log.push([e.clientX, e.clientY])</script>""")
    assert driver.screenshot.shape == (400, 640, 3) and driver.js("innerHeight") == 400 - HEIGHT
    (top, left), (bottom, right) = pixels_of(driver, GREEN)[[0, -1]]
    box = np.array(driver.element("Mark").box) * (WIDE * 2)
    assert box == pytest.approx([left, top, right + 1, bottom + 1], abs=0.6)
    x, y = driver.at("Mark")
    assert f'img "Mark" at ({x:.3f}, {y:.3f})' in driver.observation["elements"]
    driver.do(actions.click(0.5, HEIGHT / 400), actions.drag(0.5, 0.5, 0.25, 399 / 400))
    assert driver.js("log") == [[320, 0], [320, 0], [320, 200 - HEIGHT], [160, 399 - HEIGHT]]
    assert driver.do(actions.scroll(0.5, 0.5, 0, -9)).click("Size").click("M").element("Size").value == "M"
    assert driver.play(driver.screen.choose("Size", "S")).element("Size").value == "S"
    assert driver.click("Ask").observation["elements"].count("Address bar") == 1
    assert "true" in driver.play(driver.screen.click("OK")).names


def test_an_oracle_sees_the_toolbar_only_when_it_asks(browse):
    driver = browse("<button>New tab</button>")
    assert [element.name for element in driver.screen.find_all(role="button")] == ["New tab"]
    assert driver.screen.find_all("Address bar") == []
    assert len(tabs(driver.play(driver.screen.click("New tab", near="browser toolbar")))) == 2


def test_a_dialog_while_the_page_loads(browse):
    driver = browse("<script>document.write(confirm('Sure?'))</script>")
    assert driver.element("Sure?").box[1] > HEIGHT / 400
    assert "true" in driver.click("OK").names


@pytest.mark.parametrize("toolbar", [True, False])
def test_find_counts_marks_and_scrolls_and_leaves_the_page_alone(browse, server, toolbar):
    server.pages["/inner"] = "<p style='margin-top: 300px'>cafe au lait"
    driver = browse(
        """<body style='background: #222; color: #eee'>{CHAT}<p>CAFÉ au <b>la</b>it<p>cafe<p>au lait
        <p hidden>cafe au lait</p><details><summary>More</summary>cafe au lait</details>
        <div style='margin-top: 900px; height: 60px; overflow: auto'><p style='margin-top: 500px'>cafe
        au lait</div><iframe src=/inner style='margin: 900px 0'></iframe>""".replace("{CHAT}", CHAT),
        toolbar,
    ).click("Message")
    page = (
        "[document.documentElement.outerHTML, document.activeElement.name, document.forms[0].message.value]"
    )
    before = driver.observation, driver.js(page)
    press(driver, "ctrl+f").do(actions.type("cafe au lait"))
    heights = []
    for chord, tally in (("end", "1/3"), ("enter", "2/3"), ("F3", "3/3"), ("shift+enter", "2/3")):
        assert tally in press(driver, chord).names and len(pixels_of(driver, ORANGE)) > 300
        heights.append(driver.js("scrollY"))
    assert 0 == heights[0] < heights[1] == heights[3] < heights[2]
    assert "1/3" in driver.click("Previous match").output
    assert len(pixels_of(press(driver, "ctrl+a").do(actions.type("au")), YELLOW)) > 50
    assert "no match" in driver.do(actions.type("(.*")).output
    assert same_pixels(press(driver, "escape").observation, before[0]) and driver.js(page) == before[1]


@pytest.mark.parametrize("left", [300, 500])
def test_the_find_bar_makes_way_for_its_match(browse, left):
    driver = press(browse(f"<p style='margin: 12px 0 0 {left}px'>needle"), "ctrl+f")
    assert "needle" not in driver.names
    assert "needle" in driver.do(actions.type("needle")).names and len(pixels_of(driver, ORANGE)) > 200


def test_find_marks_the_right_place_on_a_phone_that_shrinks_its_page(make, server):
    server.pages["/"] = "<p style='margin: 600px 0 0 600px; font-size: 40px'>needle"
    driver = MovingDriver(make(url=server.url, emulate="Pixel 5")).reset()
    marked = pixels_of(press(driver, "ctrl+f").do(actions.type("needle")), ORANGE)
    middle = (marked.min(axis=0) + marked.max(axis=0)) / 2 / driver.screenshot.shape[:2]
    assert middle[::-1] == pytest.approx(driver.at("needle"), abs=0.01)


def test_a_page_may_keep_ctrl_f(browse):
    keeping = "<script>onkeydown = (e) => { if (e.key == 'f') e.preventDefault(), own.focus() }</script>"
    driver = press(browse(f"<input id=own aria-label=Own>{keeping}"), "ctrl+f")
    assert "page took" in driver.output and "Find bar" not in driver.names
    assert driver.do(actions.type("x")).element("Own").value == "x"
    assert "1/1" in driver.click("Find in page").do(actions.type("x")).names


def test_what_the_browser_lacks_is_refused_unless_the_page_has_a_use_for_it(browse):
    driver = browse(CHAT, toolbar=False)
    for chord in [
        "ctrl+d",
        "ctrl+h",
        "ctrl+j",
        "cmd+p",
        "ctrl+s",
        "ctrl+o",
        "F11",
        "F12",
        "ctrl+-",
        "ctrl++",
        "ctrl+0",
        "alt+F4",
    ]:
        assert "This browser has no" in driver.refusal(actions.key(chord)), chord
    driver = browse("""<div contenteditable aria-label=Rich>a</div><script>onkeydown = (e) => {
      if (e.key == 's') e.preventDefault();
      if (e.key == 's' || e.key == 'p') document.body.append(e.key) }</script>""")
    assert press(driver.click("Rich"), "ctrl+s", "ctrl+u").output == ""
    assert (
        "no printing" in press(driver, "ctrl+p").output and driver.js("document.body.innerText")[-2:] == "sp"
    )


def test_input_that_comes_to_nothing_says_so(browse):
    driver = browse(
        """<input aria-label=Short maxlength=2><input aria-label=Fixed readonly><p>Plain</p>
        <p oncontextmenu='return false'>Own</p><div id=host></div><script>host.attachShadow({mode: 'closed'})
        .innerHTML = '<div style="height: 50px; overflow: auto"><p style="height: 120px">Box</div>'</script>""",
        toolbar=False,
    )
    plain, box = driver.at("Plain"), driver.at("Box")
    for action, note in (
        (actions.type("lost"), "No text field"),
        (actions.click(*driver.at("Fixed")), ""),
        (actions.type("lost"), "No text field"),
        (actions.click(*driver.at("Short")), ""),
        (actions.type("a"), ""),
        (actions.type("bc"), "did not take all"),
        (actions.right_click(*plain), "No menu"),
        (actions.right_click(*driver.at("Own")), ""),
        (actions.middle_click(*plain), "no tab"),
        (actions.scroll(*plain, 0, 2), "Nothing scrolled"),
        (actions.scroll(*box, 0, 5), ""),
        (actions.scroll(*box, 0, 5), "Nothing scrolled"),
        (actions.pinch(*plain, 1), "Nothing was zoomed"),
    ):
        said = driver.do(action).output
        assert note in said and bool(said) == bool(note), (action, said)


def test_keys_do_not_pass_a_dialog_or_a_file_chooser(browse, page, tmp_path):
    asking = "<input aria-label=Message onkeydown='if (event.key == `Enter`) document.title = {}'>"
    driver = press(browse(asking.format("confirm(`Sure?`)")).click("Message"), "enter")
    for action in (actions.type("yes\n"), actions.key("y"), actions.scroll(*driver.at("OK"), 0, 1)):
        assert "dialog" in driver.refusal(action)
    assert tabs(press(driver, "tab", "enter")) == [("false", True)] and driver.element("Message").value == ""
    driver = press(browse(asking.format("prompt(`Size?`, `XL`)")).click("Message"), "enter")
    driver.do(actions.triple_click(*driver.at("Size?", "textbox")), actions.key("home"), actions.type("X\n"))
    assert tabs(driver) == [("XXL", True)]
    (tmp_path / "a.txt").write_text("a")
    driver = page("<input type=file aria-label=File>", files=[tmp_path / "a.txt"]).click("File")
    assert "a.txt" in driver.refusal(actions.key("ctrl+l"))
    assert "Chose a.txt" in driver.do(actions.type("a.txt\n")).output
    assert "closed" in press(driver.click("File"), "escape").output


def test_a_dialog_takes_the_keyboard_from_the_bar_and_from_typing(browse):
    driver = browse("""<button onclick='confirm("Sure?")'>Ask</button>
      <textarea aria-label=Notes onkeydown='event.key == "Enter" && confirm("Send?"); return true'></textarea>""")
    driver.click("Address bar").do(actions.key_down("ctrl")).click("Ask").do(actions.key_up("ctrl"))
    assert "Sure?" in driver.output
    assert "No text field" in press(driver, "enter").do(actions.type("x")).output
    assert "not all of the text" in driver.click("Notes").do(actions.type("one\ntwo")).output
    press(driver, "escape", "cmd+up", "cmd+shift+right").do(actions.type("first"))
    assert driver.element("Notes").value == "first\n"


@given(st.lists(st.sampled_from([*EDITS, "a", "é", "/", "space"]), max_size=20), st.integers(0, 700))
def test_any_editing_leaves_a_line_that_can_be_drawn_and_clicked(chords, x):
    line, window = (
        Line.selected("https://ann:pw@example.test/" + "路径" * 40),
        Mock(settings={"clipboard": "a\nb"}),
    )
    for chord in chords:
        line = line.pressed(Chord.of(parse_chord(chord)), window)
        assert 0 <= line.span[0] <= line.span[1] <= len(line.text) and "\n" not in line.text
    panel = look.address_bar(640, line, Locale())
    assert look.picture(panel).height == 36
    assert 0 <= look.index_at(panel.parts[0], x) <= len(line.text)


@given(st.sampled_from(["", " https://"]), st.text(st.characters(exclude_characters="/?#"), min_size=1))
def test_any_password_is_masked_and_removed(scheme, password):
    assert look.masked(f"{scheme}ann:{password}@host/a@b") == f"{scheme}ann:{'•' * len(password)}@host/a@b"
    assert without_sign_in(f"http://ann:{quote(password, errors='ignore')}@host/a@b") == "http://host/a@b"


def test_the_bundled_sites_have_tabs_and_snapshots(make):
    task = list_tasks("web/shop/*")[0]
    driver = MovingDriver(make(task=task, split="all", toolbar=True)).reset()
    field = next(e for e in driver.screen.find_all(role="textbox"))
    driver.play(driver.screen.fill(field.name, "draft")).click("New tab").do(actions.type("mail\n"))
    assert tabs(driver) == [("Juniper", False), ("Postbox", True)]
    saved = [(driver.gui.snapshot(), driver.observation)]
    press(driver, "ctrl+f").do(actions.type("inbox"))
    saved += [(driver.gui.snapshot(), driver.observation)]
    # Words in the browser's bars are no search of the app.
    assert "inbox" not in driver.gui.evidence().typed()
    for snapshot, seen in saved:
        driver.reset(seed=1)
        assert same_pixels(driver.gui.restore(pickle.loads(pickle.dumps(snapshot)))[0], seen)
        assert press(driver, "ctrl+w").element(field.name, "textbox").value == "draft"
    assert len(tabs(driver.reset())) == 1
    with pytest.raises(SnapshotError, match="toolbar"):
        make(task=task, split="all").unwrapped.restore(saved[0][0])


SITE_TASKS = [task for site in ("mail", "shop", "tracker", "travel") for task in list_tasks(f"web/{site}/*")]


@pytest.mark.parametrize("task", in_turn(SITE_TASKS, 26))
def test_oracles_pass_under_the_toolbar(make, task):
    locale = ("en", "zh")[SITE_TASKS.index(task) // 2 % 2]
    driver = MovingDriver(make(task=task, split="all", toolbar=True, locale=locale)).reset()
    assert driver.solve().info["success"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"size": (160, 210)}, "size"),
        ({"task": "web/miniwob/click-button", "split": "all"}, "miniwob"),
        ({"emulate": "Pixel 5", "url": __file__}, "toolbar.*emulate"),
        ({"toolbar": "yes"}, "True or False"),
    ],
)
def test_the_toolbar_is_refused_where_it_makes_no_sense(make, arguments, named):
    with pytest.raises(UsageError, match=named):
        make(**{"toolbar": True, **arguments})
