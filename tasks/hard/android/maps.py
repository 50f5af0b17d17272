"""A street map with gaps in its grid, so that what looks near may be far."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise, product
from random import Random

from gui_gym.apps import Params, _, answer, people
from gui_gym.tasks.apps.contacts import CONTACTS, skills
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.files.shapes import box, oval, stroke, words
from gui_gym.tasks.apps.files.state import DOCUMENTS, Photo
from gui_gym.tasks.hard.android.cases import Case, for_items, hard_task

Corner = tuple[int, int]
Streets = dict[Corner, list[Corner]]

_COLUMNS, _ROWS, _BLOCK, _GAPS = 8, 12, 48, 56
_DEPOTS, _CUSTOMERS = "ABC", 12


@dataclass(frozen=True)
class _Town:
    streets: Streets
    depots: list[Corner]
    pins: list[Corner]
    nearest: list[int]  # each pin's depot


def _blocks_from(streets: Streets, start: Corner) -> dict[Corner, int]:
    found, waiting = {start: 0}, deque([start])
    while waiting:
        corner = waiting.popleft()
        for other in (each for each in streets[corner] if each not in found):
            found[other] = found[corner] + 1
            waiting.append(other)
    return found


def _streets(rng: Random) -> Streets:
    """A grid less some blocks, in which every corner can still be reached."""
    corners = list(product(range(_COLUMNS), range(_ROWS)))
    links = [
        ((x, y), (x + dx, y + dy))
        for x, y in corners
        for dx, dy in ((1, 0), (0, 1))
        if x + dx < _COLUMNS and y + dy < _ROWS
    ]
    rng.shuffle(links)
    streets: Streets = {corner: [] for corner in corners}
    parts, spare = {corner: {corner} for corner in corners}, []
    for a, b in links:
        if parts[a] is parts[b]:
            spare.append((a, b))
        else:
            joined = parts[a] | parts[b]
            parts |= dict.fromkeys(joined, joined)
    for a, b in sorted(set(links) - set(spare[:_GAPS])):
        streets[a].append(b)
        streets[b].append(a)
    return streets


def _town(rng: Random) -> _Town:
    """Each pin is nearest to its depot by two blocks or more. For five, another looks at least as near."""
    while True:
        streets = _streets(rng)
        depots = [(rng.randrange(_COLUMNS), 4 * band + rng.randint(1, 2)) for band in range(3)]
        walks, nearest = [_blocks_from(streets, depot) for depot in depots], {}
        plain, misleading = list[Corner](), list[Corner]()
        for corner in streets:
            (least, depot), (second, _other), _third = sorted(
                (walk[corner], place) for place, walk in enumerate(walks)
            )
            if 3 <= least <= min(10, second - 2):
                nearest[corner], apart = depot, [abs(x - corner[0]) + abs(y - corner[1]) for x, y in depots]
                (misleading if sorted(apart)[1] <= apart[depot] else plain).append(corner)
        if len(misleading) >= 5 and len(plain) >= _CUSTOMERS - 5:
            pins = rng.sample([*rng.sample(misleading, 5), *rng.sample(plain, _CUSTOMERS - 5)], _CUSTOMERS)
            return _Town(streets, depots, pins, [nearest[pin] for pin in pins])


def _map(town: _Town, caption: str) -> Photo:
    def place(corner: Corner) -> Corner:
        return 32 + _BLOCK * corner[0], 76 + _BLOCK * corner[1]

    course = "".join(
        "M{} {}L{} {}".format(*place(a), *place(b))
        for a, others in town.streets.items()
        for b in others
        if a < b
    )
    parts = [
        box("#e3efd9", 0, 44, 400, 596),
        words(caption, 200, 28, 14, 380, anchor="middle"),
        stroke("#6b7280", 7, course),
    ]
    parts += [oval("#fff", *place(corner), 2) for corner in town.streets]
    for letter, (x, y) in zip(_DEPOTS, map(place, town.depots), strict=True):
        parts += [
            box("#1f4fa8", x - 12, y - 12, 24, 24, 3),
            words(letter, x, y + 6, 16, 22, "#fff", "middle", 700),
        ]
    for number, (x, y) in enumerate(map(place, town.pins), 1):
        parts += [oval("#b3261e", x, y, 11), words(str(number), x, y + 5, 13, 20, "#fff", "middle", 700)]
    return Photo("sheet", lines=tuple(parts))


def _deliveries(case: Case, namesakes: int) -> tuple[Params, _Town, list[Contact]]:
    t, town = case.t, _town(case.rng)
    album, listing = t("Delivery map"), t("Customers on the map")
    caption = t("Streets are grey. Each dot or marker is one block from the next.")
    case.album(album, [_map(town, caption)], 6)
    customers = [case.contact(person) for person in case.strangers(_CUSTOMERS, namesakes)]
    lines = [f"{number}. {each.name}\t{each.mobile}" for number, each in enumerate(customers, 1)]
    case.document(f"{DOCUMENTS}/{listing}.pdf", [listing, *lines], 6)
    return {"album": album, "listing": f"{listing}.pdf"}, town, customers


def _rounds(case: Case) -> Params:
    params, town, customers = _deliveries(case, namesakes=3)
    names = [case.t("Depot {letter}", letter=letter) for letter in _DEPOTS]
    labels = [CONTACTS.of(case.world).add_label(name).id for name in names]
    items = [
        {"contact": each.id, "label": labels[depot]}
        for each, depot in zip(customers, town.nearest, strict=True)
    ]
    return {**params, "example": names[0], "items": items}


ASSIGN = hard_task(
    "assign-depots",
    _(
        'The map in my Gallery album "{album}" has three depots and twelve customers, who are listed in the '
        'file "{listing}". In Contacts, give each customer the label of the depot that is the fewest blocks '
        'away along the streets, such as "{example}".'
    ),
    _rounds,
    for_items(_CUSTOMERS, "customer", skills.GIVE_LABEL),
    max_steps=260,
    tags=["seeing"],
    split="train",
)


def _round_trip(case: Case) -> Params:
    t, rng, (params, town, customers) = case.t, case.rng, _deliveries(case, namesakes=0)
    team, depot = [person.name for person in rng.sample(people.colleagues(t), 4)], rng.randrange(3)
    stops = rng.sample(range(_CUSTOMERS), 7)
    first, second, third, fourth, fifth, added, idle = (customers[stop].name for stop in stops)
    plan = t(
        "The next round starts and ends at depot {letter}. In this order: {names}.|{second} has cancelled.|"
        "Put {added} in right after {third}.|{idle} asked about a delivery, but has not ordered.|Swap "
        "{first} and {fifth}.",
        letter=_DEPOTS[depot],
        names=t(", ").join((first, second, third, fourth, fifth)),
        first=first,
        second=second,
        third=third,
        fifth=fifth,
        added=added,
        idle=idle,
    )
    group = t("Dispatch")
    case.group(group, team, [(team[0], line) for line in plan.split("|")])
    way = [town.depots[depot], *(town.pins[stops[place]] for place in (4, 2, 5, 3, 0)), town.depots[depot]]
    return {
        **params,
        "group": group,
        "total": sum(_blocks_from(town.streets, a)[b] for a, b in pairwise(way)),
    }


MEASURE = hard_task(
    "length-of-round",
    _(
        'How many blocks long is the next delivery round, as it now stands in the Pipit group "{group}", if '
        'each leg takes the shortest way along the streets? The map is in my Gallery album "{album}", and '
        'the file "{listing}" says who is where.'
    ),
    _round_trip,
    [answer("{total}", _("the number"))],
    max_steps=70,
    tags=["seeing", "question"],
    split="train",
)
