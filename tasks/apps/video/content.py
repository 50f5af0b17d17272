"""Seeded videos and sounds."""

import datetime
from collections.abc import Sequence
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME, drawn_id
from gui_gym.tasks.apps.video.state import DAYS_CHARTED, Sound, Video, Zoop

PATTERNS: dict[str, Sequence[str]] = {
    "food": (
        _("One-minute {it}"),
        _("Rating street {it}"),
        _("Dad tries to make {it}"),
        _("The secret to {it}"),
    ),
    "travel": (
        _("{it} from above"),
        _("Getting lost at {it}"),
        _("{it} at five in the morning"),
    ),
    "cafes": (
        _("Behind the counter at {it}"),
        _("Trying the whole menu at {it}"),
    ),
    "pets": (
        _("{it} hears the fridge"),
        _("{it} against the vacuum"),
        _("Bath day for {it}"),
    ),
}

_SOUNDS = (
    *(_("Pocket Disco"), _("Rainy Loop"), _("Kitchen Swing")),
    *(_("Tiptoe Theme"), _("Big Sky"), _("Night Bus")),
    *(_("Whistle Pop"), _("Slow Sunday")),
)
_FOLDERS = (_("Watch later"), _("Laughs"), _("To cook"))


def add_video(
    zoop: Zoop, rng: Random, author_id: str, about: tuple[str, str, str], at: datetime.datetime, sound_id: str
) -> Video:
    """`about` is its title, its topic and its scene."""
    plays = rng.randrange(2000, 900_000)
    video = Video(drawn_id(rng), author_id, *about, at, plays // rng.randint(8, 30), plays=plays)
    video.number, video.sound_id, video.seconds = (
        rng.randrange(100_000, 900_000),
        sound_id,
        rng.randint(9, 58),
    )
    if author_id == ME:
        video.daily_plays = tuple(rng.randint(4, 30) * plays // 900 for _day in range(DAYS_CHARTED))
    zoop.posts[video.id] = video
    return video


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Zoop:
    zoop = Zoop()
    creators = shared.add_accounts(zoop, rng, t, creators=9)
    sounds = [Sound(drawn_id(rng), t(name), rng.choice(creators).id) for name in _SOUNDS]
    zoop.sounds = {sound.id: sound for sound in sounds}
    authors = [ME] * 7 + [creator.id for creator in creators * 4]
    for place, about in enumerate(rng.sample(shared.titles(PATTERNS, t), len(authors))):
        # The user's are old enough to fill their charts.
        at = shared.before(now, rng, 30) - datetime.timedelta((DAYS_CHARTED + 1) * (authors[place] == ME))
        video = add_video(zoop, rng, authors[place], about, at, sounds[place % len(sounds)].id)
        shared.add_chatter(zoop, rng, t, video, rng.randint(2, 5), now)
    own, theirs = zoop.newest(author_id=ME), zoop.recommended()
    quiet, limited, *private = rng.sample(own, rng.randint(4, 5))
    quiet.allows_comments, limited.audience = False, "friends"
    for video in private:
        video.audience = "me"
    for folder in [zoop.add_collection(rng, t(name)) for name in _FOLDERS]:
        for video in rng.sample([each for each in theirs if not each.collection_id], rng.randint(3, 4)):
            video.collection_id = folder.id
    for video in rng.sample(theirs[2:], 6):
        video.is_liked = True
    return zoop
