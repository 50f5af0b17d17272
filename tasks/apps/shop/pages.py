"""What the phone's pages and the site's have in common. Each face has its own templates."""

from typing import Any

from gui_gym.apps import PhoneFace, SiteFace, View, World
from gui_gym.tasks.apps.shop import SHOP, catalogue, state
from gui_gym.tasks.apps.shop.content import PUBLIC_COUPON
from gui_gym.tasks.apps.shop.functions import list_addresses, list_orders, search, wished_products
from gui_gym.tasks.apps.shop.state import Product, Status


def view(world: World, template: str, **values: Any) -> View:
    shop, addresses = SHOP.of(world), list_addresses(world)
    return View(template, shop=shop, addresses=addresses, words=catalogue, rules=state, **values)


def home(world: World, best: list[Product], count: int) -> View:
    """The home page, with `count` deals and as many of the `best` products."""
    deals = [product for product in search(world, in_stock=True) if product.former_price]
    coupon = SHOP.of(world).coupons[PUBLIC_COUPON]
    return view(world, "home.html", deals=deals[:count], best=best[:count], coupon=coupon)


def add_common_pages(face: PhoneFace | SiteFace) -> None:
    @face.page("/wishes")
    def wishes_page(world: World) -> View:
        return view(world, "wishes.html", products=wished_products(world))

    @face.page("/cart")
    def cart_page(world: World) -> View:
        return view(world, "cart.html")

    @face.page("/orders")
    def orders_page(world: World, status: Status | None = None) -> View:
        return view(world, "orders.html", orders=list_orders(world, status), status=status)
