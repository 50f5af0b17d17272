"""Put steps into words."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps.skills import Skill
from gui_gym.core.translations import _

_PLAIN = _("{}.")
_ALONE = (*[_PLAIN] * 3, _("Please {}."), _("Can you {}?"), _("I need you to {}."))
# The ways to join two, three and four clauses.
_JOINED = {
    2: (_("{}, and {}."), _("{}, then {}."), _("{}. Also {}.")),
    3: (_("{}, {}, and {}."), _("{}. Then {}, and {}.")),
    4: (_("{}, and {}. Then {}, and {}."), _("{}. Then {}, {}, and {}.")),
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
    if opening:  # wishes have commas of their own, so each gets a sentence
        wishes = (*clauses[:-1], t("Also {wish}", wish=clauses[-1]))
        return reduce(t("{} {}").format, (t(_PLAIN).format(capitalised(each)) for each in wishes), opening)
    return capitalised(t(Random(seed).choice(_JOINED.get(len(clauses), _ALONE))).format(*clauses))


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
