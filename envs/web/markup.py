"""What a site's page offers, read from its HTML with no browser: its controls, fields and forms."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import lxml.html
from lxml.html import HtmlElement

from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.web.wiring import Drawing

Widget = Literal["text", "textarea", "date", "select", "radio", "checkbox", "hidden"]

_FIELDS = ("input", "select", "textarea")
_USABLE = "[not(@disabled or ancestor-or-self::*[@hidden])]"


@dataclass(eq=False)
class Field:
    """Something that holds a value. A group of radio buttons is one field.

    Args:
        key: Finds it again in another drawing of the page.
        name: In the HTML, where one that ends in `[]` is an item of a list.
        initial: What it holds until the user changes it: a text, or for a checkbox a bool.
        options: The label of each value that a list, a group of radio buttons or a checkbox stands for.
        elements: The place of each of its elements among the page's `input`, `select` and `textarea`.
        rank: How many fields of this name its form has before it.
    """

    key: Hashable
    name: str
    widget: Widget
    initial: Any
    options: dict[str, str]
    elements: list[int]
    rank: int
    change: list[Intent]

    @property
    def argument(self) -> str:
        return self.name.removesuffix("[]")

    @property
    def is_item(self) -> bool:
        return self.name.endswith("[]")

    def value_among(self, states: Sequence[str | bool]) -> Any:
        """What it holds, given the text or the tick of each element of the live page."""
        own = [states[element] for element in self.elements]
        if self.widget == "radio":
            return next((value for value, is_on in zip(self.options, own, strict=False) if is_on), "")
        return own[0]


@dataclass(frozen=True)
class Control:
    """A link, a button, a drop zone, or the "enter" of a form. With `submits`, the form has to be sent."""

    gesture: str
    intents: list[Intent]
    css: str  # empty for a form that only the Enter key sends
    form: "Form | None" = None
    submits: bool = False
    is_bookmark: bool = False


@dataclass(eq=False)
class Form:
    name: str
    fields: list[Field] = field(default_factory=list)


class Page:
    """Only what can be used now, so under a modal dialog just that and the bookmarks bar."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._root = lxml.html.fragment_fromstring(drawing.html, create_parent=True)
        dialogs = self._root.xpath("//*[@aria-modal]")
        self.has_dialog = bool(dialogs)
        self._scope = dialogs[-1] if dialogs else self._root.find("div")
        self._inputs = list(self._root.iter(*_FIELDS))
        self._forms = {form: Form(form.get("id", "")) for form in self._scope.iter("form")}
        self.fields = {each.key: each for each in self._read_fields()}
        self.controls = [*self._read_sendable_forms(), *self._read_targets()]
        numbers = map(int, self._scope.xpath(".//@data-drag"))
        self.dragged = {f'[data-drag="{number}"]': drawing.dragged[number] for number in numbers}

    @cached_property
    def text(self) -> str:
        return " ".join(" ".join(self._scope.xpath(".//text() | .//input/@value")).split())

    def find(self, element: int) -> tuple[str, int]:
        """A CSS selector for one of a field's `elements`, and which of that selector's matches it is."""
        own = self._inputs[element]
        form = self._form_of(own)
        names = ("name", "data-change", *(("value",) if own.get("type") in ("checkbox", "radio") else ()))
        marks = {name: own.get(name) for name in names if own.get(name) is not None}
        inside = "[aria-modal] " * self.has_dialog + (
            f"[id={_quoted(form.name)}] " if form and form.name else ""
        )
        alike = [
            each
            for each in self._scope.iter(own.tag)
            if marks.items() <= dict(each.attrib).items()
            and not (form and form.name and self._form_of(each) is not form)
        ]
        css = inside + own.tag + "".join(f"[{name}={_quoted(value)}]" for name, value in marks.items())
        return css, alike.index(own)

    def _form_of(self, element: HtmlElement) -> Form | None:
        return self._forms.get(next(element.iterancestors("form"), None))

    def _wired(self, element: HtmlElement, gesture: str) -> list[Intent]:
        number = element.get(f"data-{gesture}")
        return self._drawing.wired[int(number)] if number else []

    def _read_fields(self) -> Iterator[Field]:
        inside, ranks = set(self._scope.iter(*_FIELDS)), Counter[Hashable]()
        groups: dict[Hashable, Field] = {}
        for place, element in enumerate(self._inputs):
            if element not in inside or not element.name or "disabled" in element.attrib:
                continue
            form, widget, change = self._form_of(element), _widget_of(element), self._wired(element, "change")
            initial, options = _contents(element, widget)
            group = form and form.name, element.name
            if widget == "radio" and (first := groups.get(group)):
                first.initial, first.options = initial or first.initial, first.options | options
                first.elements.append(place)
                continue
            # A row's own field is told by what it stands for, since rows come and go.
            identity = *group, repr(change), widget == "checkbox" and element.get("value")
            key, rank = (*identity, ranks[identity]), ranks[group]
            ranks.update((identity, group))
            groups[group] = Field(key, element.name, widget, initial, options, [place], rank, change)
            if form:
                form.fields.append(groups[group])
            yield groups[group]

    def _read_sendable_forms(self) -> Iterator[Control]:
        for element, form in self._forms.items():
            if intents := self._wired(element, "enter"):
                own = f'[data-enter="{element.get("data-enter")}"]'
                css = f"{own} button:not([type=button], [data-tap], [hidden])"
                has_button = element.xpath(f".//button[not(@type='button' or @data-tap)]{_USABLE}")
                if has_button or any(each.widget == "text" for each in form.fields):
                    yield Control("enter", intents, css if has_button else "", form, submits=True)

    def _read_targets(self) -> Iterator[Control]:
        for gesture in ("tap", "drop"):
            bookmarks = self._root.find("nav").xpath(f".//*[@data-{gesture}]{_USABLE}")
            for element in self._scope.xpath(f".//*[@data-{gesture}]{_USABLE}") + bookmarks:
                intents, css = (
                    self._wired(element, gesture),
                    f'[data-{gesture}="{element.get(f"data-{gesture}")}"]',
                )
                form = self._form_of(element) if gesture == "tap" else None
                submits = bool(form) and any(intent.verb == "submit" for intent in intents)
                yield Control(gesture, intents, css, form, submits, element in bookmarks)


def sent(fields: Sequence[Field], values: Mapping[Hashable, Any]) -> dict[str, Any]:
    """What page.js sends for these fields, when they hold the `values` or else their initial ones."""
    arguments: dict[str, Any] = {}
    for each in fields:
        value = values.get(each.key, each.initial)
        if each.is_item:
            items = [value] if each.widget != "checkbox" else list(each.options) if value else []
            arguments.setdefault(each.argument, []).extend(items)
        elif each.widget != "radio" or value in each.options:
            arguments[each.name] = value
    return arguments


def _widget_of(element: HtmlElement) -> Widget:
    kind: Widget = element.get("type") if element.tag == "input" else element.tag
    if kind in ("select", "textarea", "checkbox", "radio", "hidden", "date"):
        return kind
    return "date" if "data-gui-gym-calendar" in element.attrib else "text"


def _contents(element: HtmlElement, widget: Widget) -> tuple[Any, dict[str, str]]:
    """A field's initial value and its options."""
    if widget == "select":
        labels = {option: " ".join(option.text_content().split()) for option in element.iter("option")}
        values = {option: option.get("value", label) for option, label in labels.items()}
        chosen = [value for option, value in values.items() if "selected" in option.attrib]
        options = {values[each]: labels[each] for each in labels if "disabled" not in each.attrib}
        return chosen[-1] if chosen else next(iter(options), ""), options
    if widget in ("checkbox", "radio"):
        value, is_on = element.get("value", "on"), "checked" in element.attrib
        return is_on if widget == "checkbox" else value if is_on else "", {value: value}
    if widget == "textarea":
        return (element.text or "").removeprefix("\n"), {}
    return element.get("value", ""), {}


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
