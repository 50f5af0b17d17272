"""Tasks that send a text. It may go to any of a contact's numbers, so most have a check of their own."""

from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, do, hinted, look, step, system, task
from gui_gym.apps.writing import says, tells
from gui_gym.tasks.apps.contacts import CONTACTS, picks
from gui_gym.tasks.apps.contacts.content import street_addresses
from gui_gym.tasks.apps.contacts.evidence import phone_number
from gui_gym.tasks.apps.contacts.looks import look_up
from gui_gym.tasks.apps.contacts.skills import LABEL
from gui_gym.tasks.apps.messages import skills
from gui_gym.tasks.apps.messages.content import COURIER, arrival_text, collection_text
from gui_gym.tasks.apps.messages.evidence import new_message, receive
from gui_gym.tasks.apps.messages.looks import read_texts

_TEXTS = (
    _("Running ten minutes late, sorry"),
    _("Call me when you are free"),
    _("I left the keys at the front desk"),
    _("Thanks again for yesterday"),
    _("Can we move lunch to Friday"),
)
_ARRIVALS = _("Landed safely"), _("Just landed, waiting for my bag"), _("Meet me at the north exit")
_EXCHANGES = (
    (_("Are you still coming tonight?"), _("Yes, see you there")),
    (_("Shall I bring anything?"), _("Just some fruit, please")),
    (_("Have you got a minute to talk?"), _("In a meeting, will ring later")),
)
_GUESTS = 4


def someone(state: World, rng: Random) -> str:
    return rng.choice(picks.anyone(state)).name


def text_is_sent(evidence: Evidence) -> bool:
    message = new_message(evidence, evidence.params["to"])
    return message is not None and says(message.body, evidence.params["text"], t=evidence.start.t)


_SEND_THE_TEXT = skills.TEXT_CONTACT(contact="{to}", body="{text}")
SEND = task(
    "android/messages/send",
    _('Send {to} the text message "{text}".'),
    params={"to": someone, "text": _TEXTS},
    steps=[step(_SEND_THE_TEXT, check=text_is_sent)],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def an_exchange(state: World, rng: Random, t: Locale) -> Params:
    contact, (question, text) = rng.choice(picks.people(state)), rng.choice(_EXCHANGES)
    return {"to": contact.mobile, "name": contact.name, "question": t(question), "text": t(text)}


def ask_just_now(state: World, to: str, question: str) -> None:
    receive(state, to, question, minutes_ago=1)


REPLY = task(
    "android/messages/reply-to-newest",
    _('Reply "{text}" to the text message that came in a minute ago.'),
    params=an_exchange,
    setup=ask_just_now,
    steps=[read_texts("{to}"), skills.TEXT_NUMBER(number="{to}", body="{text}")],
    max_steps=18,
    tags=["medium"],
    split="train",
)


def take_off(state: World) -> None:
    system.SYSTEM.of(state).airplane_mode = True


AFTER_LANDING = task(
    "android/messages/send-after-landing",
    _('My plane has landed. Get the phone back on the mobile network, and text {to} "{text}".'),
    params={"to": someone, "text": _ARRIVALS},
    setup=take_off,
    steps=[
        hinted(do(system.set_switch, name="airplane_mode", on=False), app="messages"),
        step(_SEND_THE_TEXT, weight=2, check=text_is_sent),
    ],
    max_steps=28,
    tags=["medium"],
    split="test",
)


def three_parcels(state: World, rng: Random, t: Locale) -> Params:
    parcels = [f"PW{number}" for number in rng.sample(range(5 * 10**4, 10**5), 3)]
    drawn = zip(parcels, rng.sample(range(1, 41), 3), rng.sample(range(10**5, 10**6), 3), strict=True)
    arrivals = [arrival_text(t, *parcel) for parcel in drawn]
    collections = [collection_text(t, parcel) for parcel in parcels[1:]]
    notices = [*rng.sample(arrivals, 3), *collections]
    return {"to": rng.choice(picks.people(state)).name, "text": arrivals[0], "notices": notices}


def deliver(state: World, t: Locale, notices: list[str]) -> None:
    for index, notice in enumerate(notices):
        receive(state, t(COURIER), notice, 140 - 23 * index, read=True)


FORWARD = task(
    "android/messages/forward-pickup-notice",
    _(
        "One of my Parcelwing parcels has not been collected yet. "
        "Forward the text with its pickup code to {to}, unchanged."
    ),
    params=three_parcels,
    setup=deliver,
    steps=[
        read_texts(COURIER, "{text}"),
        step(skills.FORWARD(conversation=COURIER, message="{text}", contact="{to}"), check=text_is_sent),
    ],
    max_steps=24,
    tags=["hard"],
    split="train",
)


def a_work_number(state: World, rng: Random) -> Params:
    contact = rng.choice([contact for contact in picks.anyone(state) if contact.work])
    recipient = rng.choice([other for other in picks.people(state) if other is not contact])
    return {"name": contact.name, "number": contact.work, "to": recipient.name}


def number_is_sent(evidence: Evidence) -> bool:
    message, number = new_message(evidence, evidence.params["to"]), phone_number(evidence.params["number"])
    words = "phone telephone office line can reach call ask want "
    words += "办公室 工作 公司 座机 联系方式 可以 拨打 打 找 要"
    return message is not None and tells(evidence, message.body, number, words=words)


SEND_NUMBER = task(
    "android/messages/send-work-number",
    _("{to} needs {name}'s work number. Send it in one text, and nothing else."),
    params=a_work_number,
    steps=[
        look_up("{name}", "{number}"),
        step(skills.TEXT_CONTACT(contact="{to}", body="{number}"), check=number_is_sent),
    ],
    max_steps=30,
    tags=["medium"],
    split="train",
)


def a_birthday(state: World, rng: Random) -> Params:
    contact, recipient = rng.sample(picks.people(state), 2)
    return {"name": contact.name, "born": contact.birthday, "to": recipient.name}


def birthday_is_sent(evidence: Evidence) -> bool:
    """The date of birth, or that of the birthday this year or next."""
    message, born = new_message(evidence, evidence.params["to"]), evidence.params["born"]
    years = born.year, evidence.start.now.year, evidence.start.now.year + 1
    days, words = tuple(born.replace(year=year) for year in years), "born birth bday fall 出生 生于 过生日"
    return message is not None and tells(evidence, message.body, days, words=words)


_TELL_THE_BIRTHDAY = skills.TEXT_CONTACT(contact="{to}", body=_("{name}'s birthday is {born}"))
SEND_BIRTHDAY = task(
    "android/messages/send-birthday",
    _(
        "{to} wants to know when {name}'s birthday is. Look it up in Contacts, "
        "and send the date in one text, and nothing else."
    ),
    params=a_birthday,
    steps=[
        look_up("{name}", lambda t, born: t.date(born, year=True)),
        step(_TELL_THE_BIRTHDAY, check=birthday_is_sent),
    ],
    max_steps=32,
    tags=["medium", "cross-app"],
    split="train",
)


def a_host(state: World, rng: Random, t: Locale) -> Params:
    label, members = picks.book_club(state)
    host, *guests = rng.sample(members, len(members))
    names = {"label": label, "host": host.name, "guests": [guest.name for guest in guests]}
    return {**names, "address": host.address or street_addresses(rng, t, 1)[0]}


def house_the_host(state: World, host: str, address: str) -> None:
    CONTACTS.of(state).named(host).address = address


def _gives_the_address(evidence: Evidence, text: str) -> bool:
    card = CONTACTS.of(evidence.start).named(evidence.params["host"]).card
    words = "meet meeting held place home house live see join 聚会 这次 举办 地点 住在 家里 见面"
    is_the_card = says(text, card, t=evidence.start.t)
    return is_the_card or tells(evidence, text, evidence.params["address"], words=words)


def _invite(index: int) -> Step:
    def is_told(evidence: Evidence) -> bool:
        message = new_message(evidence, evidence.params["guests"][index], among=_GUESTS)
        return message is not None and _gives_the_address(evidence, message.body)

    text = skills.TEXT_CONTACT(contact=lambda guests: guests[index], body=_("We are meeting at {address}"))
    return step(look("messages:/new"), text, name=f"guest_{index + 1}_has_the_address", check=is_told)


INVITE_CLUB = task(
    "android/messages/invite-book-club",
    _(
        "{host} is hosting our next book club. Send everyone else who has the label "
        '"{label}" in Contacts one text each, with {host}\'s full address as it is saved there, '
        "or with the contact's card, and nothing else."
    ),
    params=a_host,
    setup=house_the_host,
    steps=[
        look(lambda world, label: f"contacts:/label/{LABEL.find(label, world, {}).id}"),
        look_up("{host}", "{address}"),
        *map(_invite, range(_GUESTS)),
    ],
    max_steps=68,
    tags=["hard", "cross-app", "long"],
    split="train",
)
