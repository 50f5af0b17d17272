"""Grant everyone at least one of their three wishes. A wish is for an item to be in a group."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.problems.problem import Plan, Problem, Row, dealt, hand


class _Wishes(Problem):
    """The solution grants so few that counting the wishes does not give it away."""

    PEOPLE: ClassVar[int]
    PERSON: ClassVar[str]
    GRANTED: ClassVar[tuple[int, ...]]  # how many of a person's it may grant

    def draw(self, rng: Random) -> None:
        groups = range(2) if self.is_a_choice() else range(1, len(self.GROUPS) + 1)
        self.solution, deck = rng.choices(groups, k=self.COUNT), dealt(rng, range(self.COUNT))
        self.people: list[dict[int, int]] = []
        for _person in range(self.PEOPLE):
            wishes = {item: self.solution[item] for item in hand(deck, 3)}
            for item in rng.sample([*wishes], 3 - rng.choice(self.GRANTED)):
                wishes[item] = rng.choice([group for group in groups if group != wishes[item]])
            self.people.append(wishes)

    @abstractmethod
    def said(self, group: int, t: Locale) -> str: ...

    def rows(self, t: Locale) -> list[Row]:
        return [
            (
                t(self.PERSON, number=number),
                ", ".join(f"{self.code(item)} {self.said(group, t)}" for item, group in wishes.items()),
            )
            for number, wishes in enumerate(self.people, 101)
        ]

    def faults(self, plan: Plan) -> int | None:
        let_down = sum(all(plan[item] != group for item, group in wishes.items()) for wishes in self.people)
        return let_down if self.is_a_choice() else let_down + plan.count(0)


class Options(_Wishes):
    NAME, LETTER, COUNT = "please-every-tenant", "R", 120
    GOAL = _("Choose the new house rules so that every flat gets a wish.")
    TOPIC, ITEM = _("House rules"), _("Rule {code}")
    PEOPLE, PERSON, GRANTED = 516, _("Flat {number}"), (1, 2)

    def brief(self, t: Locale) -> str:
        return t(
            'Each flat has three wishes about the proposed rules. "Yes" is granted if that rule is chosen, '
            'and "no" if it is not. Every flat must get at least one of its three. Any number of rules may '
            "be chosen. I know that it can be done."
        )

    def said(self, group: int, t: Locale) -> str:
        return t("yes") if group else t("no")


class Talks(_Wishes):
    NAME, LETTER, COUNT = "please-every-delegate", "T", 84
    GOAL = _("Give each talk a day so that every delegate gets a wish.")
    TOPIC, ITEM = _("Conference talks"), _("Talk {code}")
    GROUPS = (_("Friday"), _("Saturday"), _("Sunday"))
    PEOPLE, PERSON, GRANTED = 280, _("Delegate {number}"), (1, 1, 1, 1, 2)

    def brief(self, t: Locale) -> str:
        return t(
            "Each of the {count} talks needs a day, from Friday to Sunday. Each delegate has wished for "
            "three talks to be on certain days, and must get at least one of the three. A day can hold any "
            "number. I know that it can be done.",
            count=self.COUNT,
        )

    def said(self, group: int, t: Locale) -> str:
        return t("Fri|Sat|Sun").split("|")[group - 1]
