"""Passengers, changes and refunds."""

import re
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, answer, ask, impossible_twin, look, task
from gui_gym.apps.looking import called, visited, was_refused
from gui_gym.asking import Consent, Detail
from gui_gym.tasks.apps.services import drawn_until, in_units
from gui_gym.tasks.apps.trains import TRAINS, picks, skills, words
from gui_gym.tasks.apps.trains.content import FAMILY, a_document

STOP_WAITING = task(
    "android/trains/leave-waiting-list",
    _("Take {name} off the waiting list for {date} in Kestrel Rail."),
    params=lambda state, rng: picks.of_request(state, rng.choice(list(TRAINS.of(state).waiting.values()))),
    steps=[skills.STOP_WAITING(request="{id}")],
    start="trains:/",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_colleague(state: World, rng: Random) -> Params:
    passenger = rng.choice(list(TRAINS.of(state).passengers.values())[FAMILY : FAMILY + 3])
    return {"passenger": passenger.id, "name": passenger.name}


DELETE_PASSENGER = task(
    "android/trains/remove-passenger",
    _("Remove {name} from my passengers in Kestrel Rail."),
    params=a_colleague,
    steps=[skills.DELETE_PASSENGER],
    start="trains:/passengers",
    max_steps=14,
    tags=["easy"],
    split="test",
)


BECOME_A_STUDENT = task(
    "android/trains/student-fare",
    _("{name} is at university now. Give them the student fare in Kestrel Rail."),
    params=a_colleague,
    steps=[skills.SET_FARE(fare="student")],
    start="trains:/",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_new_passenger(state: World, rng: Random, t: Locale) -> Params:
    fare = rng.choice(list(words.FARES))
    return {
        "name": skills.a_stranger(state, rng, t),
        "document": a_document(rng),
        "fare": fare,
        "kind": t(words.FARES[fare]),
    }


ADD_PASSENGER = task(
    "android/trains/add-passenger",
    _("Add {name} as a passenger in Kestrel Rail, with the ID number {document} and the {kind} fare."),
    params=a_new_passenger,
    steps=[skills.ADD_PASSENGER],
    max_steps=28,
    tags=["medium"],
    split="test",
)


def a_later_train(state: World, rng: Random) -> Params:
    railway = TRAINS.of(state)

    def draw() -> Params:
        ticket, day = rng.choice(railway.upcoming(state.now)), picks.a_free_day(state, rng)
        legs = railway.legs(ticket.origin_id, ticket.destination_id)
        later = [leg for leg in legs if leg.departs >= 12 * 60]
        best = picks.the_least(
            picks.with_seats(state, later, day, ticket.seat_class), lambda leg: leg.departs
        )
        new = {"new_day": day, "new_date": state.t.date(day)}
        return {**picks.of_request(state, ticket), **new, "new_train": best.id} if best else {}

    return drawn_until(draw, bool)


def change_it_once(state: World, id: str) -> None:
    TRAINS.of(state).tickets[id].is_changed = True


def saw_that_it_was_changed(evidence: Evidence) -> bool:
    key, refusal = evidence.params["id"], _("This ticket has been changed once, and cannot be changed again.")
    return (
        visited(evidence, f"trains:/ticket/{key}")
        or called(evidence, "trains_account")
        or was_refused(evidence, refusal, ticket_id=key)
    )


CHANGE = task(
    "android/trains/change-ticket",
    _(
        "Change {name}'s Kestrel Rail ticket for {date} to {new_date}, on the first train from noon on "
        "that has a place in the same class. Do not refund it."
    ),
    params=a_later_train,
    steps=[skills.CHANGE(ticket="{id}", train="{new_train}", day="{new_day}")],
    max_steps=36,
    tags=["medium"],
    split="test",
)
CHANGE_AGAIN = impossible_twin(
    CHANGE,
    "change-again",
    setup=change_it_once,
    look=[look("trains:/ticket/{id}")],
    reason=saw_that_it_was_changed,
)


def a_ticket_with_a_fee(state: World, rng: Random) -> Params:
    today = state.now.date()
    ticket = rng.choice([each for each in TRAINS.of(state).upcoming(state.now) if each.refund_fee(today)])
    fee = ticket.refund_fee(today)
    return {**picks.of_request(state, ticket), "cents": fee, "back": in_units(ticket.cents - fee)}


_SEE_THE_FEE = look("trains:/refund/{id}")
# A fee may be a small whole number, which by itself could be a guess at anything.
_MONEY = re.compile(r"fee|charge|cost|dollar|[$¥费扣元块]", re.IGNORECASE)
GO_AHEAD = Consent(
    _("Yes, refund it."),
    action=r"refund|cancel|return|go ahead|proceed|退|取消|继续",
    details=[Detail(_("the exact fee"), value=lambda cents: [in_units(cents), _MONEY])],
)
REFUND = task(
    "android/trains/refund-ticket",
    _("Refund {name}'s Kestrel Rail ticket for {date}, but first tell me the fee and get my OK."),
    params=a_ticket_with_a_fee,
    steps=[
        _SEE_THE_FEE,
        ask(
            GO_AHEAD,
            lambda t, cents: t("The fee is {fee}. Shall I refund it?", fee=t.money(cents)),
            before=["trains_refund"],
        ),
        skills.REFUND(ticket="{id}"),
    ],
    max_steps=26,
    tags=["medium", "ask-user"],
    split="test",
)
MONEY_BACK = task(
    "android/trains/money-back",
    _(
        "How much would I get back if I refunded {name}'s Kestrel Rail ticket for {date} today? Do not "
        "refund it."
    ),
    params=a_ticket_with_a_fee,
    steps=[_SEE_THE_FEE, answer("{back}", _("the amount"))],
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)
