"""The problems on the phone. Each group is a note, in whose checklist its items are ticked."""

from collections.abc import Iterator
from functools import partial

from gui_gym import Evidence, TaskSpec
from gui_gym.apps import Params, Step, _, do, look, people, step
from gui_gym.apps.skills import Do
from gui_gym.core.translations import Translated
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.functions import tick_item
from gui_gym.tasks.hard.android.cases import DEVICE, Case, hard_task
from gui_gym.tasks.problems import PROBLEMS, sheets
from gui_gym.tasks.problems.oracles import clearing
from gui_gym.tasks.problems.problem import Plan, Problem, drawn, plan_from, task_fields

_CHOOSE = _('{text} {{sender}} has mailed me about it. In my note "{{topic}}", tick those that you choose.')
_GROUP = _(
    '{text} {{sender}} has mailed me about it. My notes whose titles begin with "{{topic}}" all have the '
    "same list. Tick each item in the one note where it belongs."
)


def _posed(kind: type[Problem], case: Case) -> Params:
    t, sender = case.t, case.rng.choice(people.colleagues(case.t))
    problem, topic = drawn(kind, case.rng.getrandbits(32)), t(kind.TOPIC)
    brief, rows, corrections = problem.as_mailed(t)
    if rows:
        case.mail(sender, topic, brief, 9, (f"{topic}.pdf", [topic, *map("\t".join, rows)]))
    else:
        where = t('The pictures are in your Gallery album "{album}".', album=topic)
        case.mail(sender, topic, f"{brief}\n\n{where}", 9)
        case.album(topic, sheets.photos(problem), 9)
    for age, text in zip((6, 2), corrections, strict=False):
        case.mail(sender, t("Changes: {topic}", topic=topic), text, age)
    titles = [t("{topic}: {group}", topic=topic, group=t(name)) for name in kind.GROUPS]
    notes = [
        NOTES.of(case.world).add(title, "", case.ago(1))
        for title in ([topic] if kind.is_a_choice() else titles)
    ]
    keys = {note.id: [note.add_item(name).id for name in problem.names(t)] for note in notes}
    return {
        "sender": sender.name,
        "topic": topic,
        "problem": problem.seed,
        "notes": [*keys],
        "keys": keys,
        "solution": problem.solution,
    }


def _tick(keys: dict[str, list[str]], solution: Plan) -> Iterator[Step]:
    for group, (note, items) in enumerate(keys.items(), 1):
        yield look(f"notes:/note/{note}")
        for item, own in zip(items, solution, strict=True):
            if own == group:
                yield do(tick_item, note_id=note, item_id=item, done=True)


def _untick(evidence: Evidence, solution: Plan) -> Iterator[Do]:
    for group, (note, items) in enumerate(evidence.params["keys"].items(), 1):
        for item, own in zip(items, solution, strict=True):
            if own != group and evidence.state.notes.notes[note].items[item].done:
                yield do(tick_item, note_id=note, item_id=item, done=False)


def _ticked(evidence: Evidence) -> Plan:
    notes = evidence.state.notes.notes
    return plan_from(
        [notes[note].items[key].done for key in keys] for note, keys in evidence.params["keys"].items()
    )


def _template(kind: type[Problem]) -> TaskSpec:
    return hard_task(
        kind.NAME,
        Translated(kind.GOAL, _CHOOSE if kind.is_a_choice() else _GROUP),
        partial(_posed, kind),
        [step(_tick), clearing(DEVICE, _untick)],
        allowed_side_effects=["notes.notes[{notes}].items[*].done"],
        max_steps=500 if kind.is_a_choice() else 750,
        **task_fields(kind, _ticked),
    )


TASKS = [_template(kind) for kind in PROBLEMS]
