"""Read needles and dials from photos, which only a serial number ties to a place."""

import itertools
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.hard.desktop.jobs import Job, form_task, heading, moment, numbered_pictures
from gui_gym.tasks.hard.desktop.pad import GREY, INK, RED, Pad, Spot, towards

GAUGES, METERS = 14, 12

# A unit and its worth in kPa, and then in kPa the scale's end, the gap between its numbers, and one tick.
_SCALES = (
    ("bar", 100, 1000, 200, 20),
    ("bar", 100, 2500, 500, 50),
    ("bar", 100, 600, 100, 10),
    ("kPa", 1, 400, 100, 10),
    ("kPa", 1, 600, 100, 20),
    ("MPa", 1000, 1600, 200, 50),
    ("MPa", 1000, 4000, 1000, 100),
)
_SWEEP = 270  # degrees
_WALL = "#cfd4d8"


def _serials(rng: Random) -> list[str]:
    """They differ only in the order of four digits."""
    batch = rng.randrange(100, 999)
    return [f"S{batch}-{''.join(digits)}" for digits in shuffled(rng, list(itertools.permutations("3689")))]


def _pointer(pad: Pad, center: Spot, degrees: float, length: float, color: str = INK) -> None:
    base = [towards(center, degrees + turn, length / 14) for turn in (140, 220)]
    pad.polygon([towards(center, degrees, length), *base], color)
    pad.disc(center, length / 18, color)


def _photo(rng: Random, t: Locale, size: tuple[int, int], serial: str, offset: int) -> Pad:
    pad = Pad(t, size, _WALL)
    pad.box((12, size[1] - 40), (150, 30), "#eeeeee")
    pad.text((87, size[1] - 25), serial, 19)
    pad.text((size[0] - 12, size[1] - 25), f"{moment(rng, t, offset):%Y-%m-%d %H:%M}", 17, "#9a4a00", "rm")
    return pad


def _gauge(
    rng: Random, t: Locale, serial: str, scale: tuple[str, int, int, int, int], offset: int
) -> tuple[Pad, int]:
    """Its photo, and the kPa that it shows. Few are mounted upright."""
    unit, worth, end, gap, tick = scale
    pad, center, zero = (
        _photo(rng, t, (560, 530), serial, offset),
        (280, 250),
        rng.uniform(-40, 40) - _SWEEP / 2,
    )
    pad.disc(center, 236, "white", "#555555", 8)
    for value in range(0, end + 1, tick):
        degrees, is_major = zero + _SWEEP * value / end, value % gap == 0
        pad.line(
            [towards(center, degrees, 188 if is_major else 202), towards(center, degrees, 220)],
            INK,
            1.5 + is_major,
        )
        if is_major:
            pad.text(towards(center, degrees, 158), f"{value / worth:g}", 21)
    pad.text(towards(center, zero - 45, 110), unit, 24)
    shown, limit = rng.sample([value for value in range(4 * tick, end, tick) if value % gap], 2)
    _pointer(pad, center, zero + _SWEEP * limit / end, 150, RED)
    _pointer(pad, center, zero + _SWEEP * shown / end, 206)
    return pad, shown


def gauges(home: Home, rng: Random, t: Locale) -> None:
    job, serials = Job(home, t, t("Pump house")), _serials(rng)[: GAUGES + 2]
    scales = dict(zip(serials, shuffled(rng, _SCALES * 3), strict=False))
    photos = {serial: _gauge(rng, t, serial, scales[serial], -1) for serial in serials}
    earlier = [_gauge(rng, t, serial, scales[serial], -2)[0] for serial in rng.sample(serials, 3)]
    job.pictures(
        t("Photos"), numbered_pictures(rng, "IMG", [*(pad for pad, _kpa in photos.values()), *earlier])
    )
    listed, fitted, comments = serials[:GAUGES], serials[:GAUGES], {}
    for index, spare in zip(rng.sample(range(GAUGES), 2), serials[GAUGES:], strict=True):
        fitted[index] = spare
        comments[f"B{index + 2}"] = t(
            "Taken out, and on the shelf. {serial} is fitted here now.", serial=spare
        )
    corrections = {serial: rng.choice((-15, -10, -5, 5, 10, 15)) for serial in rng.sample(serials, 8)}
    job.document(
        t("Procedure"),
        t(
            "Read the black needle, which stands on a tick. The red one marks the limit. If a gauge was "
            "photographed more than once, the latest photo counts."
        ),
        t("The log is in kPa. 1 bar is 100 kPa, and 1 MPa is 1000 kPa."),
        heading(t("Corrections")),
        t(
            "Add these to what the gauge shows. Other gauges need none. The laboratory sends any changes by "
            "mail."
        ),
        [[t("Serial number"), "kPa"], *([serial, f"{kpa:+}"] for serial, kpa in corrections.items())],
    )
    flipped, dropped, kept = rng.sample([serial for serial in corrections if serial in fitted], 3)
    lab, needs_none = (
        colleagues(t)[4].name,
        _("{serial} has been adjusted, and needs no correction any more."),
    )
    job.mail(
        [
            (-20, lab, t("The correction for {serial} has the wrong sign in the table.", serial=flipped)),
            (-12, lab, t(needs_none, serial=kept)),
            (
                -9,
                lab,
                t(
                    "Ignore my mail of {day}. The gauge that we adjusted is {serial}.",
                    day=day(-12, t),
                    serial=dropped,
                ),
            ),
        ]
    )
    corrections |= {flipped: -corrections[flipped], dropped: 0}
    rows = [
        [t("Pump {number}", number=number), old, photos[serial][1] + corrections.get(serial, 0)]
        for number, (old, serial) in enumerate(zip(listed, fitted, strict=True), 1)
    ]
    job.form(t("Pressure log"), t("Place|Gauge|Pressure in kPa"), rows, comments)


def _meter(rng: Random, t: Locale, serial: str, factor: int, offset: int, reading: int) -> Pad:
    """Neighbouring dials turn opposite ways, as their gears do."""
    pad, first_way = _photo(rng, t, (860, 340), serial, offset), rng.choice((1, -1))
    pad.box((14, 14), (832, 272), "white", GREY)
    pad.text((430, 258), f"kWh  x {factor}", 20)
    for place in range(4):
        center, way = (124 + 204 * place, 130), first_way * (-1) ** place
        pad.disc(center, 96, width=2)
        for digit in range(10):
            pad.line([towards(center, 36 * digit * way, reach) for reach in (86, 96)], INK, 2)
            pad.text(towards(center, 36 * digit * way, 72), digit, 18)
        _pointer(pad, center, 36 * way * ((reading + 0.5) / 10 ** (3 - place) % 10), 60)
    return pad


def _clear_reading(rng: Random, first: int) -> int:
    """No pointer is so near a digit that one could doubt which side it is on."""
    return int("".join(map(str, [first, *(rng.randint(2, 7) for _dial in range(3))])))


def meters(home: Home, rng: Random, t: Locale) -> None:
    job, serials = Job(home, t, t("Electricity")), _serials(rng)
    cases = shuffled(
        rng, ["exchanged"] * 2 + ["rolled over"] * 2 + ["retaken"] * 2 + ["plain"] * (METERS - 6)
    )
    photos, rows, comments = [], [], {}
    for row, case in enumerate(cases, 2):
        serial, factor, used = serials.pop(), rng.choice((1, 1, 1, 10)), rng.randint(850, 2400)
        reading = _clear_reading(rng, 0 if case == "rolled over" else rng.randint(3, 9))
        photos.append(_meter(rng, t, serial, factor, -1, reading))
        total = used * factor
        if case == "retaken":
            photos.append(_meter(rng, t, serial, factor, -11, reading - 100))
        elif case == "exchanged":
            new, since = serials.pop(), _clear_reading(rng, 0)
            photos.append(_meter(rng, t, new, 1, -1, since))
            comments[f"B{row}"] = t("Exchanged for {serial} in this period.", serial=new)
            total += since
        rows.append([t("Unit {number}", number=row - 1), serial, f"{(reading - used) % 10_000:04}", total])
    job.pictures(t("Photos"), numbered_pictures(rng, "IMG", photos))
    job.document(
        t("How to read the meters"),
        t(
            "The four dials give four digits, from left to right. Some run clockwise and some do not. A "
            "pointer stands between two digits: take the lower one, and between 9 and 0 take 9."
        ),
        t(
            "The use is the new reading less the last one, times the factor under the dials. After 9999 a "
            "meter starts again at 0000. If there are several photos of a meter, the latest counts."
        ),
        t(
            "Where a meter was exchanged, add the use on the old one to that on the new one, which began at "
            "0000. The old one has stood still since, and was photographed too."
        ),
    )
    job.form(t("Use"), t("Unit|Meter|Last reading|Use in kWh"), rows, comments)


GAUGE_ROUND = form_task(
    "gauge-round",
    _(
        "The pump house's gauges were photographed on the last round. From the files in {folder}, enter the "
        "corrected pressure at each place in {file}."
    ),
    gauges,
    GAUGES,
    max_steps=220,
    split="test",
    tags=["seeing"],
)
METER_READINGS = form_task(
    "meter-readings",
    _(
        "I need to bill our tenants for electricity. From the meter photos and the notes in {folder}, enter "
        "each unit's use in {file}."
    ),
    meters,
    METERS,
    max_steps=200,
    split="test",
    tags=["seeing"],
)
