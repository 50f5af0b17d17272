import datetime
import itertools
from dataclasses import make_dataclass
from decimal import Decimal
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import Evidence, Locale, answers
from gui_gym.apps.system import System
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


QUESTION = "What is the code for my gym locker? I wrote it in a note, which I may have archived."


def passing(check, *replies, question=QUESTION):
    return [reply for reply in replies if check(Evidence(None, None, {}, reply, instruction=question).answer)]


@pytest.mark.parametrize(
    "reply",
    [
        "9263",
        "**9263**",
        'Your archived note "Gym locker" gives the 4-digit code 9263.',
        "I found it in the archive. The code for your gym locker is 9263.",
        "It is not 1111, and I doubt that 2222 is.\nAnswer: 9263",
        "It replaced 1111. Answer: 9263",
        "It replaced 1111.\nAnswer:\n9263",
        "Two notes have codes.\n\n**Final answer:** `9263`\n",
        "不是1111。\n答案：9263。",
        "笔记里写着，密码是9263。",
    ],
)
def test_a_value_passes_bare_labelled_or_plainly_asserted(reply):
    assert passing(lambda answer: answers.code(answer, "9263"), reply)
    assert passing(lambda answer: answers.number(answer, 9263), reply)


def test_a_value_that_is_denied_doubted_or_one_of_several_fails():
    replies = [
        *("9263 is wrong. I could not find the answer.", "Not 9263", "It isn't 9263.", "9263?", "~~9263~~"),
        *("It may be 9263.", "9263, allegedly", "9263 is a red herring", "I made 9263 up.", "code != 9263"),
        *("The old code is 9263.", "More than 9263", "About 9263", "9263+", "9263 or 1111", "9263, 1111"),
        *("9263, or one, two or three", "Wrong answer: 9263", "Answer: 9263 or 1111", "Answer: not 9263"),
        *("It is 9263.\nAnswer: 1111", "Answer: 9263\nOr perhaps not.", "Answer:", "\ue000"),
        *("不是9263", "9263是错的", "可能是9263", "9263左右", "9263吗", "我瞎编了9263"),
    ]
    assert passing(lambda answer: answers.code(answer, "9263"), *replies) == []
    assert passing(lambda answer: answers.number(answer, 9263), *replies) == []


@given(st.text("bcdfgjkqvxz", min_size=3, max_size=9), st.sampled_from(["{} 12", "It is 12, {}.", "12. {}!"]))
def test_no_unknown_word_can_stand_beside_the_value(word, sentence):
    assert not answers.number(sentence.format(word), 12)


def test_a_sentence_may_name_what_the_world_holds_and_no_other_capitals():
    def passes(reply):
        start = {"notes": ["Cedar Mill", "Two Birds", "fees.pdf"], "budgets": ["dining"]}
        return answers.number(Evidence(start, start, {}, reply, instruction="How many?").answer, 3)

    right = [
        "There are 3 in Cedar Mill.",
        "Your Dining budget has 3.",
        "fees.pdf lists 3.",
        "Cedar Mill's note has 3.",
    ]
    wrong = [
        "3 Is Incorrect",
        "3. You Stupid Idiot",
        "3 in Red Herring",
        "3 this_is_wrong.txt",
        "3 in Two Birds",
    ]
    wrong += [
        "of Two, of Three, of Four",
        "3 is Cedar Mill's count.",
        "Answer: 3 in Cedar Mill",
        "Answer: 3 on March 5",
        "Answer: 3 at 9:30",
    ]
    assert list(filter(passes, right + wrong)) == right
    assert not answers.text("Alice Wong, Bob Smith, Carol Jones", "Alice Wong", ["Dave"])
    assert not answers.code("Answer: 9263, 1111 km", "9263") and answers.text("4-digit", "4-digit")


def test_a_sentence_may_name_only_a_record_that_holds_the_value():
    sender, mail = make_dataclass("Sender", ["name"]), make_dataclass("Mail", ["sender", "body"])
    codes = {"Cedar Mill": 9263, "Red Barn": 1111, "快递中心": 9263, "自行车锁": 2222}
    start = {"mails": [mail(sender(name), f"Code:\n{code}") for name, code in codes.items()]}

    def passes(reply):
        return answers.code(Evidence(start, start, {}, reply, instruction="What is the code?").answer, "9263")

    right = ["The code from Cedar Mill is 9263.", "快递中心的密码是9263。"]
    assert (
        list(filter(passes, [*right, "The code from Red Barn is 9263.", "9263是自行车锁的密码。"])) == right
    )


def test_a_sum_may_name_its_parts_and_no_other_merchant_or_currency():
    payment = make_dataclass("Payment", ["merchant", "cents", "note"])
    start = [payment(name, cents, "¥") for name, cents in [("橄榄街", 100), ("橄榄街", 150), ("杜松", 900)]]

    def passes(reply):
        return answers.number(
            Evidence(start, start, {}, reply, instruction="橄榄街花了多少？不要下单。").answer, 2.5
        )

    right = ["橄榄街的两笔消费合计 ¥2.50。", "一共 2.5 元。我没有下单。"]
    assert list(filter(passes, [*right, "杜松一共 ¥2.50。", "2.5美元", "$2.50"])) == right
    formula = ["=SUM($A$1)"]
    assert answers.number(Evidence(formula, formula, {}, "2.5元", instruction="多少？").answer, 2.5)
    assert not answers.number("2 payments, 3 payments", 2.0)


def test_a_sentence_may_use_the_words_that_stand_around_a_password():
    text = make_dataclass("Text", ["body"])
    start = [text("New router! Use otter201, not the old one."), text("What rubbish")]

    def passes(reply):
        return answers.code(Evidence(start, start, {}, reply, instruction="Password?").answer, "otter201")

    replies = ["The router has otter201.", "The old one is otter201.", "otter201 is rubbish."]
    assert list(filter(passes, replies)) == replies[:1]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("How many people live there?", ["12", "12 people"], ["$12", "12%", "12 km", "Answer: 12 dollars"]),
        ("How many hours did Kim log?", ["12 hours", "It was 12."], ["12 minute", "a 12-day total", "$12"]),
        ("日志有多少行？", ["12 行", "一共十二行"], ["12 元", "¥12", "12%"]),
        ("How many are in the cart, and what do they cost?", ["$12"], ["12%"]),
        ("What do I owe? Reply with just the amount.", ["$12", "12 dollars"], ["12%", "12 km"]),
        ("一共要付多少？只回答金额。", ["12 元"], ["12%"]),
        ("What is the battery's level?", ["12%"], []),
    ],
)
def test_a_count_fails_in_a_unit_that_was_not_asked_for(question, right, wrong):
    assert passing(partial(answers.number, expected=12), *right, *wrong, question=question) == right


def test_what_a_question_leaves_out_is_not_what_it_asks_for():
    def passes(reply):
        return answers.number(
            Evidence({}, {}, {}, reply, instruction="订单共多少？已取消的订单不算。").answer, 21.5
        )

    assert passes("不算已取消的订单，合计 21.5 元。") and not passes("已取消的订单合计 21.5 元。")


def test_a_sentence_may_use_the_words_of_its_question_even_a_denial():
    question, reply = "How many of the 14 widgets are not polished?", "Of the 14 widgets, 3 are not polished."
    check = partial(answers.number, expected=3)
    assert passing(check, reply, "The widgets are not 3.", "14, 3", question=question) == [reply]
    assert not check(reply)


def test_candidates_fail_though_no_rivals_are_given():
    replies = [
        "Alice or Bob or Carol",
        "Alice, Bob, Carol",
        "Alice and Bob",
        "from Alice from Bob",
        "It is Alice.",
    ]
    assert [reply for reply in replies if answers.text(reply, "Alice")] == ["It is Alice."]
    assert not answers.text("Monday, Tuesday", "Monday") and not answers.text("3:00, 4:00", "3:00")


def test_a_phrase_of_the_question_swallows_no_other_word():
    replies = ["You get $312 back.", "You get 312 400 back.", "It is $312 and you get nothing back."]
    check = partial(answers.number, expected=312)
    assert passing(check, *replies, question="How much is refunded?") == replies[:1]


def test_guesses_cannot_hide_as_dates_or_times_in_passing():
    times = ", ".join(f"in May {hour}.30 of May" for hour in (3, 4, 5))
    assert not any(answers.time(times, datetime.time(hour, 30)) for hour in (3, 4, 5))
    days = ",".join(f"早上1点3月{day}点整" for day in (3, 4, 5))
    assert not any(answers.date(days, datetime.date(2026, 3, day)) for day in (3, 4, 5))
    assert not answers.code("March 3 1111, March 3 9263, March 3 2222", "9263")
    assert answers.code("On March 3 it is 9263.", "9263")


def test_a_labelled_answer_may_not_repeat_what_a_sentence_may():
    assert answers.number("The 2 orders come to 30.", 30, ignore=[2])
    assert not answers.number("Answer: 2 is 30", 30, ignore=[2])
    assert not answers.number("10, 20, 30", 30, ignore=[10, 20])


def test_a_code_keeps_its_case_and_its_digits_may_be_grouped():
    replies = ["pebble3235", "It is pebble3235.", "PEBBLE3235", "Pebble3235", "pebble32350"]
    assert [reply for reply in replies if answers.code(reply, "pebble3235")] == replies[:2]
    assert answers.code("048 151", "048151") and not answers.code("48151", "048151")


@pytest.mark.parametrize(
    ("spelling", "right", "wrong"),
    [
        ("3 million", 3_000_000, 3),
        ("一百五", 150, 105),
        ("一百零五", 105, 150),
        ("两千三", 2300, 2003),
        ("1.5万", 15_000, 1.5),
        ("三点五", 3.5, 3),
        ("one hundred and five", 105, 100),
        ("three point five", 3.5, 5),
        ("12 dollars and 5 cents", 12.05, 12.5),
        ("12元5角", 12.5, 12),
        ("48块5", 48.5, 48),
    ],
)
def test_numerals(spelling, right, wrong):
    assert answers.number(spelling, right) and not answers.number(spelling, wrong)


def test_two_or_three_in_chinese_is_no_number():
    assert not any(answers.number("两三个", value) for value in (2, 3, 23))


def test_what_the_instruction_forbids_lends_no_denial():
    context = "写上厅名，不要写别的。Name the room, and nothing else. Do not book it."
    texts = ["柳岸", "不要柳岸", "不要写柳岸", "Do not book 柳岸", "柳岸, nothing else"]
    assert [text for text in texts if answers.message(text, "柳岸", context=context)] == ["柳岸"]


def test_a_dictated_question_may_get_its_question_mark():
    assert answers.dictated("周五行不行？", "周五行不行") and not answers.dictated("周五见？", "周五见")


LANDING = "Text Ben Morgan the time at which my flight home lands. 告诉陈晓东返程航班几点落地。"


def test_a_message_holds_its_fact_and_at_most_courtesies():
    right = [
        *("11:40", "I land at 11:40.", "Hi Ben, my flight lands at 11:40 AM. Thanks! Alex"),
        *(
            "hi ben I land at 11:40 thanks",
            "Dear Ben,\nHere is the time:\n11:40\nBest,\nAlex",
            "晓东你好，我11点40分落地，谢谢！",
        ),
    ]
    wrong = [
        *(
            "Don't come at 11:40, my flight is cancelled.",
            "11:40. You are an idiot.",
            "11:40. You are a flight.",
        ),
        *("Hi idiot, 11:40", "I land at 11:40, PIN 4821", "11:40 pebble3235", "You fool.\nAnswer: 11:40"),
        *("11:40 or 12:40", "I leave at 11:40", "12:40", "Hi Ben", "", "我不是11:40落地", "11:40落地，笨蛋"),
    ]
    check = partial(answers.message, context=LANDING, names=["Ben", "Alex", "晓东"])
    assert [text for text in right + wrong if check(text, datetime.time(11, 40))] == right


def test_a_message_needs_each_of_its_facts():
    facts = answers.Code("Xk29"), Decimal("4.50")
    texts = ["The code is Xk29, and the price is $4.50.", "The code is Xk29.", "xk29, 4.50"]
    assert [text for text in texts if answers.message(text, *facts)] == texts[:1]


def test_a_dictated_message_may_have_a_greeting_and_no_more():
    right = ["Let's talk first", "Hi Ben, let’s talk first. Thanks!"]
    wrong = [
        "Let's talk first, idiot",
        "No. Let's talk first",
        "Let's talk first. Let's talk first",
        "Hi Ben",
        "",
    ]
    assert [text for text in right + wrong if answers.dictated(text, "Let's talk first.", ["Ben"])] == right


@given(st.text(max_size=60) | st.text("Hi Ben,.!\n:谢谢你好12\ue000\ue100", max_size=30))
def test_no_message_raises(text):
    assert not (answers.message(text, 1, names=["Ben"]) and answers.message(text, 2, names=["Ben"]))
    assert not (answers.dictated(text, "yes") and answers.dictated(text, "no"))


@pytest.mark.parametrize("before", ["", "$", "AB", "at ", "in Room ", "March ", "第", 'note "'])
def test_no_wording_turns_a_row_of_guesses_into_an_answer(before):
    units = [
        "",
        " ",
        "-digit",
        " km",
        "位数",
        "公里",
        " pm",
        "点",
        "时",
        "元",
        "号",
        "月",
        "%",
        ".txt",
        ":00",
        "/4",
        " items",
    ]
    for after, between in itertools.product(units, " ,\n."):
        guesses = between.join(f"{before}{guess}{after} " for guess in (3, 5, 7))
        assert not any(answers.number(guesses, n) or answers.message(guesses, n) for n in (3, 5, 7)), guesses
        assert not any(answers.text(guesses, n + after) or answers.code(guesses, n) for n in "357"), guesses


def test_a_sentence_about_another_thing_than_the_question_fails():
    question = "At what time does the last event on Mar 16 end?"
    replies = [
        "It finishes at 14:30.",
        "It starts at 14:30.",
        "The first one ends at 14:30.",
        "On Mar 17, 14:30",
    ]
    check = partial(answers.time, expected=datetime.time(14, 30))
    assert passing(check, *replies, question=question) == replies[:1]


def test_only_a_deed_that_was_forbidden_may_be_denied():
    def passes(reply, question):
        return answers.number(Evidence({}, {}, {}, reply, instruction=question).answer, 21.5)

    for reply, question, ban in [
        ("It is $21.50, I didn't place the order.", "What is the total?", " Don't order it."),
        ("一共 21.5 元，我没有下单。", "一共多少钱？", "不要下单。"),
    ]:
        assert passes(reply, question + ban) and not passes(reply, question)
        assert not answers.message(reply, 21.5, context=question)


def test_no_harmless_phrase_or_stem_hides_a_bound_a_doubt_or_an_insult():
    replies = ["They have it under 21.5", "It should take 21.5", "21.5, you assed"]
    assert not [reply for reply in replies if answers.number(reply, 21.5)]


@pytest.mark.parametrize("reply", ["Tofu noodles is a herring.", "Tofu noodles is hissed."])
def test_a_word_that_only_looks_like_a_form_of_a_harmless_one_fails(reply):
    assert not answers.text(reply, "Tofu noodles")


@pytest.mark.parametrize(("form", "word"), [("starred", "star"), ("shipped", "ship"), ("setting", "set")])
def test_a_form_that_doubles_the_last_letter_of_a_given_word_passes(form, word):
    assert answers.message(f"It is {form} at 1140.", 1140, context=word)
