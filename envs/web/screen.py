"""The moves of oracles on a device's sites, with one driver for each kind of widget.

A driver reads how far its widget has got, so it can take over in the middle.
"""

from collections.abc import Generator, Hashable
from dataclasses import dataclass
from typing import Any

from gui_gym.apps import Moves
from gui_gym.apps.aims import Aim, day_of
from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.backend import Query
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import OracleError
from gui_gym.core.screen import MAX_SCROLLS
from gui_gym.envs.shared.apps.planner import Sketch, Use
from gui_gym.envs.shared.apps.screen import AppScreen
from gui_gym.envs.shared.browser.tab import gym_call
from gui_gym.envs.web.markup import Control, Field, Page
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.sketch import SiteSketch, mark
from gui_gym.envs.web.toolbar.backend import BrowserBackend

_TYPED = ("text", "textarea", "date")


class _NotShown(Exception):
    """The HTML has the element, but the browser hides or covers it."""


@dataclass(frozen=True)
class _Editing:
    """What only the live page knows of its fields. See `gym.editing` in page.js."""

    states: list[str | bool]
    focus: int
    is_all_selected: bool
    has_open_picker: bool


class SiteScreen(AppScreen):
    """It goes by a site's own controls and the bookmarks, and types an address only where none leads."""

    def __init__(self, env: GuiEnv, backend: BrowserBackend) -> None:
        super().__init__(env)
        self._backend = backend
        self._unusable: set[Hashable] = set()

    def pursue(self, aim: Aim) -> Moves:
        return self.past_interruptions(self._pursue(aim))

    def past_interruptions(self, moves: Moves) -> Moves:
        """An interruption leaves the page as it was, so that no oracle needs to know of them."""
        while True:
            session = self._stage.navigator.session
            if session.place.app in session.interruptions:
                yield actions.click(*self.center(css="[data-past]"))
            if (action := next(moves, None)) is None:
                return
            yield action

    def _pursue(self, aim: Aim) -> Moves:
        self._unusable.clear()
        try:
            yield from super().pursue(aim)
        except OracleError:
            site, path = self._stage.sites.get(aim.app), aim.address.partition("?")[0]
            if (
                not (site and path)
                or "*" in path
                or self._stage.navigator.session.place.address == aim.address
            ):
                raise
            yield actions.open(f"https://{site.host}{aim.address}")
            yield from super().pursue(aim)

    @property
    def _stage(self) -> SiteStage:
        stage = self._backend.stage
        assert isinstance(stage, SiteStage)
        return stage

    def _editing(self) -> _Editing:
        with self._backend.page() as tab:
            return _Editing(**tab.evaluate(gym_call("editing")))

    def _sketch(self) -> Sketch:
        states, fields = self._editing().states, Page(self._stage.drawing).fields
        drafts = {
            key: held for key, each in fields.items() if (held := each.value_among(states)) != each.initial
        }
        return SiteSketch(self._stage.navigator, drafts, self._unusable)

    def _carry_out(self, use: Use) -> Generator[ActionDict, None, bool]:
        address = self._stage.navigator.session.place.address
        try:
            if use.how == "fill":
                yield from self._set(use.what.key, use.value)
            elif use.how == "drop":
                yield from self._drop(use.what, use.value)
            else:
                for key, value in use.value.items() if use.what.submits else ():
                    yield from self._set(key, value)
                yield from self._press(use.what)
        except _NotShown:
            self._unusable.add(mark(address, use))
            return False
        return True

    def _same_as(self, planned: Control) -> list[Control]:
        """The controls of the real page that do what a sketch's does."""

        def identity(control: Control) -> Any:
            return control.gesture, control.intents, control.submits and control.form and control.form.name

        if not (found := [c for c in Page(self._stage.drawing).controls if identity(c) == identity(planned)]):
            raise _NotShown
        return found

    def _press(self, planned: Control) -> Moves:
        """Click a link or a button. A form with no button is sent with Enter."""
        controls = self._same_as(planned)
        if css := ", ".join(each.css for each in controls if each.css):
            yield actions.click(*(yield from self._reach(css)))
        else:
            assert controls[0].form
            texts = [each for each in controls[0].form.fields if each.widget == "text"]
            yield from self._focus(next(filter(self._has_keys, texts), texts[0]))
            yield actions.key("enter")

    def _drop(self, zone: Control, dragged: Any) -> Moves:
        sources = [css for css, each in Page(self._stage.drawing).dragged.items() if each == dragged]
        target = ", ".join(each.css for each in self._same_as(zone))
        start = yield from self._reach(", ".join(sources))
        if not (ends := [match.point for match in self._locate(Query(css=target)) if not match.scroll]):
            raise _NotShown
        yield actions.drag(*start, *ends[0])

    def _set(self, key: Hashable, value: Any) -> Moves:
        if not (field := Page(self._stage.drawing).fields.get(key)):
            raise _NotShown
        if field.value_among(self._editing().states) != value:
            yield from self._drive(field, value)
        elif field.change and field.widget in _TYPED and value != field.initial:
            yield from self._leave(field)

    def _drive(self, field: Field, value: Any) -> Moves:
        match field.widget:
            case "checkbox":
                yield actions.click(*(yield from self._reach_field(field)))
            case "radio" if value in field.options:  # none can be unticked
                yield actions.click(*(yield from self._reach_field(field, list(field.options).index(value))))
            case "select":
                label = field.options[value]
                is_clear = label and list(field.options.values()).count(label) == 1
                yield actions.select(*(yield from self._reach_field(field)), label if is_clear else value)
            case "date" if day_of(value):
                yield actions.select(*(yield from self._reach_field(field)), value)
            case widget if widget in _TYPED:
                yield from self._type(field, value)

    def _type(self, field: Field, text: str) -> Moves:
        yield from self._focus(field)
        editing = self._editing()
        if field.value_among(editing.states) and not editing.is_all_selected:
            yield actions.key("ctrl+a")
        yield actions.type(text) if text else actions.key("backspace")
        if field.change and self._has_keys(field):
            yield from self._leave(field)

    def _leave(self, field: Field) -> Moves:
        """A text counts as changed once the focus has left it."""
        yield from self._focus(field)
        yield actions.key("tab")

    def _has_keys(self, field: Field) -> bool:
        return self._editing().focus in field.elements and not self._backend.toolbar_has_keys

    def _focus(self, field: Field) -> Moves:
        if not self._has_keys(field):
            yield actions.click(*(yield from self._reach_field(field)))

    def _reach_field(self, field: Field, option: int = 0) -> Generator[ActionDict, None, Point]:
        return self._reach(*Page(self._stage.drawing).find(field.elements[option]))

    def _reach(self, css: str, index: int | None = None) -> Generator[ActionDict, None, Point]:
        """Scroll until the match of that `index`, or any, is in view, and return a point that hits it."""
        if self._editing().has_open_picker:  # it would take the next click
            yield actions.key("escape")
        for _ in range(MAX_SCROLLS):
            found = self._locate(Query(css=css)) if css else []
            if not (found := found if index is None else found[index : index + 1]):
                break
            match = min(found, key=lambda each: bool(each.scroll))
            if not match.scroll:
                return match.point
            yield self._scroll(match.point, match.scroll)
        raise _NotShown
