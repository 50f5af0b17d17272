"""The phone's hard templates: on state, with no browser."""

import re
from collections import Counter
from functools import lru_cache
from random import Random

import pytest

import gui_gym
from gui_gym import Evidence, Locale
from gui_gym.apps import get_device
from gui_gym.apps.world import Draft
from gui_gym.core.task import call_with
from gui_gym.core.verifier import done_succeeds, verify
from gui_gym.tasks.hard.android import maps, parcels, stock
from support.sweeps import TURN, in_turn

TASKS = {
    task.id.rpartition("/")[2]: task
    for task in gui_gym.load_tasks("android/hard/*")
    if "search" not in task.tags
}
DEVICE = get_device("phone-v0")


@lru_cache(maxsize=2)
def hard_world(locale):
    return DEVICE.world(TURN, Locale(locale).in_hard_world(TURN))


def begun(task, locale="en", draw=0):
    world, rng = hard_world(locale), Random(f"{TURN}:{draw}")
    params, draft = task.draw_params(world, rng, world.t), Draft(original=world, t=world.t, now=world.now)
    call_with(task.setup, draft, **params)
    return draft.finished(), params


def judged(task, start, state, params, answer=""):
    instruction = task.describe(params, start.t)
    return verify(task, Evidence(state, start, params, answer, (), "", DEVICE.harmless, instruction))


def drawn(world, params, place):
    """The SVG of the photo among the case's sights."""
    return "".join(world.files.records[params["sights"][place].place.partition("=")[2]].photo.lines)


def test_a_family_has_one_split():
    families = {
        (tag, task.split) for task in TASKS.values() for tag in task.tags if tag.startswith("family:")
    }
    assert len(families) == len(dict(families)) >= 11


@pytest.mark.parametrize(
    "name", in_turn([name for name, task in TASKS.items() if task.feasible and not task.user], 6)
)
def test_all_of_the_work_is_needed_and_is_the_same_in_both_languages(name):
    task, sizes = TASKS[name], set()
    for locale in ("en", "zh"):
        start, params = begun(task, locale)
        sizes.add(params.get("total") or len(params["items"]))
        if "question" in task.tags:
            total = params["total"] / (100 if "amount" in task.instruction["en"] else 1)
            right, wrong = (judged(task, start, start, params, f"{each:.2f}") for each in (total, total + 1))
        else:
            worlds = task.oracle.rehearsed(start, params)[1]
            right, wrong = (judged(task, start, world, params) for world in (worlds[-1], worlds[-2]))
            assert wrong.progress > 0 or len(task.checkpoints) == 1
        assert done_succeeds(task, right) and not done_succeeds(task, wrong)
    assert len(sizes) == 1


def test_the_expired_code_differs_from_its_twin_by_one_text():
    (feasible, params), (expired, _) = begun(parcels.ONE_CODE), begun(parcels.EXPIRED_CODE)
    bodies = [Counter(each.body for each in world.messages.kept()) for world in (feasible, expired)]
    (missing,) = bodies[0] - bodies[1]
    assert params["items"][0]["code"] in missing and not bodies[1] - bodies[0]
    assert feasible.mail == expired.mail


@pytest.mark.parametrize("draw", range(3))
def test_each_customer_gets_the_depot_that_the_map_shows_to_be_nearest(draw):
    world, params = begun(maps.ASSIGN, draw=draw)
    picture, streets = drawn(world, params, 0), {}
    for x, y, x2, y2 in re.findall(r"M(\d+) (\d+)L(\d+) (\d+)", picture):
        streets.setdefault((int(x), int(y)), set()).add((int(x2), int(y2)))
        streets.setdefault((int(x2), int(y2)), set()).add((int(x), int(y)))
    marks = {
        text: (int(x), int(y)) for x, y, text in re.findall(r'<text x="(\d+)" y="(\d+)"[^>]*>(\w+)<', picture)
    }
    depots = {(x, y - 6): text for text, (x, y) in marks.items() if text.isalpha()}
    for number, item in enumerate(params["items"], 1):
        reached = {(marks[str(number)][0], marks[str(number)][1] - 5)}
        while not reached & depots.keys():
            reached = reached.union(*(streets[corner] for corner in reached))
        (nearest,) = reached & depots.keys()
        assert world.contacts.labels[item["label"]].name == f"Depot {depots[nearest]}"


def test_the_stock_is_what_the_latest_photos_show_and_the_texts_say():
    world, params = begun(stock.VALUE)
    shown = Counter(
        re.findall(r'<path fill="(#\w+)" d="([^"]+)"', drawn(world, params, 0) + drawn(world, params, 1))
    )
    colours = dict(zip(("red", "blue", "green", "yellow"), stock._COLOURS, strict=True))
    shapes = dict(zip(("bottle", "jar", "carton"), stock._SHAPES, strict=True))
    listing = world.files.find(f"/sdcard/Documents/{params['listing']}").text
    texts, total = "\n".join(params["sights"][3].texts), 0
    for name, colour, shape, price in re.findall(r"(.+) \((\w+) (\w+)\)\t\$(.+)", listing):
        more = sum(map(int, re.findall(rf"{name}: I put (\d)", texts))) - (f"{name}: I dropped" in texts)
        total += (shown[colours[colour], shapes[shape]] + more) * round(100 * float(price))
    assert total == params["total"]
