"""Each rejection on a page built for it, beside the nearest case that is kept."""

import pytest

from gui_gym.envs.grounding.labels import label


def button(style="", left=100, top=100, width=120, height=60):
    place = f"position: absolute; left: {left}px; top: {top}px; width: {width}px; height: {height}px; padding: 0; border: 0"
    return f'<button aria-label="Go" style="{place}; background: teal; {style}"></button>'


def cover(left, top, width, height, style=""):
    return f'<div style="position: absolute; left: {left}px; top: {top}px; width: {width}px; height: {height}px; background: red; {style}"></div>'


def scroller(inner, height):
    return f'<div style="position: relative; overflow: auto; scrollbar-width: none; height: {height}px"><div>{inner}</div></div>'


CASES = {
    "plain": (button(), ""),
    "display none": (button("display: none"), None),
    "hidden ancestor": (f'<div style="visibility: hidden">{button()}</div>', None),
    "closed details": (f"<details>{button()}</details>", None),
    "faint": (button("opacity: 0.09"), "faint"),
    "faint with its ancestor": (f'<div style="opacity: 0.3">{button("opacity: 0.3")}</div>', "faint"),
    "pale": (button("opacity: 0.12"), ""),
    "below the window": (button(top=400), None),
    "less than half in the window": (button(top=272), "off screen"),
    "more than half in the window": (button(top=268), ""),
    "less than half in its scroller": (scroller(button(), 128), "clipped"),
    "more than half in its scroller": (scroller(button(), 132), ""),
    "clipped by an outer scroller": (scroller(scroller(button(), 200), 110), "clipped"),
    "fixed, in a scroller": (scroller(button("position: fixed"), 10), ""),
    "three pixels": (button(height=3), "small"),
    "four pixels": (button(width=4, height=4), ""),
    "its centre covered": (button() + cover(155, 125, 10, 10), "covered"),
    "three points covered": (button() + cover(100, 100, 120, 15), "covered"),
    "two points covered": (button() + cover(100, 100, 80, 15), ""),
    "under clear glass": (button() + cover(0, 0, 400, 300, "opacity: 0"), "covered"),
    "behind a modal dialog": (
        button(top=0) + "<dialog>x</dialog><script>document.querySelector('dialog').showModal()</script>",
        "covered",
    ),
    "cut away by a clip path": (button("clip-path: inset(0 0 0 80%)"), "covered"),
    "under a cover that lets clicks through": (
        button() + cover(90, 90, 140, 80, "pointer-events: none"),
        "not painted",
    ),
    "no paint": (button("background: none"), "not painted"),
    "white on white": (button("background: #fefefe"), "not painted"),
    "text in the color of its button": (
        '<button style="color: teal; background: teal; border: 0">Go</button>',
        "not painted",
    ),
    "white text": ('<p style="color: white">Go</p>', "not painted"),
    "unpainted, beside one that is": (
        button("background: none") + button(left=210).replace("Go", "Other"),
        "not painted",
    ),
    "with a slow transition": (button("transition: all 9s"), ""),
    "disabled": ("<button disabled>Go</button>", "disabled"),
    "around another control": (
        '<div role="button" aria-label="Go"><button>Inner</button></div>',
        "holds a control",
    ),
    "in a frame": ('<iframe srcdoc="<button>Go</button>"></iframe>', "in a frame"),
    "in a shadow root": ('<div><template shadowrootmode="open"><button>Go</button></template></div>', ""),
}


@pytest.mark.parametrize(("html", "rejection"), CASES.values(), ids=CASES)
def test_the_nine_point_test(scene, html, rejection):
    assert [item.rejection for item in scene(html).items if item.name == "Go"] == [rejection] * (
        rejection is not None
    )


def test_a_box_is_clipped_and_a_text_shrinks_to_its_letters(scene):
    go, text = scene(scroller(button(), 140) + "<p>Some words</p>").items
    assert go.box == [100, 100, 220, 140]
    assert text.box[0] == 0 and 60 < text.box[2] < 120


def test_a_checkbox_takes_in_its_label(scene):
    (item,) = scene('<input type="checkbox" id="a"><label for="a">Remember me</label>').items
    assert (item.role, item.caption, item.rejection) == ("checkbox", "Remember me", "") and item.box[2] > 100


@pytest.mark.parametrize(
    ("html", "caption"),
    [
        ("<button>Save <b>all</b></button>", "Save all"),
        ('<input placeholder="Your name">', "Your name"),
        ('<input placeholder="Your name" value="Ada">', ""),
        (
            '<button style="width: 60px; overflow: hidden; white-space: nowrap">A very long caption</button>',
            "",
        ),
        ('<button style="font-family: Material Icons">search</button>', ""),
        (
            '<button>☰<span style="position: absolute; width: 1px; height: 1px; overflow: hidden">Menu</span></button>',
            "☰",
        ),
    ],
)
def test_a_caption_is_only_what_can_be_read(scene, html, caption):
    assert [item.caption for item in scene(html).items] == [caption]


@pytest.mark.parametrize(("left", "caption"), [(0, ""), (35, ""), (250, "Delete all of my files")])
def test_a_caption_with_covered_letters_is_not_quoted(scene, left, caption):
    (item,) = scene("<div>Delete all of my files</div>" + cover(left, 0, 20, 20)).items
    assert (item.rejection, item.caption) == ("", caption)


def test_labelling_leaves_the_page_as_it_was(page):
    driver = page('<button style="color: red">One</button><a href="#">Two</a><input>')
    with driver.gui.backend.page() as tab:
        first, second = label(tab), label(tab)
    assert (first.frame == second.frame).all() and (first.frame == driver.screenshot).all()
    assert driver.js("[...document.body.children].map((e) => e.getAttribute('style'))") == [
        "color: red;",
        None,
        None,
    ]
