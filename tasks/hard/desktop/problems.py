"""The problems on the desktop. A plan is a column of a form."""

from random import Random

from gui_gym import Evidence, Locale, TaskSpec
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.values import is_legible, says, shows_as_it_is
from gui_gym.tasks.hard.desktop import tours
from gui_gym.tasks.hard.desktop.jobs import Job, job_task, words
from gui_gym.tasks.hard.desktop.pad import FULL, Pad
from gui_gym.tasks.problems import PROBLEMS, sheets
from gui_gym.tasks.problems.problem import Plan, Problem, drawn, line_of, task_fields

_CHOOSE = _(
    '{text} All about it is in {{folder}}. In {{file}}, enter "Yes" beside those that you choose, and leave '
    "the others empty. Save it under the same name and in the same format, and change nothing else."
)
_GROUP = _(
    "{text} All about it is in {{folder}}. In {{file}}, enter one of these beside each: {{named}}. Save it "
    "under the same name and in the same format, and change nothing else."
)


def _picture(t: Locale, sheet: list[sheets.Placed]) -> Pad:
    pad = Pad(t, FULL)
    for label, at, shapes in sheet:
        pad.text(at, label, 12)
        for colour, corners in shapes:
            pad.polygon(corners, colour)
    return pad


def _posed(kind: type[Problem], home: Home, rng: Random, t: Locale) -> None:
    problem, job = drawn(kind, rng.getrandbits(32)), Job(home, t, t(kind.TOPIC))
    (brief, rows, corrections), sender = problem.as_mailed(t), rng.choice(colleagues(t)).name
    job.mail([(age, sender, text) for age, text in zip((-9, -6, -2), [brief, *corrections], strict=False)])
    if rows:
        job.date(job.add(t("List"), "".join(f"{line_of(row)}\n" for row in rows)), -9)
    pads = [_picture(t, sheet) for sheet in sheets.laid_out(problem, 12, 5)]
    job.pictures(t("Pictures"), {f"{t(kind.TOPIC)} {n}": pad for n, pad in enumerate(pads, 1)})
    # An entry's place in this list is its group.
    entries = words(t, _("No|Yes")) if kind.is_a_choice() else ["", *map(t, kind.GROUPS)]
    answers = [entries[group] * bool(group) for group in problem.solution]
    job.form(t(_("Plan", "problems")), t("Item|Plan"), list(zip(problem.names(t), answers, strict=True)))
    job.params.update(problem=problem.seed, entries=entries, named=t(", ").join(entries[1:]))


def _groups(e: Evidence) -> dict[str, int]:
    """By cell, of those that are empty or have one of the entries. Any other text is a side effect."""
    sheet, entries = e.state.workbook(e.params["path"])[e.params["sheet"]], e.params["entries"]
    return {
        at: group
        for at in e.params["cells"]
        if is_legible(cell := sheet[at]) and shows_as_it_is(cell.number_format)
        for group, entry in [(0, ""), *enumerate(entries)]
        if says("" if cell.shown is None else cell.shown, entry)
    }


def _entered(e: Evidence) -> Plan:
    groups = _groups(e)
    return [groups.get(at, 0) for at in e.params["cells"]]


def _known_entries(e: Evidence) -> list[str]:
    return [f"files[{{path}}].content.sheets[{{sheet}}].cells[{at}]" for at in _groups(e)]


def _template(kind: type[Problem]) -> TaskSpec:
    def problem(home: Home, rng: Random, t: Locale) -> None:  # a stage needs a function with a name
        _posed(kind, home, rng, t)

    return job_task(
        kind.NAME,
        Translated(kind.GOAL, _CHOOSE if kind.is_a_choice() else _GROUP),
        problem,
        allowed_side_effects=[_known_entries],
        oracle=tours.fill_in,
        max_steps=400,
        **task_fields(kind, _entered),
    )


TASKS = [_template(kind) for kind in PROBLEMS]
