"""The bank: its PIN, its codes and limits, and the rewards of its tasks."""

import copy

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.apps import Refused
from gui_gym.envs.android import pin
from support.dry_phone import (
    DryEpisode,
    DryPhone,
    check_rehearsal,
    check_skill,
    check_tour,
    skills_of,
    tasks_of,
)
from support.sweeps import in_turn

TASKS = tasks_of("bank")


@pytest.fixture
def episode():
    return DryEpisode("android/bank/transfer")


def pay(episode, **changes):
    p = episode.p
    arguments = {
        "payee_id": p.payee,
        "amount": p.amount,
        "pin": p.pin,
        "account_id": p.account_id,
        "reference": p.reference,
    }
    return episode.do("bank_transfer", **arguments | changes)


@pytest.mark.parametrize("task", in_turn(TASKS, 4))
def test_a_task_is_unsolved_at_first_and_solved_by_its_steps(task):
    check_rehearsal(task, seeds=[1])


@pytest.mark.sweep
@pytest.mark.parametrize("task", TASKS)
def test_it_is_so_on_many_seeds(task):
    check_rehearsal(task, seeds=range(30))


@pytest.mark.parametrize("skill", in_turn(skills_of("bank"), 16))
def test_a_skill_makes_a_task_that_the_planner_can_do(skill):
    check_skill(skill)


@pytest.mark.parametrize("locale", in_turn(["en", "zh"], 2))
def test_every_control_does_something(locale):
    check_tour(DryPhone("phone-v1", 0, Locale(locale)), "bank")


def test_two_wrong_pins_are_forgiven(episode):
    for left in (2, 1):
        with pytest.raises(Refused, match=f"Tries left: {left}"):
            pay(episode, pin="000000")
    pay(episode)
    assert episode.verdict().solved


def test_the_third_wrong_pin_locks_for_half_an_hour_and_fails_the_task(episode):
    for typed in ("000000", "000001", "000002", episode.p.pin):
        with pytest.raises(Refused) as refusal:
            pay(episode, pin=typed)
    assert "locked" in str(refusal.value) and episode.world.bank.entries == episode.start.bank.entries
    episode.phone.pass_time(1800)
    pay(episode)
    assert episode.verdict().side_effects == ("bank.locked_until changed",)


@pytest.mark.parametrize("amount", ["", "0", "-5", "1.234", "1,23", "nan", "1e3", "9" * 30, "99999"])
def test_a_bad_amount_is_refused_and_costs_no_try(episode, amount):
    with pytest.raises(Refused):
        pay(episode, amount=amount, pin="000000")
    assert episode.world.bank == episode.start.bank


@pytest.mark.parametrize("change", [{"amount": "11"}, {"reference": "Other"}, {"reference": ""}])
def test_another_transfer_fails(episode, change):
    pay(episode, **change)
    assert not episode.verdict().solved


def test_paying_twice_fails(episode):
    pay(episode)
    pay(episode)
    assert not episode.verdict().solved


def texted_code(episode):
    episode.do("bank_send_code")
    return episode.world.messages.kept()[-1].body.split()[2]


def test_a_code_works_once_and_only_while_it_is_the_latest_and_fresh(episode):
    old, code = texted_code(episode), texted_code(episode)
    assert not episode.verdict().side_effects
    for typed, problem in (("", "Enter the code"), (old, "Wrong code")):
        with pytest.raises(Refused, match=problem):
            pay(episode, amount="500", code=typed)
    episode.phone.pass_time(120)
    with pytest.raises(Refused, match="expired"):
        pay(episode, amount="500", code=code)
    pay(episode, amount="500", code=(code := texted_code(episode)))
    with pytest.raises(Refused, match="Wrong code"):
        pay(episode, amount="500", code=code)


def test_the_daily_limit_counts_all_of_todays_transfers(episode):
    episode.do("bank_set_daily_limit", amount="500", pin=episode.p.pin)
    pay(episode, amount="499.99")
    with pytest.raises(Refused, match="daily limit"):
        pay(episode, amount="0.02")


def test_no_tool_or_screen_gives_the_pin_or_the_code_away(episode):
    episode.do("bank_send_code")
    shown = episode.phone.call_api('{"name": "bank_overview"}')
    for address in ("/", "/me", "/security", f"/transfer/{episode.p.payee}"):
        episode.phone.launch("bank", address)
        shown += episode.html()
    assert episode.p.pin not in shown and episode.world.bank.code.digits not in shown


def test_a_hard_world_asks_for_the_banks_pin_alone():
    phone = DryPhone("phone-v1", 0, Locale("en").in_hard_world(0))
    phone.session.mishaps.add("bank_pay_bill")
    phone.phone.launch("bank", "/bill/water")
    phone.tap("'show'")
    for count in range(1, 7):
        phone.tap(f"'pin': '{phone.world.bank.pin[:count]}'")
    assert phone.world.bank.bills["water"].paid and phone.uses == 7 and not pin.waiting(phone.session)


def test_the_oracle_fetches_a_code_from_its_text():
    assert DryEpisode("android/bank/large-transfer").played().solved


def test_disputing_a_pair_with_two_receipts_fails():
    episode = DryEpisode("android/bank/dispute-doubles", difficulty="hard")
    assert episode.rehearsed().solved
    episode.world = copy.deepcopy(episode.world)
    next(
        e for e in episode.world.bank.entries.values() if e.receipt == episode.p.innocent[0]["receipt"]
    ).dispute = "twice"
    assert not episode.verdict().solved


def test_a_third_of_the_tasks_are_held_out():
    assert 0.25 < sum(gui_gym.get_task(task).split == "test" for task in TASKS) / len(TASKS) < 0.45
