"""Add up a client's hours, find their rate in a contract, write the invoice and log it."""

from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, same_text
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, WRITER, day, documents, shuffled
from gui_gym.tasks.desktop.checks import appended_line, filled_in
from gui_gym.tasks.desktop.goods import companies, dated, table
from gui_gym.tasks.desktop.values import says
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    folder = f"{documents(t)}/{t('Billing')}"
    return {
        **{"hours": f"{folder}/{t('Hours')}.xlsx", "contracts": f"{folder}/{t('Contracts')}"},
        **{
            "template": f"{folder}/{t('Invoice template')}.docx",
            "log": f"{folder}/{t('Invoiced')}.txt",
        },
    }


def _blanks(t: Locale) -> list[str]:
    return [t("[CLIENT]"), t("[HOURS]"), t("[RATE]"), t("[TOTAL]")]


def billing(home: Home, rng: Random, t: Locale) -> None:
    places, (*clients, earlier) = _places(t), [*companies(t)[:2], *rng.sample(companies(t)[2:], 2)]
    work = [(client, rng.randint(2, 9)) for client in shuffled(rng, clients * 4)]
    rows = [[dated(day(index - 20, t)), *entry] for index, entry in enumerate(work)]
    home.write(
        places["hours"],
        Workbook.of({t("Hours"): table(t("Date|Client|Hours"), rows)}),
    )
    for client, rate in zip(clients, rng.sample(range(60, 150, 5), 3), strict=True):
        terms = [
            t("{client} agreed to {rate} an hour in 2025.", client=client, rate=rate - 15),
            t("From January 2026 the rate is {rate} an hour.", rate=rate),
        ]
        home.write(
            f"{places['contracts']}/{client}.docx",
            Document.of(Paragraph(t("Service contract"), "title"), *terms),
        )
        hours = sum(count for name, count in work if name == client)
        home.facts[client] = client, hours, rate, hours * rate
    client, *figures = _blanks(t)
    grid = [[t(_("Hours", "invoice")), t("Rate"), t("Total")], figures]
    closing = t("Please pay within 30 days.")
    home.write(
        places["template"],
        Document.of(Paragraph(t("Invoice"), "title"), t("To: ") + client, grid, closing),
    )
    home.write(places["log"], f"{earlier}: {rng.randrange(900, 4000, 5)}\n")


def a_client(state: Home, rng: Random, t: Locale) -> Params:
    values, places = state.facts[rng.choice(sorted(state.facts))], _places(t)
    blanks = dict(
        zip(("client", "hours", "rate", "total"), zip(_blanks(t), values, strict=True), strict=True)
    )
    letter = f"{moves.folder_of(places['log'])}/{t('Invoice')} {values[0]}.docx"
    return {**places, "client": values[0], "total": values[3], "blanks": blanks, "letter": letter}


def invoice_is_logged(e: Evidence) -> bool:
    name, _, amount = appended_line(e, e.params["log"]).replace("：", ":").partition(":")
    return same_text(name, e.params["client"]) and says(amount, e.params["total"])


def solve(
    screen: DesktopScreen,
    hours: str,
    contracts: str,
    client: str,
    template: str,
    blanks: Params,
    letter: str,
    log: str,
    total: int,
) -> Moves:
    yield from moves.open_file(screen, hours)
    yield from moves.open_file(screen, f"{contracts}/{client}.docx")
    yield from moves.write_letter(screen, template, blanks, letter)
    yield from moves.append_line(screen, log, f"{client}: {total}")
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen, template: str, blanks: Params, letter: str, log: str, client: str, total: int
) -> shell.Batches:
    yield [shell.print_files(moves.folder_of(log))]
    yield [shell.fill(template, blanks, letter), shell.append(log, f"{client}: {total}"), actions.done()]


TASKS = [
    workflow(
        "invoice",
        _(
            "Invoice {client} for all their hours in {hours}, at the current rate in their contract in "
            "{contracts}. Fill in {template}, and save it as {letter}. Then add a line for it at the end of "
            "{log}, like the one there."
        ),
        files=[billing],
        needs=[FILES, CALC, WRITER, EDITOR],
        params=a_client,
        checkpoints=[
            filled_in("invoice_has_the_client_and_hours", "client", "hours"),
            filled_in("invoice_has_the_rate", "rate"),
            filled_in("invoice_has_the_total", "total"),
            invoice_is_logged,
        ],
        oracle=solve,
        shortcut=solve_in_the_shell,
    )
]
