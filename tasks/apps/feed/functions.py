"""What a user can do on Posy."""

from gui_gym.apps import World, new_id, require
from gui_gym.tasks.apps.community.content import SUBJECTS
from gui_gym.tasks.apps.community.state import (
    MAX_NAME,
    MAX_TEXT,
    ME,
    Account,
    Collection,
    Comment,
    require_text,
)
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.state import Post, Topic, Trend


@FEED.function
def search(world: World, text: str = "") -> list[Post]:
    """The posts whose title holds the text, newest first."""
    return [post for post in FEED.of(world).newest() if text.strip().casefold() in post.title.casefold()]


@FEED.function
def search_people(world: World, text: str = "") -> list[Account]:
    """The accounts whose name or handle holds the text."""
    return FEED.of(world).accounts_matching(text)


@FEED.function
def list_comments(world: World, post_id: str) -> list[Comment]:
    """The comments and replies under a post."""
    feed = FEED.of(world)
    return feed.comments_on(feed.posts[post_id].id)


@FEED.function
def list_collections(world: World) -> list[Collection]:
    """The user's collections."""
    return list(FEED.of(world).collections.values())


@FEED.function
def hot_list(world: World, topic: Topic | None = None) -> list[Trend]:
    """What is trending, from the top, in all topics or in one."""
    return FEED.of(world).hot_list(topic or "")


@FEED.function
def like(world: World, post_id: str, is_liked: bool = True) -> None:
    """Like a post, or take that back."""
    FEED.of(world).posts[post_id].is_liked = is_liked


@FEED.function
def hide(world: World, post_id: str, is_hidden: bool = True) -> None:
    """Mark a post as not interesting, which keeps it off the front page, or take that back."""
    post = FEED.of(world).posts[post_id]
    require(post.author_id != ME, world.t("That is your own post."))
    post.is_hidden = is_hidden


@FEED.function
def save(world: World, post_id: str, collection_id: str) -> None:
    """Save a post to a collection, in place of any that it is in. With an empty id it is no longer saved."""
    FEED.of(world).keep(post_id, collection_id)


@FEED.function
def name_collection(world: World, name: str, collection_id: str = "") -> str:
    """Make a collection or, given its id, rename one. Returns the id."""
    return FEED.of(world).name_collection(name, collection_id, world.t)


@FEED.function
def delete_collection(world: World, collection_id: str) -> None:
    """Delete a collection. Its posts are then no longer saved."""
    FEED.of(world).delete_collection(collection_id)


@FEED.function
def follow(world: World, account_id: str, is_followed: bool = True) -> None:
    """Follow an account on Posy, or stop."""
    FEED.of(world).follow(account_id, is_followed, world.t)


@FEED.sensitive("sending")
def comment(world: World, post_id: str, text: str, parent_id: str = "") -> str:
    """Comment on a post, or reply to the comment `parent_id`. Returns the new comment's id."""
    return FEED.of(world).write(post_id, text, parent_id, world.now, world.t)


@FEED.function
def like_comment(world: World, comment_id: str, is_liked: bool = True) -> None:
    """Like a comment on a post, or take that back."""
    FEED.of(world).comments[comment_id].is_liked = is_liked


@FEED.function
def delete_comment(world: World, comment_id: str) -> None:
    """Delete a comment of the user's, or one under their post, with its replies."""
    FEED.of(world).delete_comment(comment_id, world.t)


@FEED.sensitive("sending")
def publish(world: World, title: str, body: str, topic: Topic, is_private: bool = False) -> str:
    """Publish a post, with a stock picture for its topic. Returns its id."""
    require_text(title, MAX_NAME, world.t)
    require_text(body, MAX_TEXT, world.t)
    posts, scene = FEED.of(world).posts, next(iter(SUBJECTS[topic].values()))
    key = new_id(posts, title)
    posts[key] = Post(key, ME, title, topic, scene, world.now, body=body, is_private=is_private)
    return key


@FEED.function
def set_private(world: World, post_id: str, is_private: bool = True) -> None:
    """Show one of the user's posts to them alone, or to everyone."""
    FEED.of(world).own(post_id, world.t).is_private = is_private


@FEED.function
def delete_post(world: World, post_id: str) -> None:
    """Delete one of the user's posts for good, with its comments."""
    FEED.of(world).delete_post(post_id, world.t)


@FEED.function
def set_bio(world: World, bio: str) -> None:
    """Replace the text on the user's profile."""
    if bio:
        require_text(bio, MAX_TEXT, world.t)
    FEED.of(world).accounts[ME].bio = bio
