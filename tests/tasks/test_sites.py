"""Walk every bundled site: no control is dead, and no input is a fault."""

import copy
import re
from collections import Counter
from random import Random

import lxml.html
import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.apps import get_device
from gui_gym.envs.web.navigator import Navigator, SiteSession
from gui_gym.envs.web.wiring import GESTURES, draw
from support.driver import Driver
from support.sweeps import in_turn

TASK = gui_gym.get_task("web/mail/star")
SITES = get_device(TASK.device).faces
JUNK = ["", "-1", "0", "9" * 30, "<b>\"'&{x}%s", "1900-02-31", "9999-12-31", "字" * 300, "../?&#", "nan"]
PAGES_OF_EACH_KIND = 3


FIELDS = ("input", "select", "textarea")


def controls(drawing):
    """Each control's gesture and intents, with the names of the fields that go along. None may be dead."""
    for element in lxml.html.fromstring(drawing.html).iter():
        form = element if element.tag == "form" else next(element.iterancestors("form"), None)
        own = [element.name] if element.tag in FIELDS and element.name else []
        submits = form is not None and element.tag == "button" and element.get("type") != "button"
        gestures = [gesture for gesture in GESTURES if element.get(f"data-{gesture}")]
        for gesture in gestures:
            intents = drawing.wired[int(element.get(f"data-{gesture}"))]
            sends_form = submits or gesture == "enter"
            names = [field.name for field in form.iter(*FIELDS) if field.name] if sends_form else own
            assert not (sends_form and intents[0].verb == "call"), f"{intents} leaves its form's fields out"
            assert intents[0].values.keys().isdisjoint(names), f"{intents} overrules a field"
            yield gesture, intents, names
        if not gestures and element.tag in ("a", "button", *FIELDS):
            is_in_form = submits or (own and form is not None)
            assert is_in_form or {"disabled", "form"} & {*element.attrib}, lxml.html.tostring(element)


def kind_of(place):
    route, _ = SITES[place.app].find(place.path)
    return route.pattern.pattern, *sorted(place.query)[:1]


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", in_turn(SITES, 2))
def test_every_control_is_wired_and_takes_any_input(name, locale):
    start, rng = SiteSession(get_device(TASK.device).world(0, Locale(locale), TASK.clock)), Random(0)
    Navigator(SITES, start).visit(f"{name}:/")
    waiting, seen, tried = [start], Counter(), Counter()
    while waiting:
        session = waiting.pop(0)
        for gesture, intents, fields in controls(draw(Navigator(SITES, session))):
            shape = kind_of(session.place), re.sub(r"(?<=[/=])[^/?&]*\d[^/?&]*", "", intents[0].target)
            tried[shape] += 1
            for junk in ([None, *rng.sample(JUNK, 3)] if fields else [None]) if tried[shape] == 1 else []:
                after = copy.deepcopy(session)
                values = (
                    {}
                    if junk is None
                    else {f.removesuffix("[]"): [junk] if "[]" in f else junk for f in fields}
                )
                navigator = Navigator(SITES, after)
                navigator.perform(name, gesture, intents, values)
                assert "<b>\"'" not in draw(navigator).html
                if junk is None and after.place.app == name:
                    assert navigator.view() is not None, f"{intents} leads nowhere from {session.place}"
                    seen[kind_of(after.place)] += 1
                    waiting += [after] * (seen[kind_of(after.place)] <= PAGES_OF_EACH_KIND)
    assert len(seen) >= 8


@pytest.mark.parametrize("name", in_turn(SITES, 4))
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 12))])
def test_a_policy_that_pokes_at_everything_finds_no_fault(make, name, seed):
    rng = Random(seed)
    driver = Driver(make(task=TASK, locale=("en", "zh")[seed % 2], max_steps=999)).reset(seed)
    driver.do(actions.open(name))
    for _ in range(60):
        element = rng.choice([e for e in driver.gui.elements() if e.interactive and e.box[1] > 0.04])
        driver.do(actions.click(*element.center))
        if element.role in ("textbox", "searchbox", "spinbutton"):
            driver.do(actions.type(rng.choice(JUNK[1:]) + rng.choice(["", "\n"])))
    assert len({event.name for event in driver.gui.evidence().events}) > 5


@pytest.mark.parametrize("name", SITES)
def test_a_page_that_does_not_exist_is_no_fault(make, name):
    driver = Driver(make(task=TASK, max_steps=999)).reset()
    for route in SITES[name].routes:
        path = re.sub(r"\(.*?\)", "nothing", route.pattern.pattern)
        driver.do(actions.open(f"https://{SITES[name].host}{path}?page=-9&id=%00"))
    assert "Page not found" in driver.do(actions.open(f"{SITES[name].host}/no/such/page")).names
