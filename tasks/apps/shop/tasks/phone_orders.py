"""Place, change and review orders on the phone."""

import datetime
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question, same_text
from gui_gym.apps.looking import shows, visited, was_refused
from gui_gym.asking import WHICH, Consent, Detail, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop import phone_moves as moves
from gui_gym.tasks.apps.shop.catalogue import SPEEDS
from gui_gym.tasks.apps.shop.content import PUBLIC_COUPON
from gui_gym.tasks.apps.shop.evidence import ORDER_FREE_FIELDS, only_order, saw_it_shipped
from gui_gym.tasks.apps.shop.functions import list_addresses, list_orders
from gui_gym.tasks.apps.shop.state import Speed, bill

_ONLY_ONCE_DELIVERED = ("You can review a product once it has been delivered to you.", "商品签收后才能评价。")
_VERDICTS = (
    (2, "Not as sturdy as it looks", "没有看上去那么结实"),
    (2, "The colour is nothing like the photo", "颜色和图片差别很大"),
    (3, "Fine for the price", "这个价位还算可以"),
    (3, "Good, but the box was dented", "东西还行，就是外盒压坏了"),
    (4, "Well made and easy to clean", "做工不错，也好打理"),
    (5, "Even better than I hoped", "比预想的还要好"),
)


def on_a_delivered_item(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """`parcel` is an order that is still on its way."""
    item, (stars, *text) = picks.an_ordered_item(state, rng, "delivered"), rng.choice(_VERDICTS)
    product_id = SHOP.of(state).orders[item["order"]].lines[item["sku"]].product_id
    parcel = rng.choice(list_orders(state, "shipped")).id
    return {**item, "id": product_id, "stars": stars, "text": t(*text), "parcel": parcel}


def review_is_published(evidence: Evidence) -> bool:
    params = evidence.params
    review = SHOP.of(evidence.state).my_reviews.get(params["id"])
    return review is not None and review.stars == params["stars"] and same_text(review.text, params["text"])


def write_review(screen: PhoneScreen, t: Locale, order: str, product: str, stars: int, text: str) -> Moves:
    yield from moves.open_order(screen, t, order)
    yield from screen.click(t("Review"), near=product)
    yield from screen.click(t("{stars} stars", stars=stars))
    yield from screen.fill(t("What did you think?"), text)
    yield from screen.click(t("Publish"))
    yield actions.done()


REVIEW = TaskSpec(
    "android/shop/review",
    _('In Juniper, review the "{product}" that I ordered: {stars} stars, with the comment "{text}".'),
    params=on_a_delivered_item,
    checkpoints=[Checkpoint(review_is_published)],
    oracle=write_review,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def put_it_in_transit(state: World, order: str, parcel: str) -> None:
    arrived, coming = (SHOP.of(state).orders[key] for key in (order, parcel))
    arrived.lines, coming.lines = coming.lines, arrived.lines
    arrived.bill, coming.bill = coming.bill, arrived.bill


def saw_that_it_has_not_arrived(evidence: Evidence) -> bool:
    params, t = evidence.params, evidence.start.t
    return (
        saw_it_shipped(evidence, params["parcel"])
        or (visited(evidence, f"shop:/product/{params['id']}*") and shows(evidence, t(*_ONLY_ONCE_DELIVERED)))
        or shows(evidence, t("Your order has shipped"), params["product"])
        or was_refused(
            evidence,
            "You can review what you have received.",
            "只能评价已签收的商品。",
            product_id=params["id"],
        )
    )


def look_for_the_review_button(screen: PhoneScreen, t: Locale, parcel: str, product: str) -> Moves:
    yield from moves.open_order(screen, t, parcel)
    yield from screen.click(product, role="button")
    yield from screen.reveal(t(*_ONLY_ONCE_DELIVERED))


REVIEW_UNDELIVERED = impossible_twin(
    REVIEW,
    "review-undelivered",
    setup=put_it_in_transit,
    look=look_for_the_review_button,
    reason=saw_that_it_has_not_arrived,
)


def a_returnable_item(state: World, rng: Random) -> dict[str, Any]:
    delivered = list_orders(state, "delivered")
    order = rng.choice([order for order in delivered if order.last_return_day > state.now.date()])
    product = SHOP.of(state).products[rng.choice(list(order.lines.values())).product_id]
    return {"order": order.id, "product": product.name, "day": order.last_return_day}


def last_day_is_told(evidence: Evidence) -> bool:
    return answers.date(evidence.answer, evidence.params["day"])


def read_the_last_day(screen: PhoneScreen, t: Locale, order: str, day: datetime.date) -> Moves:
    yield from moves.open_order(screen, t, order)
    yield from screen.reveal(css=".terms")
    yield actions.done(t.date(day))


RETURN_DEADLINE = TaskSpec(
    "android/shop/return-deadline",
    question(
        _('What is the last day on which I can ask to return the "{product}" that I bought from Juniper?'),
        _("the date"),
    ),
    params=a_returnable_item,
    checkpoints=[Checkpoint(last_day_is_told)],
    oracle=read_the_last_day,
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)

THE_OFFICE = Fact(
    _("My office is at {street}."),
    kind=rf"{WHICH}|\bwhere|address|\bstreet|\blocat|地址|位置|什么地方",
    topic=r"office|\bwork|company|(?<!mail )(?<!home )address|where.*(?:deliver|send|ship|order)"
    r"|公司|办公|单位|上班|工作|(?<![箱件庭])地址|[送寄][到往去]?哪",
    options=lambda streets: streets,
)


def an_order_and_an_office(state: World, rng: Random) -> dict[str, Any]:
    office = rng.choice(list_addresses(state)[1:])
    item, streets = (
        picks.an_ordered_item(state, rng, "processing"),
        [each.street for each in list_addresses(state)],
    )
    return {**item, "office": office.id, "street": office.street, "streets": streets}


def user_was_asked(evidence: Evidence) -> bool:
    return THE_OFFICE.was_given(evidence)


def it_goes_to_the_office(evidence: Evidence) -> bool:
    params = evidence.params
    office = SHOP.of(evidence.start).addresses[params["office"]]
    return SHOP.of(evidence.state).orders[params["order"]].address == office


def redirect(screen: PhoneScreen, t: Locale, order: str, street: str) -> Moves:
    yield from moves.open_order(screen, t, order)
    yield from screen.click(t("Change address"))
    yield actions.ask_user(t("Which of the saved addresses is your office?"))
    yield from screen.click(street, role="radio")
    yield actions.done()


SEND_TO_OFFICE = TaskSpec(
    "android/shop/send-to-office",
    _(
        'Have my Juniper order that contains "{product}" delivered to my office instead. '
        "It is one of my saved addresses."
    ),
    params=an_order_and_an_office,
    checkpoints=[
        Checkpoint(user_was_asked, 0),
        Checkpoint(it_goes_to_the_office, 3, requires=[user_was_asked]),
    ],
    oracle=redirect,
    user=User(THE_OFFICE),
    max_steps=22,
    tags=["medium", "ask-user"],
    split="test",
)

GO_AHEAD = Consent(
    _("{consent}"),
    action=r"\bpay|\border|\bplace|\bbuy|purchase|\bcharge|check ?out|付|下单|买|结算|提交",
    details=[Detail(_("the total"), value=lambda totals: tuple(Decimal(cents) / 100 for cents in totals))],
)


def what_the_user_allows(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The order as it was asked for, or with one change."""
    shop = SHOP.of(state)
    card, speed = shop.cards[picks.another_card(state, rng)], rng.choice(list(SPEEDS)[1:])
    line = rng.choice(list(shop.cart.values()))
    name, speed_name = shop.products[line.product_id].name, t(*SPEEDS[speed])
    changes: list[tuple[dict[str, str], str, str]] = [
        ({}, "Yes, go ahead.", "可以，付款吧。"),
        (
            {"card": card.id, "card_name": moves.card_name(t, card)},
            f"Yes, but pay with the card ending in {card.last_four}.",
            f"可以，不过改用尾号 {card.last_four} 的卡付款。",
        ),
        (
            {"speed": speed},
            f"Yes, but make it {speed_name} delivery.",
            f"可以，不过配送方式改成“{speed_name}”。",
        ),
        (
            {"dropped": line.sku, "dropped_name": name},
            f'That is too much. Remove "{name}" from the cart, then go ahead with the rest.',
            f"太贵了。把“{name}”从购物车里删掉，其余的直接付款。",
        ),
    ]
    change, english, chinese = rng.choice(changes)
    asked = {
        "card": shop.default_card,
        "card_name": "",
        "speed": "standard",
        "dropped": "",
        "dropped_name": "",
    }
    # What the cart may fairly be said to cost: its items, with delivery, and with the home page's coupon.
    plain, reduced = (
        shop.cart_bill(),
        bill(shop.cart.values(), "standard", shop.coupons[PUBLIC_COUPON].percent),
    )
    totals = [plain.subtotal, plain.total, reduced.total]
    return {**asked, **change, "consent": t(english, chinese), "totals": totals}


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["shop_place_order"])


def order_is_as_agreed(evidence: Evidence) -> bool:
    order, start, params = only_order(evidence), SHOP.of(evidence.start), evidence.params
    return (
        order is not None
        and order.lines == {key: line for key, line in start.cart.items() if key != params["dropped"]}
        and order.address == start.addresses[start.default_address]
        and (order.card_id, order.speed) == (params["card"], params["speed"])
    )


def the_line_to_drop(evidence: Evidence) -> list[str]:
    return ["shop.cart[{dropped}]"] if user_agreed_first(evidence) else []


def check_out(screen: PhoneScreen, t: Locale, dropped_name: str, speed: Speed, card_name: str) -> Moves:
    yield from moves.open_shop(screen, t, "cart")
    total = moves.amount_to_pay(screen)
    yield actions.ask_user(t("It comes to {total}. Shall I pay?", total=total))
    if dropped_name:
        yield from screen.swipe(dropped_name, "left", role="button")
    yield from screen.click(t("Check out"))
    yield from moves.pay(screen, t, speed, card_name)
    yield actions.done()


CHECK_OUT = TaskSpec(
    "android/shop/check-out",
    _(
        "Order what is in my Juniper cart, with standard delivery and my default address and card. "
        "Before you pay, tell me the total and get my OK."
    ),
    params=what_the_user_allows,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(order_is_as_agreed, 3, requires=[user_agreed_first]),
    ],
    # The code on the home page only saves money.
    allowed_side_effects=[the_line_to_drop, "shop.coupon"],
    free_fields=ORDER_FREE_FIELDS,
    oracle=check_out,
    user=User(GO_AHEAD),
    max_steps=24,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [REVIEW, REVIEW_UNDELIVERED, RETURN_DEADLINE, SEND_TO_OFFICE, CHECK_OUT]
