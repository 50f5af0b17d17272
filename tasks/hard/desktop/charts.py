"""Charts whose bars and points have no labels: get their figures back, or check them against a sheet."""

from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.apps.people import colleagues
from gui_gym.core.locale import SHORT_MONTHS
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Placed, Slide, Workbook, address
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.goods import regions, table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Job, form_task, job_task, numbered_pictures
from gui_gym.tasks.hard.desktop.pad import FULL, GREY, Pad
from gui_gym.tasks.hard.desktop.towns import towns

FIGURES, BRANCHES, WRONG = 18, 14, 6

_COLORS = ("#2f6db5", "#e08a1e", "#3f9b5c", "#9b59b6")
_LINES = 30  # of the grid. Each fifth has a number.
_AUDITED_MONTHS, _AUDITED_LINES = 8, 20


class _Plot:
    """Axes for months. Heights are counted in lines of the grid, the lowest of which stands for `floor`."""

    def __init__(
        self, t: Locale, size: tuple[int, int], months: int, lines: int, step: int, floor: int = 0
    ) -> None:
        self.pad, self._bottom = Pad(t, size, "white"), size[1] - 34
        self._gap, self._slot = (size[1] - 84) / lines, (size[0] - 80) / months
        for line in range(lines + 1):
            self.pad.line([(60, self.y(line)), (size[0] - 20, self.y(line))], "#d0d3d8" if line % 5 else GREY)
            if line % 5 == 0:
                self.pad.text((52, self.y(line)), floor + line * step, anchor="rm")
        for month in range(months):
            self.pad.text((self.x(month), self._bottom + 18), t(SHORT_MONTHS[month]))

    def x(self, month: int) -> float:
        return 60 + self._slot * (month + 0.5)

    def y(self, line: int) -> float:
        return self._bottom - self._gap * line

    def bar(self, month: int, low: int, high: int, color: str) -> None:
        corner = (self.x(month) - self._slot * 0.27, self.y(high))
        self.pad.box(corner, (self._slot * 0.54, self._gap * (high - low)), color, None)


def _report_chart(
    rng: Random, t: Locale, title: str, is_stacked: bool, legend: list[str]
) -> tuple[Pad, list[list[int]]]:
    """The picture, and its figures by month and colour."""
    step = rng.choice((2, 4, 5, 20))
    floor = 0 if is_stacked else step * 5 * rng.randint(2, 6)
    plot = _Plot(t, FULL, 12, _LINES, step, floor)
    plot.pad.text((60, 22), title, 20, anchor="lm")
    lines = [
        rng.choices(range(2, 8), k=4) if is_stacked else rng.sample(range(1, _LINES), 4)
        for _month in range(12)
    ]
    for index, (color, name) in enumerate(zip(_COLORS, legend, strict=True)):
        plot.pad.box((700 + 120 * index, 14), (16, 16), color, None)
        plot.pad.text((722 + 120 * index, 22), name, anchor="lm")
        if not is_stacked:
            plot.pad.line(
                [(plot.x(month), plot.y(own[index])) for month, own in enumerate(lines)], color, 1.5
            )
    for month, own in enumerate(lines):
        for index, color in enumerate(_COLORS):
            if is_stacked:
                plot.bar(month, sum(own[:index]), sum(own[: index + 1]), color)
            else:
                plot.pad.disc((plot.x(month), plot.y(own[index])), 5, color, "white")
    return plot.pad, [[floor + line * step for line in own] for own in lines]


def old_report(home: Home, rng: Random, t: Locale) -> None:
    job, editor = Job(home, t, t("Annual report")), colleagues(t)[5].name
    subjects = [(name, year) for name in t("Orders|Returns").split("|") for year in (2024, 2025)]
    titles, legends = (
        [f"{name} {year}" for name, year in subjects],
        [shuffled(rng, regions(t)) for _each in subjects],
    )
    charts = [_report_chart(rng, t, titles[n], n < 2, legends[n]) for n in range(4)]
    job.pictures(t("Charts"), numbered_pictures(rng, "figure", [pad for pad, _figures in charts]))
    mistaken, swapped = rng.sample(range(4), 2)
    one, other = rng.sample(regions(t), 2)
    job.mail(
        [
            (
                -60,
                editor,
                t(
                    "The data behind the charts is lost. Every point, and each end of every part of a bar, "
                    "lies on a line of the grid. The bars are stacked, so a region's figure is the height of "
                    "its own part."
                ),
            ),
            (
                -41,
                editor,
                t(
                    'Erratum: in the legend of "{title}", {one} and {other} have each other\'s colours.',
                    title=titles[mistaken],
                    one=one,
                    other=other,
                ),
            ),
            (
                -40,
                editor,
                t('Sorry, that chart is right. My erratum is about "{title}".', title=titles[swapped]),
            ),
        ]
    )
    legends[swapped] = [{one: other, other: one}.get(name, name) for name in legends[swapped]]
    asked = [(n, *divmod(place, 4)) for n in range(4) for place in rng.sample(range(48), 4 + n % 2)]
    rows = [
        [*subjects[n], t(SHORT_MONTHS[month]), legends[n][color], charts[n][1][month][color]]
        for n, month, color in shuffled(rng, asked)
    ]
    job.form(t("Figures"), t("Measure|Year|Month|Region|Figure"), rows)


def branch_deck(home: Home, rng: Random, t: Locale) -> None:
    job, names = Job(home, t, t("Branch review")), rng.sample(towns(t), BRANCHES)
    cases = shuffled(
        rng, ["off"] * (WRONG - 2) + ["stale", "restated"] * 2 + ["right"] * (BRANCHES - WRONG - 2)
    )
    places, rows, comments, slides = shuffled(rng, range(BRANCHES)), {}, {}, []
    for name, case, place in zip(names, cases, places, strict=True):
        step, month = rng.choice((4, 5, 10, 20)), rng.randrange(_AUDITED_MONTHS)
        lines = rng.choices(range(4, _AUDITED_LINES), k=_AUDITED_MONTHS)
        rows[place], other = [name, *(line * step for line in lines)], lines[month] + rng.choice((-1, 1))
        if case in ("stale", "restated"):
            comments[address(month + 1, place + 2)] = t(
                "Restated after the audit: {figure}.", figure=other * step
            )
        if case in ("off", "restated"):
            lines[month] = other
        plot = _Plot(t, (660, 410), _AUDITED_MONTHS, _AUDITED_LINES, step)
        for index, line in enumerate(lines):
            plot.bar(index, 0, line, _COLORS[0])
        slides.append(Slide(name, pictures=[Placed(name, plot.pad.png(2), (30, 115, 660, 410))]))
    header = "|".join([t("Branch"), *map(t, SHORT_MONTHS[:_AUDITED_MONTHS])])
    sheet = replace(table(header, [rows[place] for place in sorted(rows)]), comments=comments)
    job.add(t("Sales"), Workbook.of({t("Sales"): sheet}))
    path = job.add(t("Review"), Deck.of(*slides))
    wrong = [number for number, case in enumerate(cases, 1) if case in ("off", "stale")]
    job.params.update(path=path, file=moves.name_of(path), wrong=wrong)


def slide_is_hidden(e: Evidence, index: int) -> bool:
    slide = e.state.deck(e.params["path"]).slides.get(str(e.params["wrong"][index]))
    return bool(slide and slide.is_hidden)


def hide_slides(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, path: str, wrong: list[int]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder, path)
    for number in range(BRANCHES, wrong[0] - 1, -1):
        if number in wrong:
            yield from screen.menu(t("Slide"), t("Hide Slide"))
        yield actions.key("pageup")
    yield from moves.save_and_finish()


CHART_FIGURES = form_task(
    "chart-figures",
    _(
        "The auditors want some figures that we now have only as charts. From the files in {folder}, enter "
        "the true figure for each row of {file}."
    ),
    old_report,
    FIGURES,
    max_steps=160,
    split="test",
    tags=["seeing"],
)
CHART_AUDIT = job_task(
    "chart-audit",
    _(
        "Check each chart in {file} against the sales workbook in {folder}, where a restated figure replaces "
        "the one in its cell. Hide from the slide show every slide on which a bar is not exactly right, and "
        "no other."
    ),
    branch_deck,
    checkpoints=verdicts.each("slide", WRONG, slide_is_hidden),
    oracle=hide_slides,
    max_steps=200,
    split="test",
    tags=["seeing"],
)
