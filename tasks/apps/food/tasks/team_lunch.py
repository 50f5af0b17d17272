"""One order for a whole team, whose wishes are spread over a group chat."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, people, step, task
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.food import FOOD, picks, skills, words
from gui_gym.tasks.apps.food.state import Dish, Line, Shop, Size, Spice
from gui_gym.tasks.apps.services import DAY, MINUTE, drawn_until

_LINES = 10  # of the order


@dataclass(frozen=True)
class _Wish:
    dish_id: str
    size: Size = "regular"
    spice: Spice = "none"


class _Thread:
    """Twelve people say what they want. `wishes` is what each of them ends up with."""

    def __init__(self, shop: Shop, rng: Random, t: Locale) -> None:
        self._shop, self._rng, self._t = shop, rng, t
        self.sold_out, self.nutty, *self._plain = rng.sample(shop.mains, len(shop.mains))
        self.wishes: dict[str, _Wish] = {}
        self.extras: list[_Wish] = []
        self._first: list[tuple[str, str]] = []
        self._later: list[tuple[str, str]] = []
        self._last: list[tuple[str, str]] = []
        self.doubted: list[str] = []  # the dishes whose allergens matter
        names = [person.name for person in rng.sample(people.colleagues(t), 12)]
        for name in names[:7]:
            self._ask_plainly(name)
        self._add_conditions(*names[7:10])
        self._add_changes(*names[:7], *names[10:])

    def messages(self) -> list[tuple[str, str]]:
        rounds = (self._rng.sample(each, len(each)) for each in (self._first, self._later, self._last))
        return [message for each in rounds for message in each]

    def lines(self) -> list[Line]:
        counts = Counter([*self.wishes.values(), *self.extras])
        lines = (
            Line.of(self._shop, self._shop.dishes[w.dish_id], n, w.size, w.spice) for w, n in counts.items()
        )
        return sorted(lines, key=lambda line: list(self._shop.dishes).index(line.dish_id))

    def _wish(self, dish: Dish | None = None) -> _Wish:
        size, spice = self._rng.choice(list(words.SIZES)), self._rng.choice(list(words.SPICES))
        return _Wish((dish or self._rng.choice(self._plain)).id, size, spice)

    def _said(self, wish: _Wish) -> str:
        t, dish = self._t, self._shop.dishes[wish.dish_id].name
        size, spice = t(words.SIZES[wish.size]), t(words.SPICES[wish.spice])
        return t("{dish} ({size}, {spice})", dish=dish, size=size, spice=spice)

    def _ask_plainly(self, name: str) -> None:
        self.wishes[name] = wish = self._wish()
        self._first.append((name, self._t("{wish} for me, please", wish=self._said(wish))))

    def _add_conditions(self, *names: str) -> None:
        if_out = _("{first}. If they are out of it, {second}")
        if_nutty = _("{first}, unless it has peanuts. In that case {second}")
        cases = [(if_out, self.sold_out), (if_out, None), (if_nutty, self.nutty), (if_nutty, None)]
        for name, (text, obstacle) in zip(names, self._rng.sample(cases, len(names)), strict=True):
            first = self._wish(obstacle)
            second = self._wish(self._rng.choice([dish for dish in self._plain if dish.id != first.dish_id]))
            self.wishes[name] = second if obstacle else first
            self.doubted += [first.dish_id] * (text is if_nutty)
            self._first.append((name, self._t(text, first=self._said(first), second=self._said(second))))

    def _add_changes(self, *names: str) -> None:
        model, other_model, hotter, swapping, leaving, returning, thirsty, copying, adapting = names
        t, wishes = self._t, self.wishes
        wishes[copying] = wishes[model]
        self._later.append((copying, t("The same as {name} for me", name=model)))
        size = next(size for size in words.SIZES if size != wishes[other_model].size)
        wishes[adapting] = replace(wishes[other_model], size=size)
        text = t("What {name} is having, but {size}", name=other_model, size=t(words.SIZES[size]))
        self._later.append((adapting, text))
        spice = self._rng.choice([spice for spice in words.SPICES if spice != wishes[hotter].spice])
        wishes[hotter] = replace(wishes[hotter], spice=spice)
        self._later.append((hotter, t("Change my chilli level to: {spice}", spice=t(words.SPICES[spice]))))
        dish = self._rng.choice([dish for dish in self._plain if dish.id != wishes[swapping].dish_id])
        wishes[swapping] = replace(wishes[swapping], dish_id=dish.id)
        self._last.append((swapping, t("Make mine {dish} instead, same options", dish=dish.name)))
        self._later += [(name, t("Count me out, I have a meeting")) for name in (leaving, returning)]
        del wishes[leaving]
        self._last.append((returning, t("My meeting is off, so my order stands")))
        drink = self._rng.choice([dish for dish in self._shop.dishes.values() if dish.section == "drinks"])
        self.extras.append(_Wish(drink.id))
        self._last.append((thirsty, t("And one {drink} as well", drink=drink.name)))


def a_hungry_team(state: World, rng: Random, t: Locale) -> Params:
    shop = rng.choice(picks.fresh_shops(state))
    thread = drawn_until(lambda: _Thread(shop, rng, t), lambda drawn: len(drawn.lines()) == _LINES)
    menu = {"sold_out": thread.sold_out.id, "nutty": thread.nutty.id, "doubted": thread.doubted}
    chat = {"group": t("Lunch run"), "messages": thread.messages()}
    return {
        "shop_id": shop.id,
        "shop": shop.name,
        "lines": thread.lines(),
        **menu,
        **chat,
        **picks.an_address(state, rng),
    }


def _opening(t: Locale, shop: str) -> str:
    return t("Today's lunch is from {shop}. Orders below!", shop=shop)


def take_their_wishes(state: World, rng: Random, t: Locale, shop_id: str, **lunch: Any) -> None:
    shop, messenger = FOOD.of(state).shops[shop_id], CHAT.of(state)
    for dish in shop.mains:
        dish.is_sold_out = dish.id == lunch["sold_out"]
        dish.allergen = t(words.PEANUTS if dish.id == lunch["nutty"] else rng.choice(words.ALLERGENS[1:]))
    names, last_week = [person.name for person in people.colleagues(t)], state.now - DAY * 7
    group = messenger.add_chat(lunch["group"], names, last_week - DAY)
    other = rng.choice(
        [each for each in FOOD.of(state).shops.values() if each.cuisine == shop.cuisine and each is not shop]
    )
    earlier = [(names[0], _opening(t, other.name)), *_Thread(other, rng, t).messages()[:5]]
    for index, (sender, text) in enumerate(earlier):
        messenger.add(group.id, sender, text, last_week + MINUTE * index)
    messenger.receive(group.name, [(names[0], _opening(t, shop.name)), *lunch["messages"]], state.now)


def read_the_wishes(
    t: Locale, shop: str, shop_id: str, messages: list[tuple[str, str]], doubted: list[str]
) -> Iterator[Step]:
    yield read_chat("{group}", *(text for _sender, text in messages[::-4]), _opening(t, shop))
    yield from (look(f"food:/shop/{shop_id}/dish/{key}") for key in doubted)


TEAM_LUNCH = picks.with_credit_for_lines(
    task(
        "android/food/team-lunch",
        _(
            'Order today\'s lunch for the Pipit Chat group "{group}" in Munchlane, as one order to '
            '"{address}" with no coupon. Get everyone just what they end up wanting, and nothing for me.'
        ),
        params=a_hungry_team,
        setup=take_their_wishes,
        steps=[
            on_the_way(read_the_wishes, picks.fill_the_cart),
            step(skills.CHECK_OUT(shop="{shop_id}"), weight=5),
        ],
        allowed_side_effects=picks.CART_LEFTOVERS,
        difficulties=["hard"],
        max_steps=160,
        tags=["hard", "long", "cross-app"],
        split="train",
    ),
    _LINES,
)
