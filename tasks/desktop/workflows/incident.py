"""Count a service's errors in the terminal, write the report, and keep the evidence with it."""

from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, FILES, TERMINAL, WRITER, documents, names, shuffled
from gui_gym.tasks.desktop.checks import filled_in, is_copied
from gui_gym.tasks.desktop.goods import first_sheet, table, the_workbook
from gui_gym.tasks.desktop.servers import SERVICES, logs
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    return {
        "folder": f"{documents(t)}/{t('Incidents')}",
        "template": f"{documents(t)}/{t('Report template')}.docx",
    }


def _blanks(t: Locale) -> list[str]:
    return [t("[SERVICE]"), t("[OWNER]"), t("[ERRORS]"), t("[TIMEOUTS]")]


def on_call(home: Home, rng: Random, t: Locale) -> None:
    people = shuffled(rng, names(rng, t, 8))
    rows = [[service, people[index], people[index + 4]] for index, service in enumerate(SERVICES)]
    home.write(
        f"{documents(t)}/{t('On call')}.xlsx",
        Workbook.of({t("Services"): table(t("Service|Owner|Deputy"), rows)}),
    )
    text = t("Service: {}\nOwner: {}\nLines with the level ERROR: {}\nOf those, timeouts: {}")
    home.write(
        _places(t)["template"],
        Document.of(Paragraph(t("Incident report"), "title"), *text.format(*_blanks(t)).splitlines()),
    )
    home.write(_places(t)["folder"], None)


def a_service(state: Home, rng: Random, t: Locale) -> Params:
    service, owner, _ = rng.choice(list(first_sheet(state).records.values()))
    log = f"logs/{service}.log"
    errors = [line for line in state.text(log).texts if " ERROR " in line]
    values = (service, owner, len(errors), sum(line.endswith("timeout") for line in errors))
    blanks = dict(
        zip(("service", "owner", "errors", "timeouts"), zip(_blanks(t), values, strict=True), strict=True)
    )
    letter = f"{_places(t)['folder']}/{service}.docx"
    return {
        **the_workbook(state),
        **_places(t),
        "service": service,
        "log": log,
        "blanks": blanks,
        "letter": letter,
    }


def log_is_kept_with_it(e: Evidence) -> bool:
    return is_copied(e, e.params["log"], f"{e.params['folder']}/{e.params['service']}.log")


def solve(
    screen: DesktopScreen, log: str, folder: str, path: str, template: str, blanks: Params, letter: str
) -> Moves:
    yield actions.open("terminal")
    yield moves.run("grep", "-c", "ERROR", log)
    yield moves.run("grep", "-c", "ERROR timeout", log)
    yield moves.run("cp", log, folder)
    yield from moves.open_file(screen, path)
    yield from moves.write_letter(screen, template, blanks, letter)
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen, log: str, folder: str, template: str, blanks: Params, letter: str
) -> shell.Batches:
    counts = [shell.run("grep", "-c", pattern, log) for pattern in ("ERROR", "ERROR timeout")]
    yield [*counts, shell.print_files(moves.folder_of(template))]
    yield [shell.fill(template, blanks, letter), shell.run("cp", log, folder), actions.done()]


TASKS = [
    workflow(
        "incident",
        _(
            "Write the incident report for the service {service}: fill in {template} "
            "from ~/{log} and {path}, "
            "and save it as {letter}. Put a copy of the log in that folder too."
        ),
        files=[logs, on_call],
        needs=[TERMINAL, FILES, CALC, WRITER],
        params=a_service,
        checkpoints=[
            filled_in("report_names_the_service_and_owner", "service", "owner"),
            filled_in("report_counts_the_errors", "errors"),
            filled_in("report_counts_the_timeouts", "timeouts"),
            log_is_kept_with_it,
        ],
        oracle=solve,
        shortcut=solve_in_the_shell,
    )
]
