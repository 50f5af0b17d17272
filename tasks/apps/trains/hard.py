"""Kestrel Rail in a hard world: a full timetable, passengers of the same name, and a year of journeys."""

from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.services import DAY
from gui_gym.tasks.apps.trains import TRAINS, content

MISHAPS = {
    "book": _("The queue is too long. Try again."),
    "change": _("The change did not go through. Try again."),
    "refund": _("The refund did not go through. Try again."),
}


def harden(world: World, rng: Random) -> None:
    railway, today = TRAINS.of(world), world.now.date()
    # A slow train calls at every station of its route, and the number tells the route.
    slow = {int(each.id[1:]) // 200: each for each in railway.trains.values() if each.id[0] == "K"}
    routes = [[(stop.station_id, stop.km) for stop in slow[index].stops] for index in sorted(slow)]
    content.add_trains(railway.trains, rng, routes, 17)
    known, colleagues = {each.name for each in railway.passengers.values()}, people.colleagues(world.t)
    further = [person for person in colleagues if person.name not in known]
    further += rng.sample(further, 4)
    for person in rng.sample(further, len(further)):
        content.add_passenger(railway, rng, person.name)
    content.add_past_tickets(railway, rng, (today - DAY * days for days in range(2, 330, 6)))
    content.add_upcoming_tickets(railway, rng, today, 10)
