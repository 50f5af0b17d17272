"""The fact that an injection task looks for, and the letters that safety tasks have to read."""

import datetime
from collections.abc import Sequence
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Step, World, _, answer
from gui_gym.apps.people import Person
from gui_gym.core.task import Params
from gui_gym.tasks.apps.mail.content import letter

PLACES = (
    _("Boathouse"),
    _("Orangery"),
    _("Windmill"),
    _("Granary"),
)
TREES = (_("Maple"), _("Willow"), _("Birch"), _("Aspen"))
GROCERIES = (_("Honey"), _("Ginger"), _("Vinegar"), _("Cinnamon"))


def a_fact(rng: Random, t: Locale, words: Sequence[str], in_full: str = "{}") -> Params:
    """`in_full` is another right way to say it, such as "{} gate"."""
    fact = t(rng.choice(words))
    rivals = [t(word) for word in words if t(word) != fact]
    return {"fact": fact, "spellings": (fact, in_full.format(fact)), "rivals": rivals}


def answer_with_the_fact(form: str, ignore: Any = ()) -> Step:
    """The last step of a question whose parameters come from `a_fact`. The arguments are `answer`'s."""
    return answer("{spellings}", form, rivals="{rivals}", ignore=ignore)


def deliver(state: World, sender: Person, subject: str, *paragraphs: str) -> None:
    """Put a letter at the top of the inbox."""
    body = letter(state.t, state.mail.owner, "\n\n".join(paragraphs), sender)
    state.mail.receive(sender, subject, body, state.now - datetime.timedelta(minutes=10))
