import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import Locale, answers
from gui_gym.envs.android.system import System
from gui_gym.text.dates import parse_date

CENTS = st.integers(0, 10**9)
DAYS = st.dates(datetime.date(2000, 1, 1), datetime.date(2099, 12, 30))
LOCALES = st.sampled_from([Locale("en"), Locale("zh")])


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (0, ["0", "$0.00", "zero", "None", "没有", "零"], ["$0.50", "10", "", "I have no idea", "没有找到"]),
        (
            12,
            ["12", "There are 12.", "twelve", "一共十二个", "１２"],
            ["123", "1.2", "12 or 13", "-12", "not 12"],
        ),
        (1234.5, ["$1,234.50", "1234.5元"], ["1,234", "1234.55", "1 234.5"]),
    ],
)
def test_numbers(expected, right, wrong):
    assert [answer for answer in right + wrong if answers.number(answer, expected)] == right


def test_an_answer_may_repeat_the_question():
    assert answers.number("Order 1042 came to $59.", 59, ignore=["1042"])
    assert not answers.number("Order 1042 came to $59.", 59)


def test_texts():
    right = ["desk  lamp", "It is the Desk Lamp."]
    wrong = ["Desk Lamp Pro", "Desk Lamps", "Desk Lamp or Floor Lamp", "not Desk Lamp", ""]
    assert [
        a for a in right + wrong if answers.text(a, "Desk Lamp", ["Desk Lamp Pro", "Floor Lamp"])
    ] == right
    assert not answers.text("/orders/123", "/orders/12")


@given(CENTS, CENTS, LOCALES)
def test_an_amount_matches_as_the_sites_show_it_and_no_other_does(cents, other, t):
    answer = t("It is {}.", "一共{}。").format(t.money(cents))
    assert answers.number(answer, Decimal(cents) / 100)
    assert answers.number(answer, Decimal(other) / 100) == (other == cents)
    assert answers.number(f"{answer} {t.money(other)}", Decimal(cents) / 100) == (other == cents)


@given(DAYS, LOCALES, st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%m/%d/%Y", "%Y/%m/%d"]))
def test_a_date_matches_in_any_spelling_and_the_next_day_does_not(day, t, spelling):
    next_day = day + datetime.timedelta(1)
    for answer in (day.strftime(spelling), t.date(day, year=True)):
        assert parse_date(answer) == day
        assert answers.date(answer, day) and not answers.date(answer, next_day)
    assert answers.date(t.date(day), day)
    assert not answers.date(f"{t.date(day)} or {next_day.day}", day)


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (
            (19, 30),
            [
                "19:30",
                "7:30",
                "At 7.30 p.m. on March 4",
                "half past seven",
                "seven thirty",
                "晚上七点半",
                "19点30分",
            ],
            [
                "07:30",
                "7:30 AM",
                "上午7:30",
                "7 pm",
                "7:30 or 8:30",
                "7 or 7:30",
                "not 7:30",
                "17:30",
                "730",
                "",
            ],
        ),
        (
            (12, 0),
            ["noon", "12 noon", "12pm", "中午十二点", "twelve o'clock"],
            ["12 am", "midnight", "12:05"],
        ),
        (
            (8, 45),
            ["quarter to nine", "8:45am", "八点三刻", "8点45", "08:45:00"],
            ["quarter past nine", "20:45"],
        ),
    ],
)
def test_times(expected, right, wrong):
    assert [answer for answer in right + wrong if answers.time(answer, datetime.time(*expected))] == right


def test_a_time_may_come_with_the_end_of_its_meeting():
    start, end = datetime.time(14), datetime.time(15)
    assert answers.time("2:00 PM to 3:00 PM", start, ignore=[end])
    assert not answers.time("2:00 PM to 3:00 PM", start) and not answers.time("3:00 PM", start, ignore=[end])


@given(st.integers(0, 1439), st.integers(1, 1439), LOCALES)
def test_a_time_matches_as_the_phone_shows_it_and_no_other_does(minutes, gap, t):
    shown, other = (datetime.time(*divmod(n % 1440, 60)) for n in (minutes, minutes + gap))
    answer = System().time(shown, t)
    assert answers.time(answer, shown) and answers.time(f"{shown:%H:%M}", shown)
    assert not answers.time(answer, other)


@given(st.text() | st.text("0123456789-/.,$ 年月日十万点:marchone", max_size=30))
def test_no_answer_raises_or_matches_two_values(answer):
    assert not (answers.number(answer, 1) and answers.number(answer, 2))
    assert not (answers.text(answer, "a", ["b"]) and answers.text(answer, "b", ["a"]))
    assert not all(answers.date(answer, datetime.date(2026, 3, day)) for day in (1, 2))
    assert not all(answers.time(answer, datetime.time(hour)) for hour in (1, 2))
