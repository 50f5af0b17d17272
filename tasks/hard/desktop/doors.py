"""Work through requests for door access, in a text file that knows only badge numbers."""

from dataclasses import dataclass, replace
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, impossible_twin
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Job, Message, job_task, mail_text, strangers, words
from gui_gym.tasks.hard.desktop.pad import FULL, Pad

# What is asked for each person. The first twelve change a line.
_REQUESTS = (
    *["moves"] * 3,
    *["copies"] * 2,
    *["adds"] * 2,
    "approved",
    "leaves",
    *["loses"] * 2,
    "copies",
    "unapproved",
    "cancelled",
    "later",
)
CHANGES = 12

_STAFF, _ROOMS = 60, 12
_ROOM_NAMES = _(
    "Workshop|Mail room|Library|Kitchen|Studio|Print room|Gym|Loading bay|Archive|Showroom|Server room|"
    "Laboratory"
)
_TEAMS = {_("Design"): "#f6e3a1", _("Logistics"): "#c9e4b4", _("Sales", "doors"): "#bcd7f2"}
_RESTRICTED = "#f3b5b5"


@dataclass
class _Person:
    name: str
    team: int
    badge: str
    doors: set[int]


def _line(badge: str, doors: set[int]) -> str:
    return f"{badge} = {' '.join(f'D{door}' for door in sorted(doors)) or 'none'}"


def _floor_plan(rng: Random, t: Locale, doors: list[int]) -> Pad:
    """Room n belongs to team n // 3, and the last three are restricted. Each has its number at its door."""
    pad, colors = Pad(t, FULL, "white", scale=1), [*_TEAMS.values(), _RESTRICTED]
    for place, room in enumerate(shuffled(rng, range(_ROOMS))):
        left, is_north = 30 + 190 * (place % 6), place < 6
        pad.box((left, 20 if is_north else 290), (190, 180), colors[room // 3])
        pad.text((left + 95, 100 if is_north else 390), words(t, _ROOM_NAMES)[room], 18)
        x, y = left + rng.randint(24, 166), 200 if is_north else 290
        pad.line([(x - 18, y), (x + 18, y)], "#6b4a2b", 7)
        pad.text((x, y + (20 if is_north else -20)), f"D{doors[room]}", 16)
    for index, (name, color) in enumerate(zip([*map(t, _TEAMS), t("Restricted")], colors, strict=True)):
        pad.box((30 + 200 * index, 494), (24, 24), color)
        pad.text((62 + 200 * index, 506), name, anchor="lm")
    return pad


def _request(
    rng: Random, t: Locale, kind: str, person: _Person, model: _Person, doors: list[int]
) -> tuple[str, set[int]]:
    """Its words, and the doors that the person has if it is carried out."""
    who = t("{name} ({team})", name=person.name, team=t(list(_TEAMS)[person.team]))
    rooms, open_doors = dict(zip(doors, words(t, _ROOM_NAMES), strict=True)), doors[:9]
    if kind == "moves":
        team = (person.team + rng.randint(1, 2)) % 3
        return t("{who} moves to {team}.", who=who, team=t(list(_TEAMS)[team])), {
            *doors[3 * team : 3 * team + 3]
        }
    if kind == "copies":
        text = t("{who} also needs every door that badge {badge} has.", who=who, badge=model.badge)
        return text, person.doors | (model.doors & {*open_doors})
    if kind == "leaves":
        return t("{who} has left the company.", who=who), set()
    if kind == "loses":
        door = rng.choice(sorted(person.doors))
        return t("{who} no longer needs: {room}.", who=who, room=rooms[door]), person.doors - {door}
    door = rng.choice(
        [each for each in (doors[9:] if "approved" in kind else open_doors) if each not in person.doors]
    )
    if kind == "later":
        return t(
            "From {day}, {who} needs: {room}.", day=day(rng.randint(3, 9), t), who=who, room=rooms[door]
        ), person.doors
    return t("{who} needs: {room}.", who=who, room=rooms[door]), person.doors | {door}


def _freezes(t: Locale, is_lifted: bool) -> str:
    """One covers today, and the last mail lifts that or the next."""
    office = t("Security office")
    freeze = _("Freeze {number}: no changes to doors from {first} to {last}.")
    spans = enumerate(((-20, -12), (-3, 4), (9, 15)), 1)
    mails = [
        (-40 + number, office, t(freeze, number=number, first=day(first, t), last=day(last, t)))
        for number, (first, last) in spans
    ]
    return mail_text(t, [*mails, (-5, office, t("Freeze {number} is lifted.", number=2 if is_lifted else 3))])


def _staff(job: Job, rng: Random, t: Locale, doors: list[int]) -> list[_Person]:
    """The first six have a namesake in another team. The next two are listed with a badge that they lost."""
    names, badges = (
        strangers(rng, t, _STAFF - 6),
        [f"B{n}" for n in rng.sample(range(2000, 2400), _STAFF + 2)],
    )
    teams = rng.choices(range(3), k=len(names))
    teams += [(team + 1) % 3 for team in teams[:6]]
    people = [
        _Person(name, team, badge, {*doors[3 * team : 3 * team + 3], *rng.sample(doors, rng.randint(0, 1))})
        for name, team, badge in zip([*names, *names[:6]], teams, badges, strict=False)
    ]
    listed = shuffled(rng, people)
    rows, comments = [[each.name, t(list(_TEAMS)[each.team]), each.badge] for each in listed], {}
    lines = [_line(each.badge, set()) for each in people[6:8]]
    for person, badge in zip(people[6:8], badges[_STAFF:], strict=True):
        comments[f"C{listed.index(person) + 2}"] = t("Lost. The new badge is {badge}.", badge=badge)
        person.badge = badge
    job.add(
        t("Staff"), Workbook.of({t("Staff"): replace(table(t("Name|Team|Badge"), rows), comments=comments)})
    )
    lines += [_line(each.badge, each.doors) for each in people]
    job.params.update(path=job.add("doors", "".join(f"{line}\n" for line in sorted(lines))), file="doors.txt")
    return people


def access(home: Home, rng: Random, t: Locale) -> None:
    job, doors = Job(home, t, t("Door access")), rng.sample(range(11, 40), _ROOMS)
    people, (guard, namesake) = (
        _staff(job, rng, t, doors),
        (each.name for each in rng.sample(colleagues(t)[:2], 2)),
    )
    job.pictures(t("Plan"), {"floor": _floor_plan(rng, t, doors)})
    asked, mails, changes = (
        [*shuffled(rng, people[:CHANGES]), *people[CHANGES : len(_REQUESTS)]],
        list[Message](),
        [],
    )
    for index, (kind, person, offset) in enumerate(
        zip(_REQUESTS, asked, rng.sample(range(-24, -3), len(asked)), strict=True)
    ):
        model = rng.choice([each for each in people[len(asked) :] if each.team != person.team])
        text, wanted = _request(rng, t, kind, person, model, doors)
        mails.append((offset, rng.choice(colleagues(t)[4:]).name, text))
        if "approved" in kind:
            mails.append(
                (
                    -2,
                    guard if kind == "approved" else namesake,
                    t("I approve the request of {day}.", day=day(offset, t)),
                )
            )
        elif kind == "cancelled":
            mails.append((-1, mails[-1][1], t("Please forget my request of {day}.", day=day(offset, t))))
        if index < CHANGES:
            changes.append([_line(person.badge, person.doors), _line(person.badge, wanted)])
    job.mail(mails)
    job.document(
        t("Access rules"),
        t(
            "Each badge has one line, with its doors in any order and spaces between them. A badge with no "
            'door has the word "none". Carry out only what is due by today.'
        ),
        t(
            "Someone who moves to another team gets exactly the rooms that have its colour on the plan, and "
            "loses all others. Someone who leaves loses every door."
        ),
        t(
            "A restricted room is given only if {name} approves, and is never copied from another badge.",
            name=guard,
        ),
    )
    job.params.update(changes=changes, freezes=job.add(t("Freezes"), _freezes(t, is_lifted=True)))


def freeze_holds(home: Home, t: Locale, freezes: str) -> None:
    home.write(freezes, _freezes(t, is_lifted=False))


def _meaning(line: str) -> tuple[str, list[str]]:
    badge, _sign, doors = line.partition("=")
    return badge.strip(), sorted(doors.split())


def badge_has_the_doors(e: Evidence, index: int) -> bool:
    wanted = _meaning(e.params["changes"][index][1])
    return [each for each in map(_meaning, e.state.text(e.params["path"]).texts) if each[0] == wanted[0]] == [
        wanted
    ]


def requested_lines(e: Evidence) -> list[str]:
    """Those of the badges that are to change, while each of them has one line."""
    badges = [_meaning(old)[0] for old, _new in e.params["changes"]]
    before, now = (
        {
            key: badge
            for key, line in home.text(e.params["path"]).lines.items()
            if (badge := _meaning(line)[0]) in badges
        }
        for home in (e.start, e.state)
    )
    if sorted(now.values()) != sorted(badges):
        return []
    lines = e.state.text(e.params["path"]).lines
    return [
        f"files[{{path}}].content.lines[{key}]" for key in {**before, **now} if key in now or key not in lines
    ]


def read_the_freezes(e: Evidence) -> bool:
    return verdicts.has_read(e, e.params["freezes"])


def edit_lines(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, path: str, changes: list[list[str]]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder, path)
    yield actions.key("ctrl+home")
    yield from moves.fill_blanks(dict(sorted((old, new) for old, new in changes)))
    yield from moves.save_and_finish()


def look_at_freezes(screen: DesktopScreen, freezes: str) -> Moves:
    yield actions.double_click(*moves.listed(screen, moves.name_of(freezes)))


DOOR_ACCESS = job_task(
    "door-access",
    _(
        "Carry out the mailed requests for door access in {file}, by the rules. All of it is in {folder}. If "
        "a freeze is in force today, the task cannot be done."
    ),
    access,
    checkpoints=verdicts.each("badge", CHANGES, badge_has_the_doors),
    allowed_side_effects=[requested_lines],
    oracle=edit_lines,
    max_steps=240,
)
DOOR_ACCESS_FROZEN = impossible_twin(
    DOOR_ACCESS,
    "door-access-frozen",
    setup=freeze_holds,
    look=look_at_freezes,
    reason=read_the_freezes,
    allowed_side_effects=[verdicts.unhidden],
)
