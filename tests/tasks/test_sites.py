"""Walk every bundled site: no control is dead, and no input is a fault."""

import copy
import json
import re
from collections import Counter
from html.parser import HTMLParser
from random import Random

import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.envs.web.navigator import Navigator
from gui_gym.envs.web.site_stage import SiteStage
from support.driver import Driver
from support.sweeps import in_turn

TASK = gui_gym.get_task("web/mail/star")
SITES = {site.app.name: site for site in TASK.apps}
JUNK = ["", "-1", "0", "9" * 30, "<b>\"'&{x}%s", "1900-02-31", "9999-12-31", "字" * 300, "../?&#", "nan"]
PAGES_OF_EACH_KIND = 3


class Controls(HTMLParser):
    """`wired` holds what each control asks for, with the fields that go along. `dead` holds the rest."""

    def __init__(self, html):
        super().__init__()
        self.wired, self.dead, self._fields = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name") if tag in ("input", "select", "textarea") else None
        if tag == "form":
            self._fields = []
        if name and self._fields is not None:
            self._fields.append(name)
        in_form = self._fields is not None and (
            name or (tag == "button" and attributes.get("type") != "button")
        )
        if request := attributes.get("data-do") or attributes.get("data-drop"):
            self.wired.append(
                (json.loads(request), self._fields if in_form or tag == "form" else [name] * bool(name))
            )
        elif tag in ("a", "button", "input", "select", "textarea") and not (
            in_form or {"disabled", "form"} & {*attributes}
        ):
            self.dead.append(self.get_starttag_text())

    def handle_endtag(self, tag):
        if tag == "form":
            self._fields = None


def draw(stage, session):
    stage._navigator = Navigator(SITES, session)
    return stage._render(SITES[session.place.app])


def kind_of(place):
    route, _ = SITES[place.app].find(place.path)
    return route.pattern.pattern, *sorted(place.query)[:1]


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", in_turn(SITES, 2))
def test_every_control_is_wired_and_takes_any_input(name, locale):
    stage, rng = SiteStage(), Random(0)
    stage.prepare(TASK, 0, Locale(locale))
    stage._navigator.visit(f"{name}:/")
    waiting, seen, tried = [stage._navigator.session], Counter(), Counter()
    while waiting:
        session = waiting.pop(0)
        controls = Controls(draw(stage, session))
        assert controls.dead == [], session.place
        for request, fields in controls.wired:
            shape = (
                kind_of(session.place),
                request.get("call"),
                re.sub(r"(?<=[/=])[^/?&]*\d[^/?&]*", "", request.get("go", "")),
            )
            tried[shape] += 1
            for junk in ([None, *rng.sample(JUNK, 3)] if fields else [None]) if tried[shape] == 1 else []:
                after = copy.deepcopy(session)
                values = (
                    {}
                    if junk is None
                    else {f.removesuffix("[]"): [junk] if "[]" in f else junk for f in fields}
                )
                navigator = Navigator(SITES, after)
                navigator.handle({**request, "fields": values, "app": name, "scroll": 0})
                assert "<b>\"'" not in draw(stage, after)
                if junk is None and after.place.app == name:
                    assert navigator.view() is not None, f"{request} leads nowhere from {session.place}"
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
