"""Accounts, what they post, the comments on that, and the user's collections."""

import copy
import datetime
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from gui_gym import Locale
from gui_gym.apps import new_id, require, same_text

ME = "me"
MAX_NAME, MAX_TEXT = 40, 500


def drawn_id(rng: Random) -> str:
    """The same in every language, and so are the pictures that are drawn from it."""
    return f"{rng.getrandbits(44):011x}"


def require_text(text: str, longest: int, t: Locale) -> None:
    require(text, t("Type something first."))
    require(len(text) <= longest, t("At most {count} characters.", count=longest))


@dataclass
class Account:
    id: str
    name: str
    handle: str
    city: str
    bio: str = ""
    followers: int = 0  # without the user
    is_verified: bool = False
    is_followed: bool = False
    follows_me: bool = False


@dataclass
class Posted:
    id: str
    author_id: str
    title: str
    topic: str
    scene: str  # what its picture shows
    at: datetime.datetime
    likes: int = 0  # without the user's
    is_liked: bool = False
    collection_id: str = ""
    is_hidden: bool = False  # the user is not interested


@dataclass
class Comment:
    """One with a `parent_id` is a reply. Replies have no replies."""

    id: str
    post_id: str
    author_id: str
    text: str
    at: datetime.datetime
    parent_id: str = ""
    likes: int = 0
    is_liked: bool = False
    is_pinned: bool = False

    set_by_app = ("author_id", "at", "likes")


@dataclass
class Collection:
    id: str
    name: str


Post = TypeVar("Post", bound=Posted)


@dataclass
class Community(Generic[Post]):
    accounts: dict[str, Account] = field(default_factory=dict)
    posts: dict[str, Post] = field(default_factory=dict)
    comments: dict[str, Comment] = field(default_factory=dict)
    collections: dict[str, Collection] = field(default_factory=dict)

    def others(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.id != ME]

    def accounts_matching(self, text: str) -> list[Account]:
        wanted = text.strip().casefold()
        found = [each for each in self.others() if wanted in f"{each.name}\n@{each.handle}".casefold()]
        return sorted(found, key=lambda account: -account.followers)

    def newest(self, **fields: Any) -> list[Post]:
        """The posts that have these values."""
        found = (post for post in self.posts.values() if fields.items() <= vars(post).items())
        return sorted(found, key=lambda post: post.at, reverse=True)

    def comments_on(self, post_id: str) -> list[Comment]:
        return [comment for comment in self.comments.values() if comment.post_id == post_id]

    def threads(self, post_id: str) -> list[tuple[Comment, list[Comment]]]:
        """In the order of the screen: the pinned comment, then the newest, each with its replies in turn."""
        own = sorted(self.comments_on(post_id), key=lambda comment: comment.at)
        tops = sorted((each for each in reversed(own) if not each.parent_id), key=lambda c: not c.is_pinned)
        return [(top, [reply for reply in own if reply.parent_id == top.id]) for top in tops]

    def add_comment(
        self, rng: Random, on: Posted | Comment, author_id: str, text: str, at: datetime.datetime
    ) -> Comment:
        """Seeded content and tasks put comments in this way."""
        post_id, parent_id = (on.post_id, on.id) if isinstance(on, Comment) else (on.id, "")
        comment = Comment(drawn_id(rng), post_id, author_id, text, at, parent_id, rng.randrange(40))
        self.comments[comment.id] = comment
        return comment

    def add_collection(self, rng: Random, name: str) -> Collection:
        collection = Collection(drawn_id(rng), name)
        self.collections[collection.id] = collection
        return collection

    def merge(self, extra: "Community[Post]") -> None:
        """Take in copies of the records that a task has drawn, in place of any with the same ids."""
        for name in ("accounts", "posts", "comments", "collections"):
            getattr(self, name).update(copy.deepcopy(getattr(extra, name)))

    def follow(self, account_id: str, is_followed: bool, t: Locale) -> None:
        require(account_id != ME, t("You cannot follow yourself."))
        self.accounts[account_id].is_followed = is_followed

    def keep(self, post_id: str, collection_id: str) -> None:
        self.posts[post_id].collection_id = collection_id and self.collections[collection_id].id

    def write(self, post_id: str, text: str, parent_id: str, now: datetime.datetime, t: Locale) -> str:
        post, parent = self.posts[post_id], self.comments[parent_id] if parent_id else None
        require_text(text, MAX_TEXT, t)
        is_open = not parent or (parent.post_id == post.id and not parent.parent_id)
        require(is_open, t("That comment takes no replies here."))
        key = new_id(self.comments, post_id, parent_id, text)
        self.comments[key] = Comment(key, post_id, ME, text, now, parent_id)
        return key

    def may_delete(self, comment: Comment) -> bool:
        return ME in (comment.author_id, self.posts[comment.post_id].author_id)

    def delete_comment(self, comment_id: str, t: Locale) -> None:
        require(self.may_delete(self.comments[comment_id]), t("That is not yours."))
        self.comments = {k: c for k, c in self.comments.items() if comment_id not in (c.id, c.parent_id)}

    def own(self, post_id: str, t: Locale) -> Post:
        require(self.posts[post_id].author_id == ME, t("That is not yours."))
        return self.posts[post_id]

    def delete_post(self, post_id: str, t: Locale) -> None:
        del self.posts[self.own(post_id, t).id]
        self.comments = {key: each for key, each in self.comments.items() if each.post_id != post_id}

    def is_free(self, name: str, but_for: str = "") -> bool:
        return not any(same_text(each.name, name) for each in self.collections.values() if each.id != but_for)

    def name_collection(self, name: str, collection_id: str, t: Locale) -> str:
        key = self.collections[collection_id].id if collection_id else new_id(self.collections, name)
        require_text(name, MAX_NAME, t)
        require(self.is_free(name, key), t("That name is in use."))
        self.collections[key] = Collection(key, name)
        return key

    def delete_collection(self, collection_id: str) -> None:
        del self.collections[collection_id]
        for post in self.newest(collection_id=collection_id):
            post.collection_id = ""
