"""What tasks may ask of Zoop."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gui_gym import Locale
from gui_gym.apps import Kind, Option, Words, World, _, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.community.content import MY_COMMENTS, NEW_COLLECTIONS
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.video import VIDEO, functions

_AUDIENCES = {
    "everyone": _("everyone"),
    "friends": _("friends only"),
    "me": _("me alone"),
}
_CAPTIONS = (_("Wait for the end"), _("Sound on for this one"))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    zoop = VIDEO.of(world)
    yield t("each of my private Zoop videos"), zoop.newest(audience="me")
    for each in zoop.collections.values():
        words = t('every video in my Zoop folder "{name}"', name=each.name)
        yield words, zoop.newest(collection_id=each.id)


CLIP = Kind(
    "video",
    lambda world: VIDEO.of(world).posts.values(),
    lambda video: video.title,
    _('the video "{}"'),
    again=_("that video"),
    groups=_groups,
)
# For a skill that fits so few videos that a draw from all would seldom find one.
MY_CLIP = replace(
    CLIP, name="video of the user's", records=lambda world: VIDEO.of(world).newest(author_id=ME)
)
ACCOUNT = Kind(
    "Zoop account",
    lambda world: VIDEO.of(world).others(),
    lambda account: account.name,
    _('the account "{}"'),
    again=_("that account"),
)
COMMENT = Kind(
    "comment on a video",
    lambda world, video: VIDEO.of(world).comments_on(video.id),
    lambda comment: comment.text,
    _('the comment "{}"'),
    again=_("that comment"),
)
FOLDER = Kind(
    "folder of favourites",
    functions.list_folders,
    lambda folder: folder.name,
    _('the favourites folder "{}"'),
    again=_("that folder"),
)
video_skill = partial(skill, video=CLIP)
comment_skill = partial(video_skill, comment=COMMENT, in_batches=False)

LIKE = video_skill(
    "video.like",
    functions.like,
    _("like {video}[ on Zoop]"),
    when=lambda video: not video.is_liked,
)
UNLIKE = video_skill(
    "video.unlike",
    functions.like,
    _("take back my like of {video}[ on Zoop]"),
    arguments={"is_liked": False},
    when=lambda video: video.is_liked,
)
HIDE = video_skill(
    "video.hide",
    functions.hide,
    _("mark {video} as not interesting[ on Zoop]"),
    when=lambda video: video.author_id != ME and not video.is_hidden,
    effect="removes",
)
FAVOURITE = video_skill(
    "video.favourite",
    functions.favourite,
    _("put {video} in {folder}[ on Zoop]"),
    folder=FOLDER,
    when=lambda video, folder: video.collection_id != folder.id,
)
UNFAVOURITE = video_skill(
    "video.unfavourite",
    functions.favourite,
    _("remove {video} from my favourites[ on Zoop]"),
    arguments={"folder_id": ""},
    when=lambda video: video.collection_id,
    effect="removes",
)
NEW_FOLDER = skill(
    "video.new-folder",
    functions.name_folder,
    _("make a favourites folder called {name}[ on Zoop]"),
    name=Words(NEW_COLLECTIONS),
    when=lambda world, name: VIDEO.of(world).is_free(name),
    makes=FOLDER,
    names="name",
)
RENAME_FOLDER = skill(
    "video.rename-folder",
    functions.name_folder,
    _("rename {folder} to {name}[ on Zoop]"),
    folder=FOLDER,
    name=Words(NEW_COLLECTIONS),
    when=lambda world, name: VIDEO.of(world).is_free(name),
    names="name",
)
DELETE_FOLDER = skill(
    "video.delete-folder",
    functions.delete_folder,
    _("delete {folder}[ on Zoop]"),
    folder=FOLDER,
    effect="removes",
)
FOLLOW = skill(
    "video.follow",
    functions.follow,
    _("follow {account}[ on Zoop]"),
    account=ACCOUNT,
    when=lambda account: not account.is_followed,
)
UNFOLLOW = skill(
    "video.unfollow",
    functions.follow,
    _("unfollow {account}[ on Zoop]"),
    account=ACCOUNT,
    arguments={"is_followed": False},
    when=lambda account: account.is_followed,
)
WRITE_COMMENT = video_skill(
    "video.comment",
    functions.comment,
    _("comment {text} on {video}[ on Zoop]"),
    text=Words(MY_COMMENTS, is_message=True),
    when=lambda video: video.allows_comments,
    effect="uses",
    budget=24,
)
REPLY = comment_skill(
    "video.reply",
    functions.comment,
    _("reply {text} to {comment} under {video}[ on Zoop]"),
    text=Words((_("So true"), _("I laughed at that too")), is_message=True),
    arguments=lambda comment: {"parent_id": comment.id},
    when=lambda video, comment: video.allows_comments and not comment.parent_id and comment.author_id != ME,
    effect="uses",
    budget=26,
)
LIKE_COMMENT = comment_skill(
    "video.like-comment",
    functions.like_comment,
    _("like {comment} under {video}[ on Zoop]"),
    when=lambda comment: not comment.is_liked,
    effect="uses",
)
DELETE_COMMENT = comment_skill(
    "video.delete-comment",
    functions.delete_comment,
    _("delete {comment} under {video}[ on Zoop]"),
    when=lambda world, comment: VIDEO.of(world).may_delete(comment),
    budget=24,
)
SET_AUDIENCE = video_skill(
    "video.set-audience",
    functions.set_audience,
    _("make {video} visible to {audience}[ on Zoop]"),
    audience=Option(_AUDIENCES),
    when=lambda video, audience: video.author_id == ME and video.audience != audience,
)
CLOSE_COMMENTS = video_skill(
    "video.close-comments",
    functions.allow_comments,
    _("turn off comments for {video}[ on Zoop]"),
    arguments={"allows_comments": False},
    when=lambda video: video.author_id == ME and video.allows_comments,
    effect="ends",
)
OPEN_COMMENTS = video_skill(
    "video.open-comments",
    functions.allow_comments,
    _("turn on comments for {video}[ on Zoop]"),
    video=MY_CLIP,
    arguments={"allows_comments": True},
    in_batches=False,
    when=lambda video: not video.allows_comments,
)
SET_CAPTION = video_skill(
    "video.set-caption",
    functions.set_caption,
    _("change the caption of {video} to {caption}[ on Zoop]"),
    caption=Words(_CAPTIONS),
    when=lambda video: video.author_id == ME,
    names="caption",
    budget=24,
)
DELETE_VIDEO = video_skill(
    "video.delete",
    functions.delete_video,
    _("delete {video}[ on Zoop]"),
    when=lambda video: video.author_id == ME,
    effect="removes",
)
