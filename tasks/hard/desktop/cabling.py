"""Follow cables through a crowded drawing, and then through the changes that were made since."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.hard.desktop.jobs import Job, form_task, question_task, strangers
from gui_gym.tasks.hard.desktop.pad import FULL, PAPER, Pad, Spot

CABLES = 16

_CABLE = "#1f5fbf"
_COLUMN, _TRACK, _BEND = 24, 13.5, 6  # pixels
_TOP, _BOTTOM = 58, 508


def _outlet(index: int) -> str:
    return f"P{index + 1:02}"


def _bevelled(corners: list[Spot]) -> list[Spot]:
    """A cut corner cannot be taken for a crossing."""

    def near(corner: Spot, other: Spot) -> Spot:
        x, y = (own + _BEND * ((far > own) - (far < own)) for own, far in zip(corner, other, strict=True))
        return x, y

    cuts = [near(corners[n], corners[n + side]) for n in range(1, len(corners) - 1) for side in (-1, 1)]
    return [corners[0], *cuts, corners[-1]]


def _drawing(rng: Random, t: Locale, ports: list[int], offset: int) -> Pad:
    """Each cable has columns and tracks of its own, so cables cross and never run together."""
    pad = Pad(t, FULL)
    title = t("Outlets above, switch ports below. As wired on the evening of {day}.", day=day(offset, t))
    pad.text((600, 14), title)
    middles, uppers, lowers = (shuffled(rng, range(CABLES)) for _each in range(3))
    for index in shuffled(rng, range(CABLES)):
        start, middle, end = (
            36 + _COLUMN * n for n in (3 * index, 3 * middles[index] + 1, 3 * ports[index] - 1)
        )
        upper, lower = (_TOP + 16 + _TRACK * n for n in (uppers[index], CABLES + lowers[index]))
        corners = [
            (start, _TOP),
            (start, upper),
            (middle, upper),
            (middle, lower),
            (end, lower),
            (end, _BOTTOM),
        ]
        pad.line(_bevelled(corners), PAPER, 7)
        pad.line(_bevelled(corners), _CABLE, 2.5)
        for x, y, label in ((start, _TOP - 24, _outlet(index)), (end, _BOTTOM, str(ports[index]))):
            pad.box((x - 22, y), (44, 24), "#e3e7ec")
            pad.text((x, y + 12), label, 15)
    return pad


def _rack(job: Job, rng: Random, t: Locale) -> list[int]:
    """Writes the drawings and the log, and returns the port that each outlet is on today."""
    ports, who = shuffled(rng, range(1, CABLES + 1)), colleagues(t)[9].name
    drawings = [_drawing(rng, t, ports, -30), _drawing(rng, t, shuffled(rng, ports), -rng.randint(200, 300))]
    job.pictures(t("Drawings"), dict(zip(shuffled(rng, ["rack", "rack-final"]), drawings, strict=True)))
    offsets = [-41, -34, *sorted(rng.sample(range(-28, -4), 6))]
    put_off, entries = rng.choice(offsets[2:]), []
    for offset in offsets:
        one, other = rng.sample(range(CABLES), 2)
        if rng.random() < 0.5:
            text = t(
                "Swapped the cables in switch ports {one} and {other}.", one=ports[one], other=ports[other]
            )
        else:
            text = t(
                "Swapped the cables in outlets {one} and {other}.", one=_outlet(one), other=_outlet(other)
            )
        entries.append((offset, who, text))
        if offset > -30 and offset != put_off:
            ports[one], ports[other] = ports[other], ports[one]
    never = t(
        "The swap that I reported on {day} was never made. All the others were, as written.",
        day=day(put_off, t),
    )
    job.mail([*entries, (-2, who, never)])
    return ports


def patching(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Network"))
    ports, outlets = _rack(job, rng, t), shuffled(rng, range(CABLES))
    rows = [
        [name, _outlet(outlet), ports[outlet]]
        for name, outlet in zip(strangers(rng, t, CABLES), outlets, strict=True)
    ]
    job.form(t("Port list"), t("Desk of|Outlet|Switch port"), rows)


def power(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Switch"))
    ports, watts = _rack(job, rng, t), rng.sample(range(11, 95), CABLES)
    kinds = t("Camera|Phone|Access point|Door reader").split("|")
    rows = [[_outlet(index), rng.choice(kinds), watts[index]] for index in shuffled(rng, range(CABLES))]
    job.add(t("Devices"), Workbook.of({t("Devices"): table(t("Outlet|Device|Watts"), rows)}))
    first = rng.randint(1, CABLES - 7)
    total = sum(load for load, port in zip(watts, ports, strict=True) if first <= port < first + 8)
    job.params.update(first=first, last=first + 7, answer=total)


PORT_LIST = form_task(
    "port-list",
    _(
        "Nobody knows any more how our switch is wired. From the latest drawing in {folder} and the changes "
        "mailed since, enter in {file} the switch port that each outlet is on today."
    ),
    patching,
    CABLES,
    max_steps=150,
    split="train",
    tags=["seeing"],
)
PORT_POWER = question_task(
    "port-power-question",
    _(
        "Switch ports {first} to {last} share a power supply. Going by the latest drawing in {folder} and "
        "the changes mailed since, how many watts do the devices on those ports draw together today?"
    ),
    power,
    max_steps=120,
    split="train",
    tags=["seeing"],
)
