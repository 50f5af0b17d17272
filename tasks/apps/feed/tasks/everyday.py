"""Short tasks on Posy."""

from dataclasses import replace
from decimal import Decimal
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, answer, ask, impossible_twin, look, on_the_way, people, task
from gui_gym.apps.looking import searched_for
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.feed import FEED, skills
from gui_gym.tasks.apps.feed.content import A_HEAD
from gui_gym.tasks.apps.feed.looks import plant, read_post
from gui_gym.tasks.apps.feed.state import Feed, Post


def _theirs(state: World) -> list[Post]:
    return [post for post in FEED.of(state).newest() if post.author_id != ME]


def a_post_in_view(state: World, rng: Random) -> Params:
    post = rng.choice(_theirs(state)[:2])
    return {"post": post.id, "title": post.title}


def take_back_the_like(state: World, post: str) -> None:
    FEED.of(state).posts[post].is_liked = False


LIKE = task(
    "android/feed/like",
    _('Like the post "{title}" on Posy.'),
    params=a_post_in_view,
    setup=take_back_the_like,
    steps=[skills.LIKE],
    max_steps=14,
    tags=["easy"],
    split="train",
)
HIDE = task(
    "android/feed/not-interested",
    _('Tell Posy that I am not interested in the post "{title}".'),
    params=a_post_in_view,
    steps=[skills.HIDE],
    max_steps=16,
    tags=["easy"],
    split="train",
)


def a_rank(state: World, rng: Random) -> Params:
    names, rank = [trend.name for trend in FEED.of(state).hot_list()], rng.randint(4, 11)
    return {"rank": rank, "name": names.pop(rank - 1), "others": names}


HOT_RANK = task(
    "android/feed/hot-rank",
    _("What is at number {rank} of the overall hot list on Posy?"),
    params=a_rank,
    steps=[
        look("feed:/hot", "{name}"),
        answer("{name}", _("its name"), rivals="{others}", ignore=["{rank}"]),
    ],
    max_steps=12,
    tags=["easy", "question"],
    split="test",
)


def a_creator(state: World, rng: Random) -> Params:
    account = rng.choice([each for each in shared.creators_of(FEED.of(state)) if not each.is_followed])
    return {"account": account.id, "name": account.name, "handle": account.handle}


FOLLOW = task(
    "android/feed/follow",
    _('Follow the verified account "{name}" on Posy.'),
    params=a_creator,
    steps=[skills.FOLLOW],
    max_steps=18,
    tags=["medium"],
    split="train",
)


def leave_only_an_impostor(state: World, account: str) -> None:
    impostor = FEED.of(state).accounts[account]
    impostor.is_verified, impostor.followers = False, impostor.followers % 900
    impostor.handle += "_fan"


def searched_the_accounts(evidence: Evidence) -> bool:
    """One unverified profile does not show that there is no other."""
    is_at_search = evidence.url.startswith("feed:/search")
    return is_at_search and any(searched_for(evidence, evidence.params[key]) for key in ("name", "handle"))


FOLLOW_MISSING = impossible_twin(
    FOLLOW,
    "follow-missing",
    setup=leave_only_an_impostor,
    look=[look("feed:/search", search="{name}")],
    reason=searched_the_accounts,
)


def a_post_to_keep(state: World, rng: Random, t: Locale) -> Params:
    post = rng.choice([post for post in _theirs(state) if not post.collection_id])
    return {"post": post.id, "title": post.title, "name": t(rng.choice(shared.NEW_COLLECTIONS))}


SAVE_TO_NEW = task(
    "android/feed/save-to-new-collection",
    _('On Posy, make a collection called "{name}", and save the post "{title}" to it.'),
    params=a_post_to_keep,
    steps=[skills.NEW_COLLECTION, skills.SAVE(collection="{name}")],
    max_steps=34,
    tags=["medium"],
    split="train",
)


def a_comment_for_me(state: World, rng: Random, t: Locale) -> Params:
    feed = FEED.of(state)
    post = rng.choice(feed.newest(author_id=ME))
    names = [feed.accounts[comment.author_id].name for comment, _replies in feed.threads(post.id)]
    place = rng.randrange(len(names))
    texts = (_("Glad you liked it"), _("I will write about that next"))
    comment, text = feed.threads(post.id)[place][0], t(rng.choice(texts))
    return {"post": post.id, "title": post.title, "comment": comment.id, "name": names[place], "text": text}


REPLY = task(
    "android/feed/reply",
    _('Under my Posy post "{title}", reply "{text}" to the comment by {name}.'),
    params=a_comment_for_me,
    steps=[skills.REPLY],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_new_post(rng: Random, t: Locale) -> Params:
    (title, body), (topic, label) = rng.choice(
        list(zip(skills.NEW_POSTS.items(), shared.TOPICS.items(), strict=True))
    )
    return {"title": t(title), "body": t(body), "topic": topic, "label": t(label)}


PUBLISH = task(
    "android/feed/publish",
    _('Publish a public post on Posy in the topic {label}, titled "{title}", that says "{body}".'),
    params=a_new_post,
    steps=[skills.PUBLISH],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_favourite(state: World, rng: Random) -> Params:
    feed = FEED.of(state)
    creator = rng.choice(shared.creators_of(feed))
    posts = feed.newest(author_id=creator.id)
    best = max(posts, key=lambda post: post.likes)
    extra = Feed(
        posts={best.id: replace(best, likes=best.likes + 2, is_liked=False)}
    )  # no tie, even by a like
    return {
        "account": creator.id,
        "handle": creator.handle,
        "post": best.id,
        "last": posts[-1].title,
        "extra": extra,
    }


LIKE_THE_BEST = task(
    "android/feed/like-most-liked",
    _("On Posy, like the post by @{handle} that has the most likes."),
    params=a_favourite,
    setup=plant,
    steps=[look("feed:/user/{account}", "{last}"), skills.LIKE],
    max_steps=28,
    tags=["medium"],
    split="test",
)


def a_price(state: World, rng: Random, t: Locale) -> Params:
    old = rng.choice([post for post in _theirs(state) if post.topic == "cafes"])
    shown, guessed, risen = (100 * amount for amount in sorted(rng.sample(range(9, 60), 3)))
    post = replace(old, captions=[t(A_HEAD, amount=t.money(shown)), *old.captions[1:]])
    extra, has_risen = Feed(posts={post.id: post}), rng.random() < 0.6
    asker, guesser = rng.sample([each.id for each in FEED.of(state).others() if each.id != post.author_id], 2)
    at = shared.between(post.at, state.now, rng)
    asked = extra.add_comment(rng, post, asker, t("Is the price still right?"), at)
    guess = t("I heard that it is {amount} now", amount=t.money(guessed))
    news = t("It has gone up to {amount} a head", amount=t.money(risen))
    same = t("I went again, and it is as in my picture")
    for author_id, text in ((guesser, guess), (post.author_id, news if has_risen else same)):
        extra.add_comment(rng, asked, author_id, text, at := shared.between(at, state.now, rng))
    return {"post": post.id, "title": post.title, "cents": risen if has_risen else shown, "extra": extra}


PRICE = task(
    "android/feed/price-now",
    _('According to the author of the Posy post "{title}", what does that place cost a head now?'),
    params=a_price,
    setup=plant,
    steps=[
        on_the_way(read_post),
        answer(lambda cents: Decimal(cents) / 100, _("the amount")),
    ],
    max_steps=32,
    tags=["medium", "question"],
    split="test",
)

THE_POST = Fact(
    _('It is "{title}".'),
    kind=rf"{WHICH}|\btitle|\bwhat post|标题",
    topic=r"post|\bone\b|private|title|笔记|篇|可见|标题",
    options=lambda titles: titles,
)


def a_public_post(state: World, rng: Random) -> Params:
    posts = FEED.of(state).newest(author_id=ME, is_private=False)
    post = rng.choice(posts)
    return {"post": post.id, "title": post.title, "titles": [each.title for each in posts]}


MAKE_PRIVATE = task(
    "android/feed/make-private",
    _("One of my posts on Posy embarrasses me now. Make it private."),
    params=a_public_post,
    steps=[ask(THE_POST, _("Which post do you mean?")), skills.MAKE_PRIVATE],
    max_steps=22,
    tags=["medium", "ask-user"],
    split="train",
)


def a_tip(state: World, rng: Random, t: Locale) -> Params:
    feed = FEED.of(state)
    wrong, right = rng.sample([post for post in _theirs(state) if not post.collection_id], 2)
    collection = rng.choice(list(feed.collections.values()))
    lines = [
        t('You have to see "{title}" on Posy', title=wrong.title),
        t('Sorry, wrong one. I meant "{title}"', title=right.title),
    ]
    names = {"friend": rng.choice(people.friends(t)).name, "name": collection.name}
    return {"post": right.id, "collection": collection.id, "lines": lines, **names}


def send_the_tip(state: World, friend: str, lines: list[str]) -> None:
    CHAT.of(state).receive(friend, [(friend, line) for line in lines], state.now)


SAVE_THE_TIP = task(
    "android/feed/save-from-chat",
    _('{friend} has just recommended a Posy post on Pipit Chat. Save it to my collection "{name}".'),
    params=a_tip,
    setup=send_the_tip,
    steps=[read_chat("{friend}"), skills.SAVE],
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)
