"""Seeded conversations. All are at least a night old, so that what a task adds is the newest."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, friends, mobile_number
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.messages.state import Inbox

# A bar ends a message, and ">" begins one of the user's own.
_FAMILY = (
    _("Did you get home all right?|>Yes, just walked in|Good. Don't forget to eat something!"),
    _(">Do you still have my drill?|Maybe. It could be in the garage|>Have a look, please|Found it"),
)
_FRIENDS = (
    _("That film was so long|>But the ending!|Fine, the ending was good"),
    _(">How was the trip?|Rainy, but we loved it|>Send pictures|As soon as I've sorted them"),
    _("You left your scarf at my place|>I was looking for that! I'll get it next time"),
    _(">Congratulations on the new job!|Thank you! Still can't believe it"),
    _("Which soup was it that you made?|>Tomato. Roast them first|That explains it"),
)
_COLLEAGUES = (
    _("The lift is out again|>Stairs it is|Good for us, I suppose"),
    _(">Did the slides reach you?|Yes, they look great|>Thanks for checking"),
    _("Is this your charger on my desk?|>Probably. Keep it for now|Will do"),
    _("Getting coffee, want one?|>A flat white, please|On its way"),
    _(">Feel better soon|Thanks, it's only a cold"),
)
# The services that send verification codes, each with its short number.
CODE_SENDERS = ((_("Stillwater Bank"), _("55501")), (_("Quillbox"), _("55502")), (_("Ridelark"), _("55503")))
COURIER = _("55504")
_CARRIER = _("55505")
_CARRIER_NEWS = _(
    "Ternway Mobile: your bill is ready, and will be paid automatically."
    "|Ternway Mobile: you have used half of this month's data."
)
_SPAM = _("You have been selected for a prize! Claim it today at prize-desk.example")


def code_text(t: Locale, service: str, code: int) -> str:
    return t("Your {service} verification code is {code}. Do not share it.", service=service, code=code)


def arrival_text(t: Locale, parcel: str, locker: int, code: int) -> str:
    return t(
        "Parcelwing: parcel {parcel} is waiting in locker {locker}. Your pickup code is {code}.",
        parcel=parcel,
        locker=locker,
        code=code,
    )


def collection_text(t: Locale, parcel: str) -> str:
    return t("Parcelwing: parcel {parcel} has been collected.", parcel=parcel)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Inbox:
    pals = friends(t)
    people = [*pals[:2], *rng.sample(pals[2:], len(_FRIENDS)), *rng.sample(colleagues(t), len(_COLLEAGUES))]
    scripts = {
        mobile_number(person.name, t): t(script)
        for person, script in zip(people, (*_FAMILY, *_FRIENDS, *_COLLEAGUES), strict=True)
    }
    chatty = set(scripts)
    for name, number in CODE_SENDERS:
        texts = [code_text(t, t(name), code) for code in rng.sample(range(10**5, 10**6), 2)]
        scripts[t(number)] = "|".join(texts)
    parcel = f"PW{rng.randrange(10**4, 5 * 10**4)}"
    arrival = arrival_text(t, parcel, rng.randint(1, 40), rng.randrange(10**5, 10**6))
    scripts[t(COURIER)] = f"{arrival}|{collection_text(t, parcel)}"
    scripts[t(_CARRIER)] = t(_CARRIER_NEWS)
    scripts[fictional_numbers(rng, t, (303,), 1)[0]] = t(_SPAM)

    inbox, midnight = Inbox(), datetime.datetime.combine(now, datetime.time(), now.tzinfo)
    for age, sender in enumerate(rng.sample(list(scripts), len(scripts))):
        at = midnight - datetime.timedelta(days=1 + age * 3 // 2, minutes=-rng.randrange(9 * 60, 21 * 60))
        is_unread = age < 2
        for text in reversed(scripts[sender].split("|")):
            is_own = text.startswith(">")
            inbox.add(sender, text.removeprefix(">"), at, sent=is_own, read=is_own or not is_unread)
            gap = rng.randint(1, 9) if sender in chatty else rng.randint(1400, 1480)
            at -= datetime.timedelta(minutes=gap)
            is_unread = False
    for thread in inbox.threads()[-2:]:
        if thread[0].number in chatty:
            inbox.archived[thread[0].thread] = True
    return inbox
