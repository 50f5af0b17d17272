"""Tasks that cross between the shop and the mailbox."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added
from gui_gym.apps.people import Person, colleagues
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.mail import MAIL, READING
from gui_gym.tasks.apps.mail import moves as mail
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import is_fresh, sent_to
from gui_gym.tasks.apps.shop import SHOP, letters, moves, picks
from gui_gym.tasks.apps.shop.catalogue import COLOURS, NAME, SPEEDS, sender
from gui_gym.tasks.apps.shop.evidence import ORDER_FREE_FIELDS, is_address, is_just_one, only_order
from gui_gym.tasks.apps.shop.state import Address, Coupon, Order, Speed

_EXPENSE_SUBJECTS = (("Order total", "订单金额"), ("Expense claim", "报销金额"), ("What I paid", "垫付费用"))
_OFFER_SUBJECTS = (
    ("A thank-you from us", "送您一份心意"),
    ("Your member offer", "您的会员专享优惠"),
    ("Something for your next order", "下单前别忘了这份礼物"),
)
_WISH, _SECOND_THOUGHTS = ("My gift idea", "我想要的礼物"), ("One more thing about my gift", "关于礼物的补充")


def _read_all(screen: Screen, t: Locale, search: str, subjects: list[str]) -> Moves:
    yield from mail.search(screen, t, search)
    for index, subject in enumerate(subjects):
        if index:
            yield actions.back()
        yield from mail.open_message(screen, subject)


def an_expense(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    item = picks.an_ordered_item(state, rng, "processing", "shipped", "delivered")
    person = rng.choice(colleagues(t))
    return {
        **item,
        "cents": SHOP.of(state).orders[item["order"]].bill.total,
        "person": person.name,
        "email": person.email,
        "subject": t(*rng.choice(_EXPENSE_SUBJECTS)),
    }


def total_is_emailed(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"])
    words = f"{params['order']} paid spent including delivery shipping 花了 付了 支付 实付 总价 订单号 含运费"
    return is_fresh(message, params["subject"]) and tells(
        evidence, message.body, params["cents"] / 100, words=words
    )


def email_total(screen: Screen, t: Locale, product: str, cents: int, person: str, subject: str) -> Moves:
    yield from moves.open_order(screen, t, product)
    yield from moves.go_to_mail(screen, t)
    yield from mail.compose(screen, t, person, subject, t.money(cents))
    yield actions.done()


EMAIL_TOTAL = TaskSpec(
    "web/shop/email-total",
    _(
        'Find the total of my order that contains "{product}", and send it to {person} in a new email '
        'with the subject "{subject}". The message should give the total, and nothing else.'
    ),
    params=an_expense,
    checkpoints=[Checkpoint(total_is_emailed)],
    allowed_side_effects=[READING],
    oracle=email_total,
    start="shop:/",
    max_steps=30,
    tags=["medium", "cross-site"],
    split="test",
)


def coupons_and_a_card(state: World, rng: Random) -> dict[str, Any]:
    """The codes are the best valid one, a smaller one and a bigger one that has expired."""
    codes = [f"SAVE{number}" for number in rng.sample(range(2000, 10_000), 3)]
    return {"codes": codes, "speed": "standard", "card": picks.another_card(state, rng)}


def send_coupons(state: World, rng: Random, t: Locale, codes: list[str]) -> None:
    """Neither the subject nor the age of an email tells which is best."""
    best = rng.choice((15, 20, 25))
    terms = ((best, rng.randint(1, 20)), (best - 5, rng.randint(1, 20)), (best + 5, -rng.randint(1, 3)))
    subjects, ages = rng.sample(_OFFER_SUBJECTS, 3), rng.sample(range(4, 13), 3)
    for code, (percent, days_left), subject, age in zip(codes, terms, subjects, ages, strict=True):
        coupon = Coupon(code, percent, state.now.date() + datetime.timedelta(days_left))
        SHOP.of(state).coupons[code] = coupon
        MAIL.of(state).receive(
            sender(t), t(*subject), letters.offer(t, coupon), state.now - datetime.timedelta(age)
        )


def _order_on_the_terms(evidence: Evidence) -> Order | None:
    """The one new order, if it has the speed and the card.

    Only an order's address can be put right later. One that is wrong in any other way is harm, not progress.
    """
    order, params = only_order(evidence), evidence.params
    return order if order and (order.speed, order.card_id) == (params["speed"], params["card"]) else None


def cart_is_ordered_with_it(evidence: Evidence) -> bool:
    order, best = _order_on_the_terms(evidence), evidence.params["codes"][0]
    return order is not None and (order.lines, order.coupon) == (evidence.start.shop.cart, best)


def best_coupon_is_applied(evidence: Evidence) -> bool:
    return evidence.state.shop.coupon == evidence.params["codes"][0] or cart_is_ordered_with_it(evidence)


def it_goes_to_the_default_address(evidence: Evidence) -> bool:
    order, shop = only_order(evidence), evidence.start.shop
    return order is not None and order.address == shop.addresses[shop.default_address]


def order_with_coupon(screen: Screen, t: Locale, codes: list[str], speed: Speed, card: str) -> Moves:
    yield from moves.go_to_mail(screen, t)
    yield from _read_all(screen, t, t(*NAME), [t(*subject) for subject in _OFFER_SUBJECTS])
    yield from moves.go_to_shop(screen, t)
    yield from moves.open_cart(screen, t)
    yield from screen.fill(t("Coupon code"), f"{codes[0]}\n")
    yield from screen.click(t("Check out"))
    yield from moves.pay(screen, t, speed, card)
    yield actions.done()


BEST_COUPON = TaskSpec(
    "web/shop/best-coupon",
    _(
        "Juniper has emailed me several coupons. Order what is in my cart with the one that saves the "
        "most and is still valid. Use standard delivery to my default address, "
        "and the card ending in {card}."
    ),
    params=coupons_and_a_card,
    setup=send_coupons,
    checkpoints=[
        Checkpoint(best_coupon_is_applied),
        Checkpoint(cart_is_ordered_with_it, weight=2),
        Checkpoint(it_goes_to_the_default_address, requires=[cart_is_ordered_with_it]),
    ],
    allowed_side_effects=[READING, "shop.coupon"],
    free_fields=["mail.messages[*].read"],
    oracle=order_with_coupon,
    start="shop:/",
    max_steps=42,
    tags=["hard", "cross-site"],
    split="train",
)


def a_gift(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    person, speeds = rng.choice(colleagues(t)), list(SPEEDS)
    speed = rng.choice(speeds[1:])
    return {
        **picks.a_variant(state, rng, t),
        "person": person.name,
        "email": person.email,
        "address": picks.a_new_address(rng, t, person.name),
        "speed": speed,
        "speed_name": t(*SPEEDS[speed]),
        "card": picks.another_card(state, rng),
    }


def send_the_wish(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """A second email changes the colour or the size, so neither is enough alone. All are in stock."""
    shop, mailbox, address = SHOP.of(state), MAIL.of(state), params["address"]
    product, colour, size = shop.products[params["id"]], params["colour_name"], params["size"]
    shop.cart.clear()
    picks.set_supply(state, product.id, dict.fromkeys(product.supply, 12))
    if rng.random() < 0.5:
        change = t("make the size {size}", size=size)
        size = rng.choice([other for other in product.sizes if other != size])
    else:
        change = t("make the colour {colour}", colour=colour)
        colour = t(*COLOURS[rng.choice([other for other in product.colours if other != params["colour"]])])
    wish = t(
        'That is kind of you! I would love "{product}" from Juniper, colour {colour}, size {size}.\n\n'
        "Name: {name}\nStreet address: {street}\nCity: {city}\nPostcode: {postcode}\nPhone: {phone}"
    ).format(product=product.name, colour=colour, size=size, **address)
    correction = t("Sorry, I have changed my mind. Please {change}. The rest stays.", change=change)
    author, age = Person(params["person"], params["email"]), rng.randint(2, 6)
    for subject, text, days in ((_WISH, wish, age), (_SECOND_THOUGHTS, correction, age - 1)):
        body = letter(t, mailbox.owner, text, author)
        mailbox.receive(author, t(*subject), body, state.now - datetime.timedelta(days))


def gift_is_ordered(evidence: Evidence) -> bool:
    order = _order_on_the_terms(evidence)
    return order is not None and is_just_one(order.lines, evidence.params["sku"])


def gift_is_chosen(evidence: Evidence) -> bool:
    return is_just_one(evidence.state.shop.cart, evidence.params["sku"]) or gift_is_ordered(evidence)


def it_goes_to_their_address(evidence: Evidence) -> bool:
    order = only_order(evidence)
    return order is not None and is_address(order.address, evidence.params["address"])


def their_saved_address(evidence: Evidence) -> list[str]:
    """Checkout saves the address, and one entry for it may stay in the book."""
    saved: list[Address] = added(evidence.start.shop.addresses, evidence.state.shop.addresses)
    theirs = [address for address in saved if is_address(address, evidence.params["address"])]
    return [f"shop.addresses[{address.id}]" for address in theirs[:1]]


def order_the_gift(screen: Screen, t: Locale, **params: Any) -> Moves:
    yield from _read_all(screen, t, params["person"], [t(*_WISH), t(*_SECOND_THOUGHTS)])
    yield from moves.go_to_shop(screen, t)
    yield from moves.open_variant(screen, t, params["product"], params["colour_name"], params["size"])
    yield from screen.click(t("Add to cart"))
    yield from moves.open_cart(screen, t)
    yield from screen.click(t("Check out"))
    yield from moves.enter_address(screen, t, params["address"])
    yield from moves.pay(screen, t, params["speed"], params["card"])
    yield actions.done()


GIFT = TaskSpec(
    "web/shop/order-gift",
    _(
        "{person} emailed me about a gift. Order one of what they want from Juniper, sent to the "
        "address that they gave, with {speed_name} delivery and the card ending in {card}."
    ),
    params=a_gift,
    setup=send_the_wish,
    checkpoints=[
        Checkpoint(gift_is_chosen),
        Checkpoint(gift_is_ordered, weight=2),
        Checkpoint(it_goes_to_their_address, weight=2, requires=[gift_is_ordered]),
    ],
    allowed_side_effects=[READING, "shop.coupon", their_saved_address],
    free_fields=ORDER_FREE_FIELDS,
    oracle=order_the_gift,
    start="mail:/",
    max_steps=66,
    tags=["hard", "cross-site"],
    split="train",
)

TASKS = [EMAIL_TOTAL, BEST_COUPON, GIFT]
