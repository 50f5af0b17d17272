"""The tasks in GIMP and Inkscape, in the real programs."""

from collections import Counter

import numpy as np
import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.core.verifier import verify
from gui_gym.tasks.desktop.moves import save
from gui_gym.tasks.real_apps.artwork.canvas import on_canvas
from gui_gym.tasks.real_apps.gimp import moves as gimp
from gui_gym.tasks.real_apps.inkscape import fair
from gui_gym.tasks.real_apps.inkscape import moves as inkscape
from support.homes import drawn
from support.sweeps import in_turn

NAMES = [
    name for kind in ("gimp", "inkscape", "graphics") for name in gui_gym.list_tasks(f"desktop/{kind}/*")
]
ALWAYS = ["desktop/gimp/cut-out", "desktop/inkscape/place-logo"]


def keys(*names):
    return [actions.key(name) for name in names]


def test_they_are_all_here_and_none_is_a_default_task():
    assert Counter(name.split("/")[1] for name in NAMES) == {"gimp": 5, "inkscape": 6, "graphics": 4}
    assert not set(NAMES) & set(gui_gym.list_tasks("desktop/*"))


@pytest.mark.parametrize("seeds", [[11], pytest.param(range(25), marks=pytest.mark.sweep)])
def test_every_draw_is_unsolved_and_reads_as_a_request(seeds, quarter):
    for name in NAMES[quarter]:
        for seed in seeds:
            task, evidence = gui_gym.get_task(name), drawn(name, seed)
            assert not any(held for _, held in verify(task, evidence).checkpoints), (name, seed)
            assert "{" not in task.describe(evidence.params, Locale())


@pytest.mark.parametrize("name", [*ALWAYS, *in_turn([name for name in NAMES if name not in ALWAYS], 13)])
def test_the_oracle_succeeds(desktop, name):
    assert desktop(name, seed=3).solve().info["success"]


@pytest.mark.slow
def test_gimp_fills_a_larger_screen_and_lists_only_the_menus_that_are_open(desktop):
    driver = desktop("desktop/gimp/cut-out", size=(1600, 900))
    [window] = [element for element in driver.gui.elements() if element.role == "window"]
    assert np.allclose(window.box, (0, 0, 1, 0.96)) and "Flatten Image" not in driver.names
    assert "Flip Horizontally" in driver.click("Image", "menu").click("Transform", "menu").names
    assert not {"Flatten Image", "Flip Horizontally"} & set(driver.click("Flip Horizontally").names)


@pytest.mark.slow
def test_giving_up_pays_only_once_the_right_plan_is_open(desktop):
    driver = desktop("desktop/inkscape/mark-paid-missing")
    path = driver.params["path"]
    driver.play(fair.open_plan(driver.screen, "Hall B.svg" if "Hall A" in path else "Hall A.svg"))
    assert "Inkscape" in driver.title and not driver.do(actions.fail()).info["success"]


def crop_with_the_tool(screen, turn, target, **_):
    yield from screen.menu("Image", "Transform", f"Rotate 90° {turn}")
    yield actions.drag(0.45, 0.45, 0.55, 0.55)
    corner = {"X coordinate of top left corner": 150, "Y coordinate of top left corner": 0}
    for name, value in {**corner, "Width of selection": 900, "Height of selection": 900}.items():
        yield from screen.fill(name, f"{value}\t")
    yield actions.click(0.5, 0.5)
    yield from gimp.export(screen, target)


def select_all_white(screen, target, **_):
    yield from screen.menu("Layer", "Transparency", "Add Alpha Channel")
    yield actions.key("shift+o")
    yield from (actions.click(*on_canvas(screen, (480, 400), (30, 30))), actions.key("delete"))
    yield from gimp.export(screen, target)


def black_out_on_a_new_layer(screen, boxes, target, **_):
    yield from keys("ctrl+shift+n")
    yield from screen.click("OK", role="button")
    for left, top, right, bottom in boxes:
        corners = [
            on_canvas(screen, (640, 480), at) for at in ((left - 3, top - 3), (right + 20, bottom + 9))
        ]
        yield from (actions.key("r"), actions.drag(*corners[0], *corners[1]), actions.key("shift+b"))
        yield actions.click(*np.mean(corners, axis=0).tolist())
    yield from gimp.export(screen, target)


def paste_the_swatchs_style(screen, path, box, swatch, **_):
    yield from fair.open_plan(screen, path)
    yield from inkscape.click(screen, (800, 440), inkscape.middle(swatch))
    yield actions.key("ctrl+c")
    yield from fair.select_booth(screen, box)
    yield from (actions.key("ctrl+shift+v"), save())


def retype_only_the_digits(screen, texts, boxes, price, **_):
    yield actions.key("t")
    yield from inkscape.click(screen, (760, 420), inkscape.middle(boxes[0]))
    yield from (*keys("home", "shift+end", "backspace"), actions.type(texts[0][1]))
    yield from inkscape.click(screen, (760, 420), inkscape.middle(boxes[1]))
    yield from (*keys("end", "backspace", "backspace"), actions.type(str(price)), save())


def cut_paste_and_ungroup_the_logo(screen, page, box, size, at, **_):
    yield from inkscape.click(screen, page, inkscape.middle(box))
    yield from keys("ctrl+x", "ctrl+alt+v")
    yield from screen.click("Lock width and height")
    for field, value in zip("WXY", (size, *at), strict=True):
        yield from inkscape.set_field(screen, field, value)
    yield from screen.menu("Object", "Ungroup")
    yield from screen.menu("Path", "Object to Path")
    yield save()


@pytest.mark.parametrize(
    ("name", "route", "is_right"),
    [
        pytest.param(*case, marks=pytest.mark.sweep)
        for case in (
            ("gimp/upright-square", crop_with_the_tool, True),
            ("gimp/cut-out", select_all_white, False),
            ("gimp/redact", black_out_on_a_new_layer, True),
            ("inkscape/mark-paid", paste_the_swatchs_style, True),
            ("inkscape/update-flyer", retype_only_the_digits, True),
            ("inkscape/place-logo", cut_paste_and_ungroup_the_logo, True),
        )
    ],
)
def test_another_route(desktop, name, route, is_right):
    driver = desktop(f"desktop/{name}")
    driver.play(route(driver.screen, **driver.params)).do(actions.done())
    assert driver.info["success"] == is_right and bool(driver.info["side_effects"]) != is_right, driver.info


@pytest.mark.sweep
def test_looking_around_in_a_drawing_and_saving_it_changes_nothing(desktop):
    driver = desktop("desktop/inkscape/floor-area")
    path, before = driver.params["path"], driver.home
    driver.do(*keys("#", "3", "ctrl+a", "ctrl+g", "ctrl+shift+l", "ctrl+shift+f", "ctrl+s"))
    assert driver.home.data(path) != before.data(path) and driver.gui.episode.verdict.side_effects == ()
