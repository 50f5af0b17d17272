"""What the phone app can do besides all that the site can."""

from dataclasses import dataclass

from gui_gym.apps import World
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.functions import wished_products
from gui_gym.tasks.apps.shop.phone.tracking import Milestone, milestones
from gui_gym.tasks.apps.shop.state import Product, Review, Speed


@dataclass(frozen=True)
class Listing:
    product: Product
    link: str
    stock: dict[str, int]
    my_review: Review | None


def link(product_id: str) -> str:
    return f"https://www.juniper.example/product/{product_id}"


@SHOP.on("phone").function
def get_product(world: World, product_id: str) -> Listing:
    """A product with the link for sharing it, the units left by sku, and the user's own review."""
    shop = SHOP.of(world)
    product = shop.products[product_id]
    return Listing(product, link(product.id), shop.stock(product), shop.my_reviews.get(product.id))


@SHOP.on("phone").function
def list_wishes(world: World) -> list[Product]:
    """The wish list."""
    return wished_products(world)


@SHOP.on("phone").function
def preview_order(world: World, speed: Speed = "standard") -> dict[str, int | str]:
    """What the cart would cost in cents, its coupon, and the ids of the default address and card."""
    shop = SHOP.of(world)
    bill = shop.cart_bill(speed)
    defaults = {"address_id": shop.default_address, "card_id": shop.default_card}
    return {**vars(bill), "total": bill.total, "coupon": shop.coupon, **defaults}


@SHOP.on("phone").function
def track_order(world: World, order_id: str) -> list[Milestone]:
    """What has happened to an order and what is still to come, newest first."""
    return milestones(world.t, SHOP.of(world).orders[order_id], world.now.date())


@SHOP.on("phone").function
def set_default_card(world: World, card_id: str) -> None:
    """Choose the card that checkout starts with."""
    shop = SHOP.of(world)
    shop.default_card = shop.cards[card_id].id
