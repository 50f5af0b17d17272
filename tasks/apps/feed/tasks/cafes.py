"""Sort saved posts by rules in a note. What decides is on later pictures, and in their authors' replies."""

import datetime
from collections.abc import Iterator
from itertools import product
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, task
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.feed import FEED, skills
from gui_gym.tasks.apps.feed.content import A_HEAD, add_post
from gui_gym.tasks.apps.feed.looks import plant, read_post
from gui_gym.tasks.apps.feed.state import Feed
from gui_gym.tasks.apps.item_by_item import item_by_item
from gui_gym.tasks.apps.notes import NOTES

_BRANCHES = (
    _("{it}, the river branch"),
    _("{it}, the station branch"),
    _("{it}, the park branch"),
)
_RULES = _(
    'Move a café to "{target}" if it opens on Sundays and costs at most {limit} a head. Where dogs may come '
    "inside, up to {higher} is fine.\nIf it has closed for good, remove it from my saved "
    "posts.\nLeave the rest "
    "where they are.\nBelieve only a post's author. What they say in its comments overrules the post."
)
_WITH_SUNDAY = (_("Open Tue to Sun"), _("Closed on Mondays only"))
_NO_SUNDAY = (_("Open Mon to Sat"), _("Open on weekdays only"))
_DOGS = _("Dogs may come inside.")
_NO_DOGS = (_("Dogs must wait outside."), _("A cat lives here."))
_NEWS = {
    "price": _("It is {amount} a head now"),
    "opens": _("They now open on Sundays too"),
    "shuts": _("They no longer open on Sundays"),
    "closed": _("It has closed for good"),
    "painted": _("It was closed for painting, and is open as before"),
}
# What the post says of the price, of Sundays and of dogs; then news, and whether the author gives it.
# A price is "low" up to the limit, "middle" up to the one with dogs, and "high" beyond.
_CASES = {
    "move": (
        ("low", True, False, "painted", True),
        ("middle", True, True, "", False),
        ("high", True, False, "price low", True),
        ("low", False, False, "opens", True),
        ("low", True, False, "closed", False),
        ("low", True, True, "price middle", True),
        ("low", True, False, "price high", False),
    ),
    "stay": (
        ("middle", True, False, "", False),
        ("high", True, True, "painted", True),
        ("low", True, False, "price middle", True),
        ("low", True, True, "shuts", True),
        ("low", False, False, "opens", False),
        ("high", True, False, "price low", False),
    ),
    "remove": (("low", True, False, "closed", True), ("high", False, True, "closed", True)),
}


def saved_cafes(state: World, rng: Random, t: Locale) -> Params:
    feed, extra, limit = FEED.of(state), Feed(), rng.randint(18, 30)
    higher = limit + rng.randint(5, 8)
    ranges = {"low": (limit - 3, limit), "middle": (limit + 1, higher), "high": (higher + 1, higher + 4)}
    names = (t("Cafés to try"), t("Sunday cafés"))
    source, target = (extra.add_collection(rng, name) for name in names)
    counts = {"move": rng.randint(5, 6), "stay": rng.randint(5, 6), "remove": rng.randint(1, 2)}
    cases = [(fate, case) for fate, count in counts.items() for case in rng.sample(_CASES[fate], count)]
    places = rng.sample(list(product(_BRANCHES, shared.SUBJECTS["cafes"].items())), len(cases))
    fates = {}
    for (fate, case), (branch, (cafe, scene)) in zip(cases, places, strict=True):
        price, has_sunday, has_dogs, news, is_by_author = case
        author, at = (
            rng.choice(shared.creators_of(feed)),
            shared.before(state.now, rng, 90) - datetime.timedelta(9),
        )
        post = add_post(extra, rng, t, author.id, (t(branch, it=t(cafe)), "cafes", scene), at)
        post.body = t("{text} {more}", text=post.body, more=t(_DOGS if has_dogs else rng.choice(_NO_DOGS)))
        hours = t(rng.choice(_WITH_SUNDAY if has_sunday else _NO_SUNDAY))
        post.captions = [t(A_HEAD, amount=t.money(100 * rng.randint(*ranges[price]))), hours]
        post.collection_id, fates[post.id] = source.id, fate
        kind, _space, level = news.partition(" ")
        if news:
            at, asker = shared.between(at, state.now, rng), rng.choice(feed.others()[:20])
            asked = extra.add_comment(rng, post, asker.id, t("Any news of this place?"), at)
            namesake = shared.namesake_of(feed, author)
            text = t(_NEWS[kind], amount=t.money(100 * rng.randint(*ranges[level or "low"])))
            by = author if is_by_author else namesake
            extra.add_comment(rng, asked, by.id, text, shared.between(at, state.now, rng))
    rules = [
        t(
            _RULES,
            target=target.name,
            limit=t.money(100 * (limit + off)),
            higher=t.money(100 * (higher + off)),
        )
        for off in (0, rng.choice((-4, 4)))
    ]
    items = [(post.id, fates[post.id]) for post in extra.newest()]
    return {
        "name": source.name,
        "source": source.id,
        "target": target.id,
        "rules": rules,
        "items": items,
        "extra": extra,
    }


def save_them(state: World, t: Locale, extra: Feed, rules: list[str]) -> None:
    plant(state, extra)
    for text, days in zip(rules, (6, 33), strict=True):
        NOTES.of(state).add(t("Café rules"), text, state.now - datetime.timedelta(days))


def _the_rules(world: World, rules: list[str]) -> str:
    return next(f"notes:/note/{note.id}" for note in NOTES.of(world).notes.values() if note.body == rules[0])


def sort(world: World, target: str, item: tuple[str, str]) -> Iterator[Step]:
    post_id, fate = item
    yield from read_post(world, post_id)
    if fate != "stay":
        yield skills.SAVE(post=post_id, collection=target) if fate == "move" else skills.UNSAVE(post=post_id)


SORT_CAFES = task(
    "android/feed/sort-cafes",
    _('Sort out my Posy collection "{name}" by the newest of my notes called "Café rules" in Notes.'),
    params=saved_cafes,
    setup=save_them,
    steps=[look(_the_rules), look("feed:/collection/{source}"), *item_by_item(sort, 6)],
    max_steps=260,
    difficulties=["hard"],
    tags=["hard", "long", "cross-app"],
    split="test",
)
