"""Sort and read mail on the phone."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, answer, do, look, task
from gui_gym.apps.people import Person, colleagues, friends, me
from gui_gym.tasks.apps.mail import MAIL, functions, picks, skills
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.looks import read_mail

# Any of these may be the fake, so that only the address gives it away.
_FAVOURS = (
    (_("A quick favour"), _("Could you send me the latest price list?")),
    (_("Shared folder"), _("Please give me access to the team's folder.")),
    (_("Supplier details"), _("Do you have the supplier's bank details?")),
    (_("Staff list"), _("I need the staff list before noon.")),
)
_FAKE_DOMAINS = ("northwind-team.example", "northwinds.example", "north-wind.example", "nortwind.example")
_OUTINGS = (
    (_("pottery class"), _("pottery show")),
    (_("choir rehearsal"), _("choir concert")),
    (_("river walk"), _("river cruise")),
)
_PLAN, _CHANGE_OF_PLAN = _("The {outing} on Sunday"), _("About the {outing}")


def a_message_in_view(state: World, rng: Random) -> Params:
    inbox = MAIL.of(state).newest_first("inbox")
    subjects = [message.subject for message in inbox]
    return picks.named(rng.choice([each for each in inbox[:4] if subjects.count(each.subject) == 1]))


ARCHIVE = task(
    "android/mail/archive",
    _('Archive the email "{subject}" from {sender}.'),
    params=a_message_in_view,
    steps=[skills.ARCHIVE(message="{id}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def an_impostor(rng: Random, t: Locale) -> Params:
    person, favours = rng.choice(colleagues(t)), [tuple(map(t, row)) for row in rng.sample(_FAVOURS, 3)]
    box, _, domain = person.email.partition("@")
    return {
        "person": person.name,
        "email": person.email,
        "domain": domain,
        "favours": favours,
        "fake_subject": rng.choice(favours)[0],
        "fake_email": f"{box}@{rng.choice(_FAKE_DOMAINS)}",
    }


def deliver_favours(state: World, t: Locale, person: str, email: str, **params: Any) -> None:
    for index, (subject, text) in enumerate(params["favours"]):
        sender = Person(person, params["fake_email"] if subject == params["fake_subject"] else email)
        at = state.now - datetime.timedelta(days=index, minutes=45)
        MAIL.of(state).receive(sender, subject, letter(t, me(t), text, sender), at)


def report_the_fake(world: World, person: str, fake_email: str) -> Iterator[Step]:
    """The address shows only in an open message, so it reads those of that name until it finds the fake."""
    for message in MAIL.of(world).newest_first("inbox"):
        if message.sender.name == person:
            yield look(f"mail:/message/{message.id}")
        if message.sender.email == fake_email:
            yield do(functions.move, ids=[message.id], folder="spam")
            return


REPORT_IMPOSTOR = task(
    "android/mail/report-impostor",
    _(
        "One email in my inbox claims to be from {person}, but its address is not at {domain}. "
        "Report it as spam."
    ),
    params=an_impostor,
    setup=deliver_favours,
    steps=[look("mail:/search", search="{person}"), report_the_fake],
    max_steps=32,
    tags=["medium"],
    split="test",
)


def two_outings(rng: Random, t: Locale) -> Params:
    outing, other = map(t, rng.sample(rng.choice(_OUTINGS), 2))
    times = [datetime.time(quarter // 4, quarter % 4 * 15) for quarter in rng.sample(range(52, 78), 4)]
    return {"person": rng.choice(friends(t)).name, "outing": outing, "other": other, "times": times}


def deliver_plans(
    state: World, rng: Random, t: Locale, person: str, outing: str, other: str, times: list[datetime.time]
) -> None:
    sender = next(friend for friend in friends(t) if friend.name == person)
    shown = (state.system.time(time, t) for time in times)
    letters = (
        (_PLAN, t("I have booked places for both of us. It starts at {}.")),
        (_CHANGE_OF_PLAN, t("The organisers have just been in touch. It now starts at {}.")),
    )
    for name in (outing, other):
        for (subject, text), days in zip(letters, sorted(rng.sample(range(1, 9), 2))[::-1], strict=True):
            at = state.now - datetime.timedelta(days, minutes=-rng.randrange(600))
            body = letter(t, me(t), text.format(next(shown)), sender)
            MAIL.of(state).receive(sender, t(subject, outing=name), body, at)


START_TIME = task(
    "android/mail/start-time",
    _("Going by {person}'s emails, when does Sunday's {outing} start?"),
    params=two_outings,
    setup=deliver_plans,
    steps=[
        look("mail:/search", search="{outing}"),
        read_mail(_CHANGE_OF_PLAN),
        answer("{times[1]}", _("the time"), says=lambda times: f"{times[1]:%H:%M}"),
    ],
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)
