"""The places of a city, and the user's saved places and trips. Money is in cents."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym import Locale
from gui_gym.tasks.apps.rides.city import COLUMNS, ROWS, City, Corner
from gui_gym.tasks.apps.services import Article, reference

Category = Literal["cafe", "restaurant", "pharmacy", "market", "hotel", "gym", "flats", "office"]
ListName = Literal["favourites", "wishes"]
Shortcut = Literal["home", "work"]
RideClass = Literal["share", "standard", "comfort", "van", "lux"]
Status = Literal["requested", "scheduled", "completed", "cancelled"]
Problem = Literal["toll", "lost", "driving"]

# Each class's seats, its base fare, and its fare for a kilometre.
TARIFFS: dict[RideClass, tuple[int, int, int]] = {
    "share": (2, 500, 150),
    "standard": (4, 700, 190),
    "comfort": (4, 850, 215),
    "van": (6, 1100, 270),
    "lux": (3, 1600, 380),
}
TOLL = 350
SCHEDULING_DAYS = 30

_SET_BACK = 27  # from the middle of a street to a pin, in the map's units


@dataclass(frozen=True)
class Crossroads:
    id: str
    name: str
    corner: Corner


@dataclass
class Place:
    """`side` tells the four blocks at its corner apart: -1 is west or north, and 1 east or south."""

    id: str
    name: str
    category: Category
    corner: Corner
    side: tuple[int, int]
    address: str
    rating: float
    closes: int  # the hour
    saved_in: ListName | None = None

    def point(self, city: City) -> tuple[int, int]:
        x, y = city.point(self.corner)
        return x + _SET_BACK * self.side[0], y + _SET_BACK * self.side[1]


@dataclass
class Trip:
    """`at` is when it picks up."""

    id: str
    origin_id: str
    destination_id: str
    ride_class: RideClass
    at: datetime.datetime
    path: tuple[Corner, ...]
    fare: int
    toll: int
    status: Status
    driver: str = ""
    minutes_late: int = 0
    is_downgraded: bool = False
    is_business: bool = False
    stars: int = 0
    tip: int = 0
    problem: Problem | None = None

    @property
    def number(self) -> str:
        return reference(self.id)

    @property
    def total(self) -> int:
        return 0 if self.status == "cancelled" else self.fare + self.toll + self.tip

    @property
    def is_ahead(self) -> bool:
        return self.status in ("requested", "scheduled")


def crossroads_id(corner: Corner) -> str:
    return f"corner-{corner[0]}-{corner[1]}"


_CORNERS = {crossroads_id((column, row)): (column, row) for row in range(ROWS) for column in range(COLUMNS)}


@dataclass
class Atlas:
    """A spot, from which a route starts, is a place or a crossroads."""

    city: City
    places: dict[str, Place]
    location_id: str  # the spot where the user is
    shortcuts: dict[Shortcut, str]
    surge: dict[RideClass, int]  # in percent of the fare, for a ride that leaves now
    articles: dict[str, Article]
    trips: dict[str, Trip] = field(default_factory=dict)

    def spot(self, key: str, t: Locale) -> Place | Crossroads:
        if key in self.places:
            return self.places[key]
        column, row = corner = _CORNERS[key]
        name = t("{street} & {avenue}", street=self.city.streets[row], avenue=self.city.avenues[column])
        return Crossroads(key, name, corner)

    def crossroads(self, t: Locale) -> list[Place | Crossroads]:
        return [self.spot(key, t) for key in _CORNERS]

    def history(self) -> list[Trip]:
        """Newest first."""
        return sorted(self.trips.values(), key=lambda trip: trip.at, reverse=True)

    def fare(self, path: tuple[Corner, ...], ride_class: RideClass, is_now: bool) -> int:
        _seats, base, rate = TARIFFS[ride_class]
        cents = (
            (base + rate * self.city.metres(path) // 1000)
            * (self.surge[ride_class] if is_now else 100)
            // 100
        )
        return cents // 10 * 10

    def toll(self, path: tuple[Corner, ...]) -> int:
        crossing = self.city.crossing(path)
        return TOLL if crossing and crossing[0] == self.city.bridges[0] else 0
