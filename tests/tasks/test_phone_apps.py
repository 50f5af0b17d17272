"""Walk every app of the phone: no control is dead, and no input is a fault."""

from random import Random

import pytest

from gui_gym import actions
from gui_gym.apps import get_device
from gui_gym.apps.devices import device_for
from gui_gym.envs.android.tour import Stop, explore
from support.sweeps import in_turn
from support.worlds import new_phone

APPS = get_device("phone-v1").faces
# A site may link to the page that is open, so the browser has a tour of its own in test_phone_browser.py.
TOURED = [name for name in APPS if name != "browser"]
JUNK = ["-1", "0", "9" * 30, "<b>\"'&{x}%s", "1.5", "字" * 300, "../?&#", "nan", " "]


def opened(name, locale):
    phone = new_phone(0, locale, device_for("android", name))
    phone.launch(name)
    return phone


def with_junk(stop, index, gesture, junk):
    """Use a control after typing junk into each text field."""
    stop = stop.copy()
    canvas, phone = stop.picture.canvas, stop.phone
    intents = canvas.controls[index].gestures[gesture]
    for field in canvas.fields.values():
        if field.kind:
            phone.set_field(field, junk, canvas)
    filled = Stop.at(phone)
    if filled.kind == stop.kind:
        phone.perform(intents, filled.picture.canvas)
    return [*filled.picture.parts, *Stop.at(phone).picture.parts]


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", in_turn(TOURED, 4))
def test_every_control_does_something_and_takes_any_input(name, locale):
    rng, kinds = Random(0), set()
    for move in explore(opened(name, locale)):
        before, after, intents = move.before, move.after, move.control.gestures[move.gesture]
        kinds.add(before.kind)
        if move.gesture in ("tap", "hold") and not move.control.is_checked:
            assert before.picture.parts != after.picture.parts, f"{intents} does nothing on {before.kind}"
        for intent in intents:
            if intent.verb in ("go", "swap") and len(intents) == 1:
                page = after.phone.session.page
                assert f"{page.app}:{page.address}".endswith(intent.target), f"{intent} leads nowhere"
        fields = before.picture.canvas.fields.values()
        if any(field.kind for field in fields) and any(intent.verb == "submit" for intent in intents):
            index = next(
                n for n, control in enumerate(before.picture.canvas.controls) if control is move.control
            )
            for junk in [JUNK[3], *rng.sample(JUNK, 3)]:
                assert "<b>\"'" not in "".join(with_junk(before, index, move.gesture, junk))
    assert len(kinds) >= 4


@pytest.mark.parametrize("name", APPS)
def test_a_page_that_does_not_exist_is_no_fault(name):
    for route in APPS[name].routes:
        phone = new_phone(device=device_for("android", name))
        phone.launch(name, route.pattern.pattern.split("(")[0] + "nothing?text=%00&file=/x&page=-9")
        assert Stop.at(phone).picture.parts[1]


@pytest.mark.parametrize("name", APPS)
def test_tools_have_descriptions_and_schemas(name):
    for function in APPS[name].functions.values():
        assert function.schema()["description"], function.name


@pytest.mark.parametrize("name", in_turn(APPS, 4))
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 6))])
def test_a_policy_that_pokes_at_everything_finds_no_fault(phone, name, seed):
    driver = phone(seed=seed, locale=("zh", "en")[seed % 2], apps=device_for("android", name))
    rng, places = Random(seed), set()
    for _ in range(40):
        if driver.place.startswith("system:"):
            driver.do(actions.open(name))
        # Keys would be most of what there is to tap.
        element = rng.choice(
            [e for e in driver.gui.elements() if e.interactive and (len(e.name) > 1 or e.role != "button")]
        )
        x, y = element.center
        gestures = [actions.long_press(x, y), actions.swipe(x, y, rng.random(), rng.random()), actions.back()]
        driver.do(actions.click(x, y) if rng.random() < 0.8 else rng.choice(gestures))
        if element.role == "textbox":
            assert driver.attempt(actions.type(rng.choice(JUNK) + rng.choice(["", "\n"])))["env_error"] == ""
        places.add(driver.place)
    assert len(places) > 1
