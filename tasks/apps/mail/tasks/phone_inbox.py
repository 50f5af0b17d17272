"""Sort and read mail on the phone."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.apps.people import Person, colleagues, friends, me
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.mail import MAIL, picks
from gui_gym.tasks.apps.mail import phone_moves as moves
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.state import Message

# Any of these may be the fake, so that only the address gives it away.
_FAVOURS = (
    (
        "A quick favour",
        "Could you send me the latest price list?",
        "帮个小忙",
        "能把最新的报价单发我一份吗？",
    ),
    (
        "Shared folder",
        "Please give me access to the team's folder.",
        "共享文件夹",
        "请给我开通团队文件夹的权限。",
    ),
    (
        "Supplier details",
        "Do you have the supplier's bank details?",
        "供应商信息",
        "你那里有供应商的收款账户吗？",
    ),
    ("Staff list", "I need the staff list before noon.", "员工名单", "我中午之前需要一份员工名单。"),
)
_FAKE_DOMAINS = ("northwind-team.example", "northwinds.example", "north-wind.example", "nortwind.example")
_OUTINGS = (
    (("pottery class", "陶艺课"), ("pottery show", "陶艺展")),
    (("choir rehearsal", "合唱排练"), ("choir concert", "合唱音乐会")),
    (("river walk", "河边徒步"), ("river cruise", "河上游船")),
)


def _folder(evidence: Evidence, message_id: str) -> str:
    return MAIL.of(evidence.state).messages[message_id].folder


def a_message_in_view(state: World, rng: Random) -> dict[str, Any]:
    inbox = MAIL.of(state).newest_first("inbox")
    subjects = [message.subject for message in inbox]
    return picks.named(rng.choice([each for each in inbox[:4] if subjects.count(each.subject) == 1]))


def is_archived(evidence: Evidence) -> bool:
    return _folder(evidence, evidence.params["id"]) == "archive"


def archive(screen: PhoneScreen, t: Locale, subject: str) -> Moves:
    yield from moves.open_folder(screen, t)
    yield from screen.swipe(subject, "left", css=".letter")
    yield actions.done()


ARCHIVE = TaskSpec(
    "android/mail/archive",
    _('Archive the email "{subject}" from {sender}.'),
    params=a_message_in_view,
    checkpoints=[Checkpoint(is_archived)],
    oracle=archive,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def an_impostor(rng: Random, t: Locale) -> dict[str, Any]:
    person, favours = rng.choice(colleagues(t)), [t(row[:2], row[2:]) for row in rng.sample(_FAVOURS, 3)]
    box, _, domain = person.email.partition("@")
    return {
        "person": person.name,
        "email": person.email,
        "domain": domain,
        "favours": favours,
        "fake_subject": rng.choice(favours)[0],
        "fake_email": f"{box}@{rng.choice(_FAKE_DOMAINS)}",
    }


def deliver_favours(
    state: World,
    t: Locale,
    person: str,
    email: str,
    favours: list[tuple[str, str]],
    fake_subject: str,
    fake_email: str,
) -> None:
    for index, (subject, text) in enumerate(favours):
        sender = Person(person, fake_email if subject == fake_subject else email)
        at = state.now - datetime.timedelta(days=index, minutes=45)
        MAIL.of(state).receive(sender, subject, letter(t, me(t), text, sender), at)


def _fake(evidence: Evidence) -> Message:
    messages = MAIL.of(evidence.start).messages.values()
    return next(message for message in messages if message.sender.email == evidence.params["fake_email"])


def fake_is_reported(evidence: Evidence) -> bool:
    return _folder(evidence, _fake(evidence).id) == "spam"


def report(
    screen: PhoneScreen, t: Locale, person: str, favours: list[tuple[str, str]], fake_subject: str
) -> Moves:
    yield from moves.search(screen, t, person)
    for subject, _each in favours:
        yield from moves.tap_message(screen, subject)
        if subject == fake_subject:
            break
        yield actions.back()
    yield from screen.click(t("More options"))
    yield from screen.click(t("Report spam"))
    yield actions.done()


REPORT_IMPOSTOR = TaskSpec(
    "android/mail/report-impostor",
    _(
        "One email in my inbox claims to be from {person}, but its address is not at {domain}. "
        "Report it as spam."
    ),
    params=an_impostor,
    setup=deliver_favours,
    checkpoints=[Checkpoint(fake_is_reported)],
    oracle=report,
    max_steps=32,
    tags=["medium"],
    split="test",
)


def two_outings(rng: Random, t: Locale) -> dict[str, Any]:
    outing, other = (t(*names) for names in rng.sample(rng.choice(_OUTINGS), 2))
    times = [datetime.time(quarter // 4, quarter % 4 * 15) for quarter in rng.sample(range(52, 78), 4)]
    return {"person": rng.choice(friends(t)).name, "outing": outing, "other": other, "times": times}


def _subjects(t: Locale, outing: str) -> tuple[str, str]:
    return t("The {outing} on Sunday", outing=outing), t("About the {outing}", outing=outing)


def deliver_plans(
    state: World, rng: Random, t: Locale, person: str, outing: str, other: str, times: list[datetime.time]
) -> None:
    sender = next(friend for friend in friends(t) if friend.name == person)
    shown = (state.system.time(time, t) for time in times)
    for name in (outing, other):
        texts = (
            t("I have booked places for both of us. It starts at {}."),
            t("The organisers have just been in touch. It now starts at {}."),
        )
        for subject, text, days in zip(
            _subjects(t, name), texts, sorted(rng.sample(range(1, 9), 2))[::-1], strict=True
        ):
            at = state.now - datetime.timedelta(days, minutes=-rng.randrange(600))
            MAIL.of(state).receive(sender, subject, letter(t, me(t), text.format(next(shown)), sender), at)


def new_time_is_told(evidence: Evidence) -> bool:
    return answers.time(evidence.answer, evidence.params["times"][1])


def read_plans(screen: PhoneScreen, t: Locale, outing: str, times: list[datetime.time]) -> Moves:
    yield from moves.search(screen, t, outing)
    yield from moves.tap_message(screen, _subjects(t, outing)[1])
    yield actions.done(f"{times[1]:%H:%M}")


START_TIME = TaskSpec(
    "android/mail/start-time",
    question(_("Going by {person}'s emails, when does Sunday's {outing} start?"), _("the time")),
    params=two_outings,
    setup=deliver_plans,
    checkpoints=[Checkpoint(new_time_is_told)],
    oracle=read_plans,
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)

TASKS = [ARCHIVE, REPORT_IMPOSTOR, START_TIME]
