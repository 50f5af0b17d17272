"""Add up a travel diary, whose figures are on its pictures and are corrected in its comments."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way, task
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.content import add_post
from gui_gym.tasks.apps.feed.looks import plant, read_post
from gui_gym.tasks.apps.feed.state import Feed

_COSTS = (_("Meals"), _("Fares"), _("Tickets"))
_CORRECTION = _("Correction: {cost} came to {amount} that day")
_REFUND = _("I got {amount} back on that day's {cost}")
_CASES = ("corrected", "corrected twice", "refunded", "other cost", "by a namesake", "shared", "reposted")


def a_diary(state: World, rng: Random, t: Locale) -> Params:
    feed, extra, total = FEED.of(state), Feed(), 0
    author, reader = rng.choice(shared.creators_of(feed)), rng.choice(feed.others()[:20])
    namesake = shared.namesake_of(feed, author)
    place, scene = rng.choice(list(shared.SUBJECTS["travel"].items()))
    wanted, other, _third = map(t, rng.sample(_COSTS, 3))
    cases = [*_CASES, *rng.sample(_CASES, 3), *[""] * rng.randint(2, 4)]
    rng.shuffle(cases)
    began = state.now - datetime.timedelta(rng.randint(22, 30))

    def post_day(day: int, author_id: str, at: datetime.datetime, body: str) -> tuple[str, int]:
        title = t("{place} diary, day {day}", place=t(place), day=day)
        post = add_post(extra, rng, t, author_id, (title, "travel", scene), at)
        spent = {t(cost): 20 * rng.randint(60, 400) for cost in _COSTS}
        post.body, post.captions = (
            body,
            ["\n".join(f"{cost} {t.money(cents)}" for cost, cents in spent.items())],
        )
        return post.id, spent[wanted]

    plain = t("What I spent today is on the second picture.")
    halved = t("The second picture has the bills for me and my cousin. We each paid half of everything.")
    again = t("I mixed up my receipts. This replaces my earlier post for the same day.")
    for day, case in enumerate(cases, 1):
        at = began + datetime.timedelta(day, minutes=rng.randrange(200))
        post_id, cents = post_day(day, author.id, at, halved if case == "shared" else plain)
        first, second, refund = 20 * rng.randint(60, 400), 20 * rng.randint(60, 400), 20 * rng.randint(10, 50)
        replies, cents = {
            "corrected": ([(_CORRECTION, wanted, first)], first),
            "corrected twice": ([(_CORRECTION, wanted, first), (_CORRECTION, wanted, second)], second),
            "refunded": ([(_REFUND, wanted, refund)], cents - refund),
            "other cost": ([(_CORRECTION, other, first)], cents),
            "by a namesake": ([(_CORRECTION, wanted, first)], cents),
            "shared": ([], cents // 2),
        }.get(case, ([], cents))
        if case == "reposted":
            _id, cents = post_day(day, author.id, at + datetime.timedelta(rng.randint(2, 5), hours=5), again)
        if replies:
            question = t("Are those figures right?")
            asked = extra.add_comment(
                rng, extra.posts[post_id], reader.id, question, at + datetime.timedelta(1)
            )
            for later, (words, cost, amount) in enumerate(replies, 2):
                by, text = (
                    namesake if case == "by a namesake" else author,
                    t(words, cost=cost, amount=t.money(amount)),
                )
                extra.add_comment(rng, asked, by.id, text, at + datetime.timedelta(later))
        total += cents
    post_day(len(cases) + 1, namesake.id, began + datetime.timedelta(len(cases) + 1), plain)
    names = {"handle": author.handle, "place": t(place), "cost": wanted}
    return {"account": author.id, "cents": total, "extra": extra, **names}


def read_the_diary(world: World, account: str, extra: Feed) -> Iterator[Step]:
    yield look(f"feed:/user/{account}")
    for post in extra.newest(author_id=account):
        yield from read_post(world, post.id)


DIARY_TOTAL = task(
    "android/feed/diary-total",
    _(
        'On Posy, @{handle} kept a diary of a trip to {place}. What did "{cost}" cost them '
        "personally over the "
        "whole trip, after all of their own corrections and refunds?"
    ),
    params=a_diary,
    setup=plant,
    steps=[on_the_way(read_the_diary), answer(lambda cents: Decimal(cents) / 100, _("the amount"))],
    max_steps=200,
    difficulties=["hard"],
    tags=["hard", "long", "question"],
    split="train",
)
