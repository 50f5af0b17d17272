"""Drag things to their places on a slide. Each place is given by others, so one slip moves several."""

from collections.abc import Iterator
from random import Random

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Placed, Slide
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.envs.desktop.stage import Furnisher
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import WIDE, Job, Message, job_task, strangers, words
from gui_gym.tasks.hard.desktop.pad import GREY, RED, Pad, Spot

Square = tuple[int, int]  # counted to the east and to the south

PIECES = 12

# Lengths are points on the slide.
_SLIDE = (720, 540)
_GRID, _COLUMNS, _ROWS, _METRES = 22, 28, 22, 5
_DESK, _DESKS_ACROSS, _DESKS_DOWN = (82, 56), 7, 6
_LANDMARKS = _("well|oak|gate|mast|barn")


def _lay_out(
    job: Job, name: str, plan: Pad, pieces: dict[str, Pad], size: Spot, targets: list[Spot], reach: Spot
) -> None:
    """The pieces wait at the right. One is in place if its middle is within `reach` of its target."""
    middles = [(714 - size[0] / 2 - 6, 50.0 + 41 * index) for index in range(PIECES)]
    placed = [
        Placed(label, pad.png(2), (x - size[0] / 2, y - size[1] / 2, *size))
        for (label, pad), (x, y) in zip(pieces.items(), middles, strict=True)
    ]
    path = job.add(name, Deck.of(Slide("", backdrop=plan.png(2), pictures=placed)))
    job.params.update(path=path, file=moves.name_of(path), pieces=list(pieces))
    job.params.update(middles=middles, targets=targets, reach=reach)


def _crossing(square: Square) -> Spot:
    return 24 + _GRID * square[0], 40 + _GRID * square[1]


def _bearing(t: Locale, origin: Square, target: Square) -> str:
    east, south = target[0] - origin[0], target[1] - origin[1]
    return t(
        "{across} m {sideways} and {along} m {lengthways}",
        across=abs(east) * _METRES,
        sideways=t("east") if east > 0 else t("west"),
        along=abs(south) * _METRES,
        lengthways=t("south") if south > 0 else t("north"),
    )


def _site_plan(t: Locale, landmarks: dict[str, Square]) -> Pad:
    plan = Pad(t, _SLIDE, "white")
    plan.text((24, 20), t("North is up. A square is {metres} m wide.", metres=_METRES), 13, anchor="lm")
    for column in range(_COLUMNS + 1):
        plan.line([_crossing((column, 0)), _crossing((column, _ROWS))], "#b9c4b0")
    for row in range(_ROWS + 1):
        plan.line([_crossing((0, row)), _crossing((_COLUMNS, row))], "#b9c4b0")
    for name, square in landmarks.items():
        x, y = _crossing(square)
        plan.disc((x, y), 4, "#1f5fbf", None)
        plan.text((x + 5, y - 10), name, 12, "#1f5fbf", "lm")
    return plan


def boreholes(home: Home, rng: Random, t: Locale) -> None:
    job, surveyor = Job(home, t, t("Site survey")), colleagues(t)[7].name
    spaced = [(x, y) for x in range(1, _COLUMNS - 1, 3) for y in range(1, _ROWS - 1, 3)]
    squares = [(x + rng.randrange(2), y + rng.randrange(2)) for x, y in rng.sample(spaced, PIECES + 5)]
    numbers = shuffled(rng, range(1, PIECES + 1))
    names = [*words(t, _LANDMARKS), *(t("borehole {number}", number=n) for n in numbers)]
    notes, mails, misnoted = {}, list[Message](), rng.sample(numbers, 3)
    for index, number in enumerate(numbers, 5):
        target = squares[index]
        origin = rng.choice(
            [n for n in range(index) if squares[n][0] != target[0] and squares[n][1] != target[1]]
        )
        noted = target
        if number in misnoted:
            noted = (target[0] + (2 if target[0] > squares[origin][0] else -2), target[1])
            text = t(
                "Borehole {number} is {metres} m nearer to its starting point than I noted, in the east-west "
                "direction. Those measured from it move with it.",
                number=number,
                metres=2 * _METRES,
            )
            mails.append((-9 + len(mails), surveyor, text))
        notes[number] = t(
            "Borehole {number}: {bearing} from {origin}.",
            number=number,
            bearing=_bearing(t, squares[origin], noted),
            origin=names[origin],
        )
    job.document(t("Field notes"), *(notes[number] for number in sorted(notes)))
    job.mail(mails)
    markers = {}
    for number in sorted(numbers):
        marker = markers[f"B{number}"] = Pad(t, (24, 24), RED)
        marker.text((12, 12), number, 14, "white")
    targets = [_crossing(squares[5 + numbers.index(number)]) for number in sorted(numbers)]
    plan = _site_plan(t, dict(zip(names[:5], squares, strict=False)))
    _lay_out(job, t("Site plan"), plan, markers, (24, 24), targets, (_GRID / 2, _GRID / 2))


def _desk(square: Square) -> Spot:
    """Its middle. Rows face each other in pairs, with an aisle between the pairs."""
    return 60 + _DESK[0] * square[0], 84 + _DESK[1] * square[1] + 52 * (square[1] // 2)


def _wishes(rng: Random, t: Locale, seated: dict[str, Square]) -> Iterator[tuple[str, Square]]:
    """Ways to name a desk by those who have one. It may be taken, or outside the room."""
    while True:
        (name, (x, y)), (other, (_x, other_y)) = rng.sample(list(seated.items())[-9:], 2)
        count, facing = rng.randint(2, 4), 1 if y % 2 == 0 else -1
        yield rng.choice(
            [
                (t("facing {name}", name=name), (x, y + facing)),
                (t("back to back with {name}, across the aisle", name=name), (x, y - facing)),
                (
                    t("in the row of {name}, {count} desks nearer the windows", name=name, count=count),
                    (x - count, y),
                ),
                (
                    t("in the row of {name}, {count} desks nearer the doors", name=name, count=count),
                    (x + count, y),
                ),
                (
                    t("in the row of {other}, as far from the windows as {name}", name=name, other=other),
                    (x, other_y),
                ),
            ]
        )


def _floor_plan(t: Locale, desks: list[Square], staying: dict[str, Square]) -> Pad:
    plan = Pad(t, _SLIDE, "white")
    plan.line([(8, 40), (8, 520)], "#6db3e8", 6)
    plan.text((8, 24), t("Windows"), 13, anchor="lm")
    plan.line([(604, 40), (604, 520)], "#a1784f", 3)
    plan.text((604, 24), t("Doors"), 13, anchor="rm")
    for desk in desks:
        x, y = _desk(desk)
        plan.box((x - _DESK[0] / 2, y - _DESK[1] / 2), _DESK, "#f1e7d4", GREY)
        plan.disc((x, y + (36 if desk[1] % 2 else -36)), 6, GREY, None)
    for name, desk in staying.items():
        _write_name(plan, _desk(desk), name)
    return plan


def _write_name(pad: Pad, at: Spot, name: str) -> None:
    parts = name.split()
    for index, part in enumerate(parts):
        pad.text((at[0], at[1] + 13 * (index - (len(parts) - 1) / 2)), part, 11)


def desks(home: Home, rng: Random, t: Locale) -> None:
    job, (manager, *_others) = Job(home, t, t("Office move")), (staff := strangers(rng, t, 9))
    room = [(x, y) for x in range(_DESKS_ACROSS) for y in range(_DESKS_DOWN)]
    seated = dict(zip(staff, rng.sample(room, len(staff)), strict=True))
    plan, movers, lines = _floor_plan(t, room, seated), [person.name for person in colleagues(t)], []
    for name in shuffled(rng, movers):
        free = {*room} - {*seated.values()}
        where, seated[name] = next(wish for wish in _wishes(rng, t, dict(seated)) if wish[1] in free)
        lines.append(t("{name} sits {where}.", name=name, where=where))
    intro = t("A row runs from the windows to the doors. The dots are chairs.")
    job.document(t("Seating"), intro, *shuffled(rng, lines))
    first, second, third, fourth, fifth = rng.sample(movers, 5)
    swap = _("{one} and {other} swap the desks that they have by now. Nobody else moves.")
    job.mail(
        [
            (-6, manager, t(swap, one=first, other=second)),
            (-5, manager, t(swap, one=third, other=fourth)),
            (-3, manager, t(swap, one=second, other=fifth)),
            (-2, manager, t("{name} is not swapping after all, so that swap is off.", name=fourth)),
        ]
    )
    for one, other in ((first, second), (second, fifth)):
        seated[one], seated[other] = seated[other], seated[one]
    cards = {name: Pad(t, (72, 32), "#cfe6cf") for name in movers}
    for name, card in cards.items():
        _write_name(card, (36, 16), name)
    targets = [_desk(seated[name]) for name in movers]
    _lay_out(job, t("Floor plan"), plan, cards, (72, 32), targets, (_DESK[0] / 2, _DESK[1] / 2))


def piece_is_in_place(e: Evidence, index: int) -> bool:
    box = e.state.deck(e.params["path"]).slides.get("1", Slide("")).boxes.get(str(index + 1))
    if not box or not {"left", "top", "width", "height"} <= box.place.keys():
        return False
    middle = box.place["left"] + box.place["width"] / 2, box.place["top"] + box.place["height"] / 2
    sides = zip(middle, e.params["targets"][index], e.params["reach"], strict=True)
    return all(abs(now - wanted) < reach for now, wanted, reach in sides)


def drag_pieces(
    screen: DesktopScreen,
    state: Home,
    t: Locale,
    folder: str,
    path: str,
    pieces: list[str],
    middles: list[Spot],
    targets: list[Spot],
) -> Moves:
    yield from tours.read_all(screen, state, t, folder, path)
    first, last = (screen.center(name) for name in (pieces[0], pieces[-1]))
    down = (last[1] - first[1]) / (middles[-1][1] - middles[0][1])  # of the screen, for each point
    across = down * WIDE[1] / WIDE[0]

    def on_screen(spot: Spot) -> Spot:
        return first[0] + (spot[0] - middles[0][0]) * across, first[1] + (spot[1] - middles[0][1]) * down

    for middle, target in zip(middles, targets, strict=True):
        yield actions.drag(*on_screen(middle), *on_screen(target))
        yield actions.key("escape")  # or the handles of this one might lie over the next
    yield from moves.save_and_finish()


def _task(name: str, instruction: str, files: Furnisher) -> TaskSpec:
    return job_task(
        name,
        instruction,
        files,
        checkpoints=verdicts.each("piece", PIECES, piece_is_in_place),
        allowed_side_effects=[
            f"files[{{path}}].content.slides[1].boxes[*].place[{side}]" for side in ("left", "top")
        ],
        oracle=drag_pieces,
        size=WIDE,
        max_steps=150,
        split="test",
        tags=["seeing", "pointing"],
    )


BOREHOLES = _task(
    "boreholes",
    _(
        "On the slide in {file}, move each numbered marker so that its middle is on the grid crossing where "
        "that borehole is. The surveyor's notes and later corrections are in {folder}. Do not resize the "
        "markers."
    ),
    boreholes,
)
DESK_PLAN = _task(
    "desk-plan",
    _(
        "On the slide in {file}, move each green name card onto the desk that the person gets. The seating "
        "list and the later swaps are in {folder}. Do not resize the cards."
    ),
    desks,
)
