"""Seeded posts and trends."""

import datetime
from collections.abc import Sequence
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME, drawn_id
from gui_gym.tasks.apps.feed.state import Feed, Post, Trend

PATTERNS: dict[str, Sequence[str]] = {
    "food": (
        _("Easy {it} for a weeknight"),
        _("Grandma's {it}, step by step"),
        _("Three mistakes with {it}"),
        _("My lighter take on {it}"),
    ),
    "travel": (
        _("Two days at {it}"),
        _("{it} on a small budget"),
        _("Sunrise spots around {it}"),
        _("What to pack for {it}"),
    ),
    "cafes": (
        _("An afternoon at {it}"),
        _("What to order at {it}"),
        _("Is {it} worth the queue?"),
        _("The best seat in {it}"),
    ),
    "pets": (
        _("{it} turns three"),
        _("A day in the life of {it}"),
        _("{it} meets the vet"),
        _("Teaching {it} to sit"),
    ),
}
A_HEAD = _("About {amount} a head")

# For each topic a body, and the captions of the further pictures.
_TEXTS = {
    "food": (
        _("It takes {n} minutes and one pan. Taste before you add salt, and serve it hot."),
        (_("Get everything ready first"), _("Serves {few}")),
    ),
    "travel": (
        _("Take bus {n} from the station, and go early. By noon the paths are crowded."),
        (_("The view from the path"), _("Allow {few} hours")),
    ),
    "cafes": (
        _("A calm room with {n} seats and good light. The prices are in the pictures."),
        (A_HEAD, _("{few} minutes from the metro")),
    ),
    "pets": (
        _("After {n} photos, these are the ones that were not a blur."),
        (_("Waiting for a treat"),),
    ),
}
_COLLECTIONS = (_("Saved"), _("Recipes"), _("Trips"))


def add_post(
    feed: Feed, rng: Random, t: Locale, author_id: str, about: tuple[str, str, str], at: datetime.datetime
) -> Post:
    """`about` is its title, its topic and its scene."""
    post = Post(drawn_id(rng), author_id, *about, at, rng.randrange(12, 9000), saves=rng.randrange(900))
    body, captions = _TEXTS[post.topic]
    blanks = {
        "n": rng.randrange(12, 60),
        "few": rng.randint(2, 6),
        "amount": t.money(rng.randint(8, 40) * 100),
    }
    post.body, post.captions = t(body, **blanks), [t(caption, **blanks) for caption in captions]
    feed.posts[post.id] = post
    return post


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Feed:
    feed = Feed()
    creators = shared.add_accounts(feed, rng, t, creators=9)
    authors = [ME] * 5 + [each.id for each in creators * 4 + rng.sample(feed.others()[:20], 7)]
    for author_id, about in zip(authors, rng.sample(shared.titles(PATTERNS, t), len(authors)), strict=True):
        post = add_post(feed, rng, t, author_id, about, shared.before(now, rng, 40))
        shared.add_chatter(feed, rng, t, post, rng.randint(2, 4), now)
    own, theirs = list(feed.posts.values())[:5], list(feed.posts.values())[5:]
    own[0].is_private = True
    for post in rng.sample(theirs, 6):
        feed.add_comment(rng, post, ME, t("Bookmarked, thanks"), shared.between(post.at, now, rng))
    anything, recipes, trips = (feed.add_collection(rng, t(name)) for name in _COLLECTIONS)
    for post in rng.sample(theirs, 11):
        post.collection_id = {"food": recipes, "travel": trips}.get(post.topic, anything).id
    for post in rng.sample(theirs, 7):
        post.is_liked = True
    for post in rng.sample(theirs, 5):
        post.is_sponsored = True
    subjects = [(topic, name) for topic, names in shared.SUBJECTS.items() for name in names]
    for (topic, name), heat in zip(subjects, rng.sample(range(20, 990), len(subjects)), strict=True):
        trend = Trend(drawn_id(rng), t(name), topic, heat * 1000, rng.choice(("", "", "hot", "new")))
        feed.trends[trend.id] = trend
    return feed
