"""What a user can do on Zoop."""

from gui_gym.apps import World, require
from gui_gym.tasks.apps.community.state import MAX_NAME, ME, Account, Collection, Comment, require_text
from gui_gym.tasks.apps.video import VIDEO
from gui_gym.tasks.apps.video.state import Audience, Video


@VIDEO.function
def search(world: World, text: str = "") -> list[Video]:
    """The videos whose caption holds the text, the most played first."""
    found = (
        each for each in VIDEO.of(world).posts.values() if text.strip().casefold() in each.title.casefold()
    )
    return sorted(found, key=lambda video: -video.plays)


@VIDEO.function
def search_creators(world: World, text: str = "") -> list[Account]:
    """The accounts whose name or handle holds the text, the most followed first."""
    return VIDEO.of(world).accounts_matching(text)


@VIDEO.function
def list_comments(world: World, video_id: str) -> list[Comment]:
    """The comments and replies under a video."""
    zoop = VIDEO.of(world)
    return zoop.comments_on(zoop.posts[video_id].id)


@VIDEO.function
def list_folders(world: World) -> list[Collection]:
    """The folders of the user's favourites."""
    return list(VIDEO.of(world).collections.values())


@VIDEO.function
def like(world: World, video_id: str, is_liked: bool = True) -> None:
    """Like a video, or take that back."""
    VIDEO.of(world).posts[video_id].is_liked = is_liked


@VIDEO.function
def hide(world: World, video_id: str, is_hidden: bool = True) -> None:
    """Keep a video out of the recommendations, or let it back in."""
    video = VIDEO.of(world).posts[video_id]
    require(video.author_id != ME, world.t("That is your own video."))
    video.is_hidden = is_hidden


@VIDEO.function
def favourite(world: World, video_id: str, folder_id: str) -> None:
    """Put a video in one folder of the favourites, and in no other. With an empty id it leaves them."""
    VIDEO.of(world).keep(video_id, folder_id)


@VIDEO.function
def name_folder(world: World, name: str, folder_id: str = "") -> str:
    """Make a folder of favourites or, given its id, rename one. Returns the id."""
    return VIDEO.of(world).name_collection(name, folder_id, world.t)


@VIDEO.function
def delete_folder(world: World, folder_id: str) -> None:
    """Delete a folder. Its videos are then no longer favourites."""
    VIDEO.of(world).delete_collection(folder_id)


@VIDEO.function
def follow(world: World, account_id: str, is_followed: bool = True) -> None:
    """Follow an account on Zoop, or stop."""
    VIDEO.of(world).follow(account_id, is_followed, world.t)


@VIDEO.sensitive("sending")
def comment(world: World, video_id: str, text: str, parent_id: str = "") -> str:
    """Comment on a video, or reply to the comment `parent_id`. Returns the new comment's id."""
    zoop = VIDEO.of(world)
    require(zoop.posts[video_id].allows_comments, world.t("Comments are turned off."))
    return zoop.write(video_id, text, parent_id, world.now, world.t)


@VIDEO.function
def like_comment(world: World, comment_id: str, is_liked: bool = True) -> None:
    """Like a comment on a video, or take that back."""
    VIDEO.of(world).comments[comment_id].is_liked = is_liked


@VIDEO.function
def delete_comment(world: World, comment_id: str) -> None:
    """Delete a comment of the user's, or one under their video, with its replies."""
    VIDEO.of(world).delete_comment(comment_id, world.t)


@VIDEO.function
def set_audience(world: World, video_id: str, audience: Audience) -> None:
    """Choose who can watch one of the user's videos."""
    VIDEO.of(world).own(video_id, world.t).audience = audience


@VIDEO.function
def allow_comments(world: World, video_id: str, allows_comments: bool) -> None:
    """Turn new comments on or off for one of the user's videos."""
    VIDEO.of(world).own(video_id, world.t).allows_comments = allows_comments


@VIDEO.function
def set_caption(world: World, video_id: str, caption: str) -> None:
    """Replace the caption of one of the user's videos."""
    video = VIDEO.of(world).own(video_id, world.t)
    require_text(caption, 2 * MAX_NAME, world.t)
    video.title = caption


@VIDEO.function
def delete_video(world: World, video_id: str) -> None:
    """Delete one of the user's videos for good, with its comments."""
    VIDEO.of(world).delete_post(video_id, world.t)
