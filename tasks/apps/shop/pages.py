"""What the phone's pages and the site's have in common. Each face has its own templates."""

from typing import Any

from gui_gym.apps import PhoneFace, SiteFace, View, World
from gui_gym.tasks.apps.mail.functions import holds_every_word
from gui_gym.tasks.apps.shop import SHOP, catalogue, state
from gui_gym.tasks.apps.shop.content import PUBLIC_COUPON
from gui_gym.tasks.apps.shop.functions import list_addresses, list_orders, search, wished_products
from gui_gym.tasks.apps.shop.state import Order, Product, Status


def shared(world: World) -> dict[str, Any]:
    return {"shop": SHOP.of(world), "addresses": list_addresses(world), "words": catalogue, "rules": state}


def home(world: World, best: list[Product], count: int) -> View:
    """The home page, with `count` deals and as many of the `best` products."""
    deals = SHOP.of(world).those_in_stock(product for product in search(world) if product.former_price)
    coupon = SHOP.of(world).coupons[PUBLIC_COUPON]
    return View("home.html", deals=deals[:count], best=best[:count], coupon=coupon)


def add_common_pages(face: PhoneFace | SiteFace) -> None:
    face.show("/wishes", "wishes.html", products=wished_products)
    face.show("/cart", "cart.html")

    @face.page("/orders")
    def orders_page(world: World, status: Status | None = None, find: str = "") -> View:
        orders = list_orders(world, status)
        if find and world.t.is_hard:
            orders = [order for order in orders if holds_every_word(_searched(world, order), find)]
        return View("orders.html", orders=orders, status=status)


def _searched(world: World, order: Order) -> str:
    products = SHOP.of(world).products
    return " ".join(
        [order.id, order.tracking, *(products[line.product_id].name for line in order.lines.values())]
    )
