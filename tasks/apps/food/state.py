"""Shops and their menus, and the user's cart, coupons, addresses and orders. Money is in cents."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.tasks.apps.services import MINUTE, Article, reference

Cuisine = Literal["noodles", "rice", "dumplings", "hotpot", "burger", "pizza", "sushi", "salad"]
Section = Literal["specials", "mains", "sides", "drinks"]
Size = Literal["regular", "large"]
Spice = Literal["none", "mild", "hot"]
Slot = Literal["now", "11:30", "12:00", "12:30", "18:00", "18:30", "19:00"]
Status = Literal["preparing", "on-the-way", "delivered", "cancelled"]
Complaint = Literal["late", "missing", "spilled"]
Remark = Literal["handed", "door", "weather", "kitchen", "unreachable"]

LARGE_SURCHARGE = 300


@dataclass
class Dish:
    id: str
    name: str
    section: Section
    cents: int
    sold: int  # in a month
    allergen: str = ""
    was_cents: int = 0  # before a price cut
    is_sold_out: bool = False

    @property
    def has_options(self) -> bool:
        return self.section in ("specials", "mains")

    def price(self, size: Size) -> int:
        return self.cents + LARGE_SURCHARGE * (size == "large")


@dataclass(frozen=True)
class Review:
    author: str
    stars: int
    text: str
    day: datetime.date


@dataclass
class Shop:
    id: str
    name: str
    cuisine: Cuisine
    rating: float
    metres: int
    minutes: int
    delivery: int
    packing: int  # for each item
    minimum: int
    deals: tuple[tuple[int, int], ...]  # what to spend, and what comes off
    dishes: dict[str, Dish]
    reviews: tuple[Review, ...]
    is_favourite: bool = False

    @property
    def sold(self) -> int:
        return sum(dish.sold for dish in self.dishes.values())

    @property
    def mains(self) -> list[Dish]:
        return [dish for dish in self.dishes.values() if dish.has_options]

    def dish_named(self, name: str) -> Dish:
        return next(dish for dish in self.dishes.values() if dish.name == name)


@dataclass
class Line:
    """Some portions of a dish, in the cart or in an order. `cents` is the price of one."""

    id: str
    shop_id: str
    dish_id: str
    size: Size
    spice: Spice
    count: int
    cents: int

    @classmethod
    def of(
        cls, shop: Shop, dish: Dish, count: int = 1, size: Size = "regular", spice: Spice = "none"
    ) -> "Line":
        return cls(f"{dish.id}-{size}-{spice}", shop.id, dish.id, size, spice, count, dish.price(size))


@dataclass
class Coupon:
    """With no `cuisine`, any shop takes it."""

    id: str
    name: str
    threshold: int
    off: int
    last_day: datetime.date
    cuisine: Cuisine | None
    status: Literal["offered", "held", "used"]

    def fits(self, shop: Shop, subtotal: int, today: datetime.date) -> bool:
        is_valid = self.status == "held" and today <= self.last_day
        return is_valid and self.cuisine in (None, shop.cuisine) and subtotal >= self.threshold


@dataclass(frozen=True)
class Bill:
    subtotal: int
    packing: int
    delivery: int
    deal: int
    coupon: int

    @classmethod
    def of(cls, shop: Shop, lines: Iterable[Line], coupon: Coupon | None = None) -> "Bill":
        listed = list(lines)
        subtotal = sum(line.cents * line.count for line in listed)
        deal = max((off for spent, off in shop.deals if subtotal >= spent), default=0)
        packing = shop.packing * sum(line.count for line in listed)
        return cls(subtotal, packing, shop.delivery, deal, coupon.off if coupon else 0)

    @property
    def total(self) -> int:
        return self.subtotal + self.packing + self.delivery - self.deal - self.coupon


@dataclass
class Address:
    id: str
    label: str
    street: str
    contact: str
    phone: str


@dataclass
class Order:
    """A `slot` other than "now" is a time of the day after it was placed."""

    id: str
    shop_id: str
    lines: dict[str, Line]
    bill: Bill
    address_label: str
    street: str
    placed_at: datetime.datetime
    promised_minutes: int
    status: Status = "preparing"
    coupon_id: str = ""
    slot: Slot = "now"
    note: str = ""
    cutlery: bool = False
    rider: str = ""
    minutes_late: int = 0
    remark: Remark = "handed"
    refunded: int = 0
    stars: int = 0
    comment: str = ""
    complaint: Complaint | None = None

    set_by_app = ("placed_at",)

    @property
    def number(self) -> str:
        return reference(self.id)

    @property
    def day(self) -> datetime.date:
        return self.placed_at.date()

    @property
    def promised_at(self) -> datetime.datetime:
        return self.placed_at + MINUTE * self.promised_minutes

    @property
    def delivered_at(self) -> datetime.datetime:
        return self.promised_at + MINUTE * self.minutes_late


@dataclass
class Market:
    shops: dict[str, Shop]
    addresses: dict[str, Address]
    default_address: str
    coupons: dict[str, Coupon]
    articles: dict[str, Article]
    cart: dict[str, Line] = field(default_factory=dict)
    orders: dict[str, Order] = field(default_factory=dict)

    def cart_at(self, shop_id: str) -> list[Line]:
        return [line for line in self.cart.values() if line.shop_id == shop_id]

    def dish_of(self, line: Line) -> Dish:
        return self.shops[line.shop_id].dishes[line.dish_id]

    def history(self) -> list[Order]:
        """Newest first."""
        return sorted(self.orders.values(), key=lambda order: order.placed_at, reverse=True)

    def coupons_for(self, shop: Shop, subtotal: int, today: datetime.date) -> list[Coupon]:
        """Those that an order could use, the best first."""
        fitting = (coupon for coupon in self.coupons.values() if coupon.fits(shop, subtotal, today))
        return sorted(fitting, key=lambda coupon: -coupon.off)
