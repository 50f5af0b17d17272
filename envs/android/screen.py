"""The moves that a phone's oracles share. Use them with `yield from`."""

import datetime
from collections.abc import Iterator

from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.screen import Screen
from gui_gym.envs.android.interruptions import SECONDS

_DIRECTIONS = {"left": (-0.45, 0), "right": (0.45, 0), "up": (0, -0.3), "down": (0, 0.3)}
_SHORTEST_SWIPE = 0.03

Moves = Iterator[ActionDict]


class PhoneScreen(Screen):
    """It scrolls with swipes, and knows the system's shade and pickers."""

    def hold(self, name: str | None = None, **where: str) -> Moves:
        point = yield from self.reveal(name, **where)
        yield actions.long_press(*point)

    def swipe(self, name: str | None, direction: str, **where: str) -> Moves:
        """Swipe an element "left", "right", "up" or "down"."""
        x, y = yield from self.reveal(name, **where)
        dx, dy = _DIRECTIONS[direction]
        yield actions.swipe(x, y, _on_screen(x + dx), _on_screen(y + dy))

    def drag(self, name: str | None, onto: str, **where: str) -> Moves:
        """Drag an element onto another, which must then be in view."""
        point = yield from self.reveal(name, **where)
        yield actions.drag(*point, *self.center(onto))

    def slide(self, name: str | None, share: float, **where: str) -> Moves:
        """Move a slider to this share of its length."""
        where = {"role": "slider", **where}
        x, y = yield from self.reveal(name, **where)
        left, _, right, _ = self.find(name, **where).box
        yield actions.drag(x, y, _on_screen(left + (right - left) * share), y)

    def choose(self, name: str | None, option: str, **where: str) -> Moves:
        yield from self.click(name, **{"role": "combobox", **where})
        yield from self.click(option, role="radio")

    def open_shade(self, expanded: bool = False) -> Moves:
        """Pull down the notifications, and with `expanded` all quick settings."""
        for _ in range(1 + expanded):
            yield actions.swipe(0.5, 0.01, 0.5, 0.5)

    def pick_date(self, name: str | None, day: datetime.date, **where: str) -> Moves:
        """Open a date field, or with None use the open picker."""
        t = self._t
        if name is not None:
            yield from self.click(name, **where)
        if self._month_shown()[0] != day.year:
            yield from self.click(t("Select year", "选择年份"))
            yield from self.click(str(day.year), role="option")
        while (month := self._month_shown()[1]) != day.month:
            yield from self.click(
                t("Next month", "下个月") if month < day.month else t("Previous month", "上个月")
            )
        yield from self.click(t.date(day, year=True), role="option")
        yield from self.click(t("OK", "确定"))

    def pick_time(self, name: str | None, time: datetime.time, **where: str) -> Moves:
        """Open a time field, or with None use the open picker."""
        t = self._t
        if name is not None:
            yield from self.click(name, **where)
        halves = self.find_all(t("AM", "上午") if time.hour < 12 else t("PM", "下午"), css=".halves > *")
        if halves and not halves[0].checked:
            yield actions.click(*halves[0].center)
        hour = str(time.hour % 12 or 12) if halves else f"{time.hour:02}"
        if time.minute % 5:
            yield from self.click(t("Type the time", "输入时间"))
            yield from self.fill(t("Hour", "小时"), hour)
            yield from self.fill(t("Minute", "分钟"), f"{time.minute:02}")
        else:
            yield from self.click(hour, role="option")
            yield from self.click(f"{time.minute:02}", role="option")
        yield from self.click(t("OK", "确定"))

    def get_past(self, interruption: str) -> Moves:
        t = self._t
        if interruption in ("slow", "network"):
            yield actions.wait(SECONDS)
        buttons = {
            "ad": [t("Close ad", "关闭广告")],
            "permission": [t("Don't allow", "不允许")],
            "login": [t("Sign in", "登录"), t("Continue", "继续")],
            "network": [t("Try again", "重试")],
        }
        for name in buttons.get(interruption, ()):
            yield from self.click(name)

    def _month_shown(self) -> tuple[int, int]:
        year, month = self.find(css=".days").name.split("-")
        return int(year), int(month)

    def _scroll(self, point: Point, notches: Point) -> ActionDict:
        """On a phone, a match gives the finger's travel as fractions of the screen."""
        dx, dy = (n and (max(n, _SHORTEST_SWIPE) if n > 0 else min(n, -_SHORTEST_SWIPE)) for n in notches)
        return actions.swipe(*point, _on_screen(point[0] - dx), _on_screen(point[1] - dy))


def _on_screen(fraction: float) -> float:
    return min(max(fraction, 0), 1)
