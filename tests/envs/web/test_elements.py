"""`elements()` agrees with what real clicks hit."""

import html
import json
from random import Random
from urllib.parse import quote

import pytest

from gui_gym import OracleError, actions
from gui_gym.core.action import to_pixel
from support.driver import MovingDriver
from support.sweeps import in_turn

WIDTH, HEIGHT = 400, 300
# Each target reports the clicks that reach it, from any frame.
PRELUDE = """<style>body { margin: 0; font: 13px sans-serif } * { scrollbar-width: none }</style><script>
    function report(event, name) {
      event.preventDefault();
      event.stopPropagation();
      top.postMessage(name, '*');
    }
    onmousedown = (event) => event.preventDefault();  // the focus would scroll
    window.clicked = [];
    onmessage = ({data}) => clicked.push(data);
    const component = (tag, mode, inside) => customElements.define(tag, class extends HTMLElement {
      connectedCallback() { this.attachShadow({mode}).innerHTML = inside(this.dataset.name) }
    });
    const button = (name) => `<button onclick="report(event, '${name}')"><slot></slot></button>`;
    component('x-button', 'open', button);
    component('x-closed', 'closed', button);
    component('x-outer', 'open', (name) => `<x-button data-name=${name}><slot></slot></x-button>`);
    component('x-box', 'closed', () => '<div style="overflow: hidden; max-height: 50px"><slot></slot></div>');
    addEventListener('load', () => document.querySelectorAll('[popover]').forEach((each) => each.showPopover()));
</script>"""
CONTROLS = [
    "<button {on}>{name}</button>",
    "<button {on} style='width: 120px; height: 50px'>{name}</button>",
    "some words before <a href=# {on}>{name} goes on</a> and after",
    "<a href=# {on}><span style='float: left'>{name}</span></a>",
    "<a href=# {on} style='display: contents'><b>{name}</b></a>",
    "<x-button data-name={name}>{name}</x-button>",
    "<x-closed data-name={name}><b>{name}</b></x-closed>",
    "<x-closed data-name={name}>{name}</x-closed>",
    "<x-outer data-name={name} style='cursor: pointer'>{name}</x-outer>",
    "<label><input type=checkbox {on} hidden>{name}</label>",
    "<div role=button aria-label={name} {on} style='text-align: center; width: 110px'>"
    "<button onclick=\"report(event, 'inner')\">i</button></div>",
]
STYLES = [
    *("", "width: 110px", "overflow: hidden; height: 30px; width: 90px", "overflow: auto; height: 60px"),
    *("overflow-x: clip; width: 40px", "overflow: hidden; display: inline", "contain: paint; height: 35px"),
    *("position: relative; left: {x}px", "position: absolute; left: {x}px; top: {y}px"),
    *("position: fixed; left: {x}px; top: {y}px", "position: absolute; left: {x}px; top: {y}px"),
    *(
        "transform: translate({x}px, 10px)",
        "scale: 0.8",
        "zoom: 1.25",
        "filter: grayscale(1); overflow: hidden",
    ),
    *(
        "clip-path: polygon(0 0, 100% 0, 0 100%); width: 100px",
        "pointer-events: none",
        "pointer-events: auto",
    ),
]


class Layout:
    def __init__(self, seed, frames):
        self.rng, self._frames, self._count = Random(seed), frames, 0

    def page(self, parts, depth=3):
        return PRELUDE + "".join(self._part(depth) for _ in range(parts)) + self._cover() + self._cover()

    def _place(self):
        return {"x": self.rng.randrange(-20, 280), "y": self.rng.randrange(-10, 240)}

    def _cover(self):
        size = f"width: {self.rng.randrange(20, 90)}px; height: {self.rng.randrange(15, 120)}px"
        place = "left: {x}px; top: {y}px".format(**self._place())
        return f"<div style='position: fixed; background: #ccc; {size}; {place}'></div>"

    def _part(self, depth):
        rng, self._count = self.rng, self._count + 1
        if not depth or rng.random() < 0.15:
            name = f"T{self._count}"
            control = rng.choice(CONTROLS).format(name=name, on=f"onclick=\"report(event, '{name}')\"")
            return (
                f"<div style='rotate: 25deg; width: 90px'>{control}</div>" if rng.random() < 0.1 else control
            )
        if depth > 1 and rng.random() < 0.12:
            path, look = f"/{self._count}", rng.choice(["", "scale: 0.75", "padding: 7px; border-width: 5px"])
            self._frames.pages[path] = self.page(4, depth - 1)
            return f"<iframe src={self._frames.url}{path} width=200 height=130 style='{look}'></iframe>"
        inside = "".join(self._part(depth - 1) for _ in range(rng.choice([1, 1, 2])))
        style = rng.choice(STYLES).format(**self._place())
        match rng.randrange(16):
            case 0:
                return f"<div inert>{inside}</div>"
            case 1:
                return (
                    "<div popover=manual style='margin: {y}px {x}px'>".format(**self._place())
                    + f"{inside}</div>"
                )
            case 2:
                return f"<x-box>{inside}</x-box>"
        return f"<div style='{style}'>{inside}</div>"


def reached(driver, points):
    """The targets that real clicks at these pixels reach, in order."""
    controls = driver.gui.backend._active
    driver.js("clicked.length = 0")
    controls.window.channel.allow(60)
    controls.window.tab.finish([controls.mouse.click(controls.window.tab, point) for point in points][-1])
    return driver.do(actions.move(0, 0)).js("clicked")


@pytest.mark.parametrize("seed", in_turn(range(12), 4))
def test_generated_layouts_agree_with_real_clicks(page, start_server, seed):
    frames = start_server()  # another origin
    layout = Layout(seed, frames)
    driver = page(layout.page(12), hosts=[frames.host])
    listed = [e for e in driver.gui.elements() if e.interactive and e.name.startswith("T")]
    names = [element.name.split()[0] for element in listed]
    assert len(names) == len(set(names)) > 2
    centres = [to_pixel(e.center, (WIDTH, HEIGHT)) for e in listed]
    assert reached(driver, centres) == names
    # No two of these are in a row, so three hits show that more than a sliver of a target is there.
    grid = [(y * 61 % WIDTH, y) for y in range(HEIGHT)]
    hits = reached(driver, grid)
    assert {name for name in hits if hits.count(name) > 2} - {"inner"} <= set(names)


def listed(driver):
    return [(element.role, element.name) for element in driver.gui.elements()]


def test_slotted_content_names_its_control(page):
    driver = page(
        PRELUDE + "<x-button data-name=a>Save</x-button><x-outer data-name=b><i>Send</i> it</x-outer>"
    )
    assert [pair for pair in listed(driver) if pair[0] != "text"] == [
        ("button", "Save"),
        ("button", "Send it"),
    ]
    assert ("button", "Save") in [(e.role, e.name) for e in driver.gui.backend.seen_elements()]
    assert driver.click("Save").js("clicked") == ["a"]


def test_an_icon_names_its_control(page):
    icon = "<svg width=20 height=20 {}>{}</svg>"
    driver = page(
        f"{PRELUDE}<x-button data-name=a><img alt=Trash width=20 height=20></x-button>"
        f"<x-closed data-name=b>{icon.format('', '<title>Copy</title>')}</x-closed>"
        f"<button>{icon.format('aria-label=Close', '')}</button>"
    )
    assert [name for role, name in listed(driver) if role == "button"] == ["Trash", "Copy", "Close"]


def test_the_links_of_an_image_map_are_listed_where_they_take_clicks(page):
    shapes = {"rect": "0,0,30,30", "circle": "150,50,10", "poly": "40,90,120,90,40,10", "default": ""}
    areas = "".join(
        f"<area shape={shape} coords='{coords}' href=# alt={shape} onclick=\"report(event, '{shape}')\">"
        for shape, coords in shapes.items()
    )
    picture = "<img usemap=#m width=200 height=100 style='margin: 40px' src='data:image/svg+xml,{}'>"
    source = quote("<svg xmlns='http://www.w3.org/2000/svg'/>")
    driver = page(f"{PRELUDE}{picture.format(source)}<map name=m>{areas}</map>")
    links = [element for element in driver.gui.elements() if element.role == "link"]
    assert [link.name for link in links] == list(shapes)
    assert reached(driver, [to_pixel(link.center, (WIDTH, HEIGHT)) for link in links]) == list(shapes)


def test_a_menu_outside_its_clipping_parent_is_listed(page):
    menu = "<button style='position: absolute; top: 90px'>{}</button>"
    parent = "<div style='overflow: hidden; height: 20px; {}'>{}</div>"
    driver = page(
        parent.format("", menu.format("Shown")) + parent.format("position: relative", menu.format("Cut"))
    )
    assert listed(driver) == [("button", "Shown")]


def test_a_control_that_takes_no_clicks_is_not_offered(page):
    driver = page("<a href=/next style='pointer-events: none'>Next</a><button inert>Off</button>")
    assert [(element.name, element.interactive) for element in driver.gui.elements()] == [("Next", False)]


@pytest.fixture
def oracle(page):
    def start(markup):
        driver = page(markup)
        moving = MovingDriver(driver.env)
        moving.observation = driver.observation
        return moving

    return start


def test_an_oracle_finds_a_label_that_css_capitalises_in_both_spellings(oracle):
    driver = oracle("""<div style='text-transform: uppercase'><a href=#new>New Ticket</a>
        <label>Due date <input></label> <p>Open tasks <button>Go</button></p></div><p>Rest <button>Go</button>""")
    screen = driver.screen
    for name in ("New Ticket", "Due date"):
        assert screen.find(name) == screen.find(name.upper()) and screen.find(name).interactive
    assert screen.find("Go", near="Open tasks") == screen.find("Go", near="OPEN TASKS")
    with pytest.raises(OracleError, match="0 elements"):
        screen.find("REST GO")
    assert driver.play(screen.click("New Ticket")).gui.backend.url().endswith("#new")


def test_an_oracle_scrolls_to_a_frame_and_through_a_body_that_scrolls(oracle):
    inner = html.escape("<p style='height: 400px'></p><button onclick='this.remove()'>Far</button>")
    scroller = "<style>html { overflow: hidden } body { overflow: auto; height: 280px }</style>"
    driver = oracle(f"{scroller}<p style='height: 900px'></p><iframe srcdoc=\"{inner}\"></iframe>")
    assert driver.play(driver.screen.click("Far")).screen.find_all("Far") == []


def test_select_does_not_reach_through_a_cover_into_a_frame(page):
    inner = json.dumps("<select aria-label=Size><option>S<option>M</select>")
    cover = "<div id=cover hidden style='position: fixed; inset: 0 300px 0 0'></div>"
    driver = page(f"<iframe srcdoc={inner}></iframe>{cover}")
    choose = actions.select(*driver.at("Size"), "M")
    driver.js("cover.hidden = false")
    assert "no list" in driver.refusal(choose)
    driver.js("cover.hidden = true")
    assert driver.do(choose).element("Size").value == "M"
