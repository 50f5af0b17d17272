"""Put the mailbox's own records in order, by lists whose key is not a name."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do, hinted, new_id
from gui_gym.apps.people import Person, colleagues
from gui_gym.tasks.apps.contacts.numbers import dialled
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import AREAS, written_number
from gui_gym.tasks.apps.mail.functions import save_contact, set_label
from gui_gym.tasks.apps.mail.state import Label
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled

family_task = partial(scenes.hard_task, split="train")

_INVOICES, _REISSUED, _NUMBERS = 15, 3, 13
_FIRMS = (_("Alder Print"), _("Alder Paper"), _("Corner Catering"), _("Crest Couriers"))
_STATES = {"paid": _("Paid"), "part": _("Part paid"), "open": _("Unpaid"), "void": _("Void")}
# For each way in which an order was paid: its label, and the payments that add up to it, in tenths.
_PAYMENTS = (("paid", (10,)), ("paid", (4, 6)), ("part", (5,)), ("part", (3, 6)), ("open", ()))


def invoices_and_payments(world: World, rng: Random, t: Locale) -> Params:
    mailbox, clerk = MAIL.of(world), rng.choice(colleagues(t))
    labels = {key: new_id(mailbox.labels, t(name)) for key, name in _STATES.items()}
    mailbox.labels |= {labels[key]: Label(labels[key], t(name)) for key, name in _STATES.items()}
    orders = shuffled(rng, (f"PO-{''.join(digits)}" for digits in permutations(rng.sample("123456789", 4))))
    numbers, jobs, bounced = rng.sample(range(5100, 5999), _INVOICES + _REISSUED), [], []
    runs: tuple[list[str], list[str]] = [], []

    def send(firm: int, order: str, cents: int, age: int, state: str, note: str = "") -> int:
        number, sender = numbers.pop(), Person(t(_FIRMS[firm]), f"billing@firm{firm}.example")
        text = t(
            "Thank you for your business, which we value. Here is our invoice.\n\n"
            "Purchase order: {order}\n"
            "Amount due: {amount}",
            order=order,
            amount=t.money(cents),
        )
        subject = t("Invoice {number}", number=number)
        key = deliver(
            world, rng, sender, subject, text + note, age, rng.choice(("inbox", "inbox", "archive"))
        )
        jobs.append({"id": key, "label": labels[state]})
        return number

    for index, order in enumerate(orders[:_INVOICES]):
        firm, cents, note = rng.randrange(len(_FIRMS)), rng.randrange(12_000, 99_000, 10), ""
        state, tenths = _PAYMENTS[index % len(_PAYMENTS)] if index < 10 else rng.choice(_PAYMENTS[:2])
        payments = [cents * share // 10 for share in tenths]
        if index in (10, 11):  # a little short
            state, payments[-1] = "part", payments[-1] - rng.choice((90, 900))
        if index in (12, 13):
            state = "part" if payments[1:] else "open"
            bounced.append(f"{order}    {t.money(payments[-1])}")
        if index < _REISSUED:
            old = send(firm, order, cents + rng.randrange(500, 4000, 10), rng.randint(36, 44), "void")
            note = t("\n\nThis replaces our invoice {number}.", number=old)
        send(firm, order, cents, rng.randint(22, 35), state, note)
        for run, paid in zip(shuffled(rng, runs), payments, strict=False):
            run.append(f"{order}    {t.money(paid)}")
    for order in orders[_INVOICES : _INVOICES + 6]:  # those of other departments
        rng.choice(runs).append(f"{order}    {t.money(rng.randrange(12_000, 99_000, 10))}")
    paid_out = t("These payments went out today, by purchase order.")
    failed = t("The bank has sent back two payments from the payment runs, so these were never made.")
    letters = [(t("Payment run"), [paid_out, "", *shuffled(rng, run)]) for run in runs]
    letters.append((t("From the bank"), [failed, "", *bounced]))
    mail = [
        deliver(world, rng, clerk, subject, "\n".join(lines), age)
        for (subject, lines), age in zip(letters, (18, 11, 5), strict=True)
    ]
    return {"person": clerk.name, **_STATES, "reading": mail, "jobs": jobs}


def label_invoice(world: World, id: str, label: str) -> Iterator[Step]:
    yield scenes.read(world, id)
    yield do(set_label, ids=[id], label_id=label)


INVOICES = family_task(
    "label-invoices",
    _(
        'Give each supplier\'s invoice in my inbox and my archive exactly one label: "{void}" if a later '
        'invoice replaces it, and otherwise "{paid}", "{part}" or "{open}", by how much of it has really '
        "been paid. All that is known about payments is in the emails from {person}."
    ),
    invoices_and_payments,
    *each_job(_INVOICES + _REISSUED, label_invoice),
    max_steps=330,
)


def a_renumbering(world: World, rng: Random, t: Locale) -> Params:
    """The list goes by old numbers. Two of its lines are withdrawn, and three are for nobody's number."""
    contacts, technician = list(MAIL.of(world).contacts.values()), rng.choice(colleagues(t))
    numbers = iter(shuffled(rng, product(AREAS, range(100))))

    def unused() -> str:
        return written_number(t, *next(numbers))

    for contact in contacts:  # so that no two have the same
        contact.phone = unused()
    chosen = rng.sample(contacts, _NUMBERS + 2)
    rows, fixes, jobs = [f"{unused()} → {unused()}" for _each in range(3)], [], []
    for index, contact in enumerate(chosen):
        new, is_mistyped = unused(), index % 4 == 1 and index < _NUMBERS
        rows.append(f"{contact.phone} → {(listed := unused() if is_mistyped else new)}")
        fixes += [t("{wrong} should read {right}.", wrong=listed, right=new)] * is_mistyped
        jobs += [{"id": contact.id, "phone": new}] * (index < _NUMBERS)
    opening = t("The new phone system is live. Each line has an old number, and the one that replaces it.")
    typos = t("I am sorry to say that I mistyped some of the new phone numbers in my list.")
    kept = t(
        "Two people cannot move to the new phone system yet. {first} and {second} stay as they are.",
        first=chosen[-1].phone,
        second=chosen[-2].phone,
    )
    mail = [
        deliver(
            world, rng, technician, t("New phone numbers"), "\n".join([opening, "", *shuffled(rng, rows)]), 12
        ),
        deliver(world, rng, technician, t("Typos"), "\n".join([typos, "", *fixes]), 9, "archive"),
        deliver(world, rng, technician, t("Not yet"), kept, 4),
    ]
    pages = [f"mail:/contacts?page={number}" for number in range(2, 5)]
    return {"person": technician.name, "reading": [*mail, "mail:/contacts", *pages], "jobs": jobs}


def change_number(world: World, id: str, phone: str) -> Iterator[Step]:
    old = MAIL.of(world).contacts[id]
    yield hinted(
        do(save_contact, name=old.name, email=old.email, phone=phone, contact_id=id), folds={"phone": dialled}
    )


NUMBERS = family_task(
    "renumber-contacts",
    _(
        "{person} has emailed me about phone numbers that have changed. Going by all of those emails, edit "
        "each of my Postbox contacts who has one of the old numbers. Change nothing else."
    ),
    a_renumbering,
    *each_job(_NUMBERS, change_number),
    max_steps=360,
)
