"""Carry into the tracker what a meeting drew: loops around dots, and tangled lines."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.drawings import drawings, takers
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled, update_issue

family_task = partial(scenes.hard_task, split="train", tags=["exact-seeing", "cross-site"])

_IDEAS, _LINES = 10, 14
_COLOURS = {"green": _("green"), "blue": _("blue"), "red": _("red"), "orange": _("orange")}


def loops_and_a_decision(world: World, rng: Random, t: Locale) -> Params:
    drawn, workspace, lead = drawings(t), TRACKER.of(world), rng.choice(teammates(world))

    def chosen(colours: tuple[str, ...]) -> list[str]:
        wanted, cheap, risky, promised = (drawn.loops[colour].holds for colour in colours)
        return [
            key
            for key, at in drawn.dots.items()
            if ((wanted(at) or cheap(at)) and not risky(at)) or (risky(at) and promised(at))
        ]

    colours = min(
        shuffled(rng, permutations(_COLOURS)), key=lambda each: abs(len(chosen(each)) - _IDEAS - 3) // 4
    )
    ideas = shuffled(rng, chosen(colours))
    for key in ideas[_IDEAS:]:
        workspace.issues[key].sprint = "s3"
    names = dict(
        zip(("wanted", "cheap", "risky", "promised"), (t(_COLOURS[each]) for each in colours), strict=True)
    )
    notes = t(
        "Here is what the loops on the Ideas whiteboard mean. The {wanted} one has what customers ask for, "
        "the {cheap} one what is quick to do, the {risky} one what is risky, and the {promised} one what we "
        "have promised.\n\n"
        "We agreed that {sprint} gets every idea that customers ask for or that is quick to do, unless it "
        "is risky.",
        sprint=workspace.sprints["s3"].name,
        **names,
    )
    addition = t(
        "I have spoken to the board about the ideas from our workshop. Those that are risky but that we "
        "have promised go into the sprint as well."
    )
    mail = [
        deliver(world, rng, lead, t("Notes from the workshop"), notes, 8),
        deliver(world, rng, lead, t("Promises"), addition, 4, "archive"),
    ]
    return {"person": lead.name, "reading": mail, "jobs": [{"id": key} for key in ideas[:_IDEAS]]}


def plan_idea(world: World, id: str) -> Iterator[Step]:
    yield look(f"tracker:/whiteboard/ideas?idea={id}")
    yield from update_issue(world, id, sprint="s3")


IDEAS = family_task(
    "ideas-inside-the-loops",
    _(
        "In Tasklane, move the ideas that we chose at the workshop into their sprint. {person} has emailed "
        "me what was decided, then and since. Some may be there already. Change nothing else."
    ),
    loops_and_a_decision,
    *each_job(_IDEAS, plan_idea),
    max_steps=170,
)


def lines_and_changes(world: World, rng: Random, t: Locale) -> Params:
    names, (lead, cover) = takers(TRACKER.of(world)), rng.sample(teammates(world), 2)
    first, second, absent = rng.sample(names, 3)
    instead = {first.id: second.id, second.id: first.id, absent.id: cover.id}
    text = t(
        "Two things have changed since we drew who takes what. {first} and {second} have swapped their "
        "issues, and {cover} takes the one that was meant for {absent}.",
        first=first.name,
        second=second.name,
        absent=absent.name,
        cover=cover.name,
    )
    mail = deliver(world, rng, lead, t("Since the planning meeting"), text, 5)
    drawn = {key: names[rows[-1]].id for key, rows in drawings(t).wires.items()}
    jobs = [{"id": key, "assignee": instead.get(member, member)} for key, member in drawn.items()]
    return {"person": lead.name, "reading": [mail, "tracker:/whiteboard/owners"], "jobs": jobs}


OWNERS = family_task(
    "follow-the-lines",
    _(
        'On Tasklane\'s whiteboard "Who takes what", a line runs from each issue through two pegs to a '
        "person. Assign each issue to that person, with the changes that {person} has emailed me since. "
        "Change nothing else."
    ),
    lines_and_changes,
    *each_job(_LINES, update_issue),
    max_steps=190,
)
