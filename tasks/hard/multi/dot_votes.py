"""Photos of a wall on which a team has voted with sticky dots. Their worth is on the desktop."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from operator import mul
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, meanwhile
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.files.shapes import box, group, oval, words
from gui_gym.tasks.apps.files.state import Photo
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import PRIORITIES, Issue, Member
from gui_gym.tasks.hard.desktop.jobs import WIDE
from gui_gym.tasks.hard.multi.errands import UPDATE_ISSUE, Errand, Family
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import shuffled

_RULES = _(
    "How we count a dot vote\n\n"
    "Points for each dot: green {green}, blue {blue}, red {red}.\n"
    "An empty ring is where a dot was taken off again, and counts for nothing.\n"
    "Only the latest photo of each half of the wall counts. {lead} texts any corrections to it.\n"
    "If a comment in Tasklane calls an issue a duplicate, and no later one denies it, all of its dots\n"
    "go to the original. The duplicate then has 0 points, and keeps its priority.\n\n"
    "Priority by points: Low below {medium}, Medium from {medium}, High from {high}, Urgent from {urgent}.\n"
)
_NEWS = _("Red dots")
_COLOURS, _RING = ("#1f9a48", "#2563d8", "#d8322a"), "#8d8a78"
_COUNTS = list(product(range(2, 8), range(1, 6), range(5)))  # of green, blue and red dots
_NOTES, _DUPLICATES = 14, 2


@dataclass
class _Note:
    issue: Issue
    dots: Sequence[int]  # by colour, as photographed
    points: int = 0


def _photo(rng: Random, title: str, notes: Sequence[tuple[str, Sequence[int]]]) -> Photo:
    parts = [box("#e9e7e2", 0, 0, 400, 640), words(title, 200, 28, 18, 300, anchor="middle", weight=700)]
    for (name, dots), place in zip(notes, rng.sample(range(8), len(notes)), strict=True):
        marks = [colour for colour, count in zip(_COLOURS, dots, strict=True) for _dot in range(count)]
        marks += [_RING] * rng.randint(0, 3)
        paper = [box("#fff3a8", 0, 0, 184, 138), words(name, 92, 24, 18, 170, anchor="middle", weight=700)]
        for colour, cell in zip(marks, rng.sample(range(40), len(marks)), strict=True):
            x, y = 18 + 21 * (cell % 8) + rng.randint(-3, 3), 43 + 20 * (cell // 8) + rng.randint(-3, 3)
            paper += [oval(colour, x, y, 6), *[oval("#fff3a8", x, y, 4)] * (colour == _RING)]
        parts.append(group(f"translate({11 + 194 * (place % 2)} {44 + 148 * (place // 2)})", *paper))
    return Photo("sheet", lines=tuple(parts))


def _photograph(errand: Errand, notes: Sequence[_Note]) -> str:
    """Both halves when the vote was over, and one of them on an earlier day."""
    t, rng, album = errand.t, errand.rng, errand.t("Team wall")
    titles = t("Left half|Right half").split("|")
    shown = shuffled(rng, ((note.issue.id, note.dots) for note in notes))
    halves = shown[::2], shown[1::2]
    errand.album(album, [_photo(rng, *half) for half in zip(titles, halves, strict=True)], 3)
    unfinished = [(name, [rng.randint(count // 2, count) for count in dots]) for name, dots in halves[0]]
    errand.album(album, [_photo(rng, titles[0], unfinished)], 5)
    return album


def _correct(errand: Errand, lead: Member, notes: Sequence[_Note], weights: Sequence[int]) -> None:
    t, (short, giver, taker) = errand.t, errand.rng.sample(notes, 3)
    short.points += weights[1]
    giver.points -= weights[0]
    taker.points += weights[0]
    texts = [
        t("A blue dot fell off {id} before I took the photos. Count it.", id=short.issue.id),
        t(
            "One of the green dots on {giver} was meant for {taker}. Count it there.",
            giver=giver.issue.id,
            taker=taker.issue.id,
        ),
    ]
    lines = [(1, line) for text in texts for line in (text, *errand.small_talk(2))]
    errand.texts(errand.contact(Person(lead.name, lead.email)).mobile, lines)


def _merge(errand: Errand, notes: Sequence[_Note]) -> None:
    """The last notes are duplicates of the first. One more is only said to be."""
    t, world, rng = errand.t, errand.world, errand.rng
    claim = t("This is a duplicate of {id}.")
    for original, duplicate in zip(notes, notes[-_DUPLICATES:], strict=False):
        scenes.discuss(world, rng, duplicate.issue, [claim.format(id=original.issue.id)])
        original.points, duplicate.points = original.points + duplicate.points, 0
    denial = t("We have checked, and agree that it is no duplicate after all.")
    scenes.discuss(world, rng, notes[4].issue, [claim.format(id=notes[5].issue.id), denial])


def _vote(errand: Errand, red: int) -> tuple[Params, list[_Note], list[int]]:
    """With the least points for each priority. The rules say -1 for a red dot, which in the end is `red`."""
    t, rng, lead = errand.t, errand.rng, errand.rng.choice(teammates(errand.world))
    green, blue = rng.sample((2, 3), 2)
    weights, least = (green, blue, red), [base + rng.randrange(3) for base in (8, 13, 18)]
    limits = dict(zip(("medium", "high", "urgent"), least, strict=True))
    rules = t(_RULES, green=green, blue=blue, red=-1, lead=lead.name, **limits)
    errand.job.add(t("Counting votes"), rules)
    # One dot more or less often changes the priority.
    close = [dots for dots in _COUNTS if any(0 <= each - sum(map(mul, dots, weights)) < 2 for each in least)]
    issues = scenes.spare_issues(errand.world, rng, _NOTES, "feature")
    notes = [
        _Note(issue, dots, sum(map(mul, dots, weights)))
        for issue, dots in zip(issues, rng.sample(close, _NOTES), strict=True)
    ]
    album = _photograph(errand, notes)
    _correct(errand, lead, notes, weights)
    _merge(errand, notes)
    return {"album": album, "lead": lead.name, "email": lead.email}, notes, least


def _priorities(errand: Errand) -> Params:
    (params, notes, least), levels, items = _vote(errand, -2), list(PRIORITIES)[::-1], []
    for note in notes[:-_DUPLICATES]:
        right = levels[sum(note.points >= each for each in least)]
        note.issue.priority = errand.rng.choice([each for each in levels if each != right])
        items.append({"id": note.issue.id, "priority": right})
    errand.pages += [scenes.page_of(note.issue) for note in notes[-_DUPLICATES:]]
    return {**params, "items": items}


def _red_dots_count_double(world: World, t: Locale, lead: str, email: str) -> None:
    text = t(
        "We have agreed to take objections more seriously. In this vote a red dot counts double, also on "
        "the issues that you have already done."
    )
    scenes.arrive(world, Person(lead, email), t(_NEWS), text)


def _tally(errand: Errand) -> Params:
    t, (params, notes, _least) = errand.t, _vote(errand, -1)
    notes = shuffled(errand.rng, notes)
    rows = [[note.issue.id, note.points] for note in notes]
    errand.job.form(t("Results"), t("Issue|Points"), rows)
    errand.pages += [scenes.page_of(note.issue) for note in notes]
    return params


_FAMILY = Family(_("Planning"), "test", ["seeing"])
PRIORITISE = _FAMILY.edits(
    "priorities-from-votes",
    _(
        'The album "{album}" in my phone\'s Gallery shows how we voted on some Tasklane issues. Give each of '
        "them the priority that the rules in {folder} on the desktop call for, and change nothing else. "
        "Follow any mail from {lead} that comes in while you work."
    ),
    _priorities,
    UPDATE_ISSUE,
    _NOTES - _DUPLICATES,
    read_mail(_NEWS),
    meanwhile=meanwhile(_red_dots_count_double),
    size=WIDE,
    max_steps=260,
)
TALLY = _FAMILY.form(
    "tally-votes",
    _(
        'The album "{album}" in my phone\'s Gallery shows how we voted on some Tasklane issues. Enter the '
        "points of each in {path} on the desktop, by the rules in that folder."
    ),
    _tally,
    _NOTES,
    size=WIDE,
    max_steps=240,
)
