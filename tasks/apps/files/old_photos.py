"""The further photos of a hard world. None shows a receipt or a sight that names a seeded photo."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.files.photos import (
    ALBUMS,
    HOME_TOWN,
    SCREENSHOTS,
    moments_of,
    screen_lines,
    take_photo,
)
from gui_gym.tasks.apps.files.state import CAMERA, PICTURES, Store

FURTHER_PLACES = (
    *(_("Santa Rosa"), _("Santa Barbara"), _("Victoria"), _("Long Beach")),
    *(_("Port Angeles"), _("Port Townsend"), _("Eugene"), _("Spokane")),
)
_AWAY, _AT_HOME = ("beach", "mountains", "city", "forest"), ("pizza", "flowers", "city", "forest")
_DAYS, _DAYS_AT_HOME, _SCREENSHOT_DAYS, _PET_DAYS = 235, 22, 20, 8


def add_old_photos(store: Store, rng: Random, t: Locale, now: datetime.datetime) -> None:
    """Each day has one kind of photo, and no seeded one. The oldest of all are from a trip."""
    taken = {(now.date() - file.modified_at.date()).days for file in store.records.values() if file.photo}
    free = [age for age in range(1, _DAYS) if age not in taken]
    ages, home = iter(rng.sample(free, len(free))), t(HOME_TOWN)
    camera, screenshots, pets = map(
        store.find, (CAMERA, f"{PICTURES}/Screenshots", f"{PICTURES}/{t(ALBUMS[0])}")
    )
    for number, place in enumerate(map(t, rng.sample(FURTHER_PLACES, len(FURTHER_PLACES)))):
        for at in moments_of(rng, now, next(ages) if number else _DAYS, rng.randint(5, 9)):
            take_photo(store, rng, camera, rng.choice(_AWAY), at, place)
    # Most photos of the pets have been filed, and two of each have not.
    strays = ["cat", "dog"] * 2
    for _day in range(_DAYS_AT_HOME):
        first, *others = moments_of(rng, now, next(ages), rng.choice((3, 3, 5, 6)))
        take_photo(store, rng, camera, strays.pop() if strays else rng.choice(_AT_HOME), first, home)
        for at in others:
            take_photo(store, rng, camera, rng.choice(_AT_HOME), at, home)
    for _day in range(_PET_DAYS):
        for at in moments_of(rng, now, next(ages), 3):
            take_photo(store, rng, pets, rng.choice(("cat", "dog")), at, home)
    for _day in range(_SCREENSHOT_DAYS):
        (at,) = moments_of(rng, now, next(ages), 1)
        take_photo(
            store, rng, screenshots, "screenshot", at, "", screen_lines(t, rng.choice(SCREENSHOTS), at)
        )
