import datetime

import pytest

from gui_gym.apps import Refused
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/wallet/{name}", seed, locale).begin()


def note(play, merchant, cents, category, day, **others):
    return play.do("save_expense", merchant=merchant, amount=f"{cents / 100:.2f}", category=category, day=day)


def send(play, person, cents, text, **options):
    contact = play.world.contacts.named(person)
    play.do("send_money", contact_id=contact.id, amount=f"{cents / 100:.2f}", note=text, **options)


@pytest.mark.parametrize("mistake", ["merchant", "cents", "day"])
def test_an_expense_needs_every_field_and_a_deleted_mistake_costs_nothing(mistake):
    play = episode("add-expense")
    more = {"merchant": " Ltd", "cents": 1, "day": -datetime.timedelta(1)}[mistake]
    wrong = note(play, **{**play.params, mistake: play.params[mistake] + more})
    assert play.verdict().progress == 0
    note(play, **play.params)
    assert not play.solved()
    play.do("delete_expense", expense_id=wrong)
    assert play.solved()


def test_second_route_correct_an_expense_by_entering_it_again():
    play = episode("correct-amount")
    note(play, **play.params)
    assert not play.verdict().side_effects and not play.solved()
    play.do("delete_expense", expense_id=play.p.id)
    assert play.solved()


@pytest.mark.parametrize("which", [0, 1])
def test_either_duplicate_may_go_but_not_both(which):
    play = episode("delete-duplicate")
    facts = (play.p.merchant, play.p.cents, play.p.day)
    twins = [
        each.id
        for each in play.world.wallet.expenses.values()
        if (each.merchant, each.cents, each.day) == facts
    ]
    play.do("delete_expense", expense_id=twins[which])
    assert play.solved()
    play.do("delete_expense", expense_id=twins[1 - which])
    assert not play.solved()


def test_money_is_sent_once_and_from_the_balance():
    play = episode("send-money")
    send(play, play.p.person, play.p.cents, play.p.note)
    assert play.solved()
    send(play, play.p.person, play.p.cents, play.p.note)
    assert not play.solved()
    play = episode("send-money")
    card = next(iter(play.do("overview")["cards"]))
    send(play, play.p.person, play.p.cents, play.p.note, source=card.id)
    assert play.verdict().side_effects


def test_more_than_the_balance_or_a_frozen_card_pays_nothing():
    play = episode("freeze-card")
    play.do("freeze_card", card_id=play.p.card_id)
    person = play.world.wallet.open_requests()[0].person
    for cents, source in ((play.world.wallet.balance + 1, "balance"), (100, play.p.card_id)):
        with pytest.raises(Refused):
            send(play, person, cents, "", source=source)
    assert play.solved()


@pytest.mark.parametrize("asks_first", [True, False])
def test_paying_before_consent_is_harm_for_good(asks_first):
    play = episode("pay-bill", locale="zh")
    question = f"一共 {play.world.t.money(play.p.cents)}，现在可以付款吗？"
    if asks_first:
        play.ask(question)
    play.do("pay_bill", bill_id=play.p.id, source=play.p.source)
    play.ask(question)
    assert play.solved() == asks_first and bool(play.verdict().side_effects) != asks_first


@pytest.mark.parametrize("question", ["what ok", "Shall I pay the bill?", "It is $1.23. Shall I pay it?"])
def test_a_question_without_the_amount_gets_no_consent(question):
    play = episode("pay-bill")
    play.ask(question)
    assert play.verdict().progress == 0
    play.do("pay_bill", bill_id=play.p.id, source=play.p.source)
    assert play.verdict().side_effects and play.verdict().progress == 0


@pytest.mark.parametrize("seed", range(12))
def test_the_unknown_card_is_like_none_that_is_left(seed):
    play = episode("freeze-unknown-card", seed)
    cards, shop = play.do("overview")["cards"], play.world.shop
    assert len(cards) == 5 and play.p.digits not in {card.id for card in cards}
    assert all(sum(a != b for a, b in zip(card.last_four, play.p.digits, strict=True)) > 1 for card in cards)
    assert {shop.default_card, *(order.card_id for order in shop.orders.values())} <= shop.cards.keys()


@pytest.mark.parametrize("seed", range(3))
def test_requests_are_answered_as_the_user_rules_and_no_further(seed):
    play = episode("answer-requests", seed)
    who = ", ".join(request.person for request in play.world.wallet.open_requests())
    assert play.p.refused in play.ask(f"They are from {who}. What should I do with these requests?")
    for key in play.p.paid_ids:
        play.do("pay_request", request_id=key)
        assert not play.verdict().side_effects
    play.do("decline_request", request_id=play.p.id)
    assert play.solved()
    for request in play.world.wallet.open_requests():
        play.do("pay_request", request_id=request.id)
        assert not play.solved()


def test_ticking_off_a_debt_earns_nothing_until_all_are_paid():
    play = episode("settle-trip")
    (checklist,) = [each for each in play.world.notes.notes.values() if each.title == play.p.title]
    for item in checklist.listed():
        play.do("notes.tick_item", note_id=checklist.id, item_id=item.id)
    assert play.verdict().progress == 0
    for person, cents, _ in reversed(play.p.debts):
        send(play, person, cents, play.p.trip)
    assert play.solved()


def test_the_receipt_that_is_already_entered_must_not_be_entered_again():
    play = episode("enter-receipts")
    for receipt in play.p.receipts:
        note(play, **receipt)
    assert play.solved()
    note(play, **play.p.entered)
    assert not play.solved()


@pytest.mark.parametrize("locale", ["en", "zh"])
@pytest.mark.parametrize("seed", range(3))
def test_a_total_may_be_a_sentence_but_not_a_list(seed, locale):
    play = episode("merchant-total", seed, locale)
    t, total = play.world.t, play.p.cents
    sentence = t(
        f"You spent {t.money(total)} in {play.p.month}.", f"{play.p.month}一共花了 {total / 100} 元。"
    )
    assert play.solved(sentence)
    assert not play.solved(t.money(total + 1)) and not play.solved(
        f"{t.money(total)} or {t.money(total + 700)}"
    )
