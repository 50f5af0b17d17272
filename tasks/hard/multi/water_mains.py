"""A winding plan of water pipes. Which valves close is in the tracker, and who has moved is on the phone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, meanwhile
from gui_gym.apps.people import Person
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.contacts import CONTACTS, skills
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.hard.android.cases import DAY
from gui_gym.tasks.hard.desktop.pad import FULL, INK, PAPER, RED, Pad, Spot
from gui_gym.tasks.hard.multi.errands import Edit, Errand, Family
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import shuffled

Corner = tuple[int, int]

_COLUMNS, _ROWS, _GAP = 25, 11, 46
_UNITS, _DRY, _LETTERS = 14, 7, "ABCDEFGHJK"
_CLOSED = 4  # the first valves. The next two are named too, and stay open on the day.


@dataclass(frozen=True)
class _Mains:
    feeds: dict[Corner, Corner]  # where the water comes from at each corner but the tank's
    tank: Corner
    units: list[Corner]
    valves: list[Corner]
    behind: list[frozenset[int]]  # by valve, the units that it cuts off

    @property
    def dry(self) -> frozenset[int]:
        return frozenset().union(*self.behind[:_CLOSED])


def _pipes(rng: Random, tank: Corner) -> dict[Corner, Corner]:
    """A tree over the whole grid. It mostly grows at its newest end, so its runs are long."""
    feeds, ends = dict[Corner, Corner](), [tank]
    unreached = set(product(range(_COLUMNS), range(_ROWS))) - {tank}
    while unreached:
        x, y = end = ends[-1] if rng.random() < 0.9 else rng.choice(ends)
        if onward := [each for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if each in unreached]:
            ends.append(rng.choice(onward))
            feeds[ends[-1]] = end
            unreached.remove(ends[-1])
        else:
            ends.remove(end)
    return feeds


def _is_telling(mains: _Mains) -> bool:
    """Whether a mistake about any of the valves that are named changes the result."""
    closed, dry = mains.behind[:_CLOSED], mains.dry
    is_needed = [frozenset().union(*closed[:n], *closed[n + 1 :]) != dry for n in range(_CLOSED)]
    return len(dry) == _DRY and all(is_needed) and all(e - dry for e in mains.behind[_CLOSED : _CLOSED + 2])


def _mains(rng: Random) -> _Mains:
    while True:
        tank = rng.randrange(10, 15), rng.randrange(4, 7)
        feeds, served = _pipes(rng, tank), dict[Corner, set[int]]()
        units = shuffled(rng, sorted(feeds.keys() - feeds.values()))[:_UNITS]
        for unit, corner in enumerate(units):
            for distance in range(len(feeds)):
                if (corner := feeds[corner]) == tank:
                    break
                served.setdefault(corner, set()).add(unit if distance > 1 else -1)
        # No valve is right beside a unit that it cuts off.
        places = [corner for corner, behind in served.items() if -1 not in behind and len(behind) <= 4]
        for _try in range(40 * (len(units) == _UNITS and len(places) > 2 * len(_LETTERS))):
            valves = rng.sample(places, len(_LETTERS))
            mains = _Mains(feeds, tank, units, valves, [frozenset(served[each]) for each in valves])
            if _is_telling(mains):
                return mains


def _spot(corner: Corner) -> Spot:
    return 48 + _GAP * corner[0], 54 + _GAP * corner[1]


def _plan(t: Locale, mains: _Mains, letters: Sequence[str]) -> Pad:
    pad = Pad(t, FULL)
    key = t(
        "Water flows from the black tank along the pipes. Red circles are valves, and yellow squares "
        "are units."
    )
    pad.text((600, 16), key)
    for corner, feed in mains.feeds.items():
        pad.line([_spot(corner), _spot(feed)], "#1f6fbf", 5)
        pad.disc(_spot(corner), 2.5, "#1f6fbf", None)
    pad.disc(_spot(mains.tank), 17, INK)
    for letter, corner in zip(letters, mains.valves, strict=True):
        pad.disc(_spot(corner), 13, PAPER, RED, 3)
        pad.text(_spot(corner), letter, 16, RED)
    for number, (x, y) in enumerate(map(_spot, mains.units), 1):
        pad.box((x - 14, y - 14), (28, 28), "#ffe58a")
        pad.text((x, y), number)
    return pad


def _works(errand: Errand, letters: Sequence[str], is_all_planned: bool) -> Params:
    """The issue names the first three closed valves, and the fourth if all is planned."""
    t, rng, lead = errand.t, errand.rng, errand.rng.choice(teammates(errand.world))
    day, next_day = (t.date(errand.today + DAY * (6 + offset)) for offset in range(2))
    plan = t(
        "Valves to close on {day}: {first}.\nValves to close on {next_day}: {second}.\n"
        "Each is shut for that day only. Changes are in the comments.",
        day=day,
        next_day=next_day,
        first=", ".join(sorted([letters[0], letters[1], letters[4], *[letters[3]] * is_all_planned])),
        second=", ".join(sorted([letters[2], letters[5]])),
    )
    issue = scenes.new_issue(errand.world, lead, t("Work on the water mains"), plan)
    changes = [
        t("Valves {one} and {other} can stay open after all.", one=letters[4], other=letters[1]),
        t("The work at valve {valve} moves to the earlier day.", valve=letters[2]),
        t("I was wrong about valve {valve}. It closes as first planned.", valve=letters[1]),
    ]
    scenes.discuss(errand.world, rng, issue, changes, [lead] * len(changes))
    errand.pages.append(scenes.page_of(issue))
    return {"issue": issue.id, "day": day, "lead": lead.name, "email": lead.email}


def _estate(errand: Errand, is_all_planned: bool) -> tuple[Params, list[tuple[Person, int]], str]:
    """With the tenants who will have no water, each with their litres, and the fourth valve's letter."""
    t, rng, mains = errand.t, errand.rng, _mains(errand.rng)
    letters, dry = shuffled(rng, _LETTERS), sorted(mains.dry)
    errand.job.pictures(t("Plans"), {"mains": _plan(t, mains, letters)})
    tenants = list(
        zip(errand.strangers(_UNITS, namesakes=5), rng.sample(range(110, 990), _UNITS), strict=True)
    )
    rows = [[unit, person.name, person.email, litres] for unit, (person, litres) in enumerate(tenants, 1)]
    header, title = t("Unit|Tenant|Email|Tenant's litres a day"), t("Tenants")
    errand.sheet(title, header, rows)
    params, lines = _works(errand, letters, is_all_planned), list[tuple[int, str]]()
    supplied = rng.sample([unit for unit in range(_UNITS) if unit not in dry], 2)
    for age, one, other in zip((5, 3), rng.sample(dry, 2), supplied, strict=True):
        tenants[one], tenants[other] = tenants[other], tenants[one]
        move = t("The tenants of units {} and {} have swapped units. Your list does not show that yet.")
        lines += [(age, text) for text in (move.format(*sorted((one + 1, other + 1))), *errand.small_talk(2))]
    errand.texts(errand.contact(Person(params["lead"], params["email"])).mobile, lines)
    return params, [tenants[unit] for unit in dry], letters[3]


def _to_warn(errand: Errand) -> Params:
    t, (params, tenants, valve) = errand.t, _estate(errand, False)
    label = CONTACTS.of(errand.world).add_label(t("No water"))
    text = t("We have to close valve {valve} on {day} too.", valve=valve, day=params["day"])
    news = errand.news(Person(params["lead"], params["email"]), text)
    items = [{"contact": errand.contact(person).id, "label": label.id} for person, _litres in tenants]
    return {**params, "label": label.name, "news": news, "items": items}


def _another_valve_closes(world: World, news: tuple[str, str]) -> None:
    MESSAGES.of(world).add(*news, world.now, read=False)


def _give_label(world: World, contact: str, label: str) -> Iterator[Step]:
    yield skills.GIVE_LABEL(contact=contact, label=label)


def _has_label(world: World, contact: str, label: str) -> bool:
    found = CONTACTS.of(world).contacts.get(contact)
    return found is not None and label in found.labels


def _litres(errand: Errand) -> Params:
    params, tenants, _valve = _estate(errand, True)
    return {**params, "answer": sum(litres for _person, litres in tenants)}


_FAMILY = Family(_("Business park"), "test", ["seeing"])
WARN = _FAMILY.edits(
    "label-dry-tenants",
    _(
        'In my phone\'s Contacts, give the label "{label}" to each tenant who will have no water on {day} '
        "because of the work in the Tasklane issue {issue}. The plan of the pipes and the list of tenants "
        "are in {folder} on the desktop. Allow for {lead}'s texts, also any that come while you work."
    ),
    _to_warn,
    Edit("tenant", MultiScreen.on_phone, _give_label, _has_label),
    _DRY,
    look(lambda news: f"messages:/chat/{news[0]}", lambda news: news[1]),
    meanwhile=meanwhile(_another_valve_closes),
    max_steps=200,
)
LITRES = _FAMILY.question(
    "tanker-litres-question",
    _(
        "A tanker is to supply the tenants who will have no water on {day} because of the work in the "
        "Tasklane issue {issue}. The plan of the pipes and the list of tenants are in {folder} on the "
        "desktop, and {lead} has texted me some changes. How many litres do those tenants need for that day?"
    ),
    _litres,
    max_steps=100,
)
