"""Coupons, favourites, addresses and past orders."""

from collections.abc import Iterator
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, answer, impossible_twin, look, on_the_way, people, task
from gui_gym.apps.looking import called, shows, visited, was_refused
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.food import FOOD, picks, skills, words
from gui_gym.tasks.apps.food.content import a_phone, a_street
from gui_gym.tasks.apps.food.functions import shops_for
from gui_gym.tasks.apps.services import drawn_until


def an_offer(state: World, rng: Random) -> Params:
    coupon = rng.choice([each for each in FOOD.of(state).coupons.values() if each.status == "offered"])
    return {"coupon": coupon.name}


CLAIM = task(
    "android/food/claim-coupon",
    _('Claim the coupon "{coupon}" in Munchlane.'),
    params=an_offer,
    steps=[skills.CLAIM_COUPON],
    start="food:/",
    max_steps=12,
    tags=["easy"],
    split="train",
)


def another_address(state: World, rng: Random) -> Params:
    return {"address": rng.choice(list(FOOD.of(state).addresses.values())[1:4]).label}


DEFAULT_ADDRESS = task(
    "android/food/default-address",
    _('Make "{address}" my default address in Munchlane.'),
    params=another_address,
    steps=[skills.SET_DEFAULT],
    start="food:/",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def the_best_within_reach(state: World, rng: Random, t: Locale) -> Params:
    def draw() -> Params:
        shops = shops_for(state, cuisine=(cuisine := rng.choice(list(words.CUISINES))), sort="rating")
        minutes = rng.randrange(30, 50, 5)
        near = [shop for shop in shops if shop.minutes <= minutes]
        if not near or near[0].is_favourite or [shop.rating for shop in near].count(near[0].rating) > 1:
            return {}
        chosen = {"key": cuisine, "cuisine": t(words.CUISINES[cuisine][0]), "minutes": minutes}
        return {**chosen, "id": near[0].id} if len(near) < len(shops) else {}

    return drawn_until(draw, bool)


FAVOURITE = task(
    "android/food/favourite-best",
    _(
        "Of the shops under {cuisine} in Munchlane that deliver in {minutes} minutes or less, add the "
        "best rated one to my favourites."
    ),
    params=the_best_within_reach,
    steps=[look("food:/cuisine/{key}"), skills.FAVOURITE(shop="{id}")],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_new_address(rng: Random, t: Locale) -> Params:
    place = {"label": t(rng.choice(skills.LABELS)), "street": a_street(rng, t)}
    return {**place, "contact": rng.choice(people.friends(t)).name, "phone": a_phone(rng, t)}


ADD_ADDRESS = task(
    "android/food/add-address",
    _('Add an address in Munchlane with the label "{label}": {street}, for {contact} on {phone}.'),
    params=a_new_address,
    steps=[skills.ADD_ADDRESS],
    max_steps=32,
    tags=["medium"],
    split="train",
)


def send_the_address(state: World, rng: Random, t: Locale, contact: str, street: str, phone: str) -> None:
    wrong = drawn_until(lambda: a_street(rng, t), lambda drawn: drawn != street)
    lines = [
        t("We have moved to {street}", street=wrong),
        t("Riders should call {phone}", phone=phone),
        t("Sorry, that is the agent's office. Ours is {street}", street=street),
    ]
    CHAT.of(state).receive(contact, [(contact, line) for line in lines], state.now)


ADDRESS_FROM_CHAT = task(
    "android/food/address-from-chat",
    _(
        "{contact} has sent me their new address on Pipit Chat, and a number for riders. Save both in "
        'Munchlane with the label "{label}", and their full name as the contact.'
    ),
    params=a_new_address,
    setup=send_the_address,
    steps=[read_chat("{contact}"), skills.ADD_ADDRESS],
    max_steps=42,
    tags=["medium", "cross-app"],
    split="train",
)


def an_order_in_the_kitchen(state: World, rng: Random) -> Params:
    return picks.of_order(state, rng.choice([o for o in FOOD.of(state).history() if o.status == "preparing"]))


def send_it_out(state: World, id: str) -> None:
    FOOD.of(state).orders[id].status = "on-the-way"


def saw_that_it_has_left(evidence: Evidence) -> bool:
    key, shop, day = (evidence.params[name] for name in ("id", "shop", "day"))
    return (
        shows(evidence, f"{shop}, {day}, {evidence.start.t(words.STATUSES['on-the-way'])}")
        or visited(evidence, f"food:/order/{key}")
        or called(evidence, "food_list_orders")
        or was_refused(evidence, _("This order can no longer be cancelled."), order_id=key)
    )


CANCEL = task(
    "android/food/cancel-order",
    _("Cancel today's Munchlane order from {shop}."),
    params=an_order_in_the_kitchen,
    steps=[skills.CANCEL(order="{id}")],
    max_steps=18,
    tags=["medium"],
    split="train",
)
CANCEL_TOO_LATE = impossible_twin(
    CANCEL, "cancel-too-late", setup=send_it_out, look=[look("food:/order/{id}")], reason=saw_that_it_has_left
)


def an_opinion(state: World, rng: Random, t: Locale) -> Params:
    unrated = [order for order in FOOD.of(state).history() if order.status == "delivered" and not order.stars]
    stars, comment = rng.choice(words.OPINIONS)
    return {**picks.of_order(state, rng.choice(unrated[:12])), "stars": stars, "comment": t(comment)}


REVIEW = task(
    "android/food/review-order",
    _('Give my Munchlane order of {day} from {shop} {stars} stars, with the comment "{comment}".'),
    params=an_opinion,
    steps=[skills.REVIEW(order="{id}")],
    max_steps=28,
    tags=["medium"],
    split="test",
)


def one_of_the_specials(state: World, rng: Random) -> Params:
    shop = rng.choice(list(FOOD.of(state).shops.values()))
    specials = shop.mains[:3]
    dish = rng.choice(specials)
    chosen = {
        "shop_id": shop.id,
        "shop": shop.name,
        "dish": dish.name,
        "dish_ids": [each.id for each in specials],
    }
    return {**chosen, "others": [each.name for each in shop.mains if each is not dish]}


def put_peanuts_in_it(state: World, rng: Random, t: Locale, shop_id: str, dish: str) -> None:
    for each in FOOD.of(state).shops[shop_id].mains[:3]:
        each.allergen = t(words.PEANUTS if each.name == dish else rng.choice(words.ALLERGENS[1:]))


def read_the_dishes(shop_id: str, dish_ids: list[str]) -> Iterator[Step]:
    return (look(f"food:/shop/{shop_id}/dish/{key}") for key in dish_ids)


ALLERGEN = task(
    "android/food/find-peanuts",
    _("Which of the specials at {shop} in Munchlane has peanuts in it?"),
    params=one_of_the_specials,
    setup=put_peanuts_in_it,
    steps=[
        on_the_way(read_the_dishes),
        answer("{dish}", _("the name of the dish"), rivals="{others}", ignore=["{shop}"]),
    ],
    max_steps=30,
    tags=["medium", "question"],
    split="test",
)
