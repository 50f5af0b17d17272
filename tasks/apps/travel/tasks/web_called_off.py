"""Cancel the trip that an email calls off."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import moves as mail_moves
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.travel import moves, picks
from gui_gym.tasks.apps.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS, was_cancelled


def a_trip_and_its_rival(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The rival goes to the same city if any trip does."""
    booking, *others = rng.sample(picks.coming_flights(state), 4)
    trip, rivals = picks.named(state, booking), [picks.named(state, other) for other in others]
    rival = max(rivals, key=lambda other: other["city"] == trip["city"])
    stay = next(stay for stay in picks.coming_stays(state) if stay.check_in == trip["day"])
    return {**trip, "stay": stay.id, "rival": rival, "person": rng.choice(colleagues(t)).name}


def _subject(t: Locale, city: str, day: datetime.date) -> str:
    return t("{city} visit, {day}", city=city, day=t.date(day))


def call_the_trip_off(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """One trip is off. Another was in doubt, and goes ahead."""
    mailbox, rival = MAIL.of(state), params["rival"]
    sender = next(person for person in colleagues(t) if person.name == params["person"])
    opening = t("I have now heard back from the client about this visit. ")
    off = t("They cannot host us, so it is off. Please cancel what you booked.")
    on = t("It was nearly called off, but it goes ahead. Keep what you booked.")
    for trip, news, hours in zip(
        (params, rival), (off, on), rng.sample((20, 23, 44, 47, 70), 2), strict=True
    ):
        body, at = (
            letter(t, mailbox.owner, opening + news, sender),
            state.now - datetime.timedelta(hours=hours),
        )
        mailbox.receive(sender, _subject(t, trip["city"], trip["day"]), body, at)


def flights_are_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, evidence.state.travel.flights[evidence.params["id"]])


def hotel_is_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, evidence.state.travel.stays[evidence.params["stay"]])


def cancel_the_trip(screen: Screen, t: Locale, **params: Any) -> Moves:
    yield from mail_moves.search(screen, t, params["person"])
    yield from mail_moves.open_message(screen, _subject(t, params["city"], params["day"]))
    yield from moves.open_site(screen, t)
    for reference in (params["id"], params["stay"]):
        yield from moves.cancel(screen, t, reference)
    yield actions.done()


CALLED_OFF = TaskSpec(
    "web/travel/cancel-called-off-trip",
    _(
        "{person} emailed me that one of my trips is off. Cancel that trip's flights and hotel on "
        "Farwing, even if they are not refundable."
    ),
    params=a_trip_and_its_rival,
    setup=call_the_trip_off,
    checkpoints=[Checkpoint(flights_are_cancelled), Checkpoint(hotel_is_cancelled)],
    allowed_side_effects=[*HARMLESS, "travel.flights[{id}].refund", "travel.stays[{stay}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    oracle=cancel_the_trip,
    start="mail:/",
    max_steps=38,
    tags=["hard", "cross-site"],
    split="train",
)

TASKS = [CALLED_OFF]
