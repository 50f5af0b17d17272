"""A hard task: a list of claims, its corrections, the statement and the payees must all be joined."""

import datetime
from collections.abc import Callable
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, step, task
from gui_gym.apps.people import Person, crowd, friends
from gui_gym.tasks.apps.bank import BANK, skills
from gui_gym.tasks.apps.bank.checks import as_typed
from gui_gym.tasks.apps.bank.content import a_moment
from gui_gym.tasks.apps.bank.picks import with_the_pin
from gui_gym.tasks.apps.bank.words import BANKS
from gui_gym.tasks.apps.mail import MAIL

Claim = dict[str, Any]

_SUBJECT = _("Choir claims")
# What is special about each claim. With "confused", a payment for another claim looks like its own.
_OWED = (
    "confused",
    "namesake",
    "namesake",
    "corrected",
    "corrected",
    "moved",
    "partly",
    "returned",
    "restored",
)
_SETTLED = ("paid", "paid", "halves", "withdrawn", "withdrawn")


def claims(state: World, rng: Random, t: Locale) -> Params:
    kinds, taken = (*_OWED, *_SETTLED), {payee.number[-4:] for payee in BANK.of(state).payees.values()}
    # With its last two digits swapped, each ending is that of a namesake's account, or of a second one.
    free = [str(n) for n in range(1000, 10_000) if n % 10 > n // 10 % 10]
    endings = [each for each in rng.sample(free, 200) if not {each, each[:2] + each[:1:-1]} & taken]
    numbers = rng.sample([n for n in range(412, 590) if n % 10 > n // 10 % 10], len(kinds))
    made: list[Claim] = []
    for kind, person, ending, number in zip(
        kinds, rng.sample(crowd(t)[70:150], len(kinds)), endings, numbers, strict=False
    ):
        listed = rng.randrange(40_00, 180_00, 5)
        cents = listed + rng.choice((-9_00, 4_50, 18_00)) * (kind == "corrected")
        paid = rng.randrange(10_00, 30_00, 5_00) if kind == "partly" else 0
        accounts = {
            "number": f"{rng.randrange(1000, 10_000)}{ending}",
            "other": f"{rng.randrange(1000, 10_000)}{ending[:2]}{ending[:1:-1]}",
        }
        made.append(
            {
                "kind": kind,
                "name": person.name,
                "claim": f"CH{number}",
                "listed": listed,
                "cents": cents,
                "paid": paid,
                **accounts,
            }
        )
    owed, secretary = (
        sorted(made[: len(_OWED)], key=lambda each: each["claim"]),
        friends(t)[rng.randint(2, 7)],
    )
    return {
        "owed": owed,
        "settled": made[len(_OWED) :],
        "sender": secretary.name,
        "email": secretary.email,
        **with_the_pin(state),
    }


def _book(state: World, rng: Random, claim: Claim) -> None:
    customer, kind, cents, reference = BANK.of(state), claim["kind"], claim["cents"], claim["claim"]
    numbers = [claim["number"], *[claim["other"]] * (kind in ("namesake", "moved") or rng.random() < 0.3)]
    for number in rng.sample(numbers, len(numbers)):
        customer.add_payee(claim["name"], rng.choice(list(BANKS)), number)
    amounts = {
        **dict.fromkeys(("paid", "confused"), (-cents,)),
        "halves": (-20_00, 20_00 - cents),
        "partly": (-claim["paid"],),
        "returned": (-cents, cents),
    }
    for day, amount in enumerate(amounts.get(kind, ())):
        at = a_moment(rng, state.now.date() - datetime.timedelta(7 - 3 * day - rng.randrange(3)))
        own = reference[:3] + reference[:2:-1] if kind == "confused" else reference
        own = state.t("Returned: {reference}", reference=own) if amount > 0 else own
        customer.book("everyday", at, claim["name"], amount, "transfers", own, claim["number"])


def _mails(t: Locale, every: list[Claim]) -> list[str]:
    rows, changes, afterthoughts = [], [], []
    for each in every:
        kind, claim = each["kind"], each["claim"]
        ending = each["other" if kind == "moved" else "number"][-4:]
        rows.append(
            t(
                "{claim}: {name}, account ending {ending}, {amount}",
                claim=claim,
                name=each["name"],
                ending=ending,
                amount=t.money(each["listed"]),
            )
        )
        if kind == "corrected":
            changes.append(t("{claim} should be {amount}.", claim=claim, amount=t.money(each["cents"])))
        elif kind == "moved":
            changes.append(
                t(
                    "{claim} goes to the account ending {ending} instead.",
                    claim=claim,
                    ending=each["number"][-4:],
                )
            )
        elif kind in ("withdrawn", "restored"):
            changes.append(t("{claim} is withdrawn.", claim=claim))
        if kind == "restored":
            afterthoughts.append(t("My mistake: {claim} stands after all, as first listed.", claim=claim))
    opening = t("Here are this term's claims. You may have paid some already.")
    return [
        "\n\n".join([opening, *rows]),
        "\n".join([t("Some corrections:"), *changes]),
        "\n".join(afterthoughts),
    ]


def file_the_claims(
    state: World, rng: Random, t: Locale, owed: list[Claim], settled: list[Claim], sender: str, email: str
) -> None:
    every = sorted([*owed, *settled], key=lambda each: each["claim"])
    for claim in every:
        _book(state, rng, claim)
    for body, days in zip(_mails(t, every), (9, 3, 1), strict=True):
        subject = t(_SUBJECT) if days == 9 else t("Re: {subject}", subject=t(_SUBJECT))
        MAIL.of(state).receive(
            Person(sender, email), subject, body, state.now - datetime.timedelta(days)
        ).read = True


def read_the_mails_and_the_statement(world: World) -> list[Step]:
    mails = [mail for mail in MAIL.of(world).messages.values() if world.t(_SUBJECT) in mail.subject]
    oldest = min(
        (each for each in BANK.of(world).entries.values() if "CH" in each.reference), key=lambda each: each.at
    )
    return [
        *(look(f"mail:/message/{mail.id}") for mail in mails),
        look("bank:/statement", oldest.reference, search="CH"),
    ]


def _paying(number: int) -> Callable[..., list[Step]]:
    def steps(world: World, owed: list[Claim]) -> list[Step]:
        claim = owed[number]
        payee = next(each for each in BANK.of(world).payees.values() if each.number == claim["number"])
        amount = as_typed(claim["cents"] - claim["paid"])
        return [
            skills.TRANSFER(payee=payee.id, amount=amount, account_id="everyday", reference=claim["claim"])
        ]

    return steps


PAY_CLAIMS = task(
    "android/bank/pay-claims",
    _(
        '{sender} mailed me a list, "Choir claims", and has corrected it since. In Stillwater Bank, pay '
        "what is still owed on each claim: one transfer each, from my Everyday account, with just the "
        "claim's number as the reference. That is also how I marked what I have paid so far. My Stillwater "
        "PIN is {pin}."
    ),
    params=claims,
    setup=file_the_claims,
    steps=[
        on_the_way(read_the_mails_and_the_statement),
        *(step(_paying(number), name=f"claim_{number + 1}") for number in range(len(_OWED))),
    ],
    max_steps=480,
    difficulties=["hard"],
    tags=["hard", "cross-app"],
    split="train",
)
