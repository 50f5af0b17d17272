"""Seeded photos, and a way for any app's tasks to plant one."""

import datetime
from collections.abc import Sequence
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.files.state import CAMERA, File, Photo, Store

HOME_TOWN = _("Seattle")
PLACES = (_("Cannon Beach"), _("Vancouver"), _("San Diego"), _("Santa Cruz"), _("Astoria"), _("Monterey"))
ALBUMS = (_("Pets"), _("Trips"), _("Family"))
# Each shop of the seeded receipts, and what it sells.
SHOPS = {
    _("Maple Street Deli"): _("Sandwich,Soup,Lemonade"),
    _("Maple Street Books"): _("Novel,Notebook,Postcards"),
    _("Harbor Hardware"): _("Paint,Brushes,Screws"),
    _("Juniper Pharmacy"): _("Vitamins,Plasters,Sunscreen"),
    _("Tulip Corner Florist"): _("Bouquet,Vase,Card"),
}

_FORECAST = _("Weather|Today\t11°|{first}\t13°|{second}\t9°|{third}\t12°")
_WEEKDAYS = _("Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday")
SCREENSHOTS = (
    _FORECAST,
    _("Morning run|Distance\t5.2 km|Time\t29:41|Pace\t5:42"),
    _("Parcel|Shipped\tMon|In transit\tTue|Delivered\tThu"),
    _("Word puzzle|Score\t840|Best\t1,120|Streak\t6 days"),
    _("Opening hours|Weekdays\t9–18|Saturday\t10–16"),
)
_WHITEBOARD = _("Retro|More pairing|Shorter meetings|Fix flaky tests")
# One lighthouse and one flight of balloons, so that either names a photo.
_TRIP_SCENES = (
    "beach",
    "beach",
    "mountains",
    "mountains",
    "city",
    "city",
    "forest",
    "lighthouse",
    "balloons",
)
_HOME_SCENES = ("cat", "cat", "cat", "dog", "dog", "pizza", "pizza", "flowers", "flowers", "cake")


def plant_photo(
    store: Store,
    t: Locale,
    scene: str,
    at: datetime.datetime,
    lines: Sequence[str] = (),
    folder: str = CAMERA,
) -> File:
    """Add a photo taken in the home town. `scene` is among `SCENES` or, with `lines`, `PAPERS`."""
    variant = (at.toordinal() * 1440 + at.hour * 60 + at.minute) * 7919 % 10_000
    photo = Photo(scene, variant, tuple(lines), place=t(HOME_TOWN))
    return store.save(f"{folder}/{photo_name(at)}", at, photo=photo, size=_size(variant))


def plant_receipt(
    store: Store, t: Locale, shop: str, at: datetime.datetime, cents: int, folder: str = CAMERA
) -> File:
    """Add a photo of a receipt, taken when it was paid. It shows the shop, the date and the total."""
    file = plant_photo(store, t, "receipt", at, _receipt_lines(t, shop, at, cents), folder)
    photo_of(file).total = cents
    return file


def photo_name(at: datetime.datetime) -> str:
    return f"IMG_{at:%Y%m%d_%H%M%S}.jpg"


def photo_of(file: File) -> Photo:
    if file.photo is None:
        raise KeyError(file.name)
    return file.photo


def showing(store: Store, scene: str) -> list[File]:
    """Newest first. A receipt's shop is the first of its `lines`."""
    return [file for file in store.photos() if photo_of(file).scene == scene]


def add_photos(store: Store, rng: Random, t: Locale, now: datetime.datetime) -> None:
    dcim, pictures, home = store.records["dcim"], store.records["pictures"], t(HOME_TOWN)
    camera = store.add(dcim, "Camera", dcim.modified_at, is_folder=True)
    screenshots, pets, trips, family = (
        store.add(pictures, name, pictures.modified_at, is_folder=True)
        for name in ("Screenshots", *(t(album) for album in ALBUMS))
    )

    moments, take = partial(moments_of, rng, now), partial(take_photo, store, rng)

    # Trips are the oldest, a day each. Then come six days at home, the last three of them in this month.
    scenes = rng.sample(_TRIP_SCENES, len(_TRIP_SCENES))
    for number, place in enumerate(rng.sample(PLACES, 4)):
        for at in moments(45 + 30 * number + rng.randrange(25), 3):
            scene = scenes.pop() if scenes else rng.choice(_TRIP_SCENES[:7])
            take(camera if number < 3 else trips, scene, at, t(place))
    days = [*sorted(rng.sample(range(1, 11), 3)), *sorted(rng.sample(range(13, 39), 3))]
    slots = [moments(day, 4 if number < 3 else 3) for number, day in enumerate(days)]
    dollars = rng.sample(range(12, 98, 3), len(SHOPS))  # so that a whole amount lies between any two totals
    for shop, day in zip(rng.sample(list(SHOPS), 5), slots, strict=False):
        at, cents = day.pop(rng.randrange(2)), 100 * dollars.pop() + rng.randrange(100)
        lines = _receipt_lines(t, t(shop), at, cents, t(SHOPS[shop]).split(","))
        photo_of(take(camera, "receipt", at, home, lines)).total = cents
    for screen, day in zip(rng.sample(SCREENSHOTS, 5), slots[1:], strict=True):
        at = day.pop(0)
        take(screenshots, "screenshot", at, "", screen_lines(t, screen, at))
    rest = [at for day in slots for at in day]
    take(camera, "whiteboard", rest.pop(), home, t(_WHITEBOARD).split("|"))
    at_home = rng.sample(_HOME_SCENES, len(_HOME_SCENES))
    albums = {"cat": pets, "dog": pets, "cake": family, "flowers": family}
    for scene, at in reversed(list(zip(at_home, rest, strict=True))):
        is_filed = at.date() < slots[0][0].date()
        take(albums.pop(scene, camera) if is_filed else camera, scene, at, home)
    for file in rng.sample([file for file in store.records.values() if file.photo][:12], 3):
        photo_of(file).favourite = True
    for scene, at in zip(("forest", "city"), moments(41, 2), strict=True):
        take(camera, scene, at, home).trashed = True


def moments_of(rng: Random, now: datetime.datetime, days_ago: int, count: int) -> list[datetime.datetime]:
    """From 9 AM on, in their order."""
    morning = (now - datetime.timedelta(days=days_ago)).replace(hour=9, minute=0, second=0)
    minutes = sorted(rng.sample(range(660), count))
    return [morning + datetime.timedelta(minutes=each, seconds=rng.randrange(60)) for each in minutes]


def take_photo(
    store: Store,
    rng: Random,
    folder: File,
    scene: str,
    at: datetime.datetime,
    place: str,
    lines: Sequence[str] = (),
) -> File:
    photo = Photo(scene, rng.randrange(10_000), tuple(lines), place=place)
    name = f"Screenshot_{at:%Y%m%d-%H%M%S}.png" if scene == "screenshot" else photo_name(at)
    return store.add(folder, name, at, photo=photo, size=_size(photo.variant))


def screen_lines(t: Locale, screen: str, at: datetime.datetime) -> list[str]:
    """Of one of `SCREENSHOTS`. A medium world's forecast always begins on its own weekday."""
    weekday = (at if t.is_hard else t.start).weekday()
    first, second, third = (t(_WEEKDAYS).split("|") * 2)[weekday + 1 : weekday + 4]
    return t(screen, first=first, second=second, third=third).split("|")


def _size(variant: int) -> int:
    """It leaves out the remainder that `count_in` reads, since tools tell the size."""
    return 1_200_000 + variant // 5 * 1553


def _receipt_lines(
    t: Locale, shop: str, at: datetime.datetime, cents: int, goods: Sequence[str] = ()
) -> list[str]:
    net = round(cents / 1.08)
    prices = (net // 2, net // 3, net - net // 2 - net // 3)
    rows = [*zip(goods, prices, strict=False), (t("Subtotal"), net), (t("Tax"), cents - net)]
    return [
        shop,
        t.date(at.date(), year=True),
        *(f"{label}\t{amount / 100:.2f}" for label, amount in rows),
        f"{t('TOTAL')}\t{t.money(cents)}",
    ]
