"""Judge expense claims by their receipts, under a policy that has been amended three times."""

import datetime
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Note, Paragraph
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import dated
from gui_gym.tasks.hard.desktop.jobs import (
    Job,
    form_task,
    heading,
    numbered_pictures,
    question_task,
    strangers,
    words,
)
from gui_gym.tasks.hard.desktop.pad import Pad
from gui_gym.tasks.hard.desktop.towns import towns

LINES = 18

_SHOPS = {
    "meal": _("Maple Cafe|Noodle House|Olive Tree"),
    "hotel": _("Hotel Aurora|Station Inn"),
    "taxi": _("City Taxi|Star Cabs"),
}


@dataclass(frozen=True)
class _Policy:
    """Amounts are cents, and days are counted from today."""

    meal: int
    room: int
    dear_towns: list[str]
    other_towns: list[str]
    meals_rise: int
    taxis_from: int

    def meal_cap(self, offset: int) -> int:
        return self.meal + 500 * (offset >= self.meals_rise)

    def room_cap(self, town: str) -> int:
        """The last of the dear towns has since been taken off the list, and the first other one added."""
        return self.room + 4000 * (town in [*self.dear_towns[:-1], self.other_towns[0]])


@dataclass(frozen=True)
class _Bill:
    """`due` is what the policy pays, and `uncapped` what it pays if the cap is lifted."""

    details: list[str]
    items: list[tuple[str, int]]
    due: int
    uncapped: int


def _meal(rng: Random, t: Locale, policy: _Policy, offset: int) -> _Bill:
    guests = rng.randint(1, 3)
    dishes = rng.sample(words(t, _("Soup|Noodles|Fish|Curry|Salad|Dumplings")), 3)
    soft = rng.choice(words(t, _("Tea|Juice|Alcohol-free beer")))
    paid = [
        *((dish, guests * rng.randrange(600, 1500, 10)) for dish in dishes),
        (soft, rng.randrange(250, 700, 10)),
    ]
    unpaid = words(t, _("Red wine|Draught beer|Tip"))
    extras = [(name, rng.randrange(300, 1400, 10)) for name in rng.sample(unpaid, rng.randint(1, 2))]
    total = sum(cents for _name, cents in paid)
    details = [t("Guests: {count}", count=guests)]
    return _Bill(
        details, shuffled(rng, [*paid, *extras]), min(total, guests * policy.meal_cap(offset)), total
    )


def _hotel(rng: Random, t: Locale, policy: _Policy, offset: int) -> _Bill:
    town, nights = rng.choice([*policy.dear_towns[1:], *policy.other_towns]), rng.randint(1, 3)
    rates = [policy.room + rng.randrange(-1500, 6000, 100) for _night in range(nights)]
    breakfast, minibar = nights * rng.randrange(900, 1600, 50), rng.randrange(400, 1900, 10)
    items = [(t("Room, night {number}", number=n), rate) for n, rate in enumerate(rates, 1)]
    items += [(t("Breakfast"), breakfast), (t("Minibar"), minibar)]
    return _Bill(
        [town],
        items,
        sum(min(rate, policy.room_cap(town)) for rate in rates) + breakfast,
        sum(rates) + breakfast,
    )


def _taxi(rng: Random, t: Locale, policy: _Policy, offset: int) -> _Bill:
    start = datetime.datetime.combine(
        day(offset, t), datetime.time(rng.choice((5, 14, 19, 20, 20, 20, 21)), rng.randint(40, 58))
    )
    places = words(t, _("Airport|Station|Office|Trade fair|Harbour"))
    ends, fare = rng.sample(places, 2), rng.randrange(1800, 6000, 20)
    is_whole = places[0] in ends or not 6 <= start.hour < (20 if offset >= policy.taxis_from else 21)
    details = [t("From: {place}", place=ends[0]), t("To: {place}", place=ends[1])]
    details.append(f"{start:%H:%M} - {start + datetime.timedelta(minutes=rng.randint(22, 45)):%H:%M}")
    items = [(t("Fare"), fare), (t("Tip"), rng.randrange(100, 600, 50))]
    due = fare if is_whole else fare // 2
    return _Bill(details, items, due, due)


def _scan(t: Locale, shop: str, offset: int, bill: _Bill) -> Pad:
    pad = Pad(t, (420, 480), scale=1)
    pad.text((210, 40), shop, 28)
    items = [*bill.items, (t("TOTAL"), sum(cents for _name, cents in bill.items))]
    lines = [
        [str(day(offset, t))],
        *([each] for each in bill.details),
        [""],
        *([name, f"{cents / 100:.2f}"] for name, cents in items),
    ]
    pad.rows(36, 92, 384, lines, 19)
    return pad


def _write_policy(job: Job, t: Locale, policy: _Policy, head: str) -> None:
    dear = Note(t("These are {towns}.", towns=t(", ").join(policy.dear_towns)))
    job.document(
        t("Expense policy"),
        t(
            "We pay what the receipt supports, and never more than was claimed. Tips and alcohol are never "
            "paid. The receipt's date decides which rules apply. Amendments come by mail."
        ),
        heading(t("Meals")),
        t(
            "Food and drinks without alcohol are paid up to a cap of {amount} for each guest on the receipt.",
            amount=policy.meal // 100,
        ),
        heading(t("Hotels")),
        Paragraph(
            t(
                "Each night is paid up to a cap of {amount}, which is 40 higher in the dear towns.",
                amount=policy.room // 100,
            ),
            notes=[dear],
        ),
        t("Breakfast is paid on top of that. The minibar is not paid."),
        heading(t("Taxis")),
        t(
            "The whole fare is paid for a ride to or from the airport, and for one that begins at 21:00 or "
            "later, or before 06:00. Otherwise half of it is paid."
        ),
        heading(t("Exceptions")),
        t(
            "Only {name} can lift a cap, by a comment on the claim. A receipt that is claimed twice is paid "
            "on its first line alone, and the other gets 0.",
            name=head,
        ),
    )
    job.mail(
        [
            (
                -70,
                head,
                t("From {day}, the cap on meals is 5 higher for each guest.", day=day(policy.meals_rise, t)),
            ),
            (
                -66,
                head,
                t("From {day}, the evening hours for taxis begin at 19:00.", day=day(policy.taxis_from, t)),
            ),
            (
                -61,
                head,
                t(
                    "From today, {added} is one of the dear towns, and {dropped} no longer is.",
                    added=policy.other_towns[0],
                    dropped=policy.dear_towns[-1],
                ),
            ),
            (-58, head, t("I mistyped the new hour for taxis. It is 20:00, from the same day.")),
        ]
    )


def _claim_form(job: Job, rng: Random, t: Locale) -> list[int]:
    """Returns the cents that are cut from each claim."""
    places, (head, namesake) = (
        rng.sample(towns(t), 5),
        (each.name for each in rng.sample(colleagues(t)[:2], 2)),
    )
    policy = _Policy(
        rng.randint(26, 32) * 100,
        rng.randrange(90, 130, 5) * 100,
        places[:3],
        places[3:],
        -rng.randint(16, 28),
        -rng.randint(16, 28),
    )
    _write_policy(job, t, policy, head)
    kinds = shuffled(rng, ["meal"] * 7 + ["hotel"] * 5 + ["taxi"] * (LINES - 13))
    offsets, people = rng.sample(range(-42, -2), len(kinds)), strangers(rng, t, 6)
    shops = [rng.choice(words(t, _SHOPS[kind])) for kind in kinds]
    makers = {"meal": _meal, "hotel": _hotel, "taxi": _taxi}
    bills = [makers[kind](rng, t, policy, offset) for kind, offset in zip(kinds, offsets, strict=True)]
    job.pictures(
        t("Receipts"),
        numbered_pictures(rng, "scan", [_scan(t, *each) for each in zip(shops, offsets, bills, strict=True)]),
    )
    capped = [n for n in shuffled(rng, range(len(bills))) if bills[n].due < bills[n].uncapped]
    signers, modest = (
        dict(zip(capped, (head, namesake, head), strict=False)),
        rng.sample(range(len(bills)), 2),
    )
    order = [*range(len(bills))]
    order.insert(rng.randint(11, len(bills)), rng.randrange(6))  # the receipt that is claimed twice
    rows, comments, cuts = list[list[object]](), {}, []
    for place, n in enumerate(order):
        is_repeat, bill = n in order[:place], bills[n]
        claimed = bill.due - 150 if n in modest else sum(cents for _name, cents in bill.items)
        approved = 0 if is_repeat else min(claimed, bill.uncapped if signers.get(n) == head else bill.due)
        if n in signers and not is_repeat:
            comments[f"D{place + 2}"] = t("The cap is lifted for this one. {name}", name=signers[n])
        rows.append([rng.choice(people), dated(day(offsets[n], t)), shops[n], claimed / 100, approved / 100])
        cuts.append(claimed - approved)
    job.form(t("Claims"), t("Name|Date|Paid to|Claimed|Approved"), rows, comments)
    return cuts


def claims(home: Home, rng: Random, t: Locale) -> None:
    _claim_form(Job(home, t, t("Expenses")), rng, t)


def claims_to_forecast(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Month end"))
    job.params["answer"] = sum(_claim_form(job, rng, t)) / 100


EXPENSE_AUDIT = form_task(
    "expense-audit",
    _(
        "Check each claim in {file} against its receipt and our expense policy as amended, all in {folder}, "
        "and enter the amount that we approve."
    ),
    claims,
    LINES,
    max_steps=220,
    split="test",
)
EXPENSE_CUTS = question_task(
    "expense-cuts-question",
    _(
        "If the claims in {file} are checked against the receipts and the amended policy in {folder}, how "
        "much of the claimed total will we refuse? Do not save any changes."
    ),
    claims_to_forecast,
    max_steps=220,
    split="test",
)
