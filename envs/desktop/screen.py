"""The oracle's moves on a desktop."""

from collections.abc import Iterator

from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict
from gui_gym.core.screen import Screen

_PAST_THE_END = 20


class DesktopScreen(Screen):
    """Names are matched without a final colon or ellipsis, and without a mnemonic such as "(F)"."""

    def menu(self, *path: str) -> Iterator[ActionDict]:
        """Open menus, and choose the last name."""
        for depth, name in enumerate(path, 1):
            role = "menuitem" if depth == len(path) else "menu"
            if not self.find_all(name, role=role) and (items := self.find_all(role="menuitem")):
                yield actions.scroll(
                    *items[len(items) // 2].center, dy=_PAST_THE_END
                )  # taller than the screen
            yield from self.click(name, role=role)

    def fill(self, name: str | None, text: str, **where: str) -> Iterator[ActionDict]:
        yield actions.triple_click(*self.center(name, **{"role": "textbox", **where}))
        yield actions.type(text) if text else actions.key("backspace")

    def choose(self, name: str | None, option: str, **where: str) -> Iterator[ActionDict]:
        yield from self.click(name, **{"role": "combobox", **where})
        yield from self.click(option, role="menuitem")
