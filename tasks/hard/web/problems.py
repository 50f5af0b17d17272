"""The problems on the sites. Each item is an issue, and each group a label."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Params, Step, World, _, by_hand, do, look, on_the_way, step
from gui_gym.apps.skills import Do
from gui_gym.core.translations import Translated
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.functions import update_issues
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Label
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.problems import PROBLEMS, sheets
from gui_gym.tasks.problems.oracles import clearing
from gui_gym.tasks.problems.problem import Plan, Problem, drawn, line_of, plan_from, task_fields

_CHOOSE = _(
    '{text} {{person}} has emailed me about it. Of the Tasklane issues with the label "{{topic}}", add the '
    'label "{{named}}" to those that you choose. Change nothing else.'
)
_GROUP = _(
    '{text} {{person}} has emailed me about it. To each Tasklane issue with the label "{{topic}}", add one '
    "of these labels: {{named}}. Change nothing else."
)
_ON_A_PAGE, _LINES_IN_A_SCROLL = 30, 20


def _posed(kind: type[Problem], world: World, rng: Random, t: Locale) -> Params:
    problem, topic, sender = drawn(kind, rng.getrandbits(32)), t(kind.TOPIC), rng.choice(teammates(world))
    (brief, rows, corrections), photos = problem.as_mailed(t), sheets.photos(problem)
    first = scenes.deliver(world, rng, sender, topic, "\n".join([brief, "", *map(line_of, rows)]), 9)
    for number, photo in enumerate(photos, 1):
        file = File(
            first, "", f"{topic} {number}.png", MAIL.of(world).messages[first].at, 90_000, photo=photo
        )
        MAIL.of(world).attach(first, file)
    subject = t("Changes: {topic}", topic=topic)
    later = [
        scenes.deliver(world, rng, sender, subject, *each) for each in zip(corrections, (6, 2), strict=False)
    ]
    issues = [scenes.new_issue(world, sender, name, "") for name in problem.names(t)]
    labels = [Label(f"group{number}", t(name)) for number, name in enumerate(kind.GROUPS, 1)]
    TRACKER.of(world).labels.update({label.id: label for label in labels})
    return {
        "person": sender.name,
        "topic": topic,
        "named": t(", ").join(label.name for label in labels),
        "problem": problem.seed,
        "reading": [first],
        "scrolls": len(rows) // _LINES_IN_A_SCROLL + len(photos) * 3 // 4,
        "later": later,
        "listing": scenes.put_under_label(world, topic, issues),
        "keys": [issue.id for issue in issues],
        "labels": [label.id for label in labels],
        "solution": problem.solution,
    }


def _read_on(world: World, scrolls: int, later: Sequence[str]) -> Iterator[Step]:
    yield by_hand(lambda screen: (actions.scroll(0.6, 0.6, dy=5) for _each in range(scrolls)))
    yield from (scenes.read(world, key) for key in later)


def _label(listing: str, keys: Sequence[str], labels: Sequence[str], solution: Plan) -> Iterator[Step]:
    for page, first in enumerate(range(0, len(keys), _ON_A_PAGE), 1):
        listed = list(zip(keys, solution, strict=True))[first : first + _ON_A_PAGE]
        yield look(listing + f"&page={page}" * (page > 1))
        for group, label in enumerate(labels, 1):
            if ids := [key for key, own in listed if own == group]:
                yield do(update_issues, ids=ids, add_label=label)


def _unlabel(evidence: Evidence, solution: Plan) -> Iterator[Do]:
    for group, label in enumerate(evidence.params["labels"], 1):
        for key, own in zip(evidence.params["keys"], solution, strict=True):
            if own != group and label in evidence.state.tracker.issues[key].labels:
                yield do(update_issues, ids=[key], remove_label=label)


def _labelled(evidence: Evidence) -> Plan:
    issues = [evidence.state.tracker.issues[key] for key in evidence.params["keys"]]
    return plan_from([label in issue.labels for issue in issues] for label in evidence.params["labels"])


def _labels_of_groups(evidence: Evidence) -> Iterator[str]:
    for key in evidence.params["keys"]:
        before, now = (world.tracker.issues.get(key) for world in (evidence.start, evidence.state))
        if (
            now
            and now.labels != before.labels
            and {*now.labels} - {*evidence.params["labels"]} == {*before.labels}
        ):
            yield f"tracker.issues[{key}].labels"


def _template(kind: type[Problem]) -> TaskSpec:
    return scenes.hard_task(
        kind.NAME,
        Translated(kind.GOAL, _CHOOSE if kind.is_a_choice() else _GROUP),
        partial(_posed, kind),
        on_the_way(_read_on),
        step(_label),
        clearing("sites-v0", _unlabel),
        allowed_side_effects=[_labels_of_groups],
        max_steps=450 if kind.is_a_choice() else 600,
        **task_fields(kind, _labelled),
    )


TASKS = [_template(kind) for kind in PROBLEMS]
