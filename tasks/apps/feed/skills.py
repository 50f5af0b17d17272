"""What tasks may ask of Posy."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gui_gym import Locale
from gui_gym.apps import Kind, Option, Words, World, _, same_text, skill
from gui_gym.apps.values import Group, entry_for
from gui_gym.tasks.apps.community.content import BIOS, MY_COMMENTS, NEW_COLLECTIONS, TOPICS, creators_of
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.feed import FEED, functions

NEW_POSTS = {
    _("First try at bread"): _("Crisp outside and soft inside"),
    _("A walk by the river"): _("Best just before sunset"),
    _("My new corner table"): _("Quiet enough to read"),
    _("Nap time again"): _("Third one today"),
}


def _groups(world: World, t: Locale) -> Iterator[Group]:
    feed = FEED.of(world)
    for each in feed.collections.values():
        words = t('every post in my Posy collection "{name}"', name=each.name)
        yield words, feed.newest(collection_id=each.id)
    for creator in creators_of(feed):
        words = t("every Posy post by @{handle}", handle=creator.handle)
        yield words, feed.newest(author_id=creator.id)


POST = Kind(
    "post",
    lambda world: FEED.of(world).posts.values(),
    lambda post: post.title,
    _('the post "{}"'),
    again=_("that post"),
    groups=_groups,
)
# For a skill that fits so few posts that a draw from all would seldom find one.
MY_POST = replace(POST, name="post of the user's", records=lambda world: FEED.of(world).newest(author_id=ME))
ACCOUNT = Kind(
    "Posy account",
    lambda world: FEED.of(world).others(),
    lambda account: account.name,
    _('"{}"'),
    again=_("that account"),
)
COMMENT = Kind(
    "comment on a post",
    lambda world, post: FEED.of(world).comments_on(post.id),
    lambda comment: comment.text,
    _('the comment "{}"'),
    again=_("that comment"),
)
COLLECTION = Kind(
    "collection",
    functions.list_collections,
    lambda collection: collection.name,
    _('the collection "{}"'),
    again=_("that collection"),
)
post_skill = partial(skill, post=POST)

LIKE = post_skill(
    "feed.like",
    functions.like,
    _("like {post}[ on Posy]"),
    when=lambda post: not post.is_liked,
)
UNLIKE = post_skill(
    "feed.unlike",
    functions.like,
    _("take back my like of {post}[ on Posy]"),
    arguments={"is_liked": False},
    when=lambda post: post.is_liked,
)
HIDE = post_skill(
    "feed.hide",
    functions.hide,
    _("mark {post} as not interesting[ on Posy]"),
    when=lambda post: post.author_id != ME and not post.is_hidden,
    effect="removes",
)
SAVE = post_skill(
    "feed.save",
    functions.save,
    _("save {post} to {collection}[ on Posy]"),
    collection=COLLECTION,
    when=lambda post, collection: post.collection_id != collection.id,
)
UNSAVE = post_skill(
    "feed.unsave",
    functions.save,
    _("remove {post} from my saved posts[ on Posy]"),
    arguments={"collection_id": ""},
    when=lambda post: post.collection_id,
    effect="removes",
)
NEW_COLLECTION = skill(
    "feed.new-collection",
    functions.name_collection,
    _("make a collection called {name}[ on Posy]"),
    name=Words(NEW_COLLECTIONS),
    when=lambda world, name: FEED.of(world).is_free(name),
    makes=COLLECTION,
    names="name",
)
RENAME_COLLECTION = skill(
    "feed.rename-collection",
    functions.name_collection,
    _("rename {collection} to {name}[ on Posy]"),
    collection=COLLECTION,
    name=Words(NEW_COLLECTIONS),
    when=lambda world, name: FEED.of(world).is_free(name),
    names="name",
)
DELETE_COLLECTION = skill(
    "feed.delete-collection",
    functions.delete_collection,
    _("delete {collection}[ on Posy]"),
    collection=COLLECTION,
    effect="removes",
)
FOLLOW = skill(
    "feed.follow",
    functions.follow,
    _("follow {account}[ on Posy]"),
    account=ACCOUNT,
    when=lambda account: not account.is_followed,
)
UNFOLLOW = skill(
    "feed.unfollow",
    functions.follow,
    _("unfollow {account}[ on Posy]"),
    account=ACCOUNT,
    arguments={"is_followed": False},
    when=lambda account: account.is_followed,
)
WRITE_COMMENT = post_skill(
    "feed.comment",
    functions.comment,
    _("comment {text} under {post}[ on Posy]"),
    text=Words(MY_COMMENTS, is_message=True),
    effect="uses",
)
REPLY = post_skill(
    "feed.reply",
    functions.comment,
    _("reply {text} to {comment} under {post}[ on Posy]"),
    comment=COMMENT,
    text=Words((_("I think so too"), _("Good point")), is_message=True),
    arguments=lambda comment: {"parent_id": comment.id},
    when=lambda comment: not comment.parent_id and comment.author_id != ME,
    effect="uses",
    in_batches=False,
    budget=24,
)
LIKE_COMMENT = post_skill(
    "feed.like-comment",
    functions.like_comment,
    _("like {comment} under {post}[ on Posy]"),
    comment=COMMENT,
    when=lambda comment: not comment.is_liked,
    effect="uses",
    in_batches=False,
)
DELETE_COMMENT = post_skill(
    "feed.delete-comment",
    functions.delete_comment,
    _("delete {comment} under {post}[ on Posy]"),
    comment=COMMENT,
    when=lambda world, comment: FEED.of(world).may_delete(comment),
    in_batches=False,
)
PUBLISH = skill(
    "feed.publish",
    functions.publish,
    _("publish a post[ on Posy] in the topic {topic}, titled {title}, that says {body}"),
    title=Words(list(NEW_POSTS)),
    body=Words(lambda title, t: entry_for(title, NEW_POSTS, t)),
    topic=Option(TOPICS),
    when=lambda title, topic, t: same_text(title, t(list(NEW_POSTS)[list(TOPICS).index(topic)])),
    makes=POST,
    names="title",
    budget=24,
)
MAKE_PRIVATE = post_skill(
    "feed.make-private",
    functions.set_private,
    _("make {post} private[ on Posy]"),
    when=lambda world, post: post.author_id == ME and not post.is_private and post.at < world.now,
    effect="ends",
)
MAKE_PUBLIC = post_skill(
    "feed.make-public",
    functions.set_private,
    _("make {post} public[ on Posy]"),
    post=MY_POST,
    arguments={"is_private": False},
    in_batches=False,
    when=lambda post: post.is_private,
)
DELETE_POST = post_skill(
    "feed.delete-post",
    functions.delete_post,
    _("delete {post}[ on Posy]"),
    when=lambda post: post.author_id == ME,
    effect="removes",
)
SET_BIO = skill(
    "feed.set-bio",
    functions.set_bio,
    _("set my bio[ on Posy] to {bio}"),
    bio=Words(BIOS),
)
