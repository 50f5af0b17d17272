"""Fit items that each take some of several things, of which there is only so much."""

from functools import cached_property
from random import Random

import numpy as np

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.problems.problem import Plan, Problem, Row, chosen_in


class Grants(Problem):
    """The target is the most that can be reached."""

    NAME, SPLIT, LETTER, COUNT = "fund-the-projects", "train", "P", 60
    GOAL = _("Choose projects that reach the target within the limits.")
    TOPIC, ITEM = _("Project round"), _("Project {code}")

    def draw(self, rng: Random) -> None:
        self.needs = [[rng.randint(1, 13) for _limit in range(3)] for _item in range(self.COUNT)]
        self.votes = [4 * sum(needs) + rng.randint(-10, 10) for needs in self.needs]
        self.limits = [rng.randint(74, 90) for _limit in range(3)]
        most, gains = np.zeros([limit + 1 for limit in self.limits], np.int16), []  # by the room there is
        for needs, votes in zip(self.needs, self.votes, strict=True):
            with_it = most[tuple(slice(-need) for need in needs)] + votes
            without = most[tuple(slice(need, None) for need in needs)]
            gains.append(with_it > without)  # by the room that it leaves
            np.maximum(with_it, without, out=without)
        plan, room = [0] * self.COUNT, np.array(self.limits)
        for item in reversed(range(self.COUNT)):
            if (left := room - self.needs[item]).min() >= 0 and gains[item][tuple(left)]:
                plan[item], room = 1, left
        self.solution, self.target = plan, int(most[tuple(self.limits)])

    def brief(self, t: Locale) -> str:
        design, build, test = self.limits
        return t(
            "We have {design} days for design, {build} for building and {test} for testing. The list has "
            "each project's votes, and then the days that it takes of each, in that order. Those chosen must "
            "have at least {target} votes in all. I know that it can be done.",
            design=design,
            build=build,
            test=test,
            target=self.target,
        )

    def rows(self, t: Locale) -> list[Row]:
        return [
            (self.code(item), t("{votes} votes, days {days}", votes=votes, days=" / ".join(map(str, needs))))
            for item, (votes, needs) in enumerate(zip(self.votes, self.needs, strict=True))
        ]

    def faults(self, plan: Plan) -> int | None:
        chosen = chosen_in(plan)
        fits = all(sum(self.needs[item][n] for item in chosen) <= most for n, most in enumerate(self.limits))
        return self.target - sum(self.votes[item] for item in chosen) if fits else None

    @cached_property
    def _usual_faults(self) -> float:
        """Of taking each in turn that still fits. Few other plans by chance are within the limits."""
        plan = [0] * self.COUNT
        for item in range(self.COUNT):
            plan[item] = 1
            plan[item] = int(self.faults(plan) is not None)
        return self.faults(plan) or 1


class Vans(Problem):
    """The parcels fill the vans exactly."""

    NAME, SPLIT, LETTER, COUNT = "load-the-vans", "train", "L", 36
    GOAL = _("Share out the parcels so that no van is overloaded.")
    TOPIC, ITEM = _("Van loads"), _("Parcel {code}")
    GROUPS = (_("Red van"), _("Blue van"), _("Green van"), _("White van"), _("Grey van"), _("Black van"))
    LOAD = 300

    def draw(self, rng: Random) -> None:
        def shares() -> list[int]:
            while (
                sum(found := [rng.randint(10, 90) for _each in range(self.COUNT // len(vans))]) != self.LOAD
            ):
                pass
            return found

        vans = range(1, len(self.GROUPS) + 1)
        parcels = [(van, sizes) for van in vans for sizes in zip(shares(), shares(), strict=True)]
        rng.shuffle(parcels)
        self.solution, self.sizes = [van for van, _sizes in parcels], [sizes for _van, sizes in parcels]

    def brief(self, t: Locale) -> str:
        return t(
            "Each of the {count} parcels needs a van. A van takes at most {load} kg, and at most {load} "
            "litres. I know that it can be done.",
            count=self.COUNT,
            load=self.LOAD,
        )

    def rows(self, t: Locale) -> list[Row]:
        return [
            (self.code(item), t("{weight} kg, {volume} litres", weight=weight, volume=volume))
            for item, (weight, volume) in enumerate(self.sizes)
        ]

    def faults(self, plan: Plan) -> int | None:
        """The kilograms and litres that are too many, or in no van."""
        loads = np.zeros((len(self.GROUPS) + 1, 2), int)
        np.add.at(loads, list(plan), self.sizes)
        return int(loads[0].sum() + np.maximum(loads[1:] - self.LOAD, 0).sum())
