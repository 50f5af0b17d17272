"""The phone at work: its back stacks, and what each intent does to them and to the apps."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gui_gym.apps.devices import sites_among
from gui_gym.apps.faces import Notice, PhoneFace
from gui_gym.apps.functions import Function, Refused
from gui_gym.apps.system import SYSTEM, System, require_network
from gui_gym.core.translations import spellings
from gui_gym.envs.android import pin
from gui_gym.envs.android.canvas import Canvas, Field
from gui_gym.envs.android.intents import overlay
from gui_gym.envs.android.session import LAUNCHER, Focus, Page, PhoneSession, Popup
from gui_gym.envs.shared.apps.host import Host, accepted, split_target
from gui_gym.envs.shared.apps.intents import Intent

MAX_STACK = 50

_CLOSES_THE_POPUP = frozenset({"call", "submit", "copy"})


class Phone(Host):
    def __init__(self, apps: Mapping[str, PhoneFace], session: PhoneSession) -> None:
        has_browser = any(app.opens_sites for app in apps.values())
        self.sites = sites_among(tuple(vars(session.world))) if has_browser else {}
        super().__init__({**self.sites, **apps}, session.world, session.mishaps)
        self.apps, self.session = apps, session
        self.system: System = SYSTEM.of(session.world)

    def find_app(self, name: str) -> PhoneFace | None:
        """By its name, its package, or its title in any language."""
        wanted, apps = name.strip().casefold(), self.launchable
        named = (app for app in apps if wanted in (app.name, app.package, self.world.t(app.title).casefold()))
        return next(named, None) or next(
            (a for a in apps if wanted in map(str.casefold, spellings(a.title))), None
        )

    @property
    def launchable(self) -> list[PhoneFace]:
        return [app for app in self.apps.values() if app.name != LAUNCHER]

    def notices(self) -> list[tuple[PhoneFace, Notice]]:
        """What the shade shows, newest first."""
        found = [
            (app, notice)
            for app in self.launchable
            if self.system.apps[app.name].notifications
            for notice in app.notices(self.world)
            if f"{app.name}:{notice.id}" not in (*self.system.opened, *self.system.dismissed)
        ]
        return sorted(found, key=lambda pair: pair[1].at, reverse=True)

    @property
    def is_online(self) -> bool:
        dropped = (each for each in self.session.interruptions.values() if each.kind == "network")
        return self.system.is_online and all(self.world.now >= each.until for each in dropped)

    def is_covered(self, app: str) -> bool:
        """Whether an interruption, or the lack of a network, hides the app's page."""
        return app in self.session.interruptions or (self.apps[app].online and not self.is_online)

    def pass_time(self, seconds: float) -> None:
        self.world.now += datetime.timedelta(seconds=seconds)

    def call(self, function: Function, arguments: Mapping[str, Any]) -> Any:
        app = self.apps.get(function.name.partition("_")[0])
        if app is None or app.online:  # what has no app here is a site
            require_network(self.is_online, self.world.t)
        return super().call(function, arguments)

    def function_of(self, app: str, name: str) -> Function:
        """An app's site may have functions that its face on the phone lacks."""
        on_site = self.sites[app].functions if app in self.sites else {}
        if name in on_site and name not in self.faces[app].functions:
            return on_site[name]
        return super().function_of(app, name)

    def launch(self, app: str, address: str = "") -> None:
        """Bring an app to the front: as it was left, or at an address with its first page behind it."""
        session = self.session
        stack = session.stacks.pop(app, None)
        session.stacks[app] = stack if stack and not address else [Page(app, "/")]
        if address not in ("", "/"):
            session.stack.append(Page(app, address))
        self._arrive()

    def stop(self, app: str) -> None:
        """Close an app, with its back stack."""
        session = self.session
        was_in_front = session.front == app
        session.stacks.pop(app, None)
        if was_in_front:
            self.home()

    def home(self) -> None:
        if self.session.stacks and self.session.front != LAUNCHER:
            del self.session.stacks[LAUNCHER][1:]
            self.launch(LAUNCHER)
        else:
            self.launch(LAUNCHER, "/")

    def leave_page(self) -> None:
        session = self.session
        if len(session.stack) > 1:
            session.stack.pop()
            self._arrive()
        elif session.front != LAUNCHER:
            session.stacks[session.front] = [Page(session.front, "/")]
            self.home()

    def go_back(self) -> None:
        """What BACK does once the keyboard is hidden. A list leaves its selection mode before its page."""
        if not (self.close_popup() or self.session.page.drafts.pop("selected", None)):
            self.leave_page()

    def close_popup(self) -> bool:
        """Close what is on top of the page. Returns whether there was anything."""
        session = self.session
        if session.top is session.page:
            return False
        if session.overlay:
            session.overlay = None
        else:
            session.page.popup = None
        session.focus = None
        return True

    def set_field(self, field: Field, value: Any, canvas: Canvas) -> None:
        if field.on_value:
            self.perform(field.on_value(value), canvas, keep_popup=True)
            return
        # What has a `change` shows the app's own value. Text keeps its draft too, since apps trim spaces.
        if field.kind or not field.change:
            field.layer.drafts[field.name] = value
        self.perform(field.change, canvas, {field.name: value}, keep_popup=True)

    def perform(
        self,
        intents: Sequence[Intent],
        canvas: Canvas,
        arguments: Mapping[str, Any] | None = None,
        keep_popup: bool = False,
        has_pin: bool = False,
    ) -> None:
        """Carry out what a control of that drawing asks for. `arguments` join those of its calls."""
        result = None
        try:
            for index, intent in enumerate(intents):
                if intent.verb in ("call", "submit"):
                    if not has_pin and self.needs_pin(intent):
                        pin.ask(self.session, pin.Payment(intents[index:], arguments, keep_popup))
                        return
                    result = self._call(
                        replace(intent, values={**(arguments or {}), **intent.values}), canvas
                    )
                elif intent.verb == "permit":
                    if not self._is_permitted(intent.target, intents[index + 1 :]):
                        return
                else:
                    self._do(intent.with_result(result), canvas)
                # The system's own controls, such as the shade's, leave all as it is.
                is_systems = bool(self.session.overlay or self.session.interruption)
                if intent.verb in _CLOSES_THE_POPUP and not (keep_popup or is_systems):
                    self.close_popup()
        except Refused as refusal:
            self.session.toast = str(refusal)

    def needs_pin(self, intent: Intent) -> bool:
        """A function that takes a `pin` has its app's own keypad in front of it."""
        if not self.world.t.is_hard:
            return False
        function = self._function(intent)
        return function.sensitive == "payment" and "pin" not in function.arguments.model_fields

    def _function(self, intent: Intent) -> Function:
        app, _, name = intent.target.rpartition(".")
        return self.function_of(self.installed(app or self.session.page.app), name)

    def _call(self, intent: Intent, canvas: Canvas) -> Any:
        page, function = self.session.page, self._function(intent)
        if intent.verb == "call":
            return self.call(function, intent.values)
        entered = {**page.drafts, **{field.name: field.value for field in canvas.fields.values()}}
        result = self.call(function, {**accepted(function, entered), **intent.values})
        for name in function.arguments.model_fields.keys() - intent.values.keys():
            if not (page.popup and name in page.popup.drafts):
                page.drafts.pop(name, None)
        for scroller in canvas.scrollers:
            if scroller.start == "end":  # a conversation shows what was just sent
                scroller.layer.scrolls.pop(scroller.name, None)
                scroller.layer.stretches.pop(scroller.name, None)
        return result

    def _is_permitted(self, permission: str, rest: Sequence[Intent]) -> bool:
        app = self.session.page.app
        if self.system.apps[app].permissions.get(permission):
            return True
        self._open(overlay("permission", permission=permission, rest=list(rest)))
        return False

    def _do(self, intent: Intent, canvas: Canvas) -> None:
        session, target, values = self.session, intent.target, intent.values
        match intent.verb:
            case "go" | "swap":
                self._go(Page(*split_target(target, session.page.app)), replacing=intent.verb == "swap")
            case "back":
                self.leave_page()
            case "close":
                self.close_popup()
            case "launch":
                app, _, address = target.partition(":")
                self.launch(self.installed(app), address)
            case "show" | "overlay":
                self._open(intent)
            case "put":
                for name, value in values.items():
                    field = canvas.fields.get(name)
                    (field.layer if field else session.overlay or session.page).drafts[name] = value
                    if field and field.kind and (field is canvas.focused or self._clears(field, value)):
                        session.focus = field.focus(len(str(value)), len(str(value)))
            case "focus":
                end = len(str(session.page.drafts.get(target, "")))
                session.focus = Focus(target, 0, end)
            case "forget":
                for name in values["names"]:
                    session.page.drafts.pop(name, None)
            case "fill":
                self.set_field(canvas.fields[values["name"]], values["value"], canvas)
            case "check_pin":
                if paying := pin.confirmed(session):
                    self.perform(paying.intents, canvas, paying.arguments, paying.keep_popup, has_pin=True)
            case "toast":
                session.toast = target
            case "copy":
                self.system.clipboard, session.toast = target, self.world.t("Copied")
            case "stop":
                for app in values["apps"]:
                    self.stop(app)
            case "hide_banner":
                session.banner = None
            case "home":
                self.home()
            case "advance":
                session.interruptions[session.page.app].stage += 1
            case "resume":
                if (current := session.interruption) and self.world.now >= current.until:
                    del session.interruptions[session.page.app]
                require_network(not self.is_covered(session.page.app), self.world.t)

    def _clears(self, field: Field, value: Any) -> bool:
        """Whether this empties a search, which in a hard world then takes the focus."""
        is_emptied = field.kind == "search" and bool(field.value) and value == ""
        return self.world.t.is_hard and is_emptied and field.layer is self.session.top

    def _open(self, intent: Intent) -> None:
        session, popup = self.session, Popup(intent.target, intent.values)
        if intent.verb == "overlay":
            session.overlay = popup
            if intent.target == "share":
                session.page.popup = None
        else:
            session.page.popup = popup
        session.focus = None

    def _go(self, page: Page, replacing: bool) -> None:
        stack = self.session.stack
        self.installed(page.app)
        stack[-1].popup = None
        same = [
            index for index, other in enumerate(stack) if (other.app, other.path) == (page.app, page.path)
        ]
        is_browsing = self.apps[page.app].opens_sites and page.path != "/"
        if is_browsing:  # its history only grows, also by a page that it holds already
            same = [index for index in same if index == len(stack) - 1]
        if same and is_browsing and stack[-1].query.get("page") == page.query.get("page"):
            stack[-1].address = page.address  # a dialog or an option leaves a web page where it was
        elif same and stack[same[-1]].address == page.address:
            del stack[same[-1] + 1 :]
        elif same and same[-1] == len(stack) - 1:
            stack[-1].address, stack[-1].scrolls, stack[-1].stretches = page.address, {}, {}
        else:
            if replacing:
                stack.pop()
            stack.append(page)
            del stack[1:-MAX_STACK]
        self._arrive()

    def _arrive(self) -> None:
        session = self.session
        session.overlay = session.focus = None
        self.arrive(session.page)
