"""Seeded accounts, subjects and comments. Names are made of short lists of words."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import _, people
from gui_gym.tasks.apps.community.state import ME, Account, Community, Posted, drawn_id

TOPICS = {
    "food": _("Food"),
    "travel": _("Travel"),
    "cafes": _("Cafés"),
    "pets": _("Pets"),
}
# By topic, what can be posted about, and what its picture shows.
SUBJECTS = {
    "food": {
        _("beef noodles"): "noodles",
        _("sesame noodles"): "noodles",
        _("chicken rice"): "rice",
        _("green salad"): "salad",
        _("hotpot"): "hotpot",
        _("pork dumplings"): "dumplings",
        _("salmon rolls"): "sushi",
        _("cheeseburgers"): "burger",
        _("pan pizza"): "pizza",
        _("sponge cake"): "cake",
    },
    "travel": {
        _("Gull Bay"): "beach",
        _("Shell Cove"): "beach",
        _("Mount Arden"): "mountains",
        _("Frost Peak"): "mountains",
        _("Port Lumen"): "city",
        _("Fern Hollow"): "forest",
        _("Cape Wren"): "lighthouse",
        _("Amber Plain"): "balloons",
    },
    "cafes": {
        _("Little Kiln"): "coffee",
        _("Blue Door"): "coffee",
        _("Slow Pour"): "coffee",
        _("Pearl Room"): "drink",
        _("Tea Attic"): "drink",
        _("Crumb Lane"): "cake",
        _("Petal House"): "flowers",
    },
    "pets": {
        _("Mochi"): "cat",
        _("Pepper"): "cat",
        _("Tofu"): "cat",
        _("Biscuit"): "dog",
        _("Waffle"): "dog",
    },
}
CITIES = (
    *(_("Eastmere"), _("Westmere"), _("Norhaven")),
    *(_("Southwick"), _("Lakeford"), _("Hillcrest")),
)
MY_COMMENTS = (
    _("Adding this to my list"),
    _("I will try it on Saturday"),
    _("The colours are lovely"),
    _("More of these, please"),
)
BIOS = (
    _("Weekend cook and slow walker"),
    _("Always planning the next trip"),
    _("Here for cats and coffee"),
    _("Small joys, written down"),
    _("New posts every Friday"),
)
NEW_COLLECTIONS = (
    *(_("Summer plans"), _("Show Mom")),
    *(_("Rainy days"), _("Good ideas")),
)

_MOODS = (
    *(_("Sleepy"), _("Hungry"), _("Roaming"), _("Sunny")),
    *(_("Quiet"), _("Lucky"), _("Busy"), _("Tiny")),
)
_MASCOTS = (
    *(_("Otter"), _("Peach"), _("Fox"), _("Lemon")),
    *(_("Panda"), _("Cloud"), _("Robin"), _("Olive")),
)
_REMARKS = (
    _("Saved for later"),
    _("This made my day"),
    _("Which camera do you use?"),
    _("Sending this to my sister"),
    _("I was waiting for this one"),
    _("So useful, thank you"),
    _("How long did it take?"),
    _("The light is beautiful"),
    _("Not for me, but well made"),
    _("Came here from the front page"),
    _("Will there be a sequel?"),
    _("My favourite so far"),
)
_ANSWERS = (
    _("Thanks for stopping by"),
    _("I was about to say that"),
    _("Same here"),
    _("More on that soon"),
)


def before(moment: datetime.datetime, rng: Random, most_days: float) -> datetime.datetime:
    return moment - datetime.timedelta(minutes=rng.randrange(20, int(most_days * 24 * 60)))


def between(start: datetime.datetime, end: datetime.datetime, rng: Random) -> datetime.datetime:
    return (start + (end - start) * rng.uniform(0.1, 0.9)).replace(microsecond=0)


def add_account(site: Community[Any], rng: Random, t: Locale, name: str, handle: str) -> Account:
    city, bio, followers = t(rng.choice(CITIES)), t(rng.choice(BIOS)), rng.randrange(8, 900)
    account = Account(drawn_id(rng), name, handle, city, bio, followers)
    site.accounts[account.id] = account
    return account


def add_people(
    site: Community[Any], rng: Random, t: Locale, persons: Iterable[people.Person]
) -> list[Account]:
    """A handle ends in a number of its own, since some people share a name."""
    added = []
    for person in persons:
        handle = f"{person.email.partition('@')[0].replace('.', '')}{len(site.accounts) + 10}"
        added.append(account := add_account(site, rng, t, person.name, handle))
        account.follows_me = rng.random() < 0.5
    return added


def add_accounts(site: Community[Any], rng: Random, t: Locale, creators: int) -> list[Account]:
    """The user, the people whom they know, and creators. Returns the creators."""
    me = people.me(t)
    site.accounts[ME] = Account(ME, me.name, me.email.partition("@")[0], t(rng.choice(CITIES)))
    known, made = add_people(site, rng, t, people.everyone(t)), []
    for mood, mascot in rng.sample(list(product(_MOODS, _MASCOTS)), creators):
        name = t("{mood} {mascot}", mood=t(mood), mascot=t(mascot))
        made.append(creator := add_account(site, rng, t, name, f"{mood}{mascot}".lower()))
        creator.followers, creator.is_verified = rng.randrange(12_000, 900_000), True
    for account in (*rng.sample(known, 6), *rng.sample(made, creators // 3)):
        account.is_followed = True
    return made


def creators_of(site: Community[Any]) -> list[Account]:
    return [account for account in site.others() if account.is_verified]


def _add_impostor(site: Community[Any], rng: Random, t: Locale, of: Account) -> Account:
    """An account with the same name and nearly the same handle."""
    handle = f"{of.handle}{rng.choice(('_', '.tv', '_real', '.'))}{rng.randrange(1, 100)}"
    return add_account(site, rng, t, of.name, handle)


def add_crowd(
    site: Community[Any],
    rng: Random,
    t: Locale,
    patterns: Mapping[str, Sequence[str]],
    sequels: Sequence[str],
) -> list[tuple[Account, tuple[str, str, str]]]:
    """The further accounts of a hard world. Returns an author for each title that is still free."""
    creators, crowd, taken = creators_of(site), people.crowd(t), {post.title for post in site.posts.values()}
    others = add_people(site, rng, t, [*crowd[:60], *crowd[-10:]])
    others += [_add_impostor(site, rng, t, creator) for creator in creators]
    return [
        (rng.choice(rng.choice((creators, others))), (full, topic, scene))
        for (title, topic, scene), sequel in product(titles(patterns, t), sequels)
        if (full := t(sequel, title=title)) not in taken
    ]


def namesake_of(site: Community[Any], account: Account) -> Account:
    """In a hard world, each creator has one."""
    return next(each for each in site.others() if each.name == account.name and each is not account)


def named_once(site: Community[Any]) -> list[Account]:
    """The ordinary users who can be told apart by name, as under a comment, which shows no handle."""
    counts = Counter(account.name for account in site.accounts.values())
    return [each for each in site.others() if counts[each.name] == 1 and not each.is_verified]


def titles(patterns: Mapping[str, Sequence[str]], t: Locale) -> list[tuple[str, str, str]]:
    """Every title that the patterns of each topic give, with that topic and a scene."""
    return [
        (t(pattern, it=t(subject)), topic, scene)
        for topic, own in patterns.items()
        for pattern, (subject, scene) in product(own, SUBJECTS[topic].items())
    ]


def add_chatter(
    site: Community[Any], rng: Random, t: Locale, post: Posted, count: int, now: datetime.datetime
) -> None:
    """Comments by different people, some with replies."""
    readers = [key for key in site.accounts if key not in (ME, post.author_id)]
    for author_id, remark in zip(rng.sample(readers, count), rng.sample(_REMARKS, count), strict=True):
        comment = site.add_comment(rng, post, author_id, t(remark), between(post.at, now, rng))
        for answer in rng.sample(_ANSWERS, rng.choice((0, 0, 0, 1, 2))):
            by = rng.choice((post.author_id, rng.choice(readers)))
            site.add_comment(rng, comment, by, t(answer), between(comment.at, now, rng))
