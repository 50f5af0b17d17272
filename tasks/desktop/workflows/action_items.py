"""Carry a meeting's action items into a tracker, and archive the minutes."""

from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, FILES, WRITER, day, documents, names, shuffled
from gui_gym.tasks.desktop.checks import filed, new_rows, row_is_added
from gui_gym.tasks.desktop.goods import dated, table, the_workbook
from gui_gym.tasks.desktop.plans import projects
from gui_gym.tasks.desktop.workflows import Params, workflow

_CHORES = (
    *(_("Order samples"), _("Call the supplier"), _("Update the plan")),
    *(_("Book the venue"), _("Draft the survey"), _("Check the contract")),
    *(_("Test the prototype"), _("Train the team"), _("Send the agenda")),
)


def _folder(t: Locale) -> str:
    return f"{documents(t)}/{t('Minutes')}"


def meetings(home: Home, rng: Random, t: Locale) -> None:
    chores = [t(chore) for chore in _CHORES]
    for index, project in enumerate(rng.sample(projects(t), 3)):
        items = [
            [chore, name, day(rng.randint(3, 40), t)]
            for chore, name in zip(rng.sample(chores[:-1], 4), names(rng, t, 4), strict=True)
        ]
        states = shuffled(rng, [t("Open")] * 3 + [t("Done")])
        rows = [
            [str(name), str(chore), str(due), state]
            for (chore, name, due), state in zip(items, states, strict=True)
        ]
        title = Paragraph(t("Minutes: project {project}", project=project), "title")
        header = [t("Who"), t("What"), t("By"), t("State")]
        path = f"{_folder(t)}/{day(index - 9, t)}.docx"
        home.write(
            path,
            Document.of(title, t("We went through the action items."), [header, *rows]),
        )
        home.facts[path] = (
            project,
            [item for item, state in zip(items, states, strict=True) if state == t("Open")],
        )
    sheet = table(t("Task|Owner|Due"), [[chores[-1], names(rng, t, 1)[0], dated(day(2, t))]])
    home.write(f"{documents(t)}/{t('Tracker')}.xlsx", Workbook.of({t("Tasks"): sheet}))
    home.write(f"{documents(t)}/{t('Archive')}", None)


def a_meeting(state: Home, rng: Random, t: Locale) -> Params:
    minutes = sorted(state.facts)
    project, rows = state.facts[path := rng.choice(minutes)]
    return {
        **the_workbook(state),
        **{"source": _folder(t), "folder": f"{documents(t)}/{t('Archive')}", "project": project},
        **{"rows": rows, "paths": [path], "read": minutes[: minutes.index(path) + 1]},
    }


def solve(screen: DesktopScreen, read: list[str], path: str, rows: list[list[object]], folder: str) -> Moves:
    yield from moves.read_each(screen, read)
    yield from moves.open_file(screen, path)
    yield from moves.append_rows(3, rows)
    yield moves.save()
    yield from moves.carry(screen, read[-1:], folder)
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen, source: str, path: str, rows: list[list[object]], paths: list[str], folder: str
) -> shell.Batches:
    yield [shell.print_files(source), shell.print_files(path)]
    yield [shell.put(path, 3, rows), shell.run("mv", *paths, folder), actions.done()]


TASKS = [
    workflow(
        "action-items",
        _(
            "Find the minutes of project {project} in {source}. "
            "Add a row to {path} for each of its action items "
            "that is still open, and save it. Then move the minutes to {folder}."
        ),
        files=[meetings],
        needs=[FILES, WRITER, CALC],
        params=a_meeting,
        checkpoints=[*map(row_is_added, range(3)), filed(0)],
        allowed_side_effects=[new_rows],
        oracle=solve,
        shortcut=solve_in_the_shell,
    )
]
