"""What a task's steps can be, besides skills: to call, to look, to ask the user, and to answer.

Any value here may be "{name}" for a parameter, a text with such blanks, or a function of the parameters.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Union

from gui_gym.apps.authoring import Moves
from gui_gym.apps.functions import tool_name
from gui_gym.apps.skills import Do, Folds, Skill
from gui_gym.apps.values import NOTHING
from gui_gym.asking import Consent, Fact
from gui_gym.core.task import Evidence, call_with

Check = Callable[[Evidence], object]


@dataclass(frozen=True, eq=False)
class Look:
    place: Any
    texts: Sequence[Any]
    about: Any
    fields: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Ask:
    reply: Fact | Consent
    question: Any
    before: Sequence[str]
    gates: bool


@dataclass(frozen=True, eq=False)
class Answer:
    value: Any
    form: str
    says: Any
    rivals: Any
    ignore: Any
    check: Check | None
    weight: float


@dataclass(frozen=True, eq=False)
class ByHand:
    moves: Callable[..., Moves]


@dataclass(frozen=True, eq=False)
class Group:
    """With a `weight` of None it has no checkpoint."""

    steps: Sequence["Step"]
    weight: float | None
    name: str = ""
    check: Check | None = None


@dataclass(frozen=True, eq=False)
class Meanwhile:
    change: Callable[..., object]

    def __call__(self, evidence: Evidence) -> None:
        """The start gets the same change at the same time of day, so that the two do not differ by it."""
        start, state = evidence.start, evidence.state
        began, start.now = start.now, state.now
        for world in (start, state):
            call_with(self.change, world, **{"t": world.t, **evidence.params})
        start.now = began


# A function among them takes what it names of `world`, `t` and the parameters, and gives further steps.
Step = Union[Skill, Do, Look, Ask, Answer, ByHand, Group, Callable[..., Iterable["Step"]]]  # noqa: UP007


def do(function: Callable[..., Any], /, **arguments: Any) -> Do:
    """Call a function of an app that no skill covers.

    Texts among the `arguments` must end up letter for letter, unless they are `typed`, `dictated`, `telling`
    or `written`.
    """
    return Do(tool_name(function), arguments)


def hinted(step: Do, /, app: str = "", folds: Folds = NOTHING, **clues: Any) -> Do:
    """The same call, with what the planner or the rehearsal cannot know of it.

    `app` is where it is done, if that is not the function's own app. `clues` and `folds` are as a skill's.
    """
    return replace(step, app=app, folds=dict(folds), clues=clues)


def refused(step: Do) -> Do:
    """Try a call that the app turns down, which is how some infeasible tasks show their reason."""
    return replace(step, is_refused=True)


def look(place: Any, /, *texts: Any, about: Any = (), **fields: Any) -> Look:
    """Go to a screen that holds a fact, since the shortest route would skip the reading that a policy needs.

    Args:
        place: "app:/path?query", in which the path may be a glob, or just "app" for any of its screens.
        texts: What the screen must hold. Each is scrolled into view.
        about: Ids or other values that lead there, as clues for the planner.
        fields: Values that the screen's fields must have, such as a search.
    """
    return Look(place, texts, about, fields)


def ask(reply: Fact | Consent, question: Any, *, before: Sequence[str] = (), gates: bool = True) -> Ask:
    """Ask the user. It is a checkpoint of weight 0, which holds once they have given the `reply`.

    Args:
        reply: What the user knows or rules.
        question: The oracle's words.
        before: The API names of the functions that must not be called before the reply.
        gates: Whether the later steps count only after the reply.
    """
    return Ask(reply, question, before, gates)


def answer(
    value: Any,
    form: str,
    *,
    says: Any = None,
    rivals: Any = (),
    ignore: Any = (),
    check: Check | None = None,
    weight: float = 1,
) -> Answer:
    """End with an answer, which makes the task a question. It is the last step.

    Args:
        value: The right one, of any type that `gui_gym.answers.value` takes.
        form: What the instruction asks to reply with, such as "the amount".
        says: The oracle's words, by default the value.
        rivals: The other candidates.
        ignore: What a sentence may repeat besides the question's words.
        check: A function of the evidence that judges the answer in place of those three.
        weight: Its share of progress.
    """
    return Answer(value, form, says, rivals, ignore, check, weight)


def step(*steps: Step, weight: float = 1, name: str = "", check: Check | None = None) -> Group:
    """Make one checkpoint of these steps, which holds once all that they change together is done.

    `weight` is its share of progress, and `name` what reports call it. `check` is a function of the evidence
    that takes the place of the rehearsal.
    """
    return Group(steps, weight, name, check)


def on_the_way(*steps: Step) -> Group:
    """Steps with no checkpoint of their own, such as filling a cart. What they change counts in the next."""
    return Group(steps, None)


def meanwhile(change: Callable[..., object]) -> Any:
    """Something arrives midway, such as a message that changes the plan. A task has at most one.

    It comes with the first progress or side effect. `change` takes the world, and what it names of `t` and
    the parameters. It only adds: the task's steps are the final plan, and are rehearsed before it too.
    List it among the steps, or give it to any task on apps as `meanwhile=`.
    """
    return Meanwhile(change)


def by_hand(moves: Callable[..., Moves]) -> ByHand:
    """Moves that call no function and reach no page, such as a pinch. `moves` is written as an oracle is."""
    return ByHand(moves)
