"""A shop, as one customer sees it. Money is in cents."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Category = Literal["clothing", "electronics", "home", "kitchen", "outdoors"]
Speed = Literal["standard", "express", "overnight"]
Status = Literal["processing", "shipped", "delivered", "cancelled"]
Reason = Literal["damaged", "wrong_item", "not_as_described", "not_needed"]

MAX_QUANTITY = 10
FREE_DELIVERY_FROM = 7500
RETURN_DAYS = 30
DELIVERY_DAYS: dict[Speed, int] = {"standard": 5, "express": 2, "overnight": 1}
_DELIVERY_FEES: dict[Speed, int] = {"standard": 495, "express": 995, "overnight": 1795}


@dataclass(frozen=True)
class Review:
    author: str
    stars: int
    text: str
    day: datetime.date

    set_by_app = ("author", "day")


@dataclass(frozen=True)
class Product:
    """`supply` counts the units of each variant, by `sku`, including those that are in orders."""

    id: str
    name: str
    brand: str
    category: Category
    icon: str
    description: str
    price: int
    former_price: int | None
    colours: tuple[str, ...]
    sizes: tuple[str, ...]
    supply: Mapping[str, int]
    rating: float
    rating_count: int
    reviews: tuple[Review, ...]

    def __deepcopy__(self, memo: Any) -> "Product":
        return self  # a customer cannot change it, and the catalogue is most of what a snapshot would copy


def sku(product_id: str, colour: str, size: str) -> str:
    """The id of one variant of a product."""
    return f"{product_id}/{colour}/{size}"


def product_of(sku: str) -> str:
    return sku.partition("/")[0]


@dataclass
class Line:
    """Some units of one variant, in the cart or in an order. `price` is that of one unit."""

    product_id: str
    colour: str
    size: str
    quantity: int
    price: int
    return_reason: Reason | None = None

    set_by_app = ("price",)

    @property
    def sku(self) -> str:
        return sku(self.product_id, self.colour, self.size)


@dataclass
class Address:
    id: str
    name: str
    street: str
    city: str
    postcode: str
    phone: str


@dataclass
class Card:
    id: str
    network: str
    last_four: str
    expires: datetime.date


@dataclass
class Coupon:
    code: str
    percent: int
    last_day: datetime.date


@dataclass(frozen=True)
class Bill:
    subtotal: int
    discount: int
    delivery: int

    @property
    def total(self) -> int:
        return self.subtotal - self.discount + self.delivery


def bill(lines: Iterable[Line], speed: Speed, percent_off: int = 0) -> Bill:
    subtotal = sum(line.price * line.quantity for line in lines)
    is_free = speed == "standard" and subtotal >= FREE_DELIVERY_FROM
    return Bill(subtotal, subtotal * percent_off // 100, 0 if is_free else _DELIVERY_FEES[speed])


@dataclass
class Order:
    """`address` is a copy, so that a change in the address book leaves orders as they are."""

    id: str
    placed: datetime.date
    lines: dict[str, Line]
    address: Address
    speed: Speed
    card_id: str
    bill: Bill
    coupon: str = ""
    status: Status = "processing"
    tracking: str = ""

    set_by_app = ("placed", "bill", "tracking")

    @property
    def arrives(self) -> datetime.date:
        return self.placed + datetime.timedelta(DELIVERY_DAYS[self.speed])

    @property
    def last_return_day(self) -> datetime.date:
        return self.arrives + datetime.timedelta(RETURN_DAYS)

    def is_returnable(self, today: datetime.date) -> bool:
        return self.status == "delivered" and today <= self.last_return_day


@dataclass
class Shop:
    """`cart` is by `sku`. `wishes` holds product ids, which are also the keys of `my_reviews`."""

    products: dict[str, Product]
    addresses: dict[str, Address]
    default_address: str
    cards: dict[str, Card]
    default_card: str
    coupons: dict[str, Coupon]
    orders: dict[str, Order] = field(default_factory=dict)
    cart: dict[str, Line] = field(default_factory=dict)
    coupon: str = ""
    wishes: set[str] = field(default_factory=set)
    my_reviews: dict[str, Review] = field(default_factory=dict)

    def stock(self, product: Product) -> dict[str, int]:
        """The units left of each variant. It follows from the orders, so a cancelled one gives its back."""
        left = dict(product.supply)
        for order in self.orders.values():
            for key in order.lines:
                if key in left and order.status != "cancelled":
                    left[key] = max(0, left[key] - order.lines[key].quantity)
        return left

    def is_in_stock(self, product: Product) -> bool:
        return any(self.stock(product).values())

    def those_in_stock(self, products: Iterable[Product]) -> list[Product]:
        """Most products are in no order, which spares going through the orders for each."""
        ordered = {line.product_id for order in self.orders.values() for line in order.lines.values()}
        return [
            product
            for product in products
            if (self.is_in_stock(product) if product.id in ordered else any(product.supply.values()))
        ]

    def cart_bill(self, speed: Speed = "standard") -> Bill:
        return bill(self.cart.values(), speed, self.coupons[self.coupon].percent if self.coupon else 0)

    def has_received(self, product_id: str) -> bool:
        delivered = (order for order in self.orders.values() if order.status == "delivered")
        return any(line.product_id == product_id for order in delivered for line in order.lines.values())
