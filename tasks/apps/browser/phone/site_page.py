"""A site's page as the site draws it, with its controls and fields made the phone's."""

import datetime

import lxml.html
from lxml.html import Element, HtmlElement
from markupsafe import Markup

from gui_gym.apps import World
from gui_gym.apps.aims import day_of
from gui_gym.envs.android import canvas as phone
from gui_gym.envs.android.intents import pick, pick_date, put
from gui_gym.envs.android.session import Page
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.web import markup
from gui_gym.tasks.apps.browser import web
from gui_gym.tasks.apps.browser.phone.finding import mark_matches
from gui_gym.tasks.apps.browser.phone.site_form import Entries
from gui_gym.tasks.apps.browser.phone.styles import CLASS_PREFIX, sheet_of

_BUTTONS_THAT_SEND = ".//button[not(@type='button')]"
_USABLE = "[not(@disabled or ancestor-or-self::*[@hidden])]"
_KINDS = {"password": "password", "email": "email", "number": "number", "tel": "phone"}


class SitePage(markup.Page):
    """`html` is the result. It has `matches` of the text to `find`, and that numbered `match` is current."""

    def __init__(self, world: World, canvas: phone.Canvas, page: Page, find: str, match: int) -> None:
        super().__init__(web.drawing_of(world, page.address))
        self._canvas, self._t = canvas, world.t
        forms = {field: self._form_of(self._inputs[field.elements[0]]) for field in self.fields.values()}
        self._entries = Entries(world, page, forms, self.has_dialog)
        site = self._root.find_class("site")[0]
        self._fit_styles(site, sheet_of(web.sites(world)[self._drawing.app]).scrolling)
        marks = mark_matches(site, find) if find else []
        if marks:
            marks[match % len(marks)].set("class", "current")
        self._wire_buttons()
        for field in forms:
            self._wire_field(field)
        self.matches = len(marks)
        self.html = Markup(lxml.html.tostring(site, encoding="unicode", with_tail=False))

    def _fit_styles(self, site: HtmlElement, scrolling: frozenset[str]) -> None:
        boxes = []
        for element in site.iter("*"):
            if classes := [CLASS_PREFIX + name for name in element.get("class", "").split()]:
                element.set("class", " ".join(classes))
            if not scrolling.isdisjoint((element.tag, *classes)):
                boxes.append((element, classes[0] if classes else element.tag))
        for number, (element, name) in enumerate(boxes):
            self._canvas.scroller(f"{name} {number}")
            element.set("data-scroll", str(len(self._canvas.scrollers) - 1))

    def _make_control(
        self,
        element: HtmlElement,
        tap: list[Intent] | None = None,
        holder: phone.Field | None = None,
        is_checked: bool = False,
    ) -> None:
        """The element keeps the role and the name that the site gave it."""
        self._canvas.on(tap=tap, holder=holder, checked=is_checked)
        element.set("data-on", str(len(self._canvas.controls) - 1))

    def _pressing(self, element: HtmlElement) -> list[Intent]:
        """A button with no intents of its own sends its form."""
        form = self._form_of(element)
        if own := self._wired(element, "tap"):
            return self._entries.using(own, form, "tap")
        return self._sending(next(element.iterancestors("form")))

    def _sending(self, form: HtmlElement) -> list[Intent]:
        return self._entries.using(self._wired(form, "enter"), self._forms[form], "enter")

    def _entering(self, element: HtmlElement) -> list[Intent]:
        """Enter in a field presses the first button of its form, unless that is disabled."""
        if (form := next(element.iterancestors("form"), None)) is None:
            return []
        if not (buttons := form.xpath(_BUTTONS_THAT_SEND)):
            return self._sending(form)
        return [] if "disabled" in buttons[0].attrib else self._pressing(buttons[0])

    def _wire_buttons(self) -> None:
        for element in self._scope.xpath(f"(.//*[@data-tap] | .//form/{_BUTTONS_THAT_SEND}){_USABLE}"):
            if intents := self._pressing(element):
                self._make_control(element, intents)
        for box in self._scope.xpath(".//form//input[@data-all]"):
            form = self._form_of(box)
            rows = [each for each in (form.fields if form else ()) if each.name == "ids[]"]
            if rows:
                is_full = all(map(self._entries.held, rows))
                ticked = [] if is_full else [option for row in rows for option in row.options]
                self._wire_box(box, is_full, [put(**{self._entries.names[rows[0]]: ticked})])

    def _wire_field(self, field: markup.Field) -> None:
        elements, held = [self._inputs[place] for place in field.elements], self._entries.held(field)
        match field.widget:
            case "checkbox" if "data-all" not in elements[0].attrib:
                self._wire_box(elements[0], held, self._entries.setting(field, not held))
            case "radio":
                for element, value in zip(elements, field.options, strict=False):
                    self._wire_box(element, value == held, self._entries.setting(field, value))
            case "select":
                self._wire_list(field, elements[0], held)
            case "date":
                self._wire_date(field, elements[0], day_of(held))
            case "text" | "textarea":
                self._wire_text(field, elements[0])

    def _declared(
        self,
        field: markup.Field,
        initial: object,
        kind: str = "",
        enter: list[Intent] | None = None,
        focus: bool = False,
    ) -> phone.Field:
        declared = self._canvas.field(self._entries.names[field], initial, kind, enter=enter, focus=focus)
        declared.argument, declared.item = field.argument, field.rank if field.is_item else None
        if field.change and not kind:
            declared.on_value = lambda value: self._entries.setting(field, str(value))
        return declared

    def _wire_box(self, box: HtmlElement, is_checked: bool, intents: list[Intent]) -> None:
        box.checked = is_checked
        self._make_control(next(box.iterancestors("label"), box), intents, is_checked=is_checked)

    def _wire_list(self, field: markup.Field, element: HtmlElement, held: str) -> None:
        for option in element.iter("option"):
            option.attrib.pop("selected", None)
            if option.get("value", " ".join(option.text_content().split())) == held:
                option.set("selected", "")
        declared = self._declared(field, field.initial)
        self._make_control(element, [pick(declared, _label_of(element), field.options)])

    def _wire_date(self, field: markup.Field, element: HtmlElement, day: datetime.date | None) -> None:
        declared = self._declared(field, day_of(field.initial))
        box, shown = _stand_in(element, "combobox", self._t.date(day, year=True) if day else "")
        self._make_control(box, [pick_date(declared, day_of(element.get("min")))])
        if day:
            shown.addnext(clear := Element("x-clear", role="button"))
            clear.set("aria-label", self._t("Clear the date"))
            self._make_control(clear, [put(**{declared.name: None})])
        else:
            shown.set("data-hint", self._t("Choose a date"))

    def _wire_text(self, field: markup.Field, element: HtmlElement) -> None:
        form, enter = self._form_of(element), self._entering(element)
        is_search = form and len(form.fields) == 1 and enter and enter[-1].verb == "go"
        is_search = is_search and not any(intent.verb == "call" for intent in enter)
        kind = "search" if is_search else _KINDS.get(element.get("type"), "text")
        if field.widget == "textarea":
            kind, enter = "multiline", []
        declared = self._declared(field, field.initial, kind, enter, focus="data-focus" in element.attrib)
        text = "•" * len(declared.value) if kind == "password" else declared.value
        box, typed = _stand_in(element, "textbox", text)
        if focus := self._canvas.selection(declared):
            start, end = focus.span
            box.set("data-focused", "")
            typed.text, mark = text[:start], Element("mark")
            mark.text, mark.tail = text[start:end], text[end:]
            typed.extend([Element("i", {"class": "caret"}), mark])
        self._make_control(box, holder=declared)


def _label_of(element: HtmlElement) -> str:
    caption = " ".join(element.xpath("ancestor::label//text()[not(ancestor::select or ancestor::textarea)]"))
    return str(element.get("aria-label") or " ".join(caption.split()) or element.get("placeholder", ""))


def _stand_in(element: HtmlElement, role: str, text: str) -> tuple[HtmlElement, HtmlElement]:
    """A box in place of a field, and the text in it. The phone draws the caret itself."""
    box = Element(f"x-{element.tag}", {"class": element.get("class", "")})
    typed = Element("x-text", {"class": "typed", "role": role, "aria-label": _label_of(element)})
    typed.set("style", f"--rows: {element.get('rows', '1')}")
    typed.text, box.tail = text, element.tail
    if not text:
        typed.set("data-hint", element.get("placeholder", ""))
    box.append(typed)
    element.getparent().replace(element, box)
    return box, typed
