"""Judge the entries to a giveaway, whose rules are spread over a post and its comments."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, task
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME, drawn_id
from gui_gym.tasks.apps.feed import FEED, skills
from gui_gym.tasks.apps.feed.looks import plant, read_post
from gui_gym.tasks.apps.feed.state import Feed, Post
from gui_gym.tasks.apps.item_by_item import item_by_item

_CARDS = (_("lighthouse"), _("forest"), _("beach"))
_WISHES = (
    _("The {card} card, please"),
    _("Count me in for the {card} one"),
    _("The {other} one is nice, but I choose the {card} one"),
)
_RULES = _(
    "To enter, follow me, and by the end of {day} write a comment that names the card you want: lighthouse, "
    "forest or beach. A reply is no entry, but in a reply to your own entry you may switch cards or withdraw "
    "at any time. Any changes to these rules will be in my comments and replies."
)
VALID = ("plain", "in the extension", "on the last day", "reopened city", "switched", "teased", "came back")
INVALID = ("late", "no follower", "closed city", "gone", "switched to gone", "withdrew", "no card")
# The profile is what decides these.
_ALSO_INVALID = ("no follower", "closed city")


def _replies(case: str, t: Locale, card: str, gone: str) -> list[tuple[bool, str]]:
    """Each with whether the entrant wrote it."""
    switch = _("Make that the {card} one instead")
    leave = t("I withdraw, let someone else win")
    return {
        "switched": [(True, t(switch, card=card))],
        "switched to gone": [(True, t(switch, card=gone))],
        "withdrew": [(True, leave)],
        "teased": [(False, leave)],
        "came back": [(True, t(switch, card=gone)), (True, t(switch, card=card))],
        "gone": [(False, t(switch, card=card))],
    }.get(case, [])


def entries(state: World, rng: Random, t: Locale) -> Params:
    feed, extra = FEED.of(state), Feed()
    opened = datetime.datetime.combine(state.now.date(), datetime.time()) - datetime.timedelta(
        rng.randint(14, 20)
    )

    def on(day: int) -> datetime.datetime:
        return opened + datetime.timedelta(day, minutes=rng.randrange(480, 1380))

    title = t("Postcard giveaway")
    post = Post(
        drawn_id(rng), ME, title, "travel", "lighthouse", opened, 214, body=t(_RULES, day=t.date(on(4)))
    )
    extra.posts[post.id] = post
    last_day, (gone, *cards) = rng.randint(7, 9), map(t, rng.sample(_CARDS, 3))
    closed, reopened, *cities = map(t, rng.sample(shared.CITIES, len(shared.CITIES)))
    update = t(
        "Entries now close at the end of {day}. Sorry, nobody whose profile says {one} or {other} can enter.",
        day=t.date(on(last_day)),
        **dict(zip(("one", "other"), rng.sample((closed, reopened), 2), strict=True)),
    )
    extra.add_comment(rng, post, ME, update, on(2)).is_pinned = True
    news = t("The {card} cards got wet, so entries for them are void.", card=gone)
    extra.add_comment(rng, post, ME, news, on(3))
    cases = [*VALID, *INVALID, *rng.sample(VALID, rng.randint(1, 4)), *_ALSO_INVALID, *rng.sample(INVALID, 2)]
    asker, *entrants = rng.sample(shared.named_once(feed), len(cases) + 1)
    question = t("Why not {city}? My aunt lives there.", city=reopened)
    asked = extra.add_comment(rng, post, asker.id, question, on(3))
    ruling = t("I found a courier, so {city} can enter after all.", city=reopened)
    extra.add_comment(rng, asked, ME, ruling, on(4))
    judged = {}
    for case, account in zip(cases, entrants, strict=True):
        city = {"closed city": closed, "reopened city": reopened}.get(case, rng.choice(cities))
        extra.accounts[account.id] = replace(account, city=city, follows_me=case != "no follower")
        days = {"in the extension": 5, "on the last day": last_day, "late": last_day + 1}
        at, (card, other) = on(days.get(case, rng.randint(0, last_day))), rng.sample(cards, 2)
        wanted, passed_over = (
            (gone, card) if case in ("gone", "switched") else (card, rng.choice((other, gone)))
        )
        text = t(rng.choice(_WISHES), card=wanted, other=passed_over)
        no_card = t("Count me in, they are all lovely")
        entry = extra.add_comment(rng, post, account.id, no_card if case == "no card" else text, at)
        for is_own, reply in _replies(case, t, card, gone):
            at += datetime.timedelta(minutes=rng.randint(5, 25))
            extra.add_comment(rng, entry, account.id if is_own else asker.id, reply, at)
        judged[entry.id] = case
    items = [(top.id, judged[top.id]) for top, _own in extra.threads(post.id) if top.id in judged]
    return {"post": post.id, "title": title, "items": items, "extra": extra}


def judge(world: World, post: str, item: tuple[str, str]) -> Iterator[Step]:
    comment_id, case = item
    if case in (*VALID, *_ALSO_INVALID):
        yield look(f"feed:/user/{FEED.of(world).comments[comment_id].author_id}", about=[post, comment_id])
    if case in VALID:
        yield skills.LIKE_COMMENT(comment=comment_id)


GIVEAWAY = task(
    "android/feed/judge-giveaway",
    _(
        'My giveaway on Posy, "{title}", has closed. Like the comment of each entry that is '
        "valid by my rules "
        "as they now stand, and like nothing else."
    ),
    params=entries,
    setup=plant,
    steps=[on_the_way(read_post), *item_by_item(judge, 8)],
    max_steps=190,
    difficulties=["hard"],
    tags=["hard", "long"],
    split="train",
)
