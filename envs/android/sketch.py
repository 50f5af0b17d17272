"""The phone for the planner: a copy of its screens on which controls can be tried, with no browser."""

import copy
import datetime
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from gui_gym.apps.aims import Aim, Calls, day_of, words_of
from gui_gym.apps.functions import Function, Refused
from gui_gym.envs.android import browsing, intents, pin
from gui_gym.envs.android.canvas import Canvas, Field
from gui_gym.envs.android.far_rows import NamedRows
from gui_gym.envs.android.paging import Rows, all_rows, loaded_rows
from gui_gym.envs.android.painter import Picture, paint
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import Layer, PhoneSession
from gui_gym.envs.shared.apps.host import Place
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.shared.apps.planner import Sketch, Use, as_text, is_same

PICKERS = ("choice", "date", "time")

# In actions, with a little more for the gestures that a person tries last.
_COSTS = {"tap": 1.0, "hold": 1.2, "left": 1.3, "right": 1.4, "double": 1.5, "spread": 1.5, "pinch": 1.5}
_ROWS_ON_A_SCREEN, _SCREENS_AT_HAND = 9, 3
# What BACK does as well, or what leads nowhere.
_IDLE = frozenset({"close", "back", "toast", "copy"})
_FILLS_TRIED = 2
# A far row costs a swipe for each page. With a higher limit the search would try all else before it.
_MOST_FOR_PAGING = 3.5


class _DryPhone(Phone):
    """It notes the functions that a control calls, and runs none."""

    def __init__(self, phone: Phone, session: PhoneSession) -> None:
        super().__init__(phone.apps, session)
        self.calls: list[tuple[str, Mapping[str, Any]]] = []

    def arrive(self, place: Place) -> None:
        """What a visit marks as read is no part of a route."""

    def needs_pin(self, intent: Intent) -> bool:
        """An oracle enters it whenever it is asked for."""
        return False

    def call(self, function: Function, arguments: Mapping[str, Any]) -> None:
        if function.name != "system_answer_prompt":  # either answer is harmless
            self.calls.append((function.name, dict(arguments)))


class PhoneSketch(Sketch):
    def __init__(self, phone: _DryPhone, rows: Rows = loaded_rows) -> None:
        self._phone, self._session, self._rows = phone, phone.session, rows
        self.app, self.address = phone.session.page.app, phone.session.page.address

    @classmethod
    def of(cls, phone: Phone) -> "PhoneSketch":
        return cls(_dry(phone))

    def versions(self, aim: Aim) -> Sequence[Sketch]:
        if not self._phone.world.t.is_hard:
            return [self]
        return [PhoneSketch(self._phone, rows) for rows in (NamedRows(aim), all_rows)]

    @cached_property
    def _picture(self) -> Picture:
        return paint(self._phone, self._rows)

    @cached_property
    def _route(self) -> tuple[str, dict[str, str]]:
        try:
            route, parts = self._phone.apps[self.app].find(self._session.page.path)
        except Refused:
            return "", {}
        return route.pattern.pattern, parts

    @property
    def kind(self) -> Hashable:
        session = self._session
        return (
            self.app,
            self._route[0],
            *(layer and layer.name for layer in (session.page.popup, session.overlay)),
        )

    def choices(self) -> Mapping[str, Any]:
        page = self._session.page
        popup = page.popup.values | page.popup.drafts if page.popup else {}
        overlay = self._session.overlay
        shade = overlay.values if overlay and overlay.name == "shade" else {}
        return page.query | self._route[1] | page.drafts | popup | shade

    def text(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return text_of(paint(self._phone, all_rows) if self._picture.canvas.pagers else self._picture)

    def holds(self, name: str, value: Any) -> bool:
        field = self._picture.canvas.fields.get(name)
        return is_same(field.value if field else self.choices().get(name), value)

    def uses(self, aim: Aim) -> Iterator[Use]:
        session = self._session
        if pin.waiting(session):
            yield from (Use("pin"), Use("back", cost=1.1))
            return
        if aim.is_for_the_system and not session.overlay:
            yield Use("shade")
        if session.front != aim.app and aim.app in (app.name for app in self._phone.launchable):
            yield Use("open", aim.app, cost=0.9)
            if self.app != aim.app and not session.overlay:
                return
        canvas = self._picture.canvas  # drawing drops a page whose record has gone
        if (
            session.top is not session.page
            or len(session.stack) > 1
            or session.page.drafts
            or session.page.address != "/"
        ):
            yield Use("back", cost=1.1)
        if self._phone.is_covered(self.app) and not session.overlay:
            return
        is_picking = session.overlay and session.overlay.name in PICKERS
        uses = (*self._fills(canvas, aim), *(() if is_picking else self._gestures(canvas, aim)))
        app = self._phone.apps[self.app]
        yield from browsing.weighed(uses, app, session, canvas, aim) if app.opens_sites else uses

    def _gestures(self, canvas: Canvas, aim: Aim) -> Iterator[Use]:
        controls = [control for control in canvas.controls if control.layer is self._session.top]
        held = [each.dragged for each in controls if each.dragged and _is_meant(each.dragged, aim)]
        rows = Counter[Hashable]()
        for control in controls:
            if control.steps and (slider := control.holder):
                # Several may have one name, each for another call, so a slider is known by its `change`.
                wanted = (step for step in control.steps if is_same(step, aim.fields.get(slider.name)))
                yield from (
                    Use("slide", (slider.name, slider.change), step)
                    for step in wanted
                    if step != slider.value
                )
            for gesture, wired in control.gestures.items():
                if gesture == "drop":
                    yield from (Use("drop", wired, dragged, 1.2) for dragged in held)
                elif not (_picker_of(wired) or all(intent.verb in _IDLE for intent in wired)):
                    rows[row := (gesture, wired[0].shape)] += 1
                    # The further down a list, the more scrolling it takes.
                    scrolling = (rows[row] - 1) / _ROWS_ON_A_SCREEN if wired[0].verb != "put" else 0
                    paging = self._paging(wired) if canvas.pagers else 0
                    cost = _COSTS.get(gesture, 2.0) + scrolling / 2 + paging
                    is_deep = self._phone.world.t.is_hard and scrolling > _SCREENS_AT_HAND
                    yield Use(gesture, wired, cost=cost, is_far=paging > 0 or is_deep)
        for field in canvas.fields.values():
            if field.enter and field.kind and field.layer is self._session.top and field.value:
                yield Use("enter", field.name, cost=1.05)

    def _paging(self, wired: list[Intent]) -> float:
        """What it costs to load the row of a control."""
        if not isinstance(self._rows, NamedRows):
            return 0
        written, lists = repr(wired), (self._rows.pages_away[each] for each in self._picture.canvas.pagers)
        pages = [away for far in lists for key, away in far.items() if key in written]
        return min(min(pages, default=0), _MOST_FOR_PAGING)

    def _fills(self, canvas: Canvas, aim: Aim) -> Iterator[Use]:
        """A form is filled from the top, so of the fields that are wrong only the first few are offered."""
        overlay, offered = self._session.overlay, 0
        aim = _by_field_names(aim, canvas)
        widget: Intent | None
        for field in canvas.fields.values():
            if overlay and overlay.name in PICKERS:
                widget = Intent("overlay", overlay.name, overlay.values)
                if field.name != overlay.values["name"]:
                    continue
            elif field.layer is not self._session.top or not (widget := widget_of(canvas, field)):
                continue
            if field.kind == "search" and field.name not in aim.fields:
                yield from self._searches(field, aim)
            for value in _values_for(field, widget, aim) if offered < _FILLS_TRIED else ():
                yield Use("fill", field.name, value, 0.9 + 0.9 * offered if field.name in aim.fields else 1.5)
                offered += field.name in aim.fields and not field.on_value

    def _searches(self, field: Field, aim: Aim) -> Iterator[Use]:
        """A hard world has so many rows that a search is tried early, also in place of an earlier one."""
        is_hard = self._phone.world.t.is_hard
        if not field.value or (is_hard and field.value not in aim.searches):
            yield from (Use("fill", field.name, text, 0.6 if is_hard else 2.0) for text in aim.searches)

    def after(self, use: Use) -> tuple[Sketch, Calls]:
        session, twins = _forked(self._session)
        phone = _DryPhone(self._phone, session)
        if use.how == "open":
            phone.launch(use.what)
        elif use.how == "back":
            phone.go_back()
        else:
            canvas = self._picture.canvas.on_copies(session, twins)
            if use.how == "fill":
                if session.overlay and session.overlay.name in PICKERS:
                    phone.close_popup()
                phone.set_field(canvas.fields[use.what], use.value, canvas)
            elif use.how == "slide":
                name, change = use.what
                phone.set_field(replace(canvas.fields[name], change=change), use.value, canvas)
            elif use.how == "enter":
                phone.perform(canvas.fields[use.what].enter, canvas)
            elif use.how == "pin":
                phone.set_field(canvas.fields[pin.FIELD], session.world.t.pin, canvas)
            elif use.how == "shade":
                phone.perform([intents.overlay("shade", expanded=False)], canvas)
            else:
                phone.perform(use.what, canvas, use.value, keep_popup=use.how == "drop")
        return PhoneSketch(phone, self._rows), phone.calls


def drawn_with(phone: Phone, rows: Rows) -> Picture:
    """The phone's screen as it would be with these rows of its long lists."""
    return paint(_dry(phone), rows)


def text_of(picture: Picture) -> str:
    return Markup(" ".join(picture.parts[1:3]).replace("<", " <")).striptags()


def _dry(phone: Phone) -> _DryPhone:
    session, _ = _forked(phone.session)
    session.interruptions, session.banner = {}, None  # the env gets past those
    return _DryPhone(phone, session)


def widget_of(canvas: Canvas, field: Field) -> Intent | None:
    """How a field is set: by the picker that its control opens, or as a "text"."""
    for control in canvas.controls:
        if (
            field.kind
            and control.holder
            and control.holder.name == field.name
            and control.layer is field.layer
        ):
            return Intent("widget", "text")
        if (picker := _picker_of(control.gestures.get("tap", []))) and picker.values["name"] == field.name:
            return picker
    return None


def _by_field_names(aim: Aim, canvas: Canvas) -> Aim:
    """The aim, with its values also under the names of the fields that stand for those arguments."""
    further = {}
    for field in canvas.fields.values():
        if field.argument in aim.fields and field.argument != field.name:
            wanted = aim.fields[field.argument]
            if field.item is None:
                further[field.name] = wanted
            elif isinstance(wanted, list | tuple) and field.item < len(wanted):
                further[field.name] = wanted[field.item]
    return replace(aim, fields={**aim.fields, **further}) if further else aim


def _picker_of(wired: list[Intent]) -> Intent | None:
    return next((each for each in wired if each.verb == "overlay" and each.target in PICKERS), None)


def _values_for(field: Field, widget: Intent, aim: Aim) -> list[Any]:
    """What the aim would have in a field that does not hold it yet."""
    if field.name in aim.fields:
        wanted = [aim.fields[field.name]]
    elif field.name in aim.details and not field.kind:
        wanted = aim.details[field.name][:2]
    elif widget.target == "choice":
        wanted = [option for option in widget.values["options"] if str(option) in aim.strong_clues][:2]
    else:
        wanted = aim.days[:2] if widget.target == "date" else []
    if field.name not in aim.fields and field.name in field.layer.drafts and not wanted:
        is_searched = field.kind == "search" and field.value in aim.searches
        wanted = [] if is_searched else [field.initial]  # clear what a mistake has left there
    fitting = [fitted for value in wanted for fitted in _fitted(value, widget)]
    return [] if any(is_same(field.value, value) for value in (*wanted, *fitting)) else fitting


def _fitted(value: Any, widget: Intent) -> list[Any]:
    """The value as this widget would give it, if it can."""
    match widget.target:
        case "text":
            return [as_text(value)]
        case "choice":
            return [option for option in widget.values["options"] if is_same(option, value)][:1]
        case "date":
            least, most, day = widget.values["least"], widget.values["most"], day_of(value)
            return [day] if day and (least or day) <= day <= (most or day) else []
    moment = value.time() if isinstance(value, datetime.datetime) else value
    return [moment] if isinstance(moment, datetime.time) else []


def _is_meant(dragged: Mapping[str, Any], aim: Aim) -> bool:
    return not aim.strong_clues.isdisjoint(words_of(list(dragged.values())))


def _forked(session: PhoneSession) -> tuple[PhoneSession, dict[int, Layer]]:
    """A copy that shares the world, and the copy of each of its layers by that layer's `id`."""
    twins: dict[int, Layer] = {}

    def twin(layer: Any) -> Any:
        if layer is None:
            return None
        copied = twins[id(layer)] = copy.copy(layer)
        copied.drafts, copied.scrolls, copied.stretches = dict(layer.drafts), {}, dict(layer.stretches)
        if getattr(layer, "popup", None):
            copied.popup = twin(layer.popup)
        return copied

    fork = copy.copy(session)
    fork.stacks = {app: list(map(twin, stack)) for app, stack in session.stacks.items()}
    fork.overlay, fork.focus = twin(session.overlay), None
    return fork, twins
