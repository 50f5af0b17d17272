"""How many steps the oracle will take on the screen, from what it has been measured to take."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from gui_gym.apps.devices import Device
from gui_gym.apps.task_file.sources import manners

Steps = Sequence[Mapping[str, Any]]

# What a step saves after another in the same app, and a call after a look at its record.
_SAVINGS = {"": 0.0, "again": 0.5, "there": 3.0}
_LINES_ON_A_SCREEN = 12
# For what was never measured.
_LOOK, _SHARE_OF_A_BUDGET, _HARDER = 4.0, 0.27, 1.25


def situations(steps: Steps, planted: Steps) -> Iterator[tuple[str, str]]:
    """For each step of a line: what it does, and one of the `_SAVINGS`."""
    last_app, was_a_look = "", False
    for step in steps:
        if "do" in step:
            app, name = step["do"].partition(".")[0], step["do"]
        elif "read" in step:
            own = planted[step["read"]]
            text = own["text"] if isinstance(own["text"], str) else next(iter(own["text"].values()))
            app, screens = own["app"], min(text.count("\n") // _LINES_ON_A_SCREEN, 3)
            name = f"read {app} {screens}"
        elif "look" in step:
            place = step["look"] if isinstance(step["look"], str) else next(iter(step["look"].values()))
            app = place.partition(":")[0]
            name = f"look {app}"
        else:
            yield "ask" if "ask" in step else "answer", ""
            continue
        yield name, "" if app != last_app else "there" if was_a_look and "do" in step else "again"
        last_app, was_a_look = app, name.startswith("look ")


def table_of(measured: Mapping[tuple[str, str], Sequence[int]]) -> dict[str, float]:
    """A table for `Manner.steps`, from the steps that were taken in each situation."""
    plain: dict[str, list[float]] = {}
    for (name, after), taken in measured.items():
        plain.setdefault(name, []).extend(each + _SAVINGS[after] for each in taken)
    table = {f"{name} *": fmean(own) for name, own in plain.items()}
    table |= {f"{name} {after}".strip(): fmean(own) for (name, after), own in measured.items() if own[1:]}
    return {key: round(value, 1) for key, value in sorted(table.items())}


class Lengths:
    def __init__(self, device: Device, difficulty: str) -> None:
        def table(world: str) -> dict[str, float]:
            tables = (manner.steps.get(f"{device.platform} {world}", {}) for manner in manners(device))
            return {key: value for each in tables for key, value in each.items()}

        self._skills, self._factor = device.skills, _HARDER if difficulty == "hard" else 1
        self._table = {key: value * self._factor for key, value in table("medium").items()} | table(
            difficulty
        )

    def of(self, steps: Steps, planted: Steps) -> float:
        """Without the last one, which ends the episode."""
        return sum(self.of_one(*each) for each in situations(steps, planted))

    def of_one(self, name: str, after: str = "") -> float:
        if name in ("ask", "answer"):
            return name == "ask"
        if (known := self._table.get(f"{name} {after}".strip())) is not None:
            return known
        first_screen, _, further = name.rpartition(" ")
        if further.isdecimal() and int(further) and f"{name} *" not in self._table:
            return self.of_one(f"{first_screen} 0", after) + int(further)
        guess = self._skills[name].budget * _SHARE_OF_A_BUDGET if name in self._skills else _LOOK
        return max(self._table.get(f"{name} *", guess * self._factor) - _SAVINGS[after], 1)
