"""For tasks on Posy: putting their own records in, and reading all of a post."""

from collections.abc import Iterator

from gui_gym.apps import Step, World, look
from gui_gym.tasks.apps.community.looks import read_threads
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.state import Feed


def plant(state: World, extra: Feed) -> None:
    FEED.of(state).merge(extra)


def read_post(world: World, post: str) -> Iterator[Step]:
    """Each picture that has a caption, each thread of replies, and each comment."""
    feed, place = FEED.of(world), f"feed:/post/{post}"
    for number in range(len(feed.posts[post].captions)):
        yield look(place, slide=number + 1)
    yield from read_threads(feed, post, place)
