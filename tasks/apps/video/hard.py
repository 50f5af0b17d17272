"""A crowded Zoop: series with nearly the same titles, and accounts that pose as creators."""

from random import Random

from gui_gym.apps import World, _
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.video import VIDEO
from gui_gym.tasks.apps.video.content import PATTERNS, add_video

MISHAPS = {
    "comment": _("Not posted. Try again."),
    "set_audience": _("Something went wrong. Nothing was changed."),
    "favourite": _("The network is busy. Try again."),
}

_EPISODES = ("{title}", _("{title}, take 2"), _("{title}, uncut"))


def harden(world: World, rng: Random) -> None:
    zoop, t = VIDEO.of(world), world.t
    for author, about in shared.add_crowd(zoop, rng, t, PATTERNS, _EPISODES):
        at = shared.before(world.now, rng, 200)
        video = add_video(zoop, rng, author.id, about, at, rng.choice(list(zoop.sounds)))
        shared.add_chatter(zoop, rng, t, video, rng.randrange(2), world.now)
