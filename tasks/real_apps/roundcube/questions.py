"""Questions that take searching, reading and adding up."""

import calendar
import datetime
import re
from decimal import Decimal
from random import Random

from gui_gym import Checkpoint, Evidence, Screen, actions, answers
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.roundcube import moves
from gui_gym.tasks.real_apps.roundcube.authoring import Params, by_sender, task, threads
from gui_gym.tasks.real_apps.roundcube.state import Account

_TIME = r"\d\d?:\d\d"
_AMOUNT = r"Amount due: \$([\d,.]+)"


def _read(screen: Screen, pattern: str) -> str:
    """The last match in the mail or the attachment that is open."""
    shown = "\n".join(element.name for element in screen.find_all())
    found: list[str] = re.findall(pattern, shown)
    return found[-1] if found else ""


def _amount(written: str) -> Decimal:
    return Decimal(written.replace(",", "") or 0)


def a_meeting(state: Account, rng: Random) -> Params:
    """The host's ruling is the last mail but one, and ends with the time."""
    thread = rng.choice(threads(state))
    hour, minute = re.findall(_TIME, thread[-2].body)[-1].split(":")
    return {"topic": thread[0].subject, "time": datetime.time(int(hour), int(minute))}


def time_is_right(evidence: Evidence) -> bool:
    return answers.time(evidence.answer, evidence.params["time"])


def read_thread(screen: Screen, topic: str) -> Moves:
    yield from moves.search(screen, topic)
    for row in (1, 2):
        yield from moves.open_row(screen, row)
    yield actions.done(_read(screen, rf"(?:stay with|start at) ({_TIME})"))


MEETING_TIME = task(
    "meeting-time",
    'What start time was finally settled on in the thread "{topic}"?',
    form="the time",
    params=a_meeting,
    checkpoints=[Checkpoint(time_is_right)],
    oracle=read_thread,
    max_steps=20,
    tags=["easy", "question"],
    split="train",
)


def a_code(state: Account, rng: Random) -> Params:
    guides = [m for m in rng.choice(by_sender(state, "bookings@")) if "guide" in m.attachments[0].name]
    place, code = rng.choice(re.findall(r"(?m)^(.+) code: (\d+)$", guides[-1].attachments[0].text))
    return {
        "venue": guides[-1].sender_name,
        "subject": guides[-1].subject,
        "place": place.lower(),
        "code": code,
    }


def code_is_right(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, evidence.params["code"])


def read_guide(screen: Screen, venue: str, subject: str, place: str) -> Moves:
    yield from moves.search(screen, venue)
    yield from moves.open_mail(screen, subject)
    yield from screen.click(css="#attachment-list a.filename")
    yield actions.done(_read(screen, rf"(?i){place} code: (\d+)"))


VENUE_CODE = task(
    "venue-code",
    "What is the current {place} code at {venue}? They sent it in an attachment.",
    form="the code",
    params=a_code,
    checkpoints=[Checkpoint(code_is_right)],
    oracle=read_guide,
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)


def a_months_invoices(state: Account, rng: Random) -> Params:
    mails, month = rng.choice(by_sender(state, "billing@")), rng.randint(1, 2)
    invoices = [mail for mail in mails if mail.attachments and mail.date.month == month]
    return {
        "vendor": mails[0].sender_name,
        "month": calendar.month_name[month],
        "subjects": [invoice.subject for invoice in invoices],
        "total": sum(_amount(re.findall(_AMOUNT, invoice.body)[0]) for invoice in invoices),
    }


def total_is_right(evidence: Evidence) -> bool:
    params = evidence.params
    return answers.number(evidence.answer, params["total"], ignore=params["subjects"])


def add_up_invoices(screen: Screen, vendor: str, subjects: list[str]) -> Moves:
    yield from moves.search_all_folders(screen, vendor)
    total = Decimal()
    for subject in subjects:
        yield from moves.open_mail(screen, subject)
        total += _amount(_read(screen, _AMOUNT))
    yield actions.done(f"${total:,.2f}")


INVOICE_TOTAL = task(
    "invoice-total",
    "What is the total of the invoices that {vendor} emailed me in {month}? Reminders do not count.",
    form="the amount",
    params=a_months_invoices,
    checkpoints=[Checkpoint(total_is_right)],
    oracle=add_up_invoices,
    max_steps=28,
    tags=["hard", "question"],
    split="test",
)

TASKS = [MEETING_TIME, VENUE_CODE, INVOICE_TOTAL]
