"""Put steps into words."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps.skills import Skill

_ALONE = (
    *[("{}.", "{}。")] * 3,
    ("Please {}.", "请{}。"),
    ("Can you {}?", "帮我{}。"),
    ("I need you to {}.", "麻烦{}。"),
)
# Between the clauses, for two, three and four.
_LINKS = {
    2: (((", and ", "，并"),), ((", then ", "，然后"),), ((". Also ", "。另外，"),)),
    3: (((", ", "，"), (", and ", "，再")), ((". Then ", "，然后"), (", and ", "，最后"))),
    4: (
        ((", and ", "，再"), (". Then ", "。然后"), (", and ", "，最后")),
        ((". Then ", "。接着"), (", ", "，"), (", and ", "，最后")),
    ),
}
_POSSESSIVES = {"it": "its", "them": "their"}


def clause(
    skill: Skill,
    values: Mapping[str, Any],
    t: Locale,
    variant: int,
    called: Mapping[str, str],
    is_in_app: bool,
) -> str:
    """`called` has other words for some records, such as a pronoun. What is [bracketed] says which app."""
    words = {name: called.get(name) or value.spell(values[name], t) for name, value in skill.values.items()}
    template = re.sub(r"\[(.*?)\]", "" if is_in_app else r"\1", t(skill.says[variant % len(skill.says)]))
    for name in called:
        template = template.replace(f"{{{name}}}'s", _POSSESSIVES.get(words[name], f"{{{name}}}'s"))
    return template.format_map(words)


def takes_pronoun(skill: Skill, name: str, t: Locale, variant: int) -> bool:
    """Not after another value, which it could stand for, nor as in "the text of it"."""
    before, _, after = t(skill.says[variant % len(skill.says)]).partition(f"{{{name}}}")
    return (
        "{" not in before
        and not before.endswith((" of ", " in "))
        and not after.startswith(("里", "中", "上"))
    )


def sentence(clauses: Sequence[str], t: Locale, seed: int, opening: str = "") -> str:
    rng, (text, *others) = Random(seed), clauses
    if opening:  # wishes have commas of their own, so each gets a sentence
        last = t("Also ") + clauses[-1]
        return t(" ", "").join([opening, *(_capitalised(each) + t(".") for each in (*clauses[:-1], last))])
    for link, other in zip(rng.choice(_LINKS[len(clauses)]) if others else (), others, strict=True):
        text += t(*link) + other
    return _capitalised((t("{}.") if others else t(*rng.choice(_ALONE))).format(text))


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
