"""Turn a phone's session into HTML."""

import calendar
import datetime
import math
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gui_gym.apps.app import AppBroke
from gui_gym.apps.faces import PhoneFace, View
from gui_gym.apps.system import NEEDLESS_PERMISSIONS, PERMISSIONS, WALLPAPER_HUES
from gui_gym.core.locale import Locale
from gui_gym.envs.android import intents, typed_dates
from gui_gym.envs.android.canvas import Canvas
from gui_gym.envs.android.paging import Rows, loaded_rows
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import LAUNCHER, Page
from gui_gym.envs.shared.apps import views

SKIN = Path(__file__).with_name("skin")

_HELPERS = {
    **intents.VERBS,
    **{"calendar": calendar, "datetime": datetime, "math": math, "typed_dates": typed_dates},
    **{"PERMISSIONS": PERMISSIONS, "WALLPAPER_HUES": WALLPAPER_HUES},
    "icon": lambda name, size=24, fill="none": views.icon(name, size, fill),
}


@dataclass(eq=False)
class Picture:
    """`parts` are the status bar, the app, the system's overlay, the keyboard and the navigation bar."""

    canvas: Canvas
    parts: list[str]
    styles: dict[str, str]  # of the apps that it shows
    classes: str
    notices: list[str]  # the keys of those in the shade, newest first


def paint(phone: Phone, rows: Rows = loaded_rows) -> Picture:
    session, system, t = phone.session, phone.system, phone.world.t
    # A page whose record has been deleted drops out of the back stack.
    while (view := phone.view_of(session.page)) is None:
        if len(session.stack) == 1 and session.page.address == "/":
            raise LookupError(f"The app {session.page.app} has no first page.")
        phone.leave_page()
    page, shown = session.page, {session.page.app}
    canvas = Canvas(session, page, rows)
    context = _context(phone, page, canvas)
    window, covered = _draw_page(phone, page, view, context), phone.is_covered(page.app)

    def thumbnail(other: Page) -> Markup:
        shown.add(other.app)
        other_view = phone.view_of(other)
        return _draw_page(phone, other, other_view, _context(phone, other, Canvas(session, other)))

    notices = phone.notices()
    context |= {"phone": phone, "system_does": intents.system, "notices": notices, "thumbnail": thumbnail}
    context |= {"session": session, "NEEDLESS_PERMISSIONS": NEEDLESS_PERMISSIONS}
    above = _skin("interruption.html", context) if covered else ""
    if overlay := session.overlay:
        above += canvas.inside(overlay, lambda: _skin(f"{overlay.name}.html", context | overlay.values))
    if session.banner:
        above += _skin("banner.html", context)
    session.top.is_new = False
    for pager in canvas.pagers:
        if not any((each.layer, each.name) == (pager.layer, pager.name) for each in canvas.scrollers):
            problem = f"{view.template} has a paged list, and no scroller named {pager.name!r}."
            raise AppBroke.at(phone.apps[page.app].folder, problem)
    keyboard, field = "", canvas.focused
    if focus := session.focus if field else None:
        length = len(field.value)  # type: ignore[union-attr]
        focus.anchor, focus.caret = min(focus.anchor, length), min(focus.caret, length)
    session.focus = focus
    if field and focus and focus.keyboard and (overlay or not covered):
        enter = field.kind if field.kind in ("multiline", "search") else "done" if field.enter else "next"
        tools = focus.toolbar and ("selection" if focus.anchor != focus.caret else "caret")
        copied = system.clipboard[:40]
        keyboard = _fixed("keyboard.html", t, layout=focus.keyboard, enter=enter, tools=tools, copied=copied)
    parts = [_skin("status.html", context), window, above, keyboard, _fixed("navigation.html", t)]
    is_on_wallpaper = page.app == LAUNCHER and page.path == "/"
    flags = {"dark": system.dark_theme, "on-wallpaper": is_on_wallpaper, "typing": keyboard}
    classes = [f"wallpaper-{system.wallpaper}", *(name for name, holds in flags.items() if holds)]
    styles = {name: _style(phone.apps[name]) for name in shown}
    for name in shown:
        styles |= phone.apps[name].styles(phone.world)
    keys = [f"{owner.name}:{notice.id}" for owner, notice in notices]
    return Picture(canvas, parts, styles, " ".join(classes), keys)


def _context(phone: Phone, page: Page, canvas: Canvas) -> dict[str, Any]:
    world, query, path = phone.world, page.query, page.path
    context = {
        **_HELPERS,
        **canvas.functions(),
        "canvas": canvas,
        **{"t": world.t, "world": world, "system": phone.system, "app": phone.apps[page.app]},
        **{"query": query, "path": path, "page": page, "popup": page.popup.values if page.popup else {}},
        "here": lambda **changes: views.url(path, **{**query, **changes}),
        "clock": partial(phone.system.time, t=world.t),
        "fill": lambda name, value: intents.system("fill", name=name, value=value),
    }
    return {**context, "ui": views.templates(SKIN).get_template("kit.html").make_module(context)}


def _draw_page(phone: Phone, page: Page, view: View | None, context: dict[str, Any]) -> Markup:
    app = phone.apps[page.app]
    with app.naming_its_file():
        templates = views.templates(app.folder)
        html = Markup(views.render(templates, view.template, context | view.values) if view else "")
    colours = Markup(' style="--hue: {}"').format(app.hue) if app.online else ""
    return Markup('<div class="window themed app-{}"{}>{}</div>').format(app.name, colours, html)


def _skin(template: str, context: dict[str, Any]) -> Markup:
    return Markup(views.templates(SKIN).get_template(template).render(context))


@lru_cache(maxsize=64)
def _fixed(template: str, t: Locale, **values: Any) -> str:
    """A part with no numbered controls: its keys are named in the HTML."""
    return _skin(template, {"t": t, **values})


@cache
def _style(app: PhoneFace) -> str:
    return f".app-{app.name} {{ {views.style(app.folder / 'app.css')} }}"
