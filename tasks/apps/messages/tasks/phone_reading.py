"""Tasks that turn on a fact in a text."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question
from gui_gym.apps.looking import called, searched_for, shows, visited
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.clock.evidence import alarm_is_set, unfinished_alarm
from gui_gym.tasks.apps.clock.moves import set_alarm
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.messages import MESSAGES, moves
from gui_gym.tasks.apps.messages.content import CODE_SENDERS, code_text
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.functions import conversations

_PASSWORD_WORDS = ("maple", "otter", "cobalt", "lantern", "pepper", "walnut")


def a_code(rng: Random, t: Locale) -> dict[str, Any]:
    wanted, other = rng.sample([t(sender[:2], sender[2:]) for sender in CODE_SENDERS], 2)
    code, other_code = rng.sample(range(10**5, 10**6), 2)
    return {"service": wanted[0], "number": wanted[1], "code": code, "other": (*other, other_code)}


def send_the_other_code(state: World, rng: Random, t: Locale, other: tuple[str, str, int]) -> None:
    service, number, code = other
    receive(state, number, code_text(t, service, code), rng.randint(1, 9))


def send_both_codes(
    state: World, rng: Random, t: Locale, service: str, number: str, code: int, other: tuple[str, str, int]
) -> None:
    send_the_other_code(state, rng, t, other)
    receive(state, number, code_text(t, service, code), rng.randint(1, 9))


def code_is_told(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, str(evidence.params["code"]))


def read_code(screen: PhoneScreen, t: Locale, number: str, code: int) -> Moves:
    yield from moves.open_conversation(screen, t, number)
    yield actions.done(str(code))


LATEST_CODE = TaskSpec(
    "android/messages/latest-code",
    question(_("What is the latest verification code that {service} texted me?"), _("the code")),
    params=a_code,
    setup=send_both_codes,
    checkpoints=[Checkpoint(code_is_told)],
    oracle=read_code,
    max_steps=14,
    tags=["easy", "question"],
    split="test",
)


def never_hear_from_them(
    state: World, rng: Random, t: Locale, number: str, other: tuple[str, str, int]
) -> None:
    send_the_other_code(state, rng, t, other)
    for message in MESSAGES.of(state).exchanged_with(number):
        del MESSAGES.of(state).messages[message.id]


def search_for_the_service(screen: PhoneScreen, t: Locale, service: str) -> Moves:
    yield from moves.search(screen, t, service)


def saw_no_text_from_them(evidence: Evidence) -> bool:
    """By a search that would have found their text, or by reading the inbox to its end."""
    text = code_text(evidence.start.t, evidence.params["service"], evidence.params["code"])
    is_searching = evidence.url == "messages:/search" or called(evidence, "messages_search")
    return (
        (is_searching and searched_for(evidence, text, "messages_search"))
        or visited(evidence, "content://sms", "content://sms/inbox")
        or shows(evidence, *(each.last.body for each in conversations(evidence.start)[-2:]))
    )


MISSING_CODE = impossible_twin(
    LATEST_CODE,
    "latest-code-missing",
    setup=never_hear_from_them,
    look=search_for_the_service,
    reason=saw_no_text_from_them,
)


def three_passwords(state: World, rng: Random) -> dict[str, Any]:
    contact, other = picks.look_alikes(state, rng)
    password, *rivals = (f"{word}{rng.randint(100, 999)}" for word in rng.sample(_PASSWORD_WORDS, 3))
    numbers = {"number": contact.mobile, "other_number": other.mobile}
    return {**numbers, "name": contact.name, "password": password, "rivals": rivals}


def _change_of_password(t: Locale, password: str) -> str:
    return t("I have a new router. The Wi-Fi password is now {password}", password=password)


def text_the_passwords(
    state: World, rng: Random, t: Locale, number: str, other_number: str, password: str, rivals: list[str]
) -> None:
    inbox, wording = MESSAGES.of(state), t("The Wi-Fi password at my place is {}")
    for sender, text, days in (
        (number, wording.format(rivals[0]), rng.randint(60, 68)),
        (number, _change_of_password(t, password), rng.randint(40, 55)),
        (number, t("Thanks for watering the plants"), 35),
        (other_number, wording.format(rivals[1]), rng.randint(36, 68)),
    ):
        message = inbox.add(sender, text, state.now - datetime.timedelta(days, minutes=-rng.randrange(600)))
        if sender == number:
            inbox.archived[message.thread] = True


def password_is_told(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, evidence.params["password"])


def find_password(screen: PhoneScreen, t: Locale, name: str, password: str) -> Moves:
    yield from moves.search(screen, t, "Wi-Fi")
    yield from screen.click(name, near=password)
    yield from screen.reveal(_change_of_password(t, password))
    yield actions.done(password)


WIFI_PASSWORD = TaskSpec(
    "android/messages/wifi-password",
    question(
        _("What is the current Wi-Fi password at {name}'s place? It is in an old text message."),
        _("the password"),
    ),
    params=three_passwords,
    setup=text_the_passwords,
    checkpoints=[Checkpoint(password_is_told)],
    oracle=find_password,
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)


def a_lift(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact, lead = rng.choice(picks.people(state)), rng.choice((30, 40, 45, 50))
    first, final = (
        state.now.replace(hour=6, minute=0) + datetime.timedelta(minutes=5 * n)
        for n in rng.sample(range(36), 2)
    )
    times = {"first": first, "final": final, "time": (final - datetime.timedelta(minutes=lead)).time()}
    return {
        **times,
        "name": contact.name,
        "number": contact.mobile,
        "lead": lead,
        "label": t("Get ready"),
    }


def offer_the_lift(
    state: World, t: Locale, number: str, first: datetime.datetime, final: datetime.datetime
) -> None:
    before, after = (state.system.time(time, t) for time in (first, final))
    texts = (
        t("I'll pick you up tomorrow at {before}", before=before),
        t("Change of plan: make that {after}", after=after),
        t("Wear good shoes"),
    )
    for index, text in enumerate(texts):
        receive(state, number, text, 18 - 6 * index)


def read_and_set_alarm(screen: PhoneScreen, t: Locale, name: str, time: datetime.time, label: str) -> Moves:
    yield from moves.open_conversation(screen, t, name)
    yield from set_alarm(screen, t, time, label)
    yield actions.done()


ALARM_FOR_LIFT = TaskSpec(
    "android/messages/alarm-before-pickup",
    _(
        "{name} texted me about picking me up tomorrow. "
        'Set a one-off alarm labelled "{label}" for {lead} minutes before the pickup.'
    ),
    params=a_lift,
    setup=offer_the_lift,
    checkpoints=[Checkpoint(alarm_is_set)],
    allowed_side_effects=[unfinished_alarm],
    oracle=read_and_set_alarm,
    max_steps=34,
    tags=["hard", "cross-app"],
    split="test",
)

TASKS = [LATEST_CODE, MISSING_CODE, WIFI_PASSWORD, ALARM_FOR_LIFT]
