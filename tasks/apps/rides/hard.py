"""Wayfinch in a hard world: a crowded map, branches with almost the same name, and months of trips."""

from random import Random

from gui_gym.apps import World, _, new_id
from gui_gym.tasks.apps.rides import RIDES, content, words
from gui_gym.tasks.apps.rides.state import Category

MISHAPS = {
    "book": _("No driver took the ride. Try again."),
    "tip": _("The payment was declined. Try again."),
    "save_place": _("The place was not saved. Try again."),
}


def harden(world: World, rng: Random) -> None:
    atlas, t, today = RIDES.of(world), world.t, world.now.date()
    names, owners = list[tuple[Category, int, bool]](), range(len(words.OWNERS))
    for category in words.CATEGORIES:
        names += [
            (category, each, False)
            for each in owners
            if new_id((), category, each, False) not in atlas.places
        ]
        names += [
            (category, each, True)
            for each in rng.sample(owners, 12 if category in ("cafe", "restaurant") else 4)
        ]
    content.add_places(atlas.city, atlas.places, rng, t, names)
    content.add_past_trips(
        atlas, rng, t, today, (days for days in range(2, 64) if days % 3 != 1 or days > 28)
    )
    content.add_scheduled_trips(atlas, rng, t, today, (2, 6, 7, 12))
