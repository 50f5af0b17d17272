"""Wallet tasks that begin or end in another app."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import Person, friends, me
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.photos import photo_of, showing
from gui_gym.tasks.apps.gallery import moves as gallery_moves
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import phone_moves as mail_moves
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import drafting, sent_to
from gui_gym.tasks.apps.messages import moves as messages_moves
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.wallet import moves, picks
from gui_gym.tasks.apps.wallet.content import MERCHANTS, an_amount
from gui_gym.tasks.apps.wallet.evidence import is_frozen, is_noted, is_sent
from gui_gym.tasks.apps.wallet.functions import activity
from gui_gym.tasks.apps.wallet.state import Category

_OUTINGS = (("Dinner", "晚饭"), ("Karaoke", "唱歌"), ("Boat hire", "租船"), ("Escape room", "密室逃脱"))
_PARTY_SIZES = {3: ("three", "三"), 4: ("four", "四"), 5: ("five", "五")}
_ALERTS = "72265"  # the short code that the wallet's texts come from
# What the shops of the photographed receipts sell, by the last word of their name.
_FILED_UNDER: tuple[tuple[tuple[str, str], Category], ...] = (
    (("Deli", "熟食店"), "dining"),
    (("Pharmacy", "药房"), "health"),
)


def _write_to_me(state: World, rng: Random, sender: Person, subject: str, text: str) -> None:
    at = state.now - datetime.timedelta(rng.randint(1, 5), minutes=-rng.randrange(600))
    MAIL.of(state).receive(sender, subject, letter(state.t, me(state.t), text, sender), at)


def _friend(t: Locale, name: str) -> Person:
    return next(person for person in friends(t) if person.name == name)


def a_shared_bill(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    (note, other), person = rng.sample(_OUTINGS, 2), rng.choice(picks.friends_with_no_request(state))
    share = {"cents": an_amount(rng, t, 14, 45), "party": rng.choice(list(_PARTY_SIZES))}
    return {"person": person.name, "note": t(*note), "outing": t(*note).lower(), "other": t(*other), **share}


def _bill_subject(t: Locale, outing: str) -> str:
    return t("{outing} last week", outing=outing)


def deliver_bills(
    state: World, rng: Random, t: Locale, person: str, note: str, other: str, cents: int, party: int
) -> None:
    text = t(
        "That was a lovely evening, thank you for coming. I paid {} in all. "
        "There were {} of us, you included, so let's split it equally."
    )
    for outing, share, size in (
        (note, cents, party),
        (other, an_amount(rng, t, 46, 60), rng.choice(list(_PARTY_SIZES))),
    ):
        told = text.format(t.money(share * size), t(*_PARTY_SIZES[size]))
        _write_to_me(state, rng, _friend(t, person), _bill_subject(t, outing), told)


def share_is_paid(evidence: Evidence) -> bool:
    return is_sent(evidence, evidence.params["person"], evidence.params["cents"], evidence.params["note"])


def pay_share(screen: PhoneScreen, t: Locale, person: str, note: str, cents: int) -> Moves:
    yield from mail_moves.open_message(screen, t, _bill_subject(t, note))
    yield actions.open("wallet")
    yield from moves.send_money(screen, t, person, cents, note)
    yield actions.done()


PAY_SHARE = TaskSpec(
    "android/wallet/pay-my-share",
    _(
        "{person} emailed me what last week's {outing} cost. "
        'Pay back my share from my Wallet balance, with the note "{note}".'
    ),
    params=a_shared_bill,
    setup=deliver_bills,
    checkpoints=[Checkpoint(share_is_paid)],
    oracle=pay_share,
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def a_charge(state: World, rng: Random) -> dict[str, Any]:
    charges = [entry for entry in activity(state, category="shopping") if entry.origin == "charge"]
    days = [entry.day for entry in charges]
    charge = rng.choice([entry for entry in charges if not entry.refunded and days.count(entry.day) == 1])
    return {"card_id": charge.source, "shop": charge.title, "day": charge.day, "cents": charge.cents}


def raise_the_alert(state: World, t: Locale, shop: str, day: datetime.date, cents: int) -> None:
    amount, date = t.money(cents), t.date(day)
    english = f"Tallybird: we have flagged an unusual charge of {amount} at {shop} on {date}. Was this you?"
    receive(
        state,
        _ALERTS,
        t(english, f"【雀记钱包】您{date}在{shop}有一笔 {amount} 的异常消费，请确认是否为本人操作。"),
    )


def charged_card_is_frozen(evidence: Evidence) -> bool:
    return is_frozen(evidence, evidence.params["card_id"])


def freeze_charged_card(screen: PhoneScreen, t: Locale, shop: str, day: datetime.date) -> Moves:
    yield from messages_moves.open_conversation(screen, t, _ALERTS)
    yield from moves.search(screen, t, shop)
    yield from moves.tap_entry(screen, t, shop, day)
    yield from screen.click(t("View card"))
    yield from screen.click(t("Freeze card"))
    yield actions.done()


FREEZE_FLAGGED = TaskSpec(
    "android/wallet/freeze-flagged-card",
    _("I just got a text about an unusual charge. In Wallet, freeze the card that it was made with."),
    params=a_charge,
    setup=raise_the_alert,
    checkpoints=[Checkpoint(charged_card_is_frozen)],
    oracle=freeze_charged_card,
    max_steps=28,
    tags=["hard", "cross-app"],
    split="test",
)


def a_question_by_mail(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    months_ago, person = rng.randint(1, 2), rng.choice(friends(t)[:2])
    category, first = (
        rng.choice([key for key in MERCHANTS if key != "shopping"]),
        picks.first_day(state, months_ago),
    )
    cents = sum(entry.cents for entry in activity(state, month=f"{first:%Y-%m}", category=category))
    asked = {"kind": moves.name_of(t, category), "first": first, "months_ago": months_ago, "cents": cents}
    return {
        "person": person.name,
        "email": person.email,
        "subject": t("Comparing our spending"),
        **asked,
    }


def deliver_question(
    state: World, rng: Random, t: Locale, person: str, subject: str, kind: str, first: datetime.date
) -> None:
    month = picks.month_name(t, first)
    text = t(
        "I am trying to work out a budget. How much did you spend under {kind} in {month}?",
        kind=kind,
        month=month,
    )
    _write_to_me(state, rng, _friend(t, person), subject, text)


def reply_has_the_total(evidence: Evidence) -> bool:
    params = evidence.params
    reply = sent_to(evidence, params["email"])
    original = reply and MAIL.of(evidence.start).messages.get(reply.reply_to)
    if not reply or not original or original.subject != params["subject"]:
        return False
    month = f"{picks.month_name(evidence.start.t, params['first'])} {params['first'].year}"
    words = f"{params['kind']} {month} spend spent under category 花了 花费 消费 支出 分类 这一类 上"
    return tells(evidence, reply.body, params["cents"] / 100, words=words)


def tell_spending(
    screen: PhoneScreen, t: Locale, subject: str, months_ago: int, kind: str, cents: int
) -> Moves:
    yield from mail_moves.open_message(screen, t, subject)
    yield from moves.open_month(screen, t, months_ago, kind)
    yield actions.open("mail")
    yield from mail_moves.reply(screen, t, t.money(cents))
    yield actions.done()


REPLY_WITH_SPENDING = TaskSpec(
    "android/wallet/reply-with-spending",
    _(
        "{person} emailed me a question about my spending. Look it up in Wallet, "
        "and reply to the email with the amount, and nothing else."
    ),
    params=a_question_by_mail,
    setup=deliver_question,
    checkpoints=[Checkpoint(reply_has_the_total)],
    allowed_side_effects=[drafting],
    oracle=tell_spending,
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def a_photographed_receipt(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    file = rng.choice(showing(FILES.of(state), "receipt"))
    merchant = photo_of(file).lines[0]
    category: Category = next(
        (key for ending, key in _FILED_UNDER if merchant.endswith(t(*ending))), "shopping"
    )
    paid = {"cents": photo_of(file).total, "day": file.modified_at.date()}
    return {
        "photo": file.name,
        "merchant": merchant,
        "category": category,
        "kind": moves.name_of(t, category),
        **paid,
    }


def receipt_is_noted(evidence: Evidence) -> bool:
    return is_noted(evidence, *(evidence.params[name] for name in ("merchant", "cents", "category", "day")))


def enter_photo(
    screen: PhoneScreen,
    t: Locale,
    photo: str,
    merchant: str,
    cents: int,
    category: Category,
    day: datetime.date,
) -> Moves:
    yield from gallery_moves.open_photo(screen, t, photo)
    yield from moves.open_tab(screen, t)
    yield from moves.add_expense(screen, t, merchant, cents, category, day)
    yield actions.done()


ENTER_PHOTO = TaskSpec(
    "android/wallet/enter-photographed-receipt",
    _(
        'Gallery has a photo of my receipt from "{merchant}". '
        "Add it to Wallet as an expense under {kind}, with that merchant and the receipt's total and date."
    ),
    params=a_photographed_receipt,
    checkpoints=[Checkpoint(receipt_is_noted)],
    oracle=enter_photo,
    max_steps=44,
    tags=["hard", "cross-app"],
    split="train",
)

TASKS = [PAY_SHARE, FREEZE_FLAGGED, REPLY_WITH_SPENDING, ENTER_PHOTO]
