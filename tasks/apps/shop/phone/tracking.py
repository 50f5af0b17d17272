"""A parcel's journey. It follows from the order, so it adds nothing to the state."""

import datetime
from dataclasses import dataclass

from gui_gym import Locale
from gui_gym.tasks.apps.shop.state import Order

_DAY = datetime.timedelta(1)


@dataclass(frozen=True)
class Milestone:
    text: str
    day: datetime.date
    is_reached: bool = True


def shipped_on(order: Order) -> datetime.date:
    return min(order.placed + _DAY, order.arrives - _DAY)


def milestones(t: Locale, order: Order, today: datetime.date) -> list[Milestone]:
    """Newest first."""
    journey = [Milestone(t("Order placed"), order.placed)]
    if order.tracking:
        journey.append(Milestone(t("Picked up by the carrier"), shipped_on(order)))
        if (day := order.arrives - _DAY) <= today:
            city = order.address.city
            journey.append(Milestone(t("At the depot in {city}", city=city), day))
    if order.status == "delivered":
        journey.append(Milestone(t("Delivered"), order.arrives))
        last_day = order.last_return_day
        journey.append(Milestone(t("Last day for returns"), last_day, last_day < today))
    elif order.status != "cancelled":
        journey.append(Milestone(t("Expected delivery"), order.arrives, False))
    return journey[::-1]
