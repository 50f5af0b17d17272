"""The controls of one drawing. The HTML holds only their numbers, so a page can leak nothing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from gui_gym.envs.android.paging import PAGE_SIZE, Pager, Rows, loaded_rows
from gui_gym.envs.android.session import Focus, Layer, Page, PhoneSession
from gui_gym.envs.shared.apps.intents import Intent, Intents, listed

GESTURES = ("tap", "double", "hold", "left", "right", "up", "down", "spread", "pinch", "drop")
KEYBOARDS = {
    **dict.fromkeys(("text", "multiline", "email", "password", "search"), "letters"),
    **{"number": "digits", "phone": "digits"},
}


@dataclass(eq=False)
class Field:
    """Something that holds a value. `kind` is among `KEYBOARDS` for text, and else empty."""

    name: str
    value: Any
    kind: str
    layer: Layer
    change: list[Intent]
    enter: list[Intent]
    initial: Any  # what it holds until the user changes it
    # A web page's fields may share a name, so each has its own here, and says which `argument` it stands for.
    argument: str = ""
    item: int | None = None  # its place in an argument that is a list
    on_value: Callable[[Any], list[Intent]] | None = None  # in place of `change` and of a draft

    def focus(self, anchor: int, caret: int) -> Focus:
        return Focus(self.name, anchor, caret, KEYBOARDS[self.kind])


@dataclass
class Control:
    layer: Layer
    gestures: dict[str, list[Intent]]
    holder: Field | None = None  # a text field, or with `steps` a slider
    steps: range | None = None
    dragged: dict[str, Any] | None = None  # these join the arguments of the `drop` that it lands on
    is_handle: bool = False  # it moves with no long press
    is_checked: bool = False


@dataclass(frozen=True)
class Scroller:
    layer: Layer
    name: str
    start: str | int

    @property
    def position(self) -> tuple[int, int] | str:
        return self.layer.scrolls.get(self.name) or (
            self.start if isinstance(self.start, str) else (0, self.start)
        )


class Canvas:
    """Templates call the methods that `functions` names: see docs/apps.md."""

    def __init__(self, session: PhoneSession, page: Page, rows: Rows = loaded_rows) -> None:
        self._session, self._page, self._rows = session, page, rows
        self._layer: Layer = page
        self.controls: list[Control] = []
        self.fields: dict[str, Field] = {}
        self.scrollers: list[Scroller] = []
        self.pagers: list[Pager] = []
        self._main = "main"

    def functions(self) -> dict[str, Callable[..., Any]]:
        names = ("on", "field", "draft", "selection", "scroller", "paged", "inside")
        return {name: getattr(self, name) for name in names}

    def on_copies(self, session: PhoneSession, twins: Mapping[int, Layer]) -> "Canvas":
        """The same fields, for a copy of the session. `twins` has the copy of each layer, by its `id`."""
        canvas = Canvas(session, session.page)
        canvas.fields = {
            name: replace(field, layer=twins[id(field.layer)]) for name, field in self.fields.items()
        }
        return canvas

    @property
    def focused(self) -> Field | None:
        found = self.fields.get(self._session.focus.name) if self._session.focus else None
        return found if found and found.kind and found.layer is self._session.top else None

    def on(
        self,
        role: str | None = None,
        label: str | None = None,
        checked: bool | None = None,
        holder: Field | None = None,
        steps: range | None = None,
        drag: dict[str, Any] | None = None,
        handle: bool = False,
        **gestures: Intents,
    ) -> Markup:
        """Attributes that make an element answer `GESTURES`."""
        if unknown := gestures.keys() - GESTURES:
            raise TypeError(f"{unknown.pop()!r} is not among the gestures {GESTURES}")
        wired = {name: listed(intents) for name, intents in gestures.items() if intents}
        self.controls.append(Control(self._layer, wired, holder, steps, drag, handle, bool(checked)))
        role = role or ("button" if "tap" in wired or "hold" in wired or drag else None)
        attributes = Markup('data-on="{}"').format(len(self.controls) - 1)
        state = None if checked is None else str(bool(checked)).lower()
        for name, value in (("role", role), ("aria-label", label), ("aria-checked", state)):
            if value is not None:
                attributes += Markup(' {}="{}"').format(name, value)
        return attributes

    def field(
        self,
        name: str,
        value: Any = "",
        kind: str = "",
        change: Intents = None,
        enter: Intents = None,
        focus: bool = False,
    ) -> Field:
        """Declare a value that the user can edit. `change` gets each new one as the argument `name`."""
        layer, session = self._layer, self._session
        initial, value = value, layer.drafts.get(name, value)
        value = "" if kind and value is None else str(value) if kind else value
        declared = Field(name, value, kind, layer, listed(change), listed(enter), initial)
        if name not in self.fields or self.fields[name].layer is self._page or layer is session.overlay:
            self.fields[name] = declared
        if focus and layer.is_new and layer is session.top and not session.focus:
            session.focus = declared.focus(len(value), len(value))
        return declared

    def draft(self, name: str, default: Any = "") -> Any:
        """What the user has typed or `put` under this name."""
        return self._layer.drafts.get(name, self._page.drafts.get(name, default))

    def selection(self, declared: Field) -> Focus | None:
        session = self._session
        is_focused = session.focus and session.focus.name == declared.name and declared.layer is session.top
        return session.focus if is_focused else None

    def scroller(self, name: str, start: str | int = 0, is_main: bool = False) -> Markup:
        """Attributes for a box that scrolls. It starts at that height, the "end", or its "current" item.

        The last that `is_main` holds the page's paged list.
        """
        self._main = name if is_main and self._layer is self._page else self._main
        self.scrollers.append(Scroller(self._layer, name, start))
        return Markup('data-scroll="{}"').format(len(self.scrollers) - 1)

    def paged(
        self, items: Iterable[Any], size: int = PAGE_SIZE, from_end: bool = False, scroller: str = ""
    ) -> list[Any]:
        """The items of a long list that are to be drawn: all, but in a hard world those that have loaded.

        `size` items must be taller than the screen. Outside `ui.scroll` and pop-ups, name the `scroller`.
        """
        listed, name = list(items), scroller or (self._main if self._layer is self._page else "popup")
        if not self._session.world.t.is_hard:
            return listed
        if self.pager_of(self._layer, name):
            raise ValueError(f"the scroller {name!r} has two paged lists: page them as one")
        self.pagers.append(pager := Pager(self._layer, name, listed, size, from_end))
        return [listed[place] for place in self._rows(pager)]

    def pager_of(self, layer: Layer, scroller: str) -> Pager | None:
        return next((each for each in self.pagers if each.layer is layer and each.name == scroller), None)

    def inside(self, layer: Layer, draw: Callable[[], str]) -> Markup:
        """Draw with fields and scrollers that belong to a pop-up, and go with it."""
        outer, self._layer = self._layer, layer
        try:
            return Markup(draw())
        finally:
            self._layer = outer
