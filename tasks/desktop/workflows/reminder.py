"""Find a client's oldest unpaid invoice, write the reminder, and note it in the ledger."""

from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, WRITER, day, documents, names, shuffled
from gui_gym.tasks.desktop.checks import filled_in, holds, typed_into
from gui_gym.tasks.desktop.goods import companies, dated, first_sheet, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    return {
        "contacts": f"{documents(t)}/{t('Client contacts')}.txt",
        "template": f"{documents(t)}/{t('Reminder template')}.docx",
    }


def _blanks(t: Locale) -> list[str]:
    return [t(_("[FULL NAME]", "reminder")), t("[INVOICE]"), t("[AMOUNT]"), t("[DUE]")]


def ledger(home: Home, rng: Random, t: Locale) -> None:
    """Each client's oldest invoice is paid."""
    each = 45 if t.is_hard else 4
    clients, numbers, rows = companies(t)[:4], rng.sample(range(2100, 2999), 4 * each), []
    for client in clients:
        states = [True, *shuffled(rng, [*[True] * (each - 3), False, False])]
        for offset, is_paid in zip(sorted(rng.sample(range(-120, -5), each)), states, strict=True):
            status = t("Paid") if is_paid else t("Unpaid")
            rows.append(
                [f"INV-{numbers.pop()}", client, dated(day(offset, t)), rng.randrange(300, 9000, 5), status]
            )
    sheet = table(t("Invoice|Client|Due|Amount|Status"), shuffled(rng, rows))
    home.write(f"{documents(t)}/{t('Ledger')}.xlsx", Workbook.of({t("Invoices"): sheet}))
    home.facts.update(zip(clients, names(rng, t, 4), strict=True))
    home.write(_places(t)["contacts"], "".join(f"{client}\t{name}\n" for client, name in home.facts.items()))
    text = t("Dear {},\nOur invoice {} for {} was due on {}.\nPlease pay it this week.")
    home.write(
        _places(t)["template"],
        Document.of(Paragraph(t("Payment reminder"), "title"), *text.format(*_blanks(t)).splitlines()),
    )


def a_debtor(state: Home, rng: Random, t: Locale) -> Params:
    client, records = rng.choice(sorted(state.facts)), first_sheet(state).records
    unpaid = [row for row, record in records.items() if record[1] == client and record[4] == t("Unpaid")]
    number, _, due, amount, _ = records[row := min(unpaid, key=lambda row: records[row][2])]
    values = (state.facts[client], number, amount, due)
    blanks = dict(
        zip(("contact", "invoice", "amount", "due"), zip(_blanks(t), values, strict=True), strict=True)
    )
    return {
        **{**the_workbook(state), **_places(t), "client": client, "blanks": blanks, "cells": [f"E{row}"]},
        **{
            "status": t("Reminded"),
            "letter": f"{documents(t)}/{t('Reminder')} {client}.docx",
        },
    }


def invoice_is_marked(e: Evidence) -> bool:
    return holds(e, e.params["path"], e.params["sheet"], {e.params["cells"][0]: e.params["status"]})


def solve(
    screen: DesktopScreen,
    path: str,
    cells: list[str],
    status: str,
    contacts: str,
    template: str,
    blanks: Params,
    letter: str,
) -> Moves:
    yield from moves.open_file(screen, path)
    yield from moves.put(cells[0], status)
    yield moves.save()
    yield from moves.open_file(screen, contacts)
    yield from moves.write_letter(screen, template, blanks, letter)
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen,
    path: str,
    cells: list[str],
    status: str,
    template: str,
    blanks: Params,
    letter: str,
) -> shell.Batches:
    yield [shell.print_files(moves.folder_of(path))]
    mark = shell.put(path, int(cells[0][1:]), [[status]], column=5)
    yield [mark, shell.fill(template, blanks, letter), actions.done()]


TASKS = [
    workflow(
        "reminder",
        _(
            "In {path}, find the unpaid invoice of {client} that was due first, set its "
            'status to "{status}", '
            "and save. Then fill in {template} for it, to their contact in {contacts}, "
            "and save it as {letter}."
        ),
        files=[ledger],
        needs=[FILES, CALC, EDITOR, WRITER],
        params=a_debtor,
        checkpoints=[
            invoice_is_marked,
            filled_in("reminder_greets_the_contact", "contact"),
            filled_in("reminder_names_the_invoice", "invoice", "amount", "due"),
        ],
        allowed_side_effects=typed_into(),
        oracle=solve,
        shortcut=solve_in_the_shell,
    )
]
