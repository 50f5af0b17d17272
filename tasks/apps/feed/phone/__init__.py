"""Posy on the phone."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps.community.content import TOPICS
from gui_gym.tasks.apps.community.figures import page_helpers
from gui_gym.tasks.apps.community.state import ME, Account
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.functions import search

PHONE = PhoneFace(
    FEED,
    _("Posy"),
    "flower",
    hue=15,
    online=True,
    shared=lambda world: {**page_helpers(world), "feed": FEED.of(world), "TOPICS": TOPICS},
)
PHONE.show("/post/{post_id}", "post.html", post=lambda world, post_id: FEED.of(world).posts[post_id])
PHONE.show(
    "/collection/{key}", "collection.html", collection=lambda world, key: FEED.of(world).collections[key]
)
PHONE.show("/new", "new.html")


@PHONE.page("/")
def home_page(
    world: World, tab: Literal["following", "explore", "nearby"] = "explore", topic: str = ""
) -> View:
    feed = FEED.of(world)
    tabs: dict[str, Callable[[Account], bool]] = {
        "following": lambda author: author.is_followed,
        "explore": lambda author: True,
        "nearby": lambda author: author.city == feed.accounts[ME].city,
    }
    posts = [
        post
        for post in feed.newest(is_hidden=False)
        if post.author_id != ME and topic in ("", post.topic) and tabs[tab](feed.accounts[post.author_id])
    ]
    return View("home.html", tab=tab, topic=topic, posts=posts)


@PHONE.page("/hot")
def hot_page(world: World, topic: str = "") -> View:
    return View("hot.html", topic=topic)


@PHONE.page("/search")
def search_page(world: World, q: str = "") -> View:
    return View("search.html", asked=q, matching=partial(search, world))


@PHONE.page("/me")
@PHONE.page("/user/{account_id}")
def profile_page(
    world: World, account_id: str = ME, tab: Literal["posts", "saved", "liked"] = "posts"
) -> View:
    account = FEED.of(world).accounts[account_id]
    return View("profile.html", account=account, tab=tab if account_id == ME else "posts")


@PHONE.page("/people")
def people_page(world: World, followers: bool = False) -> View:
    listed = [
        each for each in FEED.of(world).others() if (each.follows_me if followers else each.is_followed)
    ]
    return View("people.html", followers=followers, accounts=listed)


@PHONE.page("/inbox")
def inbox_page(world: World) -> View:
    feed = FEED.of(world)
    own = {post.id for post in feed.newest(author_id=ME)}
    received = (each for each in feed.comments.values() if each.post_id in own and each.author_id != ME)
    return View("inbox.html", comments=sorted(received, key=lambda each: each.at, reverse=True))
