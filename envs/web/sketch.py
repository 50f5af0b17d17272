"""The sites for the planner: a copy of a page on which controls can be tried, with no browser.

A form is one use, with the value of each of its fields, so a search does not grow with a form's length.
"""

import datetime
import itertools
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gui_gym.apps.aims import Aim, Calls, day_of, words_of
from gui_gym.apps.functions import Function, Refused
from gui_gym.envs.shared.apps.host import Place
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.shared.apps.planner import Sketch, Use, as_text, is_same
from gui_gym.envs.web.markup import Control, Field, Page, sent
from gui_gym.envs.web.navigator import Navigator, SiteSession
from gui_gym.envs.web.wiring import draw

Values = Mapping[Hashable, Any]  # by a field's key

# In actions. Setting a field costs a little more than its clue is worth, so that none is set for nothing.
_FIELD, _GUESS, _FURTHER_FILTER, _DETOUR, _DRAG = 1.05, 0.5, 1.5, 1.15, 1.2
_ROWS_ON_A_SCREEN = 12
_SEARCH_AMONG_MANY = 0.6  # less than a link, so that a hard world is searched before it is browsed
_GUESSES_FOR_A_FIELD, _FILLINGS_OF_A_FORM = 2, 18


class _DryNavigator(Navigator):
    """A copy that shares the world. It notes the functions that a control calls, and runs none."""

    def __init__(self, navigator: Navigator) -> None:
        session = navigator.session
        super().__init__(navigator.faces, SiteSession(session.world, session.history, session.index))
        self.calls: list[tuple[str, Mapping[str, Any]]] = []

    def arrive(self, place: Place) -> None:
        """What a visit marks as read is no part of a route."""

    def call(self, function: Function, arguments: Mapping[str, Any]) -> None:
        self.calls.append((function.name, dict(arguments)))


class SiteSketch(Sketch):
    """A use is a "tap", an "enter" or a "drop" of a `Control`, or a "fill" of a `Field`.

    Its value is what the form's fields are to hold, what is dragged, or what the field is to hold.

    Args:
        navigator: Where the user is.
        drafts: What the fields hold, where that is not what Python drew.
        unusable: The `mark` of each use whose control the browser does not show.
    """

    def __init__(self, navigator: Navigator, drafts: Values, unusable: Collection[Hashable] = ()) -> None:
        self._navigator, self._drafts, self._unusable = navigator, drafts, unusable
        self._place = navigator.session.place
        self.app, self.address = self._place.app, self._place.address

    @cached_property
    def _page(self) -> Page:
        return Page(draw(self._navigator))

    @cached_property
    def _route(self) -> tuple[str, dict[str, str]]:
        try:
            route, parts = self._navigator.faces[self.app].find(self._place.path)
        except Refused:
            return "", {}
        return route.pattern.pattern, parts

    @property
    def kind(self) -> Hashable:
        """A dialog is opened by the query, so its names stand for what is on top."""
        return self.app, self._route[0], frozenset(self._place.query)

    def choices(self) -> Mapping[str, Any]:
        drafts = {self._page.fields[key].argument: value for key, value in self._drafts.items()}
        return {**self._place.query, **self._route[1], **{f"{name} draft": v for name, v in drafts.items()}}

    def text(self) -> str:
        return self._page.text

    def holds(self, name: str, value: Any) -> bool:
        """A search counts once it is sent, and any other field as soon as it is filled."""
        if name in (given := self._place.query | self._route[1]):
            return is_same(given[name], value)
        fields = [each for each in self._page.fields.values() if each.argument == name]
        drafts = {each.key: self._held(each) for each in self._drafted()}
        return is_same(sent(fields, drafts).get(name), value)

    def uses(self, aim: Aim) -> Iterator[Use]:
        uses = self._uses(aim) if self.app == aim.app else self._ways_to(aim.app)
        return (use for use in uses if not self._unusable or mark(self.address, use) not in self._unusable)

    def after(self, use: Use) -> tuple[Sketch, Calls]:
        navigator = _DryNavigator(self._navigator)
        if use.how == "fill" and not use.what.change:
            return SiteSketch(navigator, {**self._drafts, use.what.key: use.value}, self._unusable), []
        if use.how == "fill":
            navigator.perform(
                self.app, "change", use.what.change, sent([use.what], {use.what.key: use.value})
            )
        else:
            fields = sent(use.what.form.fields, use.value) if use.what.submits else use.value or {}
            navigator.perform(self.app, use.how, use.what.intents, fields)
        stays = navigator.session.place is self._place
        return SiteSketch(navigator, self._drafts if stays else {}, self._unusable), navigator.calls

    def _held(self, field: Field) -> Any:
        return self._drafts.get(field.key, field.initial)

    def _drafted(self) -> list[Field]:
        """The fields whose values wait in the page for a call."""
        forms = {
            each.form: None
            for each in self._page.controls
            if each.form and each.submits and not _goes(each.intents)
        }
        return [each for form in forms for each in form.fields if not each.change]

    def _ways_to(self, app: str) -> Iterator[Use]:
        for control in self._page.controls:
            if control.is_bookmark and control.intents[0].target == f"{app}:/":
                yield Use("tap", control)

    def _uses(self, aim: Aim) -> Iterator[Use]:
        page, rows = self._page, Counter[Hashable]()
        for control in page.controls:
            first = control.intents[0]
            if control.submits:
                yield from self._sendings(control, aim)
            elif control.gesture == "drop":
                meant = (each for each in page.dragged.values() if _is_clue(list(each.values()), aim))
                yield from (Use("drop", control, dragged, _DRAG) for dragged in meant)
            elif not control.is_bookmark:
                rows[
                    row := (first.verb, first.target.partition("?")[0].rpartition("/")[0], *first.values)
                ] += 1
                # The further down a list, the more scrolling it takes.
                yield Use("tap", control, cost=1 + (rows[row] - 1) // _ROWS_ON_A_SCREEN / 2)
            elif first.verb == "back" or first.target == f"{self.app}:/":
                yield Use("tap", control, cost=_DETOUR)
        for field in page.fields.values():
            if field.change:
                yield from self._changes(field, aim)
        for field in () if aim.accepts else self._drafted():
            wanted = _named(field, aim)[:1]
            yield from (Use("fill", field, each, _FIELD) for each in wanted if each != self._held(field))

    def _changes(self, field: Field, aim: Aim) -> Iterator[Use]:
        named, is_filter = _named(field, aim)[:1], _goes(field.change)
        if field.widget == "checkbox" and not is_filter:
            named = [not field.initial]  # its call says what it stands for
        # Guessed filters combine without end, so each costs more than the one before.
        cost = _FIELD if named else _FIELD + _GUESS + _FURTHER_FILTER * len(self._place.query) * is_filter
        for value in named or _guessed(field, aim, is_filter):
            if value != field.initial:
                yield Use("fill", field, value, cost)

    def _sendings(self, control: Control, aim: Aim) -> Iterator[Use]:
        """The aim's values first, and then guesses. What a mistake has left in other fields is cleared."""
        assert control.form
        fields = [each for each in control.form.fields if not each.change and each.widget != "hidden"]
        is_search_box = self._navigator.world.t.is_hard and _goes(control.intents) and len(fields) == 1
        tried = [_named(each, aim) or _tried(each, fields, aim, _goes(control.intents)) for each in fields]
        for values in itertools.islice(itertools.product(*tried), _FILLINGS_OF_A_FORM):
            cost = 1.0
            for field, value, (first, *_) in zip(fields, values, tried, strict=True):
                cost += _FIELD * (value != self._held(field)) + _GUESS * (value != first)
            if is_search_box and any(value in aim.searches for value in values):
                cost = _SEARCH_AMONG_MANY
            yield Use(control.gesture, control, {f.key: v for f, v in zip(fields, values, strict=True)}, cost)


def mark(address: str, use: Use) -> Hashable:
    """The same for all uses of one control or field."""
    return address, use.what.key if use.how == "fill" else repr(replace(use.what, form=None))


def _goes(intents: Sequence[Intent]) -> bool:
    return intents[0].verb in ("go", "swap")


def _named(field: Field, aim: Aim) -> list[Any]:
    """What the aim would have in the field of that name."""
    if field.argument not in aim.fields:
        return []
    wanted = aim.fields[field.argument]
    if field.is_item:
        items = list(wanted) if isinstance(wanted, list | tuple | set | frozenset) else [wanted]
        if field.widget == "checkbox":
            return [not field.options.keys().isdisjoint(words_of(items))]
        return _fitted(field, items[field.rank]) if field.rank < len(items) else []
    # An empty argument may mean to clear the field, or to leave it.
    return list(dict.fromkeys(_fitted(field, wanted) + [field.initial] * (wanted in (None, ""))))


def _tried(field: Field, fields: Sequence[Field], aim: Aim, is_search: bool) -> list[Any]:
    """The values to try in a field that the aim does not name."""
    if field.is_item and field.widget == "checkbox":
        return [_is_clue(list(field.options), aim)]
    guesses = _guessed(field, aim, is_search)
    if is_search and sum(each.widget == field.widget for each in fields) == 1:
        guesses += {"text": list(aim.searches), "date": [str(day) for day in aim.days]}.get(field.widget, [])
    return list(dict.fromkeys([field.initial, *guesses]))[: 1 + _GUESSES_FOR_A_FIELD]


def _guessed(field: Field, aim: Aim, is_search: bool) -> list[Any]:
    """The options that the aim names. A search also tries what the aim's records hold."""
    if field.widget == "checkbox":
        return []
    guesses = [option for option in field.options if option in aim.strong_clues]
    if is_search:
        details = [each for value in aim.details.get(field.argument, ()) for each in _fitted(field, value)]
        guesses += details or [option for option in field.options if option in aim.weak_clues]
    return list(dict.fromkeys(guesses))[:_GUESSES_FOR_A_FIELD]


def _fitted(field: Field, value: Any) -> list[Any]:
    """The value as this field would hold it, if it can."""
    if field.widget == "checkbox":
        return [as_text(value).lower() not in ("", "false", "0")]
    if field.widget in ("select", "radio"):
        spellings = (
            {as_text(value), *words_of(value)} if not isinstance(value, list | tuple) else {as_text(value)}
        )
        by_value = [option for option in field.options if option in spellings]
        return (by_value or [option for option, label in field.options.items() if label in spellings])[:1]
    if field.widget == "date" and (day := day_of(value)):
        return [str(day)]
    text = f"{value:%H:%M}" if isinstance(value, datetime.time) else as_text(value)
    return [text] if field.widget == "textarea" or "\n" not in text else []  # Enter would send the form


def _is_clue(value: Any, aim: Aim) -> bool:
    return not aim.strong_clues.isdisjoint(words_of(value))
