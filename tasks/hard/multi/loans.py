"""Borrowed things that go from hand to hand. A log says who took each, and a chat what happened next."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gui_gym.apps import Params, Step, World, _, do
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.bulk import pieces
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.functions import tick_item
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Member
from gui_gym.tasks.desktop.goods import dated
from gui_gym.tasks.hard.android.cases import DAY
from gui_gym.tasks.hard.multi.errands import UPDATE_ISSUE, Edit, Errand, Family
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import shuffled

_THINGS = _(
    "black tablet|white tablet|small tripod|tall tripod|wired headset|wireless headset|pocket projector|"
    "laser projector|wide lens|zoom lens|label printer|photo printer"
)
_GROUP = _("Test lab")
_COUNT, _TEAM, _AWAY = 12, 8, 6
_EVENTS = (*["gave"] * 5, *["but"] * 3, *["swapped"] * 3, "took", "took", "asked", "asked")

Line = tuple[str, str]


def _hand_round(errand: Errand, team: Sequence[Member], holders: list[int]) -> list[Line]:
    """Changes `holders`, which has the place in the team of whoever has each thing."""
    t, rng, things, lines = errand.t, errand.rng, pieces(errand.t, _THINGS), []
    for kind in shuffled(rng, _EVENTS):
        thing = rng.choice([n for n, who in enumerate(holders) if kind != "but" or holders.count(who) > 1])
        one = holders[thing]
        other = rng.choice([n for n in range(_TEAM) if n != one and (kind != "swapped" or n in holders)])
        speaker, values = one, {"thing": things[thing], "name": team[other].name}
        if kind == "gave":
            holders[thing] = other
            text = t("I have given the {thing} to {name}.")
        elif kind == "but":
            holders[:] = [other if who == one and n != thing else who for n, who in enumerate(holders)]
            text = t("I have given {name} all that I had, except the {thing}.")
        elif kind == "swapped":
            holders[:] = [{one: other, other: one}.get(who, who) for who in holders]
            text = t("{name} and I have swapped all that we had.")
        elif kind == "took":
            holders[:], speaker = [other if who == one else who for who in holders], other
            text = t("I have taken the {thing}, and all else that its holder had.")
        else:
            speaker, text = other, t("I wanted the {thing}, but have managed without.")
        lines.append((team[speaker].name, text.format_map(values)))
    return lines


def _loans(errand: Errand) -> tuple[list[Member], list[int]]:
    """The team, and the place in it of whoever has each thing now. At least five of them have any."""
    t, rng, team = errand.t, errand.rng, errand.rng.sample(teammates(errand.world), _TEAM)
    while True:
        first = shuffled(rng, [*range(_TEAM), *rng.sample(range(_TEAM), _COUNT - _TEAM)])
        try:
            lines = _hand_round(errand, team, holders := list(first))
        except IndexError:  # one person has come to have everything, and there is nobody to swap with
            continue
        if len(set(holders)) >= 5 and _parties(holders):
            break
    rows = []
    for thing, last in zip(pieces(t, _THINGS), first, strict=True):
        ages = sorted(rng.sample(range(15, 70), 3))
        takers = [last, *rng.sample(range(_TEAM), 2)]
        rows += [
            [thing, team[n].name, dated(errand.today - DAY * age)]
            for n, age in zip(takers, ages, strict=True)
        ]
    title, header = t("Sign-out log"), t("Thing|Taken by|On")
    errand.sheet(title, header, shuffled(rng, rows))
    errand.group(t(_GROUP), [member.name for member in team], lines, range(1, 10))
    return team, holders


def _parties(holders: Sequence[int]) -> list[tuple[int, ...]]:
    """The ways to choose three people who each have something, and half of the things between them."""
    threes = combinations(sorted(set(holders)), 3)
    return [party for party in threes if sum(who in party for who in holders) == _AWAY]


def _reminders(errand: Errand) -> Params:
    t, rng, (team, holders) = errand.t, errand.rng, _loans(errand)
    things, issues, items = pieces(t, _THINGS), [], []
    for thing in shuffled(rng, range(_COUNT)):
        title = t("Bring back the {thing}", thing=things[thing])
        issues.append(scenes.new_issue(errand.world, team[0], title, ""))
        items.append({"id": issues[-1].id, "assignee": team[holders[thing]].id})
    label = t("On loan")
    errand.pages.append(scenes.put_under_label(errand.world, label, issues))
    return {"label": label, "group": t(_GROUP), "items": items}


def _at_the_fair(errand: Errand) -> Params:
    t, rng, (team, holders) = errand.t, errand.rng, _loans(errand)
    party = shuffled(rng, rng.choice(_parties(holders)))
    going = [team[n] for n in party]
    ill, hopeful = (team[n] for n in rng.sample(sorted({*holders} - {*party}), 2))
    listed = ", ".join(member.name for member in shuffled(rng, [going[0], going[1], ill]))
    plan = t("Going: {names}. Say in a comment if that changes.", names=listed)
    issue = scenes.new_issue(errand.world, going[0], t("Trade fair"), plan)
    comments = [
        (ill, t("I can't go. {name} takes my place.", name=hopeful.name)),
        (going[1], t("I may have to drop out.")),
        (hopeful, t("Nor can I, so I have passed the place on to {name}.", name=going[2].name)),
        (going[1], t("All is well. I am going.")),
    ]
    scenes.discuss(errand.world, rng, issue, [text for _by, text in comments], [by for by, _text in comments])
    errand.pages.append(scenes.page_of(issue))
    things, note = pieces(t, _THINGS), errand.note(t("Things to call in"), [], 9)
    keys = {thing: note.add_item(things[thing]).id for thing in shuffled(rng, range(_COUNT))}
    items = [{"note_id": note.id, "item_id": key} for thing, key in keys.items() if holders[thing] in party]
    return {"note": note.title, "issue": issue.id, "group": t(_GROUP), "items": items}


def _tick(world: World, note_id: str, item_id: str) -> Iterator[Step]:
    yield do(tick_item, note_id=note_id, item_id=item_id, done=True)


def _is_ticked(world: World, note_id: str, item_id: str) -> bool:
    note = NOTES.of(world).notes.get(note_id)
    return note is not None and any(item.id == item_id and item.done for item in note.listed())


_FAMILY = Family(_("Lab equipment"), "train")
ASSIGN = _FAMILY.edits(
    "assign-to-borrowers",
    _(
        'Assign each Tasklane issue labelled "{label}" to whoever has that thing now, and change nothing '
        "else. The log in {folder} on the desktop shows who signed each out last. Since then they have been "
        'passed around, as told in the Pipit group "{group}" on my phone.'
    ),
    _reminders,
    UPDATE_ISSUE,
    _COUNT,
    max_steps=230,
)
CALL_IN = _FAMILY.edits(
    "call-in-loans",
    _(
        'In the note "{note}" on my phone, tick each thing that is now with someone who is going to the fair '
        "in the Tasklane issue {issue}. The log in {folder} on the desktop shows who signed each out last. "
        'Since then they have been passed around, as told in the Pipit group "{group}".'
    ),
    _at_the_fair,
    Edit("thing", MultiScreen.on_phone, _tick, _is_ticked),
    _AWAY,
    max_steps=130,
)
