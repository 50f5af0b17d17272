"""For tasks on Posy: putting their own records in, and reading all of a post."""

from collections.abc import Iterator

from gui_gym.apps import Step, World, look
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.state import Feed


def plant(state: World, extra: Feed) -> None:
    FEED.of(state).merge(extra)


def read_post(world: World, post: str) -> Iterator[Step]:
    """Each picture that has a caption, each thread of replies, and the last comment."""
    feed, place = FEED.of(world), f"feed:/post/{post}"
    for number in range(len(feed.posts[post].captions)):
        yield look(place, slide=number + 1)
    for comment, replies in feed.threads(post):
        yield look(place, replies[-1].text, open=comment.id) if replies else look(place, comment.text)
