"""Take the input that is meant for the browser, and pass the rest on to the page."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import ActionError
from gui_gym.core.keys import MODIFIERS, parse_chord
from gui_gym.envs.shared.browser.channel import Blocked
from gui_gym.envs.shared.browser.uptake import read_uptake, watch_input
from gui_gym.envs.web.controls import Controls
from gui_gym.envs.web.stage import Stage
from gui_gym.envs.web.toolbar import look
from gui_gym.envs.web.toolbar.finding import MAX_QUERY, Found, find
from gui_gym.envs.web.toolbar.line import Line
from gui_gym.envs.web.toolbar.look import Panel, Part
from gui_gym.envs.web.toolbar.shortcuts import Chord, Shortcut, shortcut_for
from gui_gym.envs.web.toolbar.tabs import Label, tabs_of, without_sign_in

# In notches. These scroll the page from the find bar.
_SCROLLING_KEYS = {"ArrowUp": -0.4, "ArrowDown": 0.4, "PageUp": -5.0, "PageDown": 5.0}


class Toolbar:
    """One episode's. If it is not `is_shown`, the address bar floats over the page while it is in use."""

    def __init__(self, controls: Controls, stage: Stage, is_shown: bool) -> None:
        self.is_shown = is_shown
        self.found = Found()
        self.panels: list[Panel] = []  # as last seen, and the last is on top
        self._controls, self._window, self._stage = controls, controls.window, stage
        self._tabs = tabs_of(self._window, stage)
        self._address: Line | None = None  # while the address bar has the keyboard
        self._query = Line()
        self._find_has_keys = False
        self._searched_page: tuple[int, str] | None = None  # while the find bar is open
        self._owes_tally = False
        self._taken_keys: set[str] = set()  # the page did not see them go down

    @property
    def has_keys(self) -> bool:
        return self._address is not None or self._find_has_keys

    @property
    def is_as_new(self) -> bool:
        in_use = self._searched_page or self._query.text or self._taken_keys or self._tabs.closed_urls
        return not (self.has_keys or in_use)

    def update(self) -> str:
        """Follow the page, once it has settled. Returns what there is to say."""
        page, t = self._window.options.viewport, self._stage.t
        self.panels = []
        if self.is_shown:
            self.panels += [look.toolbar(page.width, self._tabs.labels(), self._tabs.front, self._address, t)]
        if self._searched_page not in (None, self._page) and not self._find_has_keys:
            self.run("close find")
        if self._searched_page:
            self._searched_page = self._page
            try:
                self.found = find(self._window, self._query.text, self.found.current)
            except Blocked:
                self.found = replace(self.found, boxes=())
            self.panels += [self._find_bar()]
        if self._address and not self.is_shown:
            self.panels += [look.address_bar(page.width, self._address, t)]
        owed, self._owes_tally = self._owes_tally and self._searched_page and self._query.text, False
        return f"Find: {self.found.tally}{'' if self.found.count else ', no match'}." if owed else ""

    @contextlib.contextmanager
    def leaving(self) -> Iterator[None]:
        """Give the keyboard to the page, unless what is done meanwhile is refused."""
        before, self._address, self._find_has_keys = (self._address, self._find_has_keys), None, False
        try:
            yield
        except ActionError:
            self._address, self._find_has_keys = before
            raise

    def take_keys(self, action: Action) -> None:
        """TYPE, KEY, KEY_DOWN or KEY_UP."""
        held = [key for key in self._controls.keyboard.held if key in MODIFIERS]
        if action.type is ActionType.TYPE and {*held} - {"Shift"}:
            if len(action.text) != 1:
                raise ActionError(f"No text can be typed while {'+'.join(held)} is held. Use KEY_UP first.")
            action = Action(ActionType.KEY, text=action.text)
        if action.type is not ActionType.TYPE:
            self._take_chord(action, held)
        elif self.has_keys:
            self._type(action.text)
        else:
            self._controls.perform(action)

    def click(self, part: Part, point: Point, times: int = 1) -> None:
        if part.line is None:
            if not part.is_enabled:
                raise ActionError(f"The button {part.name!r} is disabled.")
            if part.command:
                self.run(part.command, part.argument)
            return
        is_first_click = part.command == "address" and self._address is None
        self._focus(part)
        index = look.index_at(part, point[0])
        if times == 3 or (times == 1 and is_first_click):
            self._line = Line.selected(self._line.text)
        else:
            self._line = (
                self._line.selecting_word(index) if times == 2 else self._line.selecting(index, index)
            )

    def select(self, part: Part, start: Point, end: Point) -> None:
        """By a drag within a field."""
        self._focus(part)
        anchor, caret = (look.index_at(part, x) for x, _ in (start, end))
        self._line = self._line.selecting(anchor, caret)

    def run(self, command: str, argument: int | str = 0) -> None:
        match command, argument:
            case "lacking", what:
                raise ActionError(f"This browser has no {what}, so that shortcut did nothing.")
            case "find", _:
                self._address, self._find_has_keys, self._searched_page = None, True, self._page
                self._query = Line.selected(self._query.text)
                self._search(self.found.current)
                self._hint(
                    "The find bar has the keyboard. Enter goes to the next match, and Escape closes it."
                )
            case "match", int(step) if self._searched_page:
                self._search(self.found.current + step)
            case "match", _:
                self.run("find")
            case "close find", _:
                self._find_has_keys, self._searched_page, self.found = False, None, Found()
            case "address", _:
                self._require_browsing("an address bar")
                self._address, self._find_has_keys = Line.selected(self._front.url), False
                self._hint("The address bar has the keyboard. Type a URL and press Enter, or press Escape.")
            case "new tab", _:
                self._require_browsing("tabs")
                self._tabs.open()
                self.run("close find")
                self.run("address")
            case _:
                with self.leaving():
                    self._move(command, int(argument))

    def _move(self, command: str, argument: int) -> None:
        """To another page or tab."""
        tabs, stage = self._tabs, self._stage
        match command:
            case "reload":
                stage.reload()
            case "travel":
                stage.travel(argument)
            case "home":
                stage.open(None)
            case "reopen tab":
                tabs.reopen()
            case "close tab":
                tabs.close(tabs.front if argument < 0 else argument)
            case "next tab" if tabs.count == 1:
                self._window.note("There is only one tab.")
            case "next tab":
                tabs.show((tabs.front + argument) % tabs.count)
            case "tab" if argument >= tabs.count:
                raise ActionError(f"There is no tab {argument + 1}: {tabs.count} open.")
            case "tab":
                tabs.show(argument % tabs.count)
        if command.endswith("tab"):
            self._hint(f"Tab {tabs.front + 1} of {tabs.count} is in front.")

    def _take_chord(self, action: Action, held: list[str]) -> None:
        keys = parse_chord(action.text)
        chord = Chord.of([*held, *keys])
        shortcut = shortcut_for(chord)
        if chord.name == "Escape" and self._searched_page and not self.has_keys:
            shortcut = Shortcut("close find")
        if action.type is ActionType.KEY_UP and (taken := self._taken_keys & {*keys}):
            self._taken_keys -= taken
            self._send(action, [key for key in keys if key not in taken])
        elif action.type is ActionType.KEY_UP or not chord.key or not (shortcut or self.has_keys):
            self._controls.perform(action)
        elif shortcut and not (shortcut.is_reserved or self.has_keys):
            self._offer(action, shortcut)
        else:
            if shortcut:
                self.run(shortcut.command, shortcut.argument)
            else:
                self._press(chord)
            if action.type is ActionType.KEY_DOWN:
                self._taken_keys |= {*keys} - {*MODIFIERS}
                self._send(action, [key for key in keys if key in MODIFIERS])

    def _offer(self, action: Action, shortcut: Shortcut) -> None:
        """The page gets the key, and the browser acts unless the page has kept it."""
        tab = self._window.tab
        watch_input(tab)
        self._controls.perform(action)
        if tab is not self._window.tab or tab.navigating:
            return
        uptake = read_uptake(tab)
        # An editor's own ctrl+u shows as `beforeinput`.
        if uptake.prevented or "beforeinput" in uptake.heard:
            if shortcut.command in ("address", "find"):
                self._window.note("The page took that shortcut for itself.")
            return
        try:
            self.run(shortcut.command, shortcut.argument)
        except ActionError as refusal:
            if not any(tab.in_frames("stirred").values()):
                raise
            self._window.note(str(refusal))  # a refused action would hide what the page has done

    def _send(self, action: Action, keys: list[str]) -> None:
        for key in keys:
            self._controls.perform(replace(action, text=key))

    def _type(self, text: str) -> None:
        first, *others = re.split(r"\r\n?|\n", text)
        if first:
            self._edit(self._line.typed(first))
        if self._address and others:
            self._go(self._address)
            if any(others):
                self._window.note("The text after Enter was not typed.")
            return
        for line in others:
            self._search(self.found.current + 1)
            if line:
                self._edit(self._line.typed(line))

    def _press(self, chord: Chord) -> None:
        """A key for the bar that has the keyboard."""
        address, name = self._address, "address bar" if self._address else "find bar"
        if line := self._line.pressed(chord, self._window):
            self._edit(line)
        elif chord.key == "Enter" and address:
            self._go(address)
        elif chord.key == "Enter":
            self._search(self.found.current + (-1 if "Shift" in chord.modifiers else 1))
        elif chord.key == "Escape" and not address:
            self.run("close find")
        elif chord.key == "Escape" and address and self.is_shown and address.text != self._front.url:
            self.run("address")
        elif chord.key in ("Escape", "Tab"):
            with self.leaving():
                self._window.note(f"The keyboard has gone from the {name} back to the page.")
        elif chord.key in _SCROLLING_KEYS and not address:
            notches = (0, _SCROLLING_KEYS[chord.key])
            self._controls.perform(Action(ActionType.SCROLL, (0.5, 0.5), scroll=notches))
        else:
            raise ActionError(f"That key does nothing in the {name}. Escape gives the keyboard to the page.")

    def _go(self, address: Line) -> None:
        """What OPEN refuses leaves the keyboard in the bar, so that a second try cannot reach the page."""
        try:
            with self.leaving():
                if address.text.startswith("file:") and address.text == self._front.url:
                    self._stage.reload()
                else:
                    self._stage.open(address.text)
        except ActionError as refusal:
            self._address = Line.selected(address.text)
            reason = re.sub(r"^\S*@", "", without_sign_in(str(refusal))).replace("OPEN", "The address bar")
            self._window.note(f"Nothing was opened. {reason} It does not search, and still has the keyboard.")

    @property
    def _line(self) -> Line:
        return self._address or self._query

    @_line.setter
    def _line(self, line: Line) -> None:
        if self._address:
            self._address = line
        else:
            self._query = line

    def _edit(self, line: Line) -> None:
        if not self._address and len(line.text) > MAX_QUERY:
            raise ActionError(f"The find bar takes at most {MAX_QUERY} characters.")
        is_new_query = not self._address and line.text != self._query.text
        self._line = line
        if is_new_query:
            self._search(0)

    def _search(self, number: int) -> None:
        self._owes_tally = True
        self.found = find(self._window, self._query.text, number, reveal=True)

    def _focus(self, field: Part) -> None:
        if field.command == "find":
            self._address, self._find_has_keys = None, True
        elif self._address is None:
            self.run("address")

    def _find_bar(self) -> Panel:
        """It makes way for the current match, as Chrome's does."""
        shift, width = look.HEIGHT * self.is_shown, self._window.options.viewport.width
        tally = self.found.tally if self._query.text else ""

        def bar_at(right: float, top: float) -> Panel:
            return look.find_bar(int(right), int(top), self._query, self._find_has_keys, tally, self._stage.t)

        bar = bar_at(width - min(width // 32, 40), shift - 4 if shift else 6)
        for box in self.found.current_boxes:
            match = replace(box, top=box.top + shift, bottom=box.bottom + shift)
            if bar.rect.nearest(match.center) in match and match.height < bar.rect.height:
                if match.left - 16 >= bar.rect.width:
                    return bar_at(match.left - 16, bar.rect.top)
                return bar_at(bar.rect.right, match.bottom + 8)
        return bar

    @property
    def _front(self) -> Label:
        return self._tabs.labels()[self._tabs.front]

    @property
    def _page(self) -> tuple[int, str]:
        return self._tabs.front, self._stage.url().partition("#")[0]

    def _require_browsing(self, what: str) -> None:
        if ActionType.OPEN not in self._stage.action_types():
            raise ActionError(f"This page is shown without {what}. The keyboard is still in the page.")

    def _hint(self, text: str) -> None:
        """Say what the toolbar would show."""
        if not self.is_shown:
            self._window.note(text)
