"""What clients owe: hours are in the tracker, rates on the desktop, and trips and discounts on the phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from gui_gym.apps import Params, _
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Issue, Member
from gui_gym.tasks.hard.android.cases import DAY
from gui_gym.tasks.hard.multi.errands import Errand, Family
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import shuffled

_CLIENTS = _(
    "Alder Dental|Alder Design|Brook Motors|Brook Hotel|Corvid Books|Corvid Bikes|Dune Bakery|Dune Boats|"
    "Elm Clinic|Elm Cinema|Fenn Farms|Fenn Glass"
)
_TERMS = _(
    "What we bill a client\n\n"
    "Labour: the hours in the comments on the client's issue in Tasklane, each at the rate of whoever\n"
    "worked them. Putting right a mistake of our own is free.\n\n"
    'Travel: {rate} for each kilometre in the note "{note}" on the phone. A note\'s distance is one way,\n'
    "and we bill both ways. The first {free} kilometres of a client's total are free.\n\n"
    "Discounts: only those that {boss} has texted. They apply to labour, and not to travel.\n\n"
    "There is no tax.\n"
)
_CLIENT_COUNT = 12
_TWISTS = ("corrected", "corrected", "rework", "rework", "moved", "moved", "for", "for", "planned", "planned")


@dataclass
class _Bill:
    client: str
    issue: Issue
    labour: int = 0
    discount: int = 0  # in percent
    travel: int = 0

    @property
    def amount(self) -> int:
        return self.labour * (100 - self.discount) // 100 + self.travel


def _log_hours(
    errand: Errand, bill: _Bill, twist: str, other: _Bill, rates: dict[str, int], team: list[Member]
) -> None:
    t, rng = errand.t, errand.rng
    workers, (first, second, third) = rng.sample(team, 3), rng.sample(range(2, 10), 3)
    one, two, absent = (rates[worker.id] for worker in workers)
    entry = t("I worked {hours} hours on this.")
    bill.labour += first * one + second * two
    if twist == "corrected":
        bill.labour += (third - first) * one
        text = t("Correction: my entry above should say {hours} hours.", hours=third)
    elif twist == "rework":
        bill.labour -= one
        text = t("One of my hours went into putting right a mistake of ours.")
    elif twist == "moved":
        bill.labour -= first * one
        other.labour += first * one
        text = t("Wrong issue, sorry. My hours above were for {id}.", id=other.issue.id)
    elif twist == "for":
        bill.labour += third * absent
        text = t("Logging for {name}, who worked {hours} hours on this.", name=workers[2].name, hours=third)
    elif twist == "planned":
        text = t("I had expected it to take me {hours} hours.", hours=third)
    else:
        bill.labour += third * one
        text = t("I worked another {hours} hours on this.", hours=third)
    texts = [entry.format(hours=first), entry.format(hours=second), text]
    scenes.discuss(errand.world, rng, bill.issue, texts, [*workers[:2], workers[0]])


def _log_trips(errand: Errand, title: str, bills: Sequence[_Bill], rate: int, free: int) -> None:
    t, rng, lines = errand.t, errand.rng, []
    visited = rng.sample(bills, 8)
    distances = {bill.client: rng.randint(6, 39) for bill in visited}
    trips = shuffled(rng, [*visited, *visited[:4]])
    for age, bill in enumerate(trips):
        day, km = t.date(errand.today - DAY * (14 - age)), distances[bill.client]
        lines.append(t("{day}: {client}, {km} km", day=day, client=bill.client, km=km))
    for bill in visited:
        bill.travel = rate * max(2 * distances[bill.client] * trips.count(bill) - free, 0)
    errand.note(title, lines, 2)


def _grant_discounts(errand: Errand, boss: Member, bills: Sequence[_Bill]) -> None:
    t, (kept, raised, wrong, right) = errand.t, errand.rng.sample(bills, 4)
    kept.discount, raised.discount, right.discount = 10, 30, 20
    grant = t("Give {client} {percent}% off.")
    texts = [
        *shuffled(
            errand.rng,
            (grant.format(client=b.client, percent=n) for b, n in ((kept, 10), (raised, 10), (wrong, 20))),
        ),
        t("Make that 30% in all for {client}.", client=raised.client),
        t("The 20% was meant for {right}. {wrong} gets none.", right=right.client, wrong=wrong.client),
    ]
    lines = [(6 - age, line) for age, text in enumerate(texts) for line in (text, *errand.small_talk(1))]
    errand.texts(errand.contact(Person(boss.name, boss.email)).mobile, lines)


def _bills(errand: Errand) -> list[_Bill]:
    t, rng, note = errand.t, errand.rng, errand.t("Trips to clients")
    (boss, *team), rate, free = (
        rng.sample(teammates(errand.world), 8),
        rng.randint(2, 3),
        rng.choice((20, 30)),
    )
    terms = t(_TERMS, rate=t.money(100 * rate), note=note, free=free, boss=boss.name)
    errand.job.add(t("Terms"), terms)
    rates = dict(zip((member.id for member in team), rng.sample(range(60, 190, 10), len(team)), strict=True))
    rows, title = [[member.name, rates[member.id]] for member in team], t("Rates")
    errand.sheet(title, t("Name|Hourly rate"), rows)
    issues = scenes.spare_issues(errand.world, rng, _CLIENT_COUNT, "feature")
    bills = list(map(_Bill, errand.words(_CLIENTS, _CLIENT_COUNT), issues))
    for bill, twist in zip(bills, shuffled(rng, [*_TWISTS, "more", "more"]), strict=True):
        _log_hours(errand, bill, twist, rng.choice([each for each in bills if each is not bill]), rates, team)
    _log_trips(errand, note, bills, rate, free)
    _grant_discounts(errand, boss, bills)
    errand.pages += map(scenes.page_of, issues)
    return bills


def _invoices(errand: Errand) -> Params:
    t, rows = errand.t, [[bill.client, bill.issue.id, bill.amount] for bill in _bills(errand)]
    errand.job.form(t("Invoices"), t("Client|Issue|Amount"), rows)
    return {}


def _advances(errand: Errand) -> Params:
    t, rng, bills = errand.t, errand.rng, _bills(errand)
    covered = rng.sample(bills, 4)
    paid = [
        bill.amount // 50 * 50 + 50 * (rng.randint(1, 3) if bill in covered else -rng.randint(0, 1))
        for bill in bills
    ]
    rows, title = [[b.client, b.issue.id, each] for b, each in zip(bills, paid, strict=True)], t("Advances")
    errand.sheet(title, t("Client|Issue|Paid in advance"), rows)
    return {"answer": sum(max(each - bill.amount, 0) for bill, each in zip(bills, paid, strict=True))}


_FAMILY = Family(_("Billing"), "train")
INVOICES = _FAMILY.form(
    "bill-clients",
    _("In {path} on the desktop, enter what we bill each client, by the terms in that folder."),
    _invoices,
    _CLIENT_COUNT,
    max_steps=220,
)
REFUNDS = _FAMILY.question(
    "refunds-question",
    _(
        "{folder} on the desktop has our terms, and what each client paid in advance. Whoever paid more than "
        "their bill comes to gets the difference back. How much do we pay back in all, before we collect "
        "anything from the others?"
    ),
    _advances,
    max_steps=200,
)
