"""What generated tasks may ask of Juniper, on the web and on the phone."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.authoring import folded, same_text
from gui_gym.tasks.generated.skill import dialled
from gui_gym.tasks.generated.values import Drawn, Option, Words
from gui_gym.tasks.people import friends, me
from gui_gym.tasks.shop.app import SHOP
from gui_gym.tasks.shop.catalogue import REASONS, SPEEDS
from gui_gym.tasks.shop.content import another_address
from gui_gym.tasks.shop.kinds import (
    ADDRESS,
    CARD,
    CART_ITEM,
    DESTINATION,
    ORDER,
    PRODUCT,
    PURCHASE,
    VARIANT,
    Item,
)
from gui_gym.tasks.shop.state import Address, Product
from gui_gym.tasks.skill_binding import request

_OPINIONS = {
    2: (("Feels cheap for the price", "这个价格，质感太差"), ("Not what I hoped for", "和期待的有差距")),
    3: (
        ("Does what it should, no more", "能用，没有惊喜"),
        ("Decent, but slow to arrive", "还可以，就是送得慢"),
    ),
    4: (("Good quality and well packed", "质量不错，包装也好"), ("Happy with it so far", "目前用着挺满意")),
    5: (("I would buy it again", "还会再买"), ("My best buy this year", "今年买得最值的一件")),
}


def _recipient(rng: Random, t: Locale) -> str:
    return rng.choice([me(t), rng.choice(friends(t))]).name


def _of_the_street(field: str) -> Words:
    """Drawn from the street alone, so that the postcode lies in the city."""
    return Words(lambda street, t: getattr(another_address(Random(street), t, ""), field), is_quoted=False)


def _is_in_cart(world: World, product: Product) -> bool:
    return any(line.product_id == product.id for line in SHOP.of(world).cart.values())


def _may_be_reviewed(world: World, product: Product, stars: int) -> bool:
    """Nobody wants more of what they rate badly."""
    shop = SHOP.of(world)
    is_wanted = product.id in shop.wishes or _is_in_cart(world, product)
    is_open = shop.has_received(product.id) and product.id not in shop.my_reviews
    return is_open and (stars >= 4 or not is_wanted)


def _is_returnable(world: World, item: Item) -> bool:
    order = SHOP.of(world).orders[item.order_id]
    is_in_time = order.status == "delivered" and world.now.date() <= order.last_return_day
    return is_in_time and not item.line.return_reason


def _is_new_street(world: World, street: str) -> bool:
    return not any(same_text(address.street, street) for address in SHOP.of(world).addresses.values())


def _is_spare(world: World, address: Address) -> bool:
    return address.id != SHOP.of(world).default_address


REQUESTS = [
    request(
        "shop.add-to-cart",
        "shop_add_to_cart",
        {"product": PRODUCT, "variant": VARIANT, "quantity": Drawn(int, lambda rng: rng.randint(1, 3))},
        (
            "add {product} to my [Juniper ]cart in {variant}, quantity {quantity}",
            "把{product}加入[杜松商城的]购物车，选{variant}，数量 {quantity} 件",
        ),
        (
            "put {product} in my [Juniper ]cart, choosing {variant} and a quantity of {quantity}",
            "[在杜松商城]把{product}放进购物车，要{variant}，数量选 {quantity}",
        ),
        arguments=lambda variant: {"colour": variant.colour, "size": variant.size},
        when=lambda world, product, variant, quantity: (
            quantity <= variant.left and not _is_in_cart(world, product)
        ),
        stays=True,
        budget=24,
    ),
    request(
        "shop.set-quantity",
        "shop_set_quantity",
        {"item": CART_ITEM, "quantity": Drawn(int, lambda rng: rng.randint(1, 5))},
        (
            "set the quantity to {quantity} for {item} in my [Juniper ]cart",
            "把[杜松商城]购物车里{item}的数量改为 {quantity} 件",
        ),
        arguments=lambda item: {"sku": item.line.sku},
        when=lambda item, quantity: 0 < quantity != item.line.quantity,
    ),
    request(
        "shop.remove-from-cart",
        "shop_set_quantity",
        {"item": CART_ITEM},
        ("remove {item} from my [Juniper ]cart", "把{item}从[杜松商城的]购物车里移除"),
        ("take {item} out of my [Juniper ]cart", "从[杜松商城的]购物车里删掉{item}"),
        arguments=lambda item: {"sku": item.line.sku, "quantity": 0},
        effect="removes",
    ),
    request(
        "shop.wish",
        "shop_set_wish",
        {"product": PRODUCT},
        ("add {product} to my [Juniper ]wish list", "[在杜松商城]把{product}加入心愿单"),
        ("put {product} on my wish list[ on Juniper]", "把{product}放进[杜松商城的]心愿单"),
        arguments={"wished": True},
        # The phone's cart offers to move an item to the wish list, which also takes it out.
        when=lambda world, product: (
            product.id not in SHOP.of(world).wishes and not _is_in_cart(world, product)
        ),
        stays=True,
    ),
    request(
        "shop.review",
        "shop_write_review",
        {
            "product": PRODUCT,
            "stars": Option({stars: (f"{stars} stars", f"{stars} 星") for stars in _OPINIONS}),
            "text": Words(lambda stars, rng, t: t(*rng.choice(_OPINIONS[stars]))),
        },
        (
            "review {product}[ on Juniper] with {stars} and the text {text}",
            "[在杜松商城]评价{product}，打 {stars}，内容写{text}",
        ),
        when=_may_be_reviewed,
        effect="ends",
        budget=24,
    ),
    request(
        "shop.check-out",
        "shop_place_order",
        {
            "speed": Option({key: (english.lower(), chinese) for key, (english, chinese) in SPEEDS.items()}),
            "card": CARD,
        },
        (
            "order everything in my [Juniper ]cart to my default address, with {speed} delivery and no "
            "coupon, on {card}",
            "把[杜松商城]购物车里的商品全部下单，寄到默认地址，选{speed}，不用优惠码，用{card}支付",
        ),
        arguments=lambda world: {"address_id": SHOP.of(world).default_address},
        when=lambda world: SHOP.of(world).cart and not SHOP.of(world).coupon,
        budget=24,
    ),
    request(
        "shop.cancel-order",
        "shop_cancel_order",
        {"order": ORDER},
        ("cancel {order}[ on Juniper]", "[在杜松商城]取消{order}"),
        when=lambda order: order.status == "processing",
        effect="removes",
    ),
    request(
        "shop.redirect-order",
        "shop_redirect_order",
        {"order": ORDER, "address": DESTINATION},
        ("have {order}[ on Juniper] sent to {address} instead", "[在杜松商城]把{order}改送到{address}"),
        when=lambda order, address: order.status == "processing" and order.address.id != address.id,
    ),
    request(
        "shop.return",
        "shop_request_return",
        {
            "item": PURCHASE,
            "reason": Option({key: (f'"{en}"', f"“{zh}”") for key, (en, zh) in REASONS.items()}),
        },
        (
            "request a return[ on Juniper] for {item}, with the reason {reason}",
            "[在杜松商城]为{item}申请退货，原因选{reason}",
        ),
        arguments=lambda item: {"order_id": item.order_id, "sku": item.line.sku},
        when=_is_returnable,
        effect="ends",
        budget=24,
    ),
    request(
        "shop.add-address",
        "shop_save_address",
        {
            "name": Words(_recipient, is_quoted=False),
            "street": Words(lambda rng, t: another_address(rng, t, "").street, is_quoted=False),
            "city": _of_the_street("city"),
            "postcode": _of_the_street("postcode"),
            "phone": _of_the_street("phone"),
        },
        (
            "save a new delivery address[ on Juniper] for {name}: {street}, {city}, postcode {postcode}, "
            "phone {phone}",
            "[在杜松商城]新增一个收货地址：收货人{name}，城市{city}，街道地址{street}，邮编 {postcode}，"
            "电话 {phone}",
        ),
        when=_is_new_street,
        makes=ADDRESS,
        names="street",
        stays=True,
        folds={"phone": dialled, "city": lambda city: folded(city).removesuffix("市")},
        budget=30,
    ),
    request(
        "shop.set-default-address",
        "shop_set_default_address",
        {"address": ADDRESS},
        ("make {address} my default[ on Juniper]", "[在杜松商城]把{address}设为默认地址"),
        when=lambda world, address, t: _is_spare(world, address) and same_text(address.name, me(t).name),
        stays=True,
    ),
    request(
        "shop.delete-address",
        "shop_delete_address",
        {"address": ADDRESS},
        ("delete {address}[ from my Juniper account]", "[在杜松商城]删除{address}"),
        when=_is_spare,
        effect="removes",
    ),
]
