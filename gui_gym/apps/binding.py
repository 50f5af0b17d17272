"""How a step's values come from an episode's parameters, and which other wordings of a text will do."""

import datetime
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from string import Formatter
from typing import Any

from gui_gym.apps.authoring import same_text
from gui_gym.apps.values import given
from gui_gym.apps.world import World
from gui_gym.apps.writing import locale_of, says, tells
from gui_gym.core.task import Evidence
from gui_gym.core.translations import Text

Params = Mapping[str, Any]

_BLANK = re.compile(r"\{((\w+)[^{}]*)\}")


@dataclass(frozen=True)
class Wording:
    """A text to type, and `accepts(evidence, written, text, *facts, **options)` for what else will do."""

    text: Any
    accepts: Callable[..., object]
    facts: tuple[Any, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)

    def is_met_by(self, written: str, evidence: Evidence | None) -> bool:
        if same_text(written, self.text):
            return True
        needs_evidence = self.accepts not in (_is_the_same, _is_dictated)
        return (evidence is not None or not needs_evidence) and bool(
            self.accepts(evidence, written, self.text, *self.facts, **self.options)
        )


def typed(text: Any) -> Wording:
    """A text that may differ in its case, its spacing and a final full stop."""
    return Wording(text, _is_the_same)


def dictated(text: Any, to: Any = "") -> Wording:
    """A message to a person, which may also have a greeting or thanks. `to` is one more name to greet."""
    return Wording(text, _is_dictated, options={"to": to})


def telling(text: Any, *facts: Any, words: Any = "", to: Any = "") -> Wording:
    """A message in the policy's own words that gives these `facts` and nothing else. The oracle types `text`.

    It may use the instruction's words, and `words`. With no facts, `text` is the one fact.
    """
    return Wording(text, _gives_the_facts, facts or (text,), {"words": words, "to": to})


def written(text: Any, check: Callable[[Evidence, str], object]) -> Wording:
    """Any text for which `check(evidence, text)` holds. The oracle types `text`."""
    return Wording(text, lambda evidence, found, text: check(evidence, found))


def _is_the_same(evidence: Evidence | None, found: str, text: str) -> bool:
    return same_text(found, text)


def _is_dictated(evidence: Evidence | None, found: str, text: str, to: str) -> bool:
    return says(found, text, to, locale_of(evidence))


def _gives_the_facts(evidence: Evidence, found: str, text: str, *facts: Any, **options: str) -> bool:
    return tells(evidence, found, *facts, **options)


def bound(value: Any, world: World, params: Params, spell: Callable[[Any], str] | None = None) -> Any:
    """A step's value in an episode.

    "{name}" is that parameter as it is, and any other text has its blanks filled in. A function is called
    with what it names of `world`, `t` and the parameters. `spell` writes a value into a longer text.
    """
    if isinstance(value, Wording):
        facts, options = bound(value.facts, world, params), bound(dict(value.options), world, params)
        return replace(value, text=bound_text(value.text, world, params), facts=facts, options=options)
    if isinstance(value, str):
        text = world.t(value) if isinstance(value, Text) else value
        if (whole := _BLANK.fullmatch(text)) and whole[2] in params:
            return _parameter(whole[1], params)

        def filled(blank: re.Match[str]) -> str:
            if blank[2] not in params:
                return blank[0]
            found = _parameter(blank[1], params)
            return spell(found) if spell else _spelled(found, world)

        return _BLANK.sub(filled, text)
    if type(value) in (list, tuple):
        return type(value)(bound(each, world, params, spell) for each in value)
    if type(value) is dict:
        return {name: bound(each, world, params, spell) for name, each in value.items()}
    if callable(value) and not isinstance(value, type):
        return bound(given(value, world, params), world, {}, spell)
    return value


def bound_text(value: Any, world: World, params: Params) -> str:
    """The same, as the text that a person would write or read."""
    return _spelled(bound(value, world, params), world)


def _parameter(blank: str, params: Params) -> Any:
    return Formatter().get_field(blank, (), params)[0]


def _spelled(value: Any, world: World) -> str:
    return world.t.date(value) if type(value) is datetime.date else str(value)
