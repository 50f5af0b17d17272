"""Zoop on the phone."""

import datetime
from functools import partial
from random import Random
from typing import Literal

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps.community.content import TOPICS
from gui_gym.tasks.apps.community.figures import page_helpers
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.video import VIDEO
from gui_gym.tasks.apps.video.functions import search
from gui_gym.tasks.apps.video.state import DAYS_CHARTED, Video

_AUDIENCES = {
    "everyone": _("Everyone"),
    "friends": _("Friends only"),
    "me": _("Private"),
}
# In percent of the frame: places that neither the tabs, the rail nor the caption cover.
_STICKER_PLACES = [(left, top) for left in range(4, 76, 13) for top in range(13, 62, 8)]


def _stickers(video: Video) -> list[tuple[str, int, int, int]]:
    """Each with its distance from the left and the top, and its hue."""
    rng = Random(video.id)
    placed = zip(video.stickers, rng.sample(_STICKER_PLACES, len(video.stickers)), strict=True)
    return [(name, x + rng.randrange(4), y + rng.randrange(3), rng.randrange(360)) for name, (x, y) in placed]


PHONE = PhoneFace(
    VIDEO,
    _("Zoop"),
    "clapperboard",
    hue=300,
    online=True,
    shared=lambda world: {
        **page_helpers(world),
        **{"zoop": VIDEO.of(world), "stickers": _stickers, "TOPICS": TOPICS, "AUDIENCES": _AUDIENCES},
    },
)
PHONE.show("/comments/{key}", "comments.html", video=lambda world, key: VIDEO.of(world).posts[key])
PHONE.show("/folder/{key}", "folder.html", folder=lambda world, key: VIDEO.of(world).collections[key])
PHONE.show("/sound/{key}", "sound.html", sound=lambda world, key: VIDEO.of(world).sounds[key])
PHONE.show("/following", "following.html")


def _player(videos: list[Video], video: Video | None, **values: object) -> View:
    """With the videos that a swipe leads to."""
    place = next((n for n, each in enumerate(videos) if each is video), None)
    padded: list[Video | None] = [None, *videos, None]
    above, below = (None, None) if place is None else (padded[place], padded[place + 2])
    return View("player.html", video=video, above=above, below=below, **values)


@PHONE.page("/")
def home_page(world: World, following: bool = False, v: str = "") -> View:
    videos = VIDEO.of(world).recommended(following)
    video = next((each for each in videos if each.id == v), videos[0] if videos else None)
    return _player(videos, video, following=following)


@PHONE.page("/watch/{video_id}")
def watch_page(
    world: World,
    video_id: str,
    among: Literal["author_id", "sound_id", "collection_id", "is_liked", "id"] = "id",
) -> View:
    """Swipes stay `among` the videos that have this field in common with it."""
    zoop = VIDEO.of(world)
    video = zoop.posts[video_id]
    return _player(zoop.newest(**{among: getattr(video, among)}), video, among=among)


@PHONE.page("/search")
def search_page(world: World) -> View:
    return View("search.html", matching=partial(search, world))


@PHONE.page("/me")
@PHONE.page("/user/{account_id}")
def creator_page(
    world: World, account_id: str = ME, tab: Literal["videos", "folders", "liked"] = "videos"
) -> View:
    tab = tab if account_id == ME else "videos"
    return View("creator.html", account=VIDEO.of(world).accounts[account_id], tab=tab)


@PHONE.page("/manage/{video_id}")
def manage_page(world: World, video_id: str) -> View:
    days = [world.now.date() - datetime.timedelta(ago) for ago in range(DAYS_CHARTED, 0, -1)]
    return View("manage.html", video=VIDEO.of(world).own(video_id, world.t), days=days)
