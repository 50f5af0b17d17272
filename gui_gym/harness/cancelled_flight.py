"""The playbook for a flight that its airline has cancelled, on the bundled apps."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gui_gym import actions
from gui_gym.apps import hinted
from gui_gym.apps.skills import Do
from gui_gym.core.action import ActionDict
from gui_gym.core.locale import Locale
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.harness.playbook import Lookout
from gui_gym.harness.records import Affair, Card, Effect, Notification, Option, Subtask, Topic
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.flights import BAG_PRICE, FARES
from gui_gym.tasks.apps.travel.state import Market

Record = dict[str, Any]

_REFERENCE = re.compile(r"(?<![A-Za-z\d])(?=\d*[A-Z])(?=[A-Z]*\d)[A-Z\d]{6}(?![A-Za-z\d])")
_AT_THE_AIRPORT = datetime.timedelta(hours=1)
_VALID_FOR = datetime.timedelta(hours=2)
_CLEAR_OPTIONS = 3


class CancelledFlight:
    """The playbook for a cancelled flight.

    It offers flights on the same day and route. With the preference "stops" at "none", only nonstops.
    """

    name = "cancelled-flight"

    def recognise(self, notification: Notification) -> Topic | None:
        words = f"{notification.title}\n{notification.text}"
        is_about = re.search("cancel|取消", words, re.I) and re.search("flight|航班|机票", words, re.I)
        return (
            Topic(found[0], {"reference": found[0]})
            if is_about and (found := _REFERENCE.search(words))
            else None
        )

    def prepare(self, affair: Affair, look: Lookout) -> Card | None:
        """Only the reference comes from the notification. All else is read from the apps."""
        bookings, t = [each for each in look.call("travel_list_bookings") if "legs" in each], look.t
        lost = next((each for each in bookings if each["id"] == affair.key and each["cancelled"]), None)
        if not lost:
            return None
        origin, destination, date, _ = lost["legs"]["out"].split("_")
        day, same_trip = datetime.date.fromisoformat(date), f"{origin}_{destination}_{date}_"
        if day < look.now.date():
            return None
        booked = [
            b["legs"]["out"]
            for b in bookings
            if b["legs"]["out"].startswith(same_trip) and not b["cancelled"]
        ]
        flights = look.call(
            "travel_search_flights", origin=origin, destination=destination, day=day, sort="price"
        )
        if any(flight["id"] == lost["legs"]["out"] for flight in flights):
            return None  # it still flies, so the user cancelled the booking
        if booked:
            flights = [flight for flight in flights if flight["id"] == booked[0]]
        elif look.preferences.get("stops") == "none":
            flights = [flight for flight in flights if not flight["via"]]
        own = [each for each in look.call("calendar_search", text=lost["id"]) if not each["organizer"]][:1]
        events = look.call("calendar_list_events", first_day=day, last_day=day + datetime.timedelta(1))
        others = [
            each for each in events if each not in own and not each["all_day"] and each["response"] != "no"
        ]
        by_price = [_option(t, lost, flight, own[0] if own else None, others) for flight in flights]
        if booked:
            return self._calendar_alone(by_price[0], lost["id"], look) if by_price else None
        clear = [option for option in by_price if not option.conflicts][:_CLEAR_OPTIONS]
        # The cheapest shows even with a conflict, since the user may care less for the appointment.
        if not (
            options := [*clear, *(option for option in by_price[: 1 if clear else None] if option.conflicts)]
        ):
            return None
        trip = {"day": t.date(day), "city": city_name(t, destination), "reference": lost["id"]}
        situation = t(
            "Your flight to {city} on {day} (booking {reference}) was cancelled by the airline."
        ).format_map(trip)
        situation += t(" These options do not include the return.") * ("back" in lost["legs"])
        return Card(situation, options, look.now + _VALID_FOR, 0 if clear else None)

    def is_done(self, subtask: Subtask, look: Lookout) -> bool:
        d = subtask.details
        if subtask.name == "book":
            bookings = look.call("travel_list_bookings")
            return any(each.get("legs") == {"out": d["id"]} and not each["cancelled"] for each in bookings)
        events = look.call("calendar_list_events", first_day=_time(d["departs"]).date())
        return any(
            (e["title"], e["start"], e["end"]) == (d["title"], d["departs"], d["arrives"]) for e in events
        )

    def oracle(self, screen: MultiScreen, subtask: Subtask, t: Locale) -> Iterator[ActionDict]:
        """The planner finds the way to the call that the user has approved."""
        d, (effect,) = subtask.details, subtask.effects
        call = Do(effect.tool, effect.arguments)
        if subtask.name == "book":
            route = {"origin": d["origin"], "destination": d["destination"]}
            yield from screen.on_phone(hinted(call, is_round=False, day=_time(d["departs"]).date(), **route))
            yield actions.done(screen.find(css=".reference b").name)
        else:
            yield from screen.on_browser(call)
            yield actions.done()

    def _calendar_alone(self, option: Option, reference: str, look: Lookout) -> Card | None:
        """What is left once a flight is booked, by the user or by work that failed after it."""
        entry = replace(option.subtasks[-1], after=())
        if self.is_done(entry, look):
            return None
        situation = look.t(
            "A flight is booked in place of {reference}, and your calendar does not show it.",
            reference=reference,
        )
        return Card(situation, [replace(option, subtasks=[entry], cost="")], look.now + _VALID_FOR, 0)


def _option(t: Locale, lost: Record, flight: Record, event: Record | None, others: list[Record]) -> Option:
    departs, arrives, city = (
        _time(flight["departs"]),
        _time(flight["arrives"]),
        city_name(t, flight["destination"]),
    )
    party, cents = lost["passengers"], Market(0, t).cents
    bags = [each["extra_bags"] for each in party.values()]
    cost = t.money(
        len(party) * (flight["price"] + cents(FARES[lost["fare"]].surcharge)) + cents(BAG_PRICE) * sum(bags)
    )
    overnight = " (+1)" * (arrives.date() > departs.date())
    words = {
        **{"number": flight["number"], "origin": city_name(t, flight["origin"]), "city": city, "cost": cost},
        "when": f"{t.date(departs)} {departs:%H:%M} – {arrives:%H:%M}{overnight}",
        "who": t(", ").join(each["name"] for each in party.values()),
        "fare": t(FARES[lost["fare"]].name),
        "bags": sum(bags),
        "card": t("personal") if lost["card"] == "personal" else t("company"),
        "title": event["title"] if event else t("Flight to {city}", city=city),
    }
    booking = t(
        "Book flight {number} from {origin} to {city}, {when}, for {who}: one way, {fare} fare, {bags} extra "
        "bags, {cost} on the {card} card."
    ).format_map(words)
    moving = t('Move the event "{title}" to {when}.')
    adding = t('Add the event "{title}" on {when}.')
    entry = (moving if event else adding).format_map(words)
    ticket = {"outbound": flight["id"], "traveller_ids": list(party), "extra_bags": bags}
    ticket |= {"fare": lost["fare"], "card": lost["card"]}
    times = {"day": departs.date(), "start": departs.time(), "end": arrives.time(), "end_day": arrives.date()}
    tool, which = ("update", {"event_id": event["id"]}) if event else ("create", {"title": words["title"]})
    details = {**flight, "title": words["title"]}
    subtasks = [
        Subtask(
            "book",
            "phone",
            t("In the Farwing app: ") + booking,
            [Effect(booking, "travel_book_flight", ticket)],
            details=details,
        ),
        Subtask(
            "calendar",
            "browser",
            t("On the Daybook site: ") + entry + t(" Change nothing else."),
            [Effect(entry, f"calendar_{tool}", {**which, **times})],
            after=["book"],
            details=details,
        ),
    ]
    stops = t("1 stop") if flight["via"] else t("nonstop")
    conflicts = [found for other in others if (found := _conflict(t, other, departs, arrives, city))]
    return Option(f"{flight['number']} · {words['when']} · {stops}", subtasks, cost, conflicts)


def _conflict(
    t: Locale, event: Record, departs: datetime.datetime, arrives: datetime.datetime, city: str
) -> str:
    start, end = _time(event["start"]), _time(event["end"])
    named = f"{event['title']} ({start:%H:%M} – {end:%H:%M})"
    if start < arrives and departs - _AT_THE_AIRPORT < end:
        return t("Clashes with {named}", named=named)
    return t("Lands after {named}", named=named) * (start < arrives and city in event["location"])


def _time(text: str) -> datetime.datetime:
    return datetime.datetime.fromisoformat(text)
