"""Finding invoices, to pass one on or to add them up."""

from random import Random

from gui_gym import Evidence, Locale, Screen, actions, answers
from gui_gym.apps import Moves
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.checks import answer_is_number
from gui_gym.tasks.real_apps.desktop_kit import THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves
from gui_gym.tasks.real_apps.thunderbird.checks import greeted, own_words, sent_to
from gui_gym.tasks.real_apps.thunderbird.post import mailbox_of, post

_NOTES = ("Please pay this one.", "Approved for payment.", "This is for your records.")


def a_last_invoice(state: Home, rng: Random, t: Locale) -> Params:
    supplier, person = rng.choice(list(state.facts["invoices"])), rng.choice(colleagues(t)[:8])
    key = state.facts["invoices"][supplier][-1][0]
    return {
        **{"supplier": supplier, "key": key, "subject": mailbox_of(state).mails[key].subject},
        **{"name": person.name, "address": person.email, "note": rng.choice(_NOTES)},
    }


def invoice_is_forwarded(e: Evidence) -> bool:
    """Inline, with its attachment, or itself as an attachment."""
    key, names = e.params["key"], greeted(e)
    invoice = mailbox_of(e.start).mails[key]
    return any(
        mail.attachments in (invoice.attachments, {f"{key}.eml": b""})
        and mail.answers in ("", key)
        and answers.dictated(own_words(mail, invoice), e.params["note"], names)
        for mail in sent_to(e, e.params["address"], f"Fwd: {invoice.subject}")
    )


def forward(screen: Screen, subject: str, address: str, note: str) -> Moves:
    yield from moves.open_folder(screen, "Invoices")
    yield from moves.read(screen, subject)
    yield from screen.click("Forward", role="button")
    yield actions.type(f"{address}\n")
    yield actions.click(0.5, 0.7)
    yield actions.key("ctrl+home")
    yield actions.type(note)
    yield from moves.send(screen)
    yield actions.done()


def a_month_of_invoices(state: Home, rng: Random) -> Params:
    supplier = rng.choice(list(state.facts["invoices"]))
    keys, amounts = zip(*state.facts["invoices"][supplier][1:3], strict=True)
    subjects = [mailbox_of(state).mails[key].subject for key in keys]
    return {"supplier": supplier, "subjects": subjects, "answer": sum(amounts)}


def add_up(screen: Screen, supplier: str, subjects: list[str], answer: int) -> Moves:
    for folder, subject in zip(("Invoices", "Inbox"), subjects, strict=True):
        yield from moves.open_folder(screen, folder)
        yield from moves.narrow_to(supplier)
        yield from moves.read(screen, subject)
    yield actions.done(f"${answer:,}")


TASKS = [
    task(
        "thunderbird/forward-invoice",
        "Forward the latest invoice from {supplier}, with its attachment, to {name}. Keep the subject that "
        'Thunderbird gives it, and add only the words "{note}"',
        files=[post],
        needs=[THUNDERBIRD],
        start="thunderbird",
        params=a_last_invoice,
        checkpoints=[invoice_is_forwarded],
        oracle=forward,
        max_steps=25,
        tags=["medium"],
        split="train",
    ),
    task(
        "thunderbird/invoice-total",
        "What is the total of the invoices that {supplier} mailed me in February 2026? Not all of them "
        "may be filed yet.",
        form="the amount",
        files=[post],
        needs=[THUNDERBIRD],
        start="thunderbird",
        params=a_month_of_invoices,
        checkpoints=[answer_is_number],
        oracle=add_up,
        max_steps=25,
        tags=["medium"],
        split="test",
    ),
]
