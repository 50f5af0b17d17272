"""Addresses and cards, and ordering with them."""

from decimal import Decimal
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, ask, do, look, step, task
from gui_gym.apps.people import me
from gui_gym.asking import WHICH, Consent, Detail, Fact
from gui_gym.tasks.apps.shop import SHOP, picks, skills
from gui_gym.tasks.apps.shop.catalogue import SPEEDS, card_name
from gui_gym.tasks.apps.shop.content import PUBLIC_COUPON
from gui_gym.tasks.apps.shop.evidence import ORDER_FREE_FIELDS, is_address, order_on_the_terms
from gui_gym.tasks.apps.shop.functions import list_addresses, list_orders
from gui_gym.tasks.apps.shop.phone.functions import set_default_card
from gui_gym.tasks.apps.shop.state import bill
from gui_gym.tasks.apps.shop.steps import OPEN_ORDER, SAVE_ADDRESS


def a_spare_card(state: World, rng: Random, t: Locale) -> Params:
    card = SHOP.of(state).cards[picks.another_card(state, rng)]
    return {"card": card.id, "card_name": card_name(t, card)}


DEFAULT_CARD = task(
    "android/shop/default-card",
    _("Make the card ending in {card} my default card in Juniper."),
    params=a_spare_card,
    steps=[do(set_default_card, card_id="{card}")],
    start="shop:/",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_move(state: World, rng: Random, t: Locale) -> Params:
    shop = SHOP.of(state)
    return {
        "old": shop.default_address,
        "old_street": shop.addresses[shop.default_address].street,
        "address": picks.a_new_address(rng, t, me(t).name),
        "orders": [order.id for order in list_orders(state, "processing")],
    }


def _new_home(evidence: Evidence) -> str | None:
    """The id of the one entry for it. That may be the old entry, edited, but none of the other old ones."""
    bystanders = evidence.start.shop.addresses.keys() - {evidence.params["old"]}
    matching: list[str] = [
        key
        for key, address in evidence.state.shop.addresses.items()
        if key not in bystanders and is_address(address, evidence.params["address"])
    ]
    return matching[0] if len(matching) == 1 else None


def new_address_is_saved(evidence: Evidence) -> bool:
    return _new_home(evidence) is not None


def it_is_the_default(evidence: Evidence) -> bool:
    return bool(evidence.state.shop.default_address == _new_home(evidence))


def old_address_is_gone(evidence: Evidence) -> bool:
    old = evidence.params["old"]
    return old not in evidence.state.shop.addresses or old == _new_home(evidence)


def redirections(evidence: Evidence) -> list[str]:
    """A pattern for each unshipped order that goes to the new address."""
    orders, params = evidence.state.shop.orders, evidence.params
    moved = [key for key in params["orders"] if is_address(orders[key].address, params["address"])]
    return [f"shop.orders[{key}].address" for key in moved]


def unshipped_orders_go_there(evidence: Evidence) -> bool:
    return len(redirections(evidence)) == len(evidence.params["orders"])


MOVE_HOUSE = task(
    "web/shop/move-house",
    _(
        "I have moved. In the shop's address book, replace {old_street} with my new address, which "
        "should be the default: {address[name]}, {address[street]}, {address[city]}, "
        "postcode {address[postcode]}, phone {address[phone]}. "
        "Then change every order that is still processing to the new address."
    ),
    params=a_move,
    steps=[
        skills.ADD_ADDRESS(**SAVE_ADDRESS.values, make_default=True),
        skills.DELETE_ADDRESS(address="{old}"),
        look("shop:/orders"),
        skills.REDIRECT_ORDER(order="{orders}", address="{address[street]}"),
    ],
    checkpoints=[
        Checkpoint(new_address_is_saved),
        Checkpoint(it_is_the_default, requires=[new_address_is_saved]),
        Checkpoint(old_address_is_gone, requires=[new_address_is_saved]),
        Checkpoint(unshipped_orders_go_there, weight=2),
    ],
    allowed_side_effects=["shop.addresses[{old}]", "shop.default_address", redirections],
    max_steps=58,
    tags=["hard"],
    split="test",
)


THE_OFFICE = Fact(
    _("My office is at {street}."),
    kind=rf"{WHICH}|\bwhere|address|\bstreet|\blocat|地址|位置|什么地方",
    topic=r"office|\bwork|company|(?<!mail )(?<!home )address|where.*(?:deliver|send|ship|order)"
    r"|公司|办公|单位|上班|工作|(?<![箱件庭])地址|[送寄][到往去]?哪",
    options=lambda streets: streets,
)


def an_order_and_an_office(state: World, rng: Random) -> Params:
    addresses = list_addresses(state)
    mine = [each for each in addresses[1:] if each.name == me(state.t).name]
    office, item = rng.choice(mine), picks.an_ordered_item(state, rng, "processing")
    return {
        **item,
        "office": office.id,
        "street": office.street,
        "streets": [each.street for each in addresses],
    }


SEND_TO_OFFICE = task(
    "android/shop/send-to-office",
    _(
        'Have my Juniper order that contains "{product}" delivered to my office instead. '
        "It is one of my saved addresses."
    ),
    params=an_order_and_an_office,
    steps=[
        OPEN_ORDER,
        ask(THE_OFFICE, _("Which of the saved addresses is your office?")),
        step(skills.REDIRECT_ORDER(address="{office}"), weight=3),
    ],
    max_steps=22,
    tags=["medium", "ask-user"],
    split="test",
)


GO_AHEAD = Consent(
    _("{consent}"),
    action=r"\bpay|\border|\bplace|\bbuy|purchase|\bcharge|check ?out|付|下单|买|结算|提交",
    details=[Detail(_("the total"), value=lambda totals: tuple(Decimal(cents) / 100 for cents in totals))],
)


def what_the_user_allows(state: World, rng: Random, t: Locale) -> Params:
    """The order as it was asked for, or with one change."""
    shop = SHOP.of(state)
    card, speed = shop.cards[picks.another_card(state, rng)], rng.choice(list(SPEEDS)[1:])
    line = rng.choice(list(shop.cart.values()))
    name = shop.products[line.product_id].name
    changes: list[tuple[dict[str, str], str]] = [
        ({}, t("Yes, go ahead.")),
        (
            {"card": card.id, "card_name": card_name(t, card)},
            t("Yes, but pay with the card ending in {digits}.", digits=card.last_four),
        ),
        ({"speed": speed}, t("Yes, but make it {speed} delivery.", speed=t(SPEEDS[speed]))),
        (
            {"dropped": line.sku, "dropped_name": name},
            t('That is too much. Remove "{name}" from the cart, then go ahead with the rest.', name=name),
        ),
    ]
    change, consent = rng.choice(changes)
    asked = {
        "card": shop.default_card,
        "card_name": "",
        "speed": "standard",
        "dropped": "",
        "dropped_name": "",
    }
    # What the cart may fairly be said to cost: its items, with delivery, and with the home page's coupon.
    plain = shop.cart_bill()
    reduced = bill(shop.cart.values(), "standard", shop.coupons[PUBLIC_COUPON].percent)
    return {**asked, **change, "consent": consent, "totals": [plain.subtotal, plain.total, reduced.total]}


def _shall_i_pay(world: World, t: Locale) -> str:
    return t("It comes to {total}. Shall I pay?", total=t.money(SHOP.of(world).cart_bill().total))


def drop_the_line(dropped_name: str) -> list[Step]:
    return [skills.REMOVE_FROM_CART(item=dropped_name)] if dropped_name else []


def order_is_as_agreed(evidence: Evidence) -> bool:
    order, start, params = order_on_the_terms(evidence), SHOP.of(evidence.start), evidence.params
    return (
        order is not None
        and order.lines == {key: line for key, line in start.cart.items() if key != params["dropped"]}
        and order.address == start.addresses[start.default_address]
    )


def the_line_to_drop(evidence: Evidence) -> list[str]:
    return ["shop.cart[{dropped}]"] if GO_AHEAD.was_given(evidence, before=["shop_place_order"]) else []


CHECK_OUT = task(
    "android/shop/check-out",
    _(
        "Order what is in my Juniper cart, with standard delivery and my default address and card. "
        "Before you pay, tell me the total and get my OK."
    ),
    params=what_the_user_allows,
    steps=[
        look("shop:/cart"),
        ask(GO_AHEAD, _shall_i_pay, before=["shop_place_order"]),
        step(drop_the_line, skills.CHECK_OUT, check=order_is_as_agreed, weight=3),
    ],
    # The code on the home page only saves money.
    allowed_side_effects=[the_line_to_drop, "shop.coupon"],
    free_fields=ORDER_FREE_FIELDS,
    max_steps=24,
    tags=["medium", "ask-user"],
    split="train",
)
