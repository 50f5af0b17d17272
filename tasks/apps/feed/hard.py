"""A crowded Posy: sequels with nearly the same titles, and accounts that pose as creators."""

from random import Random

from gui_gym.apps import World, _
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.content import PATTERNS, add_post

MISHAPS = {
    "comment": _("Your comment was not sent. Try again."),
    "publish": _("The upload failed. Try again."),
    "save": _("Could not save. Try again."),
}

_SEQUELS = (
    "{title}",
    _("{title} (part 2)"),
    _("{title} (revisited)"),
)


def harden(world: World, rng: Random) -> None:
    feed, t = FEED.of(world), world.t
    for author, about in shared.add_crowd(feed, rng, t, PATTERNS, _SEQUELS):
        post = add_post(feed, rng, t, author.id, about, shared.before(world.now, rng, 200))
        shared.add_chatter(feed, rng, t, post, rng.randrange(2), world.now)
