"""Tasks that cross between the shop and the mailbox."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, World, _, do, look, step, task
from gui_gym.apps.people import Person, colleagues
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import is_fresh, sent_to
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.mail.skills import SEND
from gui_gym.tasks.apps.shop import SHOP, letters, picks, skills
from gui_gym.tasks.apps.shop.catalogue import COLOURS, NAME, SPEEDS, sender
from gui_gym.tasks.apps.shop.evidence import (
    ORDER_FREE_FIELDS,
    is_address,
    is_just_one,
    one_saved_address,
    only_order,
    order_on_the_terms,
)
from gui_gym.tasks.apps.shop.functions import apply_coupon
from gui_gym.tasks.apps.shop.state import Coupon
from gui_gym.tasks.apps.shop.steps import OPEN_ORDER, SAVE_ADDRESS, add_variant, order_to_the_address

_EXPENSE_SUBJECTS = (_("Order total"), _("Expense claim"), _("What I paid"))
_OFFER_SUBJECTS = (_("A thank-you from us"), _("Your member offer"), _("Something for your next order"))
_WISH, _SECOND_THOUGHTS = _("My gift idea"), _("One more thing about my gift")


def an_expense(state: World, rng: Random, t: Locale) -> Params:
    item = picks.an_ordered_item(state, rng, "processing", "shipped", "delivered")
    person = rng.choice(colleagues(t))
    return {
        **item,
        "cents": SHOP.of(state).orders[item["order"]].bill.total,
        "person": person.name,
        "email": person.email,
        "subject": t(rng.choice(_EXPENSE_SUBJECTS)),
    }


def total_is_emailed(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"])
    words = f"{params['order']} paid spent including delivery shipping 花了 付了 支付 实付 总价 订单号 含运费"
    return is_fresh(message, params["subject"]) and tells(
        evidence, message.body, params["cents"] / 100, words=words
    )


EMAIL_TOTAL = task(
    "web/shop/email-total",
    _(
        'Find the total of my order that contains "{product}", and send it to {person} in a new email '
        'with the subject "{subject}". The message should give the total, and nothing else.'
    ),
    params=an_expense,
    steps=[OPEN_ORDER, step(SEND(body=lambda t, cents: t.money(cents)), check=total_is_emailed)],
    max_steps=30,
    tags=["medium", "cross-site"],
    split="test",
)


def coupons_and_a_card(state: World, rng: Random) -> Params:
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
            sender(t), t(subject), letters.offer(t, coupon), state.now - datetime.timedelta(age)
        )


def cart_is_ordered_with_it(evidence: Evidence) -> bool:
    order, best = order_on_the_terms(evidence), evidence.params["codes"][0]
    return order is not None and (order.lines, order.coupon) == (evidence.start.shop.cart, best)


def best_coupon_is_applied(evidence: Evidence) -> bool:
    return evidence.state.shop.coupon == evidence.params["codes"][0] or cart_is_ordered_with_it(evidence)


def it_goes_to_the_default_address(evidence: Evidence) -> bool:
    order, shop = only_order(evidence), evidence.start.shop
    return order is not None and order.address == shop.addresses[shop.default_address]


BEST_COUPON = task(
    "web/shop/best-coupon",
    _(
        "Juniper has emailed me several coupons. Order what is in my cart with the one that saves the "
        "most and is still valid. Use standard delivery to my default address, "
        "and the card ending in {card}."
    ),
    params=coupons_and_a_card,
    setup=send_coupons,
    steps=[
        look(lambda t: f"mail:/search?q={t(NAME)}"),
        *map(read_mail, _OFFER_SUBJECTS),
        do(apply_coupon, code="{codes[0]}"),
        skills.CHECK_OUT,
    ],
    checkpoints=[
        Checkpoint(best_coupon_is_applied),
        Checkpoint(cart_is_ordered_with_it, weight=2),
        Checkpoint(it_goes_to_the_default_address, requires=[cart_is_ordered_with_it]),
    ],
    allowed_side_effects=["shop.coupon"],
    free_fields=["mail.messages[*].read"],
    max_steps=42,
    tags=["hard", "cross-site"],
    split="train",
)


def a_gift(state: World, rng: Random, t: Locale) -> Params:
    person, speed = rng.choice(colleagues(t)), rng.choice(list(SPEEDS)[1:])
    return {
        **picks.a_variant(state, rng, t),
        "person": person.name,
        "email": person.email,
        "address": picks.a_new_address(rng, t, person.name),
        "speed": speed,
        "speed_name": t(SPEEDS[speed]),
        "card": picks.another_card(state, rng),
    }


def send_the_wish(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """A second email changes the colour or the size, so neither is enough alone. All are in stock."""
    shop, mailbox, address = SHOP.of(state), MAIL.of(state), params["address"]
    product, colour, size = shop.products[params["id"]], params["colour_name"], params["size"]
    shop.cart.clear()
    picks.restock(state, product.id, 12)
    if rng.random() < 0.5:
        change = t("make the size {size}", size=size)
        size = rng.choice([other for other in product.sizes if other != size])
    else:
        change = t("make the colour {colour}", colour=colour)
        colour = t(COLOURS[rng.choice([other for other in product.colours if other != params["colour"]])])
    wish = t(
        'That is kind of you! I would love "{product}" from Juniper, colour {colour}, size {size}.\n\n'
        "Name: {name}\nStreet address: {street}\nCity: {city}\nPostcode: {postcode}\nPhone: {phone}"
    ).format(product=product.name, colour=colour, size=size, **address)
    correction = t("Sorry, I have changed my mind. Please {change}. The rest stays.", change=change)
    author, age = Person(params["person"], params["email"]), rng.randint(2, 6)
    for subject, text, days in ((_WISH, wish, age), (_SECOND_THOUGHTS, correction, age - 1)):
        body = letter(t, mailbox.owner, text, author)
        mailbox.receive(author, t(subject), body, state.now - datetime.timedelta(days))


def gift_is_ordered(evidence: Evidence) -> bool:
    order = order_on_the_terms(evidence)
    return order is not None and is_just_one(order.lines, evidence.params["sku"])


def gift_is_chosen(evidence: Evidence) -> bool:
    return is_just_one(evidence.state.shop.cart, evidence.params["sku"]) or gift_is_ordered(evidence)


def it_goes_to_their_address(evidence: Evidence) -> bool:
    order = only_order(evidence)
    return order is not None and is_address(order.address, evidence.params["address"])


GIFT = task(
    "web/shop/order-gift",
    _(
        "{person} emailed me about a gift. Order one of what they want from Juniper, sent to the "
        "address that they gave, with {speed_name} delivery and the card ending in {card}."
    ),
    params=a_gift,
    setup=send_the_wish,
    steps=[
        look("mail:/search?q={person}"),
        read_mail(_WISH),
        read_mail(_SECOND_THOUGHTS),
        add_variant,
        SAVE_ADDRESS,
        order_to_the_address(),
    ],
    checkpoints=[
        Checkpoint(gift_is_chosen),
        Checkpoint(gift_is_ordered, weight=2),
        Checkpoint(it_goes_to_their_address, weight=2, requires=[gift_is_ordered]),
    ],
    allowed_side_effects=["shop.coupon", one_saved_address],
    free_fields=ORDER_FREE_FIELDS,
    start="mail:/",
    max_steps=66,
    tags=["hard", "cross-site"],
    split="train",
)
