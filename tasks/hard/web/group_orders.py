"""Work out from many sources how much of what is needed, and put it in the cart."""

import datetime
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product as product_of
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, do, impossible_twin, look, step
from gui_gym.apps.looking import visited, was_refused
from gui_gym.apps.people import Person, colleagues, crowd
from gui_gym.tasks.apps.mail.state import Folder
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop.catalogue import COLOURS, sender
from gui_gym.tasks.apps.shop.evidence import is_units_of, order_on_the_terms
from gui_gym.tasks.apps.shop.functions import add_to_cart, apply_coupon, place_order
from gui_gym.tasks.apps.shop.hard import renumber
from gui_gym.tasks.apps.shop.state import Coupon, Line, Product, Status, sku
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled

family_task = partial(scenes.hard_task, split="test", tags=["cross-site"])

Shirt = tuple[str, str]  # a colour and a size

_VARIANTS, _SHELVES_TO_FILL = 8, 10
_BRIEF = _(
    'Thank you for ordering the team shirts. The model is "{product}". Everyone was told to write to you by '
    "the end of {deadline}. Whoever first wrote later misses out, but a change of mind counts whenever it "
    "comes. Do look in spam.\n\n"
    "Use standard delivery to your default address, and the code {code}, or whichever code Juniper has "
    "given us in its place. Pay with the card ending in {card}. If that is declined, use the one ending in "
    "{spare}."
)


def put_in_cart(world: World, sku: str, quantity: int) -> Iterator[Step]:
    product, colour, size = sku.split("/")
    yield do(add_to_cart, product_id=product, colour=colour, size=size, quantity=quantity)


def _write_in(world: World, rng: Random, product: Product, wanted: list[Shirt]) -> list[str]:
    """Mail from one person for each wanted shirt, and from three who get none."""
    t, people, mail = world.t, rng.sample(crowd(world.t)[10:98], len(wanted) + 3), []
    opening = t("Thank you for looking after the team shirts this year, it is a big help. ")

    def any_other(shirt: Shirt) -> Shirt:
        return rng.choice([each for each in product_of(product.colours, product.sizes) if each != shirt])

    def write(person: Person, text: str, age: int, folder: Folder = "inbox") -> None:
        subject = t("Team shirt") if age > 3 else t("One more thing")
        mail.append(deliver(world, rng, person, subject, opening + text, age, folder))

    def wish(shirt: Shirt) -> str:
        return t("I would like {colour}, in size {size}.", colour=t(COLOURS[shirt[0]]).lower(), size=shirt[1])

    for index, (person, shirt) in enumerate(zip(people, wanted, strict=False)):
        is_changed = index < 3
        if index >= _VARIANTS + 3:  # like one of those who write only once
            model = people[wanted.index(shirt, 3)]
            text = t("I would like just the same as {name}.", name=model.name)
        else:
            text = wish(any_other(shirt) if is_changed else shirt)
        write(
            person,
            text,
            rng.randint(6, 12),
            "spam" if index == 4 else "archive" if index % 5 == 2 else "inbox",
        )
        if is_changed:
            write(person, t("I have changed my mind. ") + wish(shirt), rng.randint(1, 3))
    *late, leaver = people[len(wanted) :]
    for person, age in zip((*late, leaver), (5, 4, 9), strict=True):
        write(person, wish(any_other(wanted[0])), age)
    write(leaver, t("I do not need one after all."), 2)
    return mail


def wishes_for_shirts(world: World, rng: Random, t: Locale) -> Params:
    shop, today, organiser = SHOP.of(world), world.now.date(), rng.choice(colleagues(t))
    product = next(each for each in scenes.unordered_products(world, rng) if each.icon == "shirt")
    shop.cart.clear()
    picks.restock(world, product.id)
    # The first is in a colour that the product's page does not open with.
    first = rng.choice(product.colours[1:]), rng.choice(product.sizes)
    variants = [
        first,
        *rng.sample([e for e in product_of(product.colours, product.sizes) if e != first], _VARIANTS - 1),
    ]
    wanted = [*variants, *rng.choices(variants[1:], k=3), *rng.choices(variants[3:], k=3)]
    card, spare = rng.sample(list(shop.cards), 2)
    shop.cards[card].expires = (today - datetime.timedelta(45)).replace(day=1)
    old, new = (f"TEAM{number}" for number in rng.sample(range(2000, 10_000), 2))
    for code, days_left in (old, -3), (new, 20):
        shop.coupons[code] = Coupon(code, 12, today + datetime.timedelta(days_left))
    deadline = t.date(today - datetime.timedelta(6))
    brief = t(_BRIEF, product=product.name, deadline=deadline, code=old, card=card, spare=spare)
    renewal = t(
        "Thank you for being one of our business customers. The code {old} has run out. In its place, "
        "please use {new}.",
        old=old,
        new=new,
    )
    mail = [
        deliver(world, rng, organiser, t("Ordering the team shirts"), brief, 14),
        deliver(world, rng, sender(t), t("Your business account"), renewal, 2, "archive"),
        *_write_in(world, rng, product, wanted),
    ]
    jobs = [{"sku": sku(product.id, *shirt), "quantity": count} for shirt, count in Counter(wanted).items()]
    terms = {"code": new, "card": spare, "speed": "standard", "address": shop.default_address}
    what = {"id": product.id, "product": product.name, "colour": first[0], "size": first[1]}
    return {
        "person": organiser.name,
        **terms,
        **what,
        "skus": [job["sku"] for job in jobs],
        "reading": mail,
        "jobs": jobs,
    }


def shirts_are_ordered(evidence: Evidence) -> bool:
    order, params = order_on_the_terms(evidence), evidence.params
    return (
        order is not None
        and (order.coupon, order.address)
        == (params["code"], evidence.start.shop.addresses[params["address"]])
        and len(order.lines) == _VARIANTS
        and all(is_units_of(order.lines.get(job["sku"]), **job) for job in params["jobs"])
    )


def _is_in_the_cart_or_ordered(evidence: Evidence, **job: Any) -> bool:
    return is_units_of(evidence.state.shop.cart.get(job["sku"]), **job) or shirts_are_ordered(evidence)


SHIRTS = family_task(
    "order-team-shirts",
    _(
        "Order the team shirts from Juniper as {person} asked me to by email. It has to be one order, with "
        "exactly what each person wants: no substitutes, and nobody left out who should get one."
    ),
    wishes_for_shirts,
    *each_job(_VARIANTS, put_in_cart, _is_in_the_cart_or_ordered),
    step(
        do(apply_coupon, code="{code}"),
        do(place_order, address_id="{address}", speed="standard", card_id="{card}"),
        check=shirts_are_ordered,
        weight=4,
    ),
    allowed_side_effects=["shop.cart[{skus}]", "shop.coupon"],
    free_fields=["mail.messages[*].read"],
    max_steps=380,
)


def one_is_sold_out(state: World, t: Locale, draws: int, id: str, skus: list[str]) -> None:
    """It is what someone has changed their mind to."""
    wishes_for_shirts(state, Random(draws), t)
    picks.set_supply(state, id, {skus[0]: 0})


def saw_that_it_is_sold_out(evidence: Evidence) -> bool:
    """And has read the change of mind, which is the only mail that asks for it."""
    params, refusal = evidence.params, _("{product} is sold out in this variant.")
    wanted = {"colour": params["colour"], "size": params["size"]}
    has_seen = visited(evidence, f"shop:/product/{params['id']}?*colour={params['colour']}*")
    has_read = visited(evidence, f"mail:/message/{params['reading'][3]}")
    return has_read and (has_seen or was_refused(evidence, refusal, **wanted))


SHIRTS_SOLD_OUT = impossible_twin(
    SHIRTS,
    "order-team-shirts-sold-out",
    setup=one_is_sold_out,
    look=[scenes.READ_ALL, look("shop:/product/{id}?colour={colour}&size={size}")],
    reason=saw_that_it_is_sold_out,
    allowed_side_effects=["shop.cart", "shop.coupon"],
)


def shelves_and_counts(world: World, rng: Random, t: Locale) -> Params:
    shop, (keeper, counter) = SHOP.of(world), rng.sample(teammates(world), 2)
    products = [each for each in scenes.unordered_products(world, rng) if not each.sizes][
        : _SHELVES_TO_FILL + 4
    ]
    shelves = rng.sample([f"{row}{number}" for row in "BDEF" for number in range(1, 7)], len(products))
    shop.cart.clear()
    listed, amendments, counts, recounts, jobs = [], [], [], [], []
    for index, (shelf, product) in enumerate(zip(shelves, products, strict=True)):
        picks.restock(world, product.id, 30)
        colour, needed = rng.choice(product.colours), rng.randint(1, 6) * (index < _SHELVES_TO_FILL)
        there, coming = rng.randint(2, 9), rng.randint(1, 3) * (index % 3 == 1)
        if coming or index in (0, 5):
            line = Line(product.id, colour, "", coming or 2, product.price)
            status: Status = rng.choice(("processing", "shipped")) if coming else "cancelled"
            scenes.add_order(world, rng, rng.randint(1, 4), [line], status)
        level, slip = needed + there + coming, rng.choice((-1, 1, 2))
        listed.append(f"{shelf} · {product.name} · {t(COLOURS[colour])} · {level + slip * (index % 4 == 2)}")
        amendments += [t("From now on we keep {level} on shelf {shelf}.", level=level, shelf=shelf)] * (
            index % 4 == 2
        )
        counts.append(f"{shelf}: {there + slip * (index % 5 == 3)}")
        recounts += [f"{shelf}: {there}"] * (index % 5 == 3)
        jobs += [{"sku": sku(product.id, colour, ""), "quantity": needed}] * bool(needed)
    renumber(shop, rng, list(shop.orders.values()))
    rules = t(
        "What we keep on each shelf, and how many. Buy what is missing, less what is still on its way from "
        "Juniper. {name} emails the stock count.",
        name=counter.name,
    )
    issue = scenes.new_issue(world, keeper, t("Office supplies"), "\n".join([rules, "", *sorted(listed)]))
    scenes.discuss(world, rng, issue, amendments, [keeper] * len(amendments))
    opening, subject = t("This is what I counted on the shelves today.\n\n"), t("Stock count")
    stale = [f"{shelf}: {rng.randint(1, 9)}" for shelf in shelves]
    recount = t("I was not sure about a few shelves yesterday, so I went back and counted them again.\n\n")
    mail = [
        deliver(world, rng, counter, subject, opening + "\n".join(shuffled(rng, stale)), 30),
        deliver(world, rng, counter, subject, opening + "\n".join(shuffled(rng, counts)), 2),
        deliver(world, rng, counter, t("Sorry"), recount + "\n".join(recounts), 1),
    ]
    orders = [f"shop:/orders?status={status}" for status in ("processing", "shipped")]
    return {"issue": issue.id, "reading": [scenes.page_of(issue), *mail, *orders], "jobs": jobs}


RESTOCK = family_task(
    "restock-the-shelves",
    _(
        "Fill my Juniper cart with what the office needs, going by issue {issue} in Tasklane and the latest "
        "figures. Do not place the order."
    ),
    shelves_and_counts,
    *each_job(_SHELVES_TO_FILL, put_in_cart),
    start="tracker:/",
    max_steps=240,
)
