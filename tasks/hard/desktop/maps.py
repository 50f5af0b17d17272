"""Price deliveries by where their pins stand, and find the shortest roads on days when some are closed."""

import heapq
import math
from random import Random

import numpy as np
from PIL import Image, ImageColor

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import dated
from gui_gym.tasks.hard.desktop.jobs import Job, Message, form_task, strangers
from gui_gym.tasks.hard.desktop.pad import FULL, GREY, INK, RED, Pad, Spot
from gui_gym.tasks.hard.desktop.towns import towns

Road = frozenset[int]  # its two towns

DELIVERIES, TRIPS = 18, 12

_ZONES = dict(zip("ABCDE", ("#f6e3a1", "#c9e4b4", "#f3c4b5", "#d9cdee", "#d9d9d9"), strict=True))
_MAP = (1080, 540)
_PINS, _CLEARANCE = 36, 7  # a pin is this many pixels from any border, or more
_ACROSS, _DOWN = 6, 4


def _zone_map(rng: Random) -> np.ndarray:
    """The zone of each pixel. Each zone has several districts, with wavy borders."""
    y, x = np.mgrid[: _MAP[1], : _MAP[0]].astype(np.float32)
    x, y = x + 14 * np.sin(y / 31), y + 14 * np.sin(x / 43)
    nearest, zones = np.full(x.shape, np.inf, np.float32), np.zeros(x.shape, np.uint8)
    for index, zone in enumerate(shuffled(rng, [*range(len(_ZONES))] * 4)):
        middle = 216 * (index % 5 + rng.random()), 135 * (index // 5 + rng.random())
        distance = (x - middle[0]) ** 2 + (y - middle[1]) ** 2
        zones[distance < nearest], nearest = zone, np.minimum(distance, nearest)
    return zones


def _town_map(rng: Random, t: Locale) -> tuple[Pad, list[tuple[str, bool]]]:
    """The picture, and for each pin its zone and whether it is across the river from the depot."""
    zones, pad, phase = _zone_map(rng), Pad(t, FULL, "white", scale=1), rng.uniform(0, math.tau)
    pixels = np.array([ImageColor.getrgb(color) for color in _ZONES.values()], np.uint8)[zones]
    pixels[1:, 1:][(zones[1:, 1:] != zones[:-1, 1:]) | (zones[1:, 1:] != zones[1:, :-1])] = 110
    pad.image.paste(Image.fromarray(pixels))

    def river(x: float) -> float:
        return 270 + 130 * math.sin(x / 95 + phase) + 40 * math.sin(x / 41)

    course = [(float(x), river(x)) for x in range(0, _MAP[0], 3)]
    for spot in course:
        pad.disc(spot, 4, "#3f8fd6", None)
    depot = (60, rng.choice((30, 510)))
    pad.box((depot[0] - 7, depot[1] - 7), (14, 14), INK)
    pad.text((depot[0] + 12, depot[1]), t("Depot"), anchor="lm")
    spots, pins = [depot, (depot[0] + 45, depot[1])], list[tuple[str, bool]]()
    while len(pins) < _PINS:
        x, y = rng.randrange(40, _MAP[0] - 40), rng.randrange(30, _MAP[1] - 30)
        near, around = (
            zones[y - reach : y + reach + 1, x - reach : x + reach + 1] for reach in (_CLEARANCE, 16)
        )
        if (
            near.min() < near.max()
            or around.min() == around.max()
            or min(math.dist((x, y), each) for each in spots) < 52
        ):
            continue
        if min(math.dist((x, y), each) for each in course) > 14:
            spots.append((x, y))
            pins.append((list(_ZONES)[zones[y, x]], (y < river(x)) != (depot[1] < river(depot[0]))))
            pad.disc((x, y), 4, RED, "white")
            pad.text((x + rng.choice((-17, 17)), y + rng.choice((-9, 9))), len(pins), 15)
    for index, (zone, color) in enumerate(_ZONES.items()):
        pad.box((1092, 30 + 36 * index), (24, 24), color)
        pad.text((1122, 42 + 36 * index), t("Zone {zone}", zone=zone), anchor="lm")
    return pad, pins


def deliveries(home: Home, rng: Random, t: Locale) -> None:
    job, (pad, pins) = Job(home, t, t("Deliveries")), _town_map(rng, t)
    job.pictures(t("Map"), {"zones": pad})
    fees = dict(zip(_ZONES, rng.sample(range(12, 60, 3), len(_ZONES)), strict=True))
    toll, heavy, (dearer, free), change = (
        rng.choice((4, 5, 7)),
        rng.choice((10, 11, 13)),
        rng.sample(list(_ZONES), 2),
        -rng.randint(9, 15),
    )
    job.document(
        t("Tariff"),
        t("A delivery costs the fee of the zone in which the customer's red dot stands."),
        [[t("Zone"), t("Fee")], *([zone, str(fee)] for zone, fee in fees.items())],
        t(
            "Add a toll of {toll} if the dot is across the river from the depot, and {heavy} if the parcel "
            "weighs more than 20 kg. The tariff on the day of delivery applies.",
            toll=toll,
            heavy=heavy,
        ),
    )
    boss = colleagues(t)[3].name
    job.mail(
        [
            (
                -40,
                boss,
                t("From {day}, the fee for zone {zone} is 8 higher.", day=day(change, t), zone=dearer),
            ),
            (-36, boss, t("From today, zone {zone} pays no toll.", zone=free)),
            (
                -33,
                boss,
                t("Parcels of more than 20 kg do pay the toll in zone {zone}, as before.", zone=free),
            ),
        ]
    )
    numbers, rows, comments = rng.sample(range(_PINS), _PINS), [], {}
    for row, name in enumerate(strangers(rng, t, DELIVERIES), 2):
        listed = pin = numbers.pop()
        offset, weight = -rng.randint(1, 24), rng.choice((rng.randint(3, 19), 20, rng.randint(21, 34)))
        if row % 6 == 0:
            pin = numbers.pop()
            comments[f"C{row}"] = t("Has moved. We delivered to dot {number}.", number=pin + 1)
        (zone, is_across), is_heavy = pins[pin], weight > 20
        fee = fees[zone] + 8 * (zone == dearer and offset >= change) + heavy * is_heavy
        rows.append(
            [
                dated(day(offset, t)),
                name,
                listed + 1,
                str(weight) if row % 3 else weight,
                fee + toll * (is_across and (zone != free or is_heavy)),
            ]
        )
    job.form(t("Charges"), t("Date|Customer|Dot|Weight in kg|Charge"), rows, comments)


def _shortest(roads: dict[Road, int], start: int, end: int) -> tuple[int, list[Road]] | None:
    queue, seen = [(0, start, list[Road]())], set()
    while queue:
        length, town, route = heapq.heappop(queue)
        if town == end:
            return length, route
        if town not in seen:
            seen.add(town)
            for road in (road for road in roads if town in road):
                heapq.heappush(queue, (length + roads[road], min(road - {town}), [*route, road]))
    return None


def _road_map(rng: Random, t: Locale, names: list[str]) -> tuple[Pad, dict[Road, int], list[Road]]:
    """The picture, the length of each road, and those with a low bridge."""
    spots: list[Spot] = [
        (90 + 204 * (n % _ACROSS) + rng.randint(-22, 22), 72 + 142 * (n // _ACROSS) + rng.randint(-14, 14))
        for n in range(len(names))
    ]
    pairs = [(n, n + 1) for n in range(len(names)) if (n + 1) % _ACROSS] + [
        (n, n + _ACROSS) for n in range(len(names) - _ACROSS)
    ]
    corners = [n for n in range(len(names) - _ACROSS) if (n + 1) % _ACROSS]
    pairs += [rng.choice([(n, n + _ACROSS + 1), (n + 1, n + _ACROSS)]) for n in rng.sample(corners, 8)]
    roads, pad = {Road(pair): rng.randint(9, 48) for pair in pairs}, Pad(t, FULL, "#f4f6ee")
    low = rng.sample(list(roads), 6)
    pad.text((10, 14), t("Lengths in km. A red figure marks a road with a low bridge."), 15, anchor="lm")
    for road, length in roads.items():
        (x, y), (far_x, far_y) = ends = [spots[town] for town in sorted(road)]
        pad.line(ends, GREY, 3)
        pad.disc(middle := ((x + far_x) / 2, (y + far_y) / 2), 14, "white", RED if road in low else GREY)
        pad.text(middle, length, 15, RED if road in low else INK)
    for name, (x, y) in zip(names, spots, strict=True):
        pad.box((x - 42, y - 13), (84, 26), "#ffe9a8")
        pad.text((x, y), name, 15)
    return pad, roads, low


def trips(home: Home, rng: Random, t: Locale) -> None:
    job, names = Job(home, t, t("Mileage")), shuffled(rng, towns(t))
    pad, roads, low = _road_map(rng, t, names)
    job.pictures(t("Map"), {"roads": pad})
    office, closed, mails = t("Roads office"), {}, list[Message]()
    for index, road in enumerate(rng.sample(sorted(roads, key=roads.__getitem__)[:20], 5)):
        first = -rng.randint(14, 28)
        last, (one, other) = first + rng.randint(6, 10), (names[town] for town in sorted(road))
        text = t(
            "The road between {one} and {other} is closed from {first} to {last}, both days included.",
            one=one,
            other=other,
            first=day(first, t),
            last=day(last, t),
        )
        mails.append((-50 + index, office, text))
        closed[road] = range(first, last + 1)
        if index == 1:
            mails.append(
                (-36, office, t("The works between {one} and {other} are called off.", one=other, other=one))
            )
            closed[road] = range(0)
        elif index == 3:
            mails.append(
                (
                    -33,
                    office,
                    t(
                        "The road between {one} and {other} will stay closed 3 days longer.",
                        one=other,
                        other=one,
                    ),
                )
            )
            closed[road] = range(first, last + 4)
    job.mail(mails)
    rows: list[list[object]] = []
    while len(rows) < TRIPS:
        (start, end), offset, is_lorry = (
            rng.sample(range(len(names)), 2),
            -rng.randint(2, 28),
            rng.random() < 0.4,
        )
        usable = {
            road: km
            for road, km in roads.items()
            if offset not in closed.get(road, ()) and not (is_lorry and road in low)
        }
        if (found := _shortest(usable, start, end)) and len(found[1]) >= 4:
            vehicle = t("Lorry") if is_lorry else t("Van")
            rows.append([dated(day(offset, t)), vehicle, names[start], names[end], found[0]])
    job.form(t("Trips"), t("Date|Vehicle|From|To|Distance in km"), rows)


DELIVERY_CHARGES = form_task(
    "delivery-charges",
    _(
        "Enter in {file} what we charge for each delivery. The map, the tariff and its later changes are in "
        "{folder}."
    ),
    deliveries,
    DELIVERIES,
    max_steps=180,
    tags=["seeing"],
)
SHORTEST_TRIPS = form_task(
    "shortest-trips",
    _(
        "We pay our haulier for the shortest route that was open on the day. A lorry cannot pass a low "
        "bridge, and a van can. From the map and the notices in {folder}, enter that distance for each trip "
        "in {file}."
    ),
    trips,
    TRIPS,
    max_steps=150,
    tags=["seeing"],
)
