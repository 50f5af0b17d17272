"""What a user can do in Munchlane. Amounts are in cents."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from gui_gym.apps import Refused, World, new_id, require, same_text
from gui_gym.tasks.apps.food import FOOD
from gui_gym.tasks.apps.food.state import (
    Address,
    Bill,
    Complaint,
    Cuisine,
    Line,
    Order,
    Shop,
    Size,
    Slot,
    Spice,
)
from gui_gym.tasks.apps.services import ShortText, Stars, keyed, without_separators

MOST_PORTIONS = 20

Sorting = Literal["recommended", "rating", "distance", "sales"]


def shops_for(
    world: World, text: str = "", cuisine: Cuisine | None = None, sort: Sorting = "recommended"
) -> list[Shop]:
    def rank(shop: Shop) -> float:
        return {"recommended": 0, "rating": -shop.rating, "distance": shop.metres, "sales": -shop.sold}[sort]

    def is_found(shop: Shop) -> bool:
        return wanted in shop.name.casefold() or any(wanted in dish.name.casefold() for dish in shop.mains)

    wanted = text.strip().casefold()
    shops = (shop for shop in FOOD.of(world).shops.values() if cuisine in (None, shop.cuisine))
    return sorted(filter(is_found, shops), key=rank)


@FOOD.function
def search(
    world: World, text: str = "", cuisine: Cuisine | None = None, sort: Sorting = "recommended"
) -> list[dict[str, Any]]:
    """The shops with the text in their name or in that of a main dish, without their menus."""
    return [
        {name: value for name, value in vars(shop).items() if name not in ("dishes", "reviews")}
        for shop in shops_for(world, text, cuisine, sort)
    ]


@FOOD.function
def get_shop(world: World, shop_id: str) -> Shop:
    """A shop with its menu and its reviews."""
    return FOOD.of(world).shops[shop_id]


@FOOD.function
def account(world: World) -> dict[str, Any]:
    """The cart, the addresses, the coupons, the help and the announcements."""
    return {name: value for name, value in vars(FOOD.of(world)).items() if name not in ("shops", "orders")}


@FOOD.function
def list_orders(world: World) -> list[dict[str, Any]]:
    """All orders, newest first."""
    return [
        {**vars(each), "number": each.number, "total": each.bill.total} for each in FOOD.of(world).history()
    ]


@FOOD.function
def favourite(world: World, shop_id: str, is_favourite: bool = True) -> None:
    """Add a shop to the favourites, or take it off."""
    FOOD.of(world).shops[shop_id].is_favourite = is_favourite


@FOOD.function
def add_to_cart(
    world: World,
    shop_id: str,
    dish_id: str,
    count: Annotated[int, Field(ge=1)] = 1,
    size: Size = "regular",
    spice: Spice = "none",
) -> None:
    """Add portions of a dish to the cart. Sides and drinks have no size and no chilli."""
    shop = FOOD.of(world).shops[shop_id]
    dish = shop.dishes[dish_id]
    require(dish.has_options or (size, spice) == ("regular", "none"), world.t("This dish has no options."))
    _add_lines(world, [Line.of(shop, dish, count, size, spice)])


@FOOD.function
def set_count(world: World, line_id: str, count: Annotated[int, Field(ge=0)]) -> None:
    """Change how many portions a line of the cart has. 0 removes it."""
    cart = FOOD.of(world).cart
    _require_few(world, count)
    cart[line_id].count = count
    if not count:
        del cart[line_id]


@FOOD.function
def empty_cart(world: World, shop_id: str) -> None:
    """Take all of a shop's dishes out of the cart."""
    market = FOOD.of(world)
    for line in market.cart_at(market.shops[shop_id].id):
        del market.cart[line.id]


@FOOD.function
def order_again(world: World, order_id: str) -> None:
    """Put an order's dishes into the cart."""
    _add_lines(world, list(FOOD.of(world).orders[order_id].lines.values()))


@FOOD.sensitive("payment")
def place_order(
    world: World,
    shop_id: str,
    address_id: str,
    coupon_id: str = "",
    slot: Slot = "now",
    note: ShortText = "",
    cutlery: bool = False,
) -> str:
    """Order and pay for a shop's part of the cart. A `slot` is a time tomorrow. Returns the order's id."""
    market, t = FOOD.of(world), world.t
    shop, address, lines = market.shops[shop_id], market.addresses[address_id], market.cart_at(shop_id)
    coupon = market.coupons[coupon_id] if coupon_id else None
    bill = Bill.of(shop, lines, coupon)
    require(lines, t("Your cart is empty."))
    require(bill.subtotal >= shop.minimum, t("The minimum order is {amount}.", amount=t.money(shop.minimum)))
    is_usable = not coupon or coupon.fits(shop, bill.subtotal, world.now.date())
    require(is_usable, t("That coupon does not apply to this order."))
    key = new_id(market.orders, shop_id, len(market.orders))
    order = Order(key, shop_id, keyed(lines), bill, address.label, address.street, world.now, shop.minutes)
    market.orders[key] = replace(order, coupon_id=coupon_id, slot=slot, note=note, cutlery=cutlery)
    if coupon:
        coupon.status = "used"
    empty_cart(world, shop_id)
    return key


@FOOD.function
def cancel_order(world: World, order_id: str) -> None:
    """Cancel an order that is still being prepared. Its coupon comes back."""
    market, t = FOOD.of(world), world.t
    order = market.orders[order_id]
    require(order.status == "preparing", t("This order can no longer be cancelled."))
    order.status = "cancelled"
    if order.coupon_id:
        market.coupons[order.coupon_id].status = "held"


@FOOD.function
def review(world: World, order_id: str, stars: Stars, comment: ShortText = "") -> None:
    """Rate a delivered order. It can be done once."""
    order, t = _delivered(world, order_id), world.t
    require(not order.stars, t("You have reviewed this order."))
    require(stars, t("Choose the stars."))
    order.stars, order.comment = stars, comment


@FOOD.function
def complain(world: World, order_id: str, complaint: Complaint | None) -> None:
    """Report a problem with a delivered order. It can be done once."""
    order, t = _delivered(world, order_id), world.t
    require(not order.complaint, t("You have reported this order."))
    require(complaint, t("Choose the problem."))
    order.complaint = complaint


@FOOD.function
def claim_coupon(world: World, coupon_id: str) -> None:
    """Take a coupon that is on offer."""
    coupon = FOOD.of(world).coupons[coupon_id]
    require(coupon.status == "offered", world.t("You have claimed this coupon."))
    coupon.status = "held"


@FOOD.function
def save_address(
    world: World,
    label: ShortText,
    street: ShortText,
    contact: ShortText,
    phone: ShortText,
    address_id: str = "",
) -> str:
    """Add an address or, given its id, change one. Returns the id."""
    addresses, t = FOOD.of(world).addresses, world.t
    key = addresses[address_id].id if address_id else new_id(addresses, label)
    require(label and street and contact, t("Fill in every field."))
    is_number = re.fullmatch(r"\+?[0-9]{7,15}", without_separators(phone))
    require(is_number, t("That is not a phone number."))
    is_taken = any(same_text(other.label, label) for other in addresses.values() if other.id != key)
    require(not is_taken, t("Another address has that label."))
    addresses[key] = Address(key, label, street, contact, phone)
    return key


@FOOD.function
def set_default_address(world: World, address_id: str) -> None:
    """Choose the address that a checkout starts with."""
    market = FOOD.of(world)
    market.default_address = market.addresses[address_id].id


@FOOD.function
def delete_address(world: World, address_id: str) -> None:
    """Delete an address other than the default one."""
    market = FOOD.of(world)
    require(address_id != market.default_address, world.t("Choose another default address first."))
    del market.addresses[address_id]


def _delivered(world: World, order_id: str) -> Order:
    order = FOOD.of(world).orders[order_id]
    require(order.status == "delivered", world.t("This order has not been delivered."))
    return order


def _require_few(world: World, count: int) -> None:
    require(count <= MOST_PORTIONS, world.t("At most {count} portions.", count=MOST_PORTIONS))


def _add_lines(world: World, lines: list[Line]) -> None:
    market, merged = FOOD.of(world), []
    for line in lines:
        if (dish := market.dish_of(line)).is_sold_out:
            raise Refused(world.t("{dish} is sold out.", dish=dish.name))
        count = line.count + (market.cart[line.id].count if line.id in market.cart else 0)
        _require_few(world, count)
        merged.append(replace(line, count=count, cents=dish.price(line.size)))
    market.cart |= keyed(merged)
