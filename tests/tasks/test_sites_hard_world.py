"""The hard world of mail, the shop, the tracker and travel, and the templates that play there."""

import copy
import math
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import gui_gym
from gui_gym import Evidence, Locale
from gui_gym.apps import Refused, get_device
from gui_gym.apps.binding import bound, bound_text
from gui_gym.apps.oracle import Playthrough
from gui_gym.apps.steps import Answer, Ask, Look
from gui_gym.apps.tasks import _unfolded
from gui_gym.core.task import call_with
from gui_gym.core.user import ask
from gui_gym.core.verifier import verify
from gui_gym.envs.web.markup import Page
from gui_gym.envs.web.navigator import Navigator, SiteSession
from gui_gym.envs.web.wiring import draw
from gui_gym.tasks.apps.mail.functions import search, send
from gui_gym.tasks.apps.travel import maps
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.flights import schedule
from gui_gym.tasks.apps.travel.hotels import hotels_in
from support.sweeps import TURN, in_turn

SITES = get_device("sites-v0")
APPS = ("mail", "shop", "tracker", "travel")
TEMPLATES = [
    task.id
    for task in gui_gym.load_tasks([f"*/{app}/*" for app in APPS])
    if task.platform in ("web", "android")
]
HARD = [task.id for task in gui_gym.load_tasks("web/hard/*") if "search" not in task.tags]


def new_world(seed=0, code="en", device="sites-v0"):
    return copy.deepcopy(_world(seed, code, device))


@cache
def _world(seed, code, device):
    return get_device(device).world(seed, Locale(code).in_hard_world(seed))


def played(task_id, seed, code):
    """The verdict once the task's steps are done on the state, and its parameters."""
    task = gui_gym.get_task(task_id)
    world, rng = new_world(seed, code, task.device), Random(f"{task_id}:{seed}")
    t, script = world.t, task.oracle
    params = task.draw_params(world, rng, t)
    if task.setup:
        call_with(task.setup, world, **{"rng": rng, "t": t, **params})
    harmless, instruction = get_device(task.device).harmless, task.describe(params, t)

    def evidence(state, answer="", events=()):
        return Evidence(state, world, params, answer, events, "", harmless, instruction)

    assert not any(holds for _, holds in verify(task, evidence(world)).checkpoints[: len(task.checkpoints)])
    steps = [simple for each in script.steps for simple in _unfolded(each, world, params)]
    end = script.rehearsed(world, params, with_goals=False)[1][-1]
    asked = [bound_text(each.question, world, params) for each in steps if isinstance(each, Ask)]
    events = tuple(ask(task, question, t, evidence(world)) for question in asked)
    play = Playthrough(get_device(task.device), None, world, params)
    answer = "".join(play._answer(each) for each in steps if isinstance(each, Answer))
    return verify(task, evidence(end, answer, events)), evidence(end), steps


@pytest.mark.parametrize("task_id", in_turn(TEMPLATES, 12))
def test_a_template_is_solved_by_its_steps_in_a_hard_world(task_id):
    for seed, code in (TURN % 50, "en"), (TURN % 50 + 1, "zh"):
        verdict, *_ = played(task_id, seed, code)
        assert verdict.solved or not gui_gym.get_task(task_id).feasible, verdict


def looked(task_id, seed, code):
    """The same, once each place that the oracle reads is known to be there, with its texts."""
    verdict, evidence, steps = played(task_id, seed, code)
    world = copy.deepcopy(evidence.start)
    navigator = Navigator(SITES.faces, SiteSession(world))
    for look in (each for each in steps if isinstance(each, Look) and isinstance(each.place, str)):
        navigator.visit(bound(look.place, world, evidence.params))
        assert navigator.view(), look.place
        assert all(text in Page(draw(navigator)).text for text in look.texts), look.place
    return verdict, evidence, steps


@pytest.mark.parametrize("task_id", in_turn(HARD, 8))
def test_a_hard_template_needs_every_change_and_credits_each(task_id):
    task, code = gui_gym.get_task(task_id), ("en", "zh")[TURN // 8 % 2]
    verdict, evidence, _ = looked(task_id, TURN % 50, code)
    assert verdict.solved or not task.feasible, verdict
    assert played(task_id, TURN % 50 + 1, code)[1].params != evidence.params
    for world in task.oracle.rehearsed(evidence.start, evidence.params, with_goals=False)[1][1:-1:4]:
        partly = verify(task, replace(evidence, state=world))
        assert 0 < partly.progress < 0.95 and not partly.side_effects, partly


@pytest.mark.parametrize("code", ["en", "zh"])
def test_what_tasks_name_is_unique_among_ten_times_the_data(code):
    for seed in range(TURN, TURN + 4):
        world, medium = new_world(seed, code), SITES.world(seed, Locale(code))
        products, orders = world.shop.products.values(), list(world.shop.orders.values())
        assert len(world.mail.messages) > 8 * len(medium.mail.messages)
        assert len({each.name for each in products}) == len({each.price for each in products}) == 600
        assert max(Counter(line.product_id for each in orders for line in each.lines.values()).values()) == 1
        assert orders == sorted(orders, key=lambda order: (order.placed, int(order.id)))
        assert len({(each.project, each.title) for each in world.tracker.issues.values()}) == 560
        assert all(message.at <= world.now for message in world.mail.messages.values())
        market = world.travel.market
        for figure in ("name", "price", "score", "km_to_centre"):
            assert len({getattr(each, figure) for each in hotels_in(market, "AMS")}) == 32
        flights = schedule(market, "AMS", "VIE", world.now.date())
        assert len({each.price for each in flights}) == len({each.departs for each in flights}) == 14


def test_a_map_agrees_with_the_listing():
    market = new_world().travel.market
    for city in list(CITIES)[:3]:
        pins = maps.map_of(market, city).pins
        for hotel in hotels_in(market, city):
            assert math.dist(pins[hotel.id], maps.CENTRE) / 60 == pytest.approx(hotel.km_to_centre, abs=0.02)


def test_mail_is_searched_with_operators():
    world = new_world()
    mail = search(world)
    one = next(each for each in mail if each.cc and each.folder == "inbox")
    name, day = one.sender.name, one.at.date()
    wanted = {
        f'from:"{name}"': lambda m: name in m.sender.name,
        "from:me": lambda m: m.sender == world.mail.owner,
        "to:me": lambda m: world.mail.owner.email in m.to,
        f"cc:{one.cc[0]}": lambda m: one.cc[0] in m.cc,
        "SUBJECT:budget is:unread": lambda m: "budget" in m.subject and not m.read,
        "-is:read": lambda m: not m.read,
        "has:label": lambda m: m.labels,
        f"before:{day:%Y/%m/%d}": lambda m: m.at.date() < day,
        f"after:{day}": lambda m: m.at.date() >= day,
    }
    for text, holds in wanted.items():
        assert search(world, text) == list(filter(holds, mail)) != [], text
    assert len(search(world, "in:anywhere")) == len(world.mail.messages) > len(mail)
    assert search(world, "before:soon") == search(world, "is:odd") == search(world, "has:attachment") == []
    assert not search(SITES.world(0, Locale()), "from:me")


def test_a_name_that_two_contacts_have_is_no_recipient():
    world = new_world()
    ((name, _),) = Counter(contact.name for contact in world.mail.contacts.values()).most_common(1)
    with pytest.raises(Refused, match="Several contacts"):
        send(world, name)


@pytest.mark.parametrize("place", ["tracker:/timeline", "tracker:/whiteboard/ideas", "travel:/hotels/map"])
def test_only_a_hard_world_has_the_drawn_pages(place):
    for world in SITES.world(0, Locale()), new_world():
        navigator = Navigator(SITES.faces, SiteSession(world))
        navigator.visit(place)
        assert ("Page not found" in Page(draw(navigator)).text) != world.t.is_hard
