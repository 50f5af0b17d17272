"""Keep apart the items that stand together in a row."""

from itertools import combinations
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.problems.problem import Plan, Problem, Row, chosen_in, dealt, hand


class Timetable(Problem):
    NAME, LETTER, COUNT = "exam-timetable", "E", 90
    GOAL = _("Make an exam timetable with no clashes.")
    TOPIC, ITEM = _("Exam week"), _("Exam {code}")
    GROUPS = (_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday"), _("Friday"))
    STUDENTS = 213

    def draw(self, rng: Random) -> None:
        days = range(1, len(self.GROUPS) + 1)
        self.solution = rng.sample([*days] * (self.COUNT // len(days)), self.COUNT)
        decks = [dealt(rng, [n for n, own in enumerate(self.solution) if own == day]) for day in days]
        self.students: list[list[int]] = []
        linked: set[tuple[int, ...]] = set()
        while len(self.students) < self.STUDENTS:
            exams = sorted(map(next, rng.sample(decks, 3)))
            if linked.isdisjoint(combinations(exams, 2)):
                linked.update(combinations(exams, 2))
                self.students.append(exams)

    def brief(self, t: Locale) -> str:
        return t(
            "Each of the {count} exams needs a day, from Monday to Friday. The list has each student's three "
            "exams, and no student may have two on one day. A day can hold any number. I know that it can be "
            "done.",
            count=self.COUNT,
        )

    def rows(self, t: Locale) -> list[Row]:
        return [
            (t("Student {number}", number=number), self.codes(exams))
            for number, exams in enumerate(self.students, 101)
        ]

    def faults(self, plan: Plan) -> int | None:
        """Students whose exams do not have three days."""
        return sum(len({plan[exam] for exam in exams} - {0}) < 3 for exams in self.students)


class Jury(Problem):
    NAME, LETTER, COUNT = "independent-jury", "C", 150
    GOAL = _("Pick a jury in which no two have worked together.")
    TOPIC, ITEM = _("Prize jury"), _("Candidate {code}")
    SEATS, PAPERS_EACH = 39, 6

    def draw(self, rng: Random) -> None:
        self.solution = rng.sample([1] * self.SEATS + [0] * (self.COUNT - self.SEATS), self.COUNT)
        others = dealt(rng, [n for n, seated in enumerate(self.solution) if not seated])
        papers = [[juror, *hand(others, 2)] for juror in chosen_in(self.solution) * self.PAPERS_EACH]
        papers += [hand(others, 3) for _more in range(self.COUNT * self.PAPERS_EACH // 3 - len(papers))]
        self.papers = rng.sample(papers, len(papers))

    def brief(self, t: Locale) -> str:
        return t(
            "The jury has exactly {seats} seats. The list has every paper that our candidates wrote "
            "together, and no two jurors may share one. I know that it can be done.",
            seats=self.SEATS,
        )

    def rows(self, t: Locale) -> list[Row]:
        return [
            (t("Paper {number}", number=number), self.codes(authors))
            for number, authors in enumerate(self.papers, 101)
        ]

    def faults(self, plan: Plan) -> int | None:
        """Seats that are empty, or whose juror shares a paper with another."""
        shared = (own for authors in self.papers if len(own := [n for n in authors if plan[n]]) > 1)
        free = set(chosen_in(plan)).difference(*shared)
        return self.SEATS - len(free) if sum(plan) <= self.SEATS else None
