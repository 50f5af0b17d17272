"""Add a new colleague to the staff list, make their folder, and write their welcome."""

from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, WRITER, day, documents, downloads, names
from gui_gym.tasks.desktop.checks import filled_in, folder_is_made, new_rows, row_is_added
from gui_gym.tasks.desktop.goods import dated, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow

_TEAMS = (_("Sales", "onboarding"), _("Finance"), _("Design"))


def _places(t: Locale) -> Params:
    return {
        "note": f"{downloads(t)}/{t('New starters')}.txt",
        "template": f"{documents(t)}/{t('Welcome template')}.docx",
        "people": f"{documents(t)}/{t('People')}",
    }


def _blanks(t: Locale) -> list[str]:
    return [t("[FULL NAME]"), t("[DATE]"), t("[MANAGER]")]


def staff(home: Home, rng: Random, t: Locale) -> None:
    people, teams, places = names(rng, t, 8), [t(team) for team in _TEAMS], _places(t)
    managers = dict(zip(teams, people[3:6], strict=True))
    members = [*zip(people[3:6], teams, strict=True), *((name, rng.choice(teams)) for name in people[6:])]
    sheets = {
        t("Staff"): table(
            t("Name|Team|Since"),
            [[*each, dated(day(-rng.randint(90, 900), t))] for each in members],
        ),
        t("Teams"): table(t("Team|Manager"), list(managers.items())),
    }
    home.write(f"{documents(t)}/{t(_('Staff', 'onboarding'))}.xlsx", Workbook.of(sheets))
    lines = []
    for name, team in zip(people[:3], rng.sample(teams, 3), strict=True):
        start = day(rng.randint(5, 45), t)
        home.facts[name] = team, start, managers[team]
        lines.append(t("{name} joins {team} on {start}.\n", name=name, team=team, start=start))
    home.write(places["note"], "".join(lines))
    text = t("Dear {},\nWe look forward to seeing you on {}.\nPlease ask for your manager, {}.")
    home.write(
        places["template"],
        Document.of(Paragraph(t("Welcome"), "title"), *text.format(*_blanks(t)).splitlines()),
    )
    home.write(f"{places['people']}/{people[3]}", None)


def a_starter(state: Home, rng: Random, t: Locale) -> Params:
    where, places = the_workbook(state), _places(t)
    team, start, manager = state.facts[name := rng.choice(sorted(state.facts))]
    blanks = dict(
        zip(("name", "date", "manager"), zip(_blanks(t), (name, start, manager), strict=True), strict=True)
    )
    file, folder = f"{t(_('Welcome', 'onboarding'))}.docx", f"{places['people']}/{name}"
    return {
        **{
            **where,
            **places,
            "name": name,
            "rows": [[name, team, start]],
            "teams": state.workbook(where["path"]).order[1],
        },
        **{"blanks": blanks, "folder": folder, "file": file, "letter": f"{folder}/{file}"},
    }


def solve(
    screen: DesktopScreen,
    note: str,
    path: str,
    rows: list[list[object]],
    teams: str,
    people: str,
    name: str,
    template: str,
    blanks: Params,
    letter: str,
) -> Moves:
    yield from moves.open_file(screen, note)
    yield from moves.open_file(screen, path)
    yield from moves.append_rows(7, rows)
    yield moves.save()
    yield from moves.go_to(f"${teams}.A1")
    yield from moves.show_folder(screen, people)
    yield from moves.make_folder(name)
    yield from moves.write_letter(screen, template, blanks, letter)
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen,
    note: str,
    path: str,
    rows: list[list[object]],
    folder: str,
    template: str,
    blanks: Params,
    letter: str,
) -> shell.Batches:
    yield [shell.run("cat", note), shell.print_files(moves.folder_of(path))]
    yield [
        shell.put(path, 7, rows),
        shell.run("mkdir", folder),
        shell.fill(template, blanks, letter),
        actions.done(),
    ]


TASKS = [
    workflow(
        "onboarding",
        _(
            "{note} tells when and where {name} starts. Add them to the staff list in {path}, and save it. "
            "Make a folder with their name in {people}. Then fill in {template}, with their team's manager, "
            'and save it there as "{file}".'
        ),
        files=[staff],
        needs=[FILES, EDITOR, CALC, WRITER],
        params=a_starter,
        checkpoints=[
            row_is_added(0),
            folder_is_made,
            filled_in("welcome_has_the_name_and_date", "name", "date"),
            filled_in("welcome_names_the_manager", "manager"),
        ],
        allowed_side_effects=[new_rows],
        oracle=solve,
        shortcut=solve_in_the_shell,
        split="test",
    )
]
