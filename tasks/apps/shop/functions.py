"""What a customer can do in the shop."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from gui_gym.apps import World, require
from gui_gym.apps.people import me
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import CATEGORIES, sender
from gui_gym.tasks.apps.shop.content import address_id
from gui_gym.tasks.apps.shop.letters import confirmation
from gui_gym.tasks.apps.shop.state import (
    MAX_QUANTITY,
    Address,
    Card,
    Category,
    Line,
    Order,
    Product,
    Reason,
    Review,
    Speed,
    Status,
)

Sort = Literal["popular", "price_low", "price_high", "rating"]
_SORT_KEYS: dict[Sort, Callable[[Product], float]] = {
    "popular": lambda product: -product.rating_count,
    "price_low": lambda product: product.price,
    "price_high": lambda product: -product.price,
    "rating": lambda product: -product.rating,
}
_MAX_FIELD, _MAX_REVIEW = 80, 1000


@SHOP.function
def search(
    world: World,
    text: str = "",
    category: Category | None = None,
    brand: str = "",
    min_rating: float = 0,
    min_price: int | None = None,
    max_price: int | None = None,
    in_stock: bool = False,
    sort: Sort = "popular",
) -> list[Product]:
    """Products whose name or category holds every word of the text. Prices are in cents."""
    shop, words = SHOP.of(world), [word.removesuffix("s") for word in text.casefold().split()]
    categories = {key: world.t(name) for key, name in CATEGORIES.items()}
    found = [
        product
        for product in shop.products.values()
        if (not words or _is_named(product, categories[product.category], words))
        and category in (None, product.category)
        and brand in ("", product.brand)
        and product.rating >= min_rating
        and (min_price is None or product.price >= min_price)
        and (max_price is None or product.price <= max_price)
    ]
    return sorted(shop.those_in_stock(found) if in_stock else found, key=_SORT_KEYS[sort])


def _is_named(product: Product, category: str, words: list[str]) -> bool:
    """Also without its spaces, as Chinese is typed."""
    haystack = f"{product.name} {product.name.replace(' ', '')} {category}".casefold()
    return all(word in haystack for word in words)


def wished_products(world: World) -> list[Product]:
    return [product for product in search(world) if product.id in SHOP.of(world).wishes]


@SHOP.function
def set_wish(world: World, product_id: str, wished: bool) -> None:
    """Put a product on the wish list, or take it off."""
    shop = SHOP.of(world)
    key = shop.products[product_id].id
    shop.wishes = shop.wishes | {key} if wished else shop.wishes - {key}


@SHOP.function
def write_review(world: World, product_id: str, stars: int, text: str) -> None:
    """Review a product that was delivered. It replaces an earlier review of that product."""
    shop, t = SHOP.of(world), world.t
    require(shop.has_received(product_id), t("You can review what you have received."))
    require(1 <= stars <= 5, t("Give from 1 to 5 stars."))
    require(0 < len(text) <= _MAX_REVIEW, t("Write up to 1,000 characters."))
    shop.my_reviews[product_id] = Review(me(t).name, stars, text, world.now.date())


@SHOP.function
def list_cart(world: World) -> dict[str, Line]:
    """What is in the cart, by sku."""
    return SHOP.of(world).cart


@SHOP.function
def add_to_cart(world: World, product_id: str, colour: str, size: str = "", quantity: int = 1) -> None:
    """Add units of one variant to the cart."""
    shop, t = SHOP.of(world), world.t
    product = shop.products[product_id]
    require(colour in product.colours, t("Choose a colour."))
    require(size in (product.sizes or ("",)), t("Choose a size."))
    line = Line(product.id, colour, size, quantity, product.price)
    _require_available(world, line)
    if line.sku in shop.cart:
        line.quantity += shop.cart[line.sku].quantity
        _require_available(world, line)
    shop.cart[line.sku] = line


@SHOP.function
def set_quantity(world: World, sku: str, quantity: int) -> None:
    """Change how many of a variant are in the cart. 0 removes it."""
    cart = SHOP.of(world).cart
    line = replace(cart[sku], quantity=quantity)
    if quantity:
        _require_available(world, line)
        cart[sku] = line
    else:
        del cart[sku]


@SHOP.function
def apply_coupon(world: World, code: str) -> None:
    """Use a coupon for the next order, in place of any other."""
    shop, t, code = SHOP.of(world), world.t, unicodedata.normalize("NFKC", code).upper()
    require(code in shop.coupons, t("That is not a valid coupon code."))
    require(shop.coupons[code].last_day >= world.now.date(), t("That coupon has expired."))
    shop.coupon = code


@SHOP.function
def remove_coupon(world: World) -> None:
    """Take the coupon off the cart."""
    SHOP.of(world).coupon = ""


@SHOP.function
def list_cards(world: World) -> list[Card]:
    """The saved payment cards."""
    return list(SHOP.of(world).cards.values())


@SHOP.sensitive("payment")
def place_order(world: World, address_id: str, speed: Speed, card_id: str) -> str:
    """Buy all that is in the cart, and return the order's number. A confirmation goes to the inbox."""
    shop, t = SHOP.of(world), world.t
    require(shop.cart, t("Your cart is empty."))
    address, card = replace(shop.addresses[address_id]), shop.cards[card_id]
    has_expired = card.expires < world.now.date().replace(day=1) and t.is_hard
    require(not has_expired, t("Your card was declined: it has expired."))
    for line in shop.cart.values():
        _require_available(world, line)
    number = str(max(map(int, shop.orders), default=300_000) + 137)
    order = Order(
        number, world.now.date(), shop.cart, address, speed, card.id, shop.cart_bill(speed), shop.coupon
    )
    shop.orders[number], shop.cart, shop.coupon = order, {}, ""
    MAIL.of(world).receive(sender(t), *confirmation(t, shop, order), world.now)
    return number


@SHOP.function
def list_orders(world: World, status: Status | None = None) -> list[Order]:
    """Orders, newest first."""
    return [order for order in reversed(SHOP.of(world).orders.values()) if status in (None, order.status)]


@SHOP.function
def cancel_order(world: World, order_id: str) -> None:
    """Cancel an order that has not shipped."""
    _unshipped(world, order_id).status = "cancelled"


@SHOP.function
def redirect_order(world: World, order_id: str, address_id: str) -> None:
    """Send an order that has not shipped to another saved address."""
    _unshipped(world, order_id).address = replace(SHOP.of(world).addresses[address_id])


@SHOP.function
def request_return(world: World, order_id: str, sku: str, reason: Reason | None = None) -> None:
    """Ask to return an item, within 30 days of its delivery."""
    order, t = SHOP.of(world).orders[order_id], world.t
    line = order.lines[sku]
    require(order.status == "delivered", t("Only delivered items can be returned."))
    require(world.now.date() <= order.last_return_day, t("The time for returns is over."))
    require(not line.return_reason, t("This return is already requested."))
    require(reason, t("Choose a reason."))
    line.return_reason = reason


@SHOP.function
def withdraw_return(world: World, order_id: str, sku: str) -> None:
    """Keep an item after all."""
    SHOP.of(world).orders[order_id].lines[sku].return_reason = None


@SHOP.function
def list_addresses(world: World) -> list[Address]:
    """The address book, with the default address first."""
    shop = SHOP.of(world)
    return sorted(shop.addresses.values(), key=lambda address: address.id != shop.default_address)


@SHOP.function
def save_address(
    world: World,
    name: str,
    street: str,
    city: str,
    postcode: str,
    phone: str,
    make_default: bool = False,
    replaces: str = "",
) -> str:
    """Add an address or, given the id of the one that it `replaces`, change one. Returns its id."""
    shop, t, fields = SHOP.of(world), world.t, (name, street, city, postcode, phone)
    require(all(fields), t("Fill in every field."))
    require(max(map(len, fields)) <= _MAX_FIELD, t("A field takes up to 80 characters."))
    require(re.fullmatch(r"\d{5,6}", postcode), t("Enter a valid postcode."))
    require(len(re.findall(r"\d", phone)) >= 7, t("Enter a valid phone number."))
    key = shop.addresses[replaces].id if replaces else address_id(shop.addresses, *fields)
    require(
        all(other.id == key or other != Address(other.id, *fields) for other in shop.addresses.values()),
        t("That address is already saved."),
    )
    shop.addresses[key] = Address(key, *fields)
    if make_default:
        shop.default_address = key
    return key


@SHOP.function
def set_default_address(world: World, address_id: str) -> None:
    """Choose the address that checkout starts with."""
    shop = SHOP.of(world)
    shop.default_address = shop.addresses[address_id].id


@SHOP.function
def delete_address(world: World, address_id: str) -> None:
    """Remove an address other than the default. Orders keep theirs."""
    shop, t = SHOP.of(world), world.t
    require(address_id != shop.default_address, t("Make another address the default first."))
    del shop.addresses[address_id]


def _require_available(world: World, line: Line) -> None:
    shop, t = SHOP.of(world), world.t
    product = shop.products[line.product_id]
    left = shop.stock(product)[line.sku]
    require(left, t("{product} is sold out in this variant.", product=product.name))
    require(1 <= line.quantity <= MAX_QUANTITY, t("You can buy from 1 to 10 of each."))
    require(line.quantity <= left, t("Only {left} left of {name}.", left=left, name=product.name))


def _unshipped(world: World, order_id: str) -> Order:
    order, t = SHOP.of(world).orders[order_id], world.t
    require(order.status != "cancelled", t("This order is cancelled."))
    require(order.status == "processing", t("This order has already shipped."))
    return order
