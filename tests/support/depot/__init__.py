"""An app with long lists, a search and a payment, for testing the phone in a hard world."""

import datetime
from dataclasses import dataclass

from gui_gym.apps import App, PhoneFace, World, register_app


@dataclass
class Parcel:
    id: str
    name: str
    is_paid: bool = False
    day: datetime.date | None = None


@dataclass
class Depot:
    parcels: dict[str, Parcel]


def populate(rng, t, now):
    return Depot({f"p{number:03}": Parcel(f"p{number:03}", f"Parcel {number:03}") for number in range(300)})


DEPOT = App("depot", version=1, populate=populate)


@DEPOT.sensitive("payment")
def pay(world: World, parcel_id: str) -> None:
    """Pay for a parcel."""
    world.depot.parcels[parcel_id].is_paid = True


@DEPOT.function
def deliver(world: World, parcel_id: str, day: datetime.date) -> None:
    """Choose the day on which a parcel comes."""
    world.depot.parcels[parcel_id].day = day


PHONE = PhoneFace(DEPOT, "Depot", "package", hue=30, online=True)
for path in ("/", "/search", "/log"):
    PHONE.show(path, "list.html", parcels=lambda world: list(world.depot.parcels.values()))
PHONE.show(
    "/parcel/{parcel_id}", "parcel.html", parcel=lambda world, parcel_id: world.depot.parcels[parcel_id]
)
register_app(DEPOT)
