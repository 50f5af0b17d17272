"""A task that takes a fact from a text message to the clock."""

import datetime
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World, _, task
from gui_gym.tasks.apps.clock.evidence import unfinished_alarm
from gui_gym.tasks.apps.clock.skills import ADD_ALARM
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.hard import talk_in_between
from gui_gym.tasks.apps.messages.looks import read_texts


def a_lift(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact, lead = rng.choice(picks.people(state)), rng.choice((30, 40, 45, 50))
    # So early that an alarm that rings once is next due tomorrow.
    dawn = state.now.replace(hour=min(6, state.now.hour - 3), minute=0)
    first, final = (dawn + datetime.timedelta(minutes=5 * n) for n in rng.sample(range(36), 2))
    times = {"first": first, "final": final, "time": (final - datetime.timedelta(minutes=lead)).time()}
    return {**times, "name": contact.name, "number": contact.mobile, "lead": lead, "label": t("Get ready")}


def offer_the_lift(
    state: World, rng: Random, t: Locale, number: str, first: datetime.datetime, final: datetime.datetime
) -> None:
    before, after = (state.system.time(time, t) for time in (first, final))
    texts = (
        t("I'll pick you up tomorrow at {before}", before=before),
        t("Change of plan: make that {after}", after=after),
        t("Wear good shoes"),
    )
    for index, text in enumerate(texts):
        receive(state, number, text, 18 - 6 * index)
    talk_in_between(state, rng, number)


ALARM_FOR_LIFT = task(
    "android/messages/alarm-before-pickup",
    _(
        "{name} texted me about picking me up tomorrow. "
        'Set a one-off alarm labelled "{label}" for {lead} minutes before the pickup.'
    ),
    params=a_lift,
    setup=offer_the_lift,
    steps=[read_texts("{number}"), ADD_ALARM],
    allowed_side_effects=[unfinished_alarm],
    max_steps=34,
    tags=["hard", "cross-app"],
    split="test",
)
