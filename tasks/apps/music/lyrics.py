"""A song's lyrics follow from its id, so the state need not hold them."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.music.state import Song

_BEGINNINGS = (
    *(_("I left my coat"), _("We hid the map"), _("You wrote my name")),
    *(_("The moon sat down"), _("A small bird slept"), _("My old bike stands")),
)
_ENDINGS = (
    *(_("beside the river"), _("under the stairs"), _("behind the bakery")),
    *(_("on the last ferry"), _("in the tall grass"), _("up on the roof")),
)


def platforms(song: Song) -> list[int]:
    """The numbers that its three verses end on."""
    return Random(song.id).sample(range(2, 90), 3)


def platform_line(number: int, t: Locale) -> str:
    return t("Meet me on platform {number}", number=number)


def verses(song: Song, t: Locale) -> list[list[str]]:
    rng = Random(song.id)

    def lines() -> list[str]:
        pairs = zip(rng.sample(_BEGINNINGS, 4), rng.sample(_ENDINGS, 4), strict=True)
        return [t("{start} {end}", start=t(start), end=t(end)) for start, end in pairs]

    return [[*lines(), platform_line(number, t)] for number in platforms(song)]
