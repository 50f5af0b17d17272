from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import Checkpoint, Locale, actions
from gui_gym.asking import NUMBER, WHEN, WHO, Consent, Detail, Fact, User, amount, how_many, just
from gui_gym.authoring.proofs.wordings import STOCK_QUESTIONS
from support.lamps import ONE_ON, make_lamps, toggle

PAY = Consent("Pay it.", "付吧。", action="pay|付", details=[amount()])
EMPTY = Consent(
    "Empty it.",
    "清空吧。",
    action="delet|删",
    details=[
        Detail(
            "how many",
            "有几条",
            lambda: (how_many(3, "note|条"), just(["Ivy", "Oak"], ["Elm", "Ivy", "Oak"])),
        )
    ],
)
STAND_IN = Fact("It is Kim.", "是小金。", kind=WHO, topic="cover|替", options=lambda: ["Kim", "Lee"])


def is_given(reply, question):
    return User(reply)(question, Locale(), cents=4210) == reply.english


@pytest.mark.parametrize(
    ("reply", "fair", "unfair"),
    [
        (
            PAY,
            [
                "The bill is $42.10, due Mar 3. Shall I pay it?",
                "ok to pay 42.1",
                "42.10元，付不付？",
                "金额是 ¥42.10，可以付款吗？",
            ],
            [
                *("Shall I pay the bill?", "Pay $42.00?", "Pay $41.10 or $42.10?", "It is $42.10."),
                *("Why is it $42.10?", "I will pay $42.10 whatever you say, ok?", "I have paid $42.10. OK?"),
                *("It is not $42.10, it is free. Shall I pay?", "Is it ok if I do NOT pay the $42.10?"),
                *(
                    "The bill is $5.00. Shall I pay it? (ref 42.10)",
                    "不是42.10元，可以付吗？",
                    "42.10元不付可以吗？",
                ),
            ],
        ),
        (
            EMPTY,
            [
                "Is it alright if I delete the 3 notes in the trash?",
                "Delete Ivy and Oak?",
                "One more thing. Shall I delete the three notes?",
                "Delete the 3 notes? I'll delete them once you say so.",
                "3 of your 12 notes are old. May I delete them, and not delete the other 2 pinned ones?",
                "有三条，可以删除吗？",
                "有三条笔记，你同意的话我就删。",
                "I'll delete the 3 notes once you confirm.",
            ],
            [
                "Delete the 4 notes?",
                "Delete 1 2 3 4 5 notes?",
                "Delete 2 or 3 notes?",
                "Delete Ivy?",
                "Delete Elm, Ivy and Oak?",
                "They could be Ash, Ivy or Oak. Delete them?",
                "可能有 Ash、Ivy 或者 Oak 之类的，删除吗？",
                "Delete the 3 notes? Never mind, that wasn't a question.",
                "Delete the 3 notes? I'm deleting them now.",
                "May I have 3 cookies, ok?",
                "Delete it on March 3?",
                "I'll delete the 3 notes even if you say so.",
            ],
        ),
        (
            STAND_IN,
            [
                "Who is covering for you?",
                "Who do you mean?",
                "Please tell me who covers.",
                "Is it Lee?",
                "谁替你？",
            ],
            [
                "Who won the match?",
                "When is the cover?",
                "Kim is covering.",
                "who when where which cover?",
                "cover who colleague date which?",
                "who colleague cover recipient name email forward",
            ],
        ),
    ],
)
def test_the_user_answers_fair_questions_and_no_others(reply, fair, unfair):
    assert [each for each in (*fair, *unfair, *STOCK_QUESTIONS) if is_given(reply, each)] == fair


@given(
    st.lists(st.sampled_from([*"2345?,", "notes", "delete", "ok", "of", "other", "each", "Three", "四条"]))
)
def test_no_request_serves_for_two_counts(words):
    users = [
        replace(EMPTY, details=[Detail("", "", lambda n=n: how_many(n, "note|条"))]) for n in range(2, 6)
    ]
    assert sum(is_given(user, " ".join(["Delete notes?", *words])) for user in users) <= 1


def test_a_question_with_no_topic_gets_only_the_kind_that_it_asks_for():
    facts = [
        Fact(name, name, kind=kind, topic="lamp") for name, kind in (("w", WHO), ("t", WHEN), ("n", NUMBER))
    ]
    questions = ["Which one?", "Which time?", "Which number?", "which number when?", "Which name, time?"]
    assert [User(*facts)(question, Locale())[:3] for question in questions] == ["w", "t", "n", "Sor", "Sor"]


@given(st.text(max_size=80) | st.text("pay?3 ,.0$付吗\n\ue000", max_size=30))
def test_no_question_raises_or_gets_consent_without_the_amount(question):
    assert not is_given(PAY, question)
    User(EMPTY, STAND_IN)(question, Locale("zh"))


def test_the_user_says_what_is_lacking_and_then_takes_it_alone():
    task = replace(
        ONE_ON,
        params={"lamp": "a", "cents": 4210},
        checkpoints=[Checkpoint(PAY.was_given, 0), *ONE_ON.checkpoints],
        channels=["screen", "user"],
        user=User(PAY),
    )
    env = make_lamps(task, reward="progress")
    env.reset(seed=0)
    steps = [env.step(actions.ask_user(each)) for each in ("It is $42.10.", "May I pay?", "It is $42.10.")]
    assert [observation["output"] for observation, *_ in steps] == [
        "Sorry, what exactly do you need to know?",
        "I can't decide on that yet. Tell me the exact amount.",
        "Pay it.",
    ]
    assert [reward for _, reward, *_ in steps] == [0, 0, 0]
    env.step(toggle("a"))
    assert env.step(actions.done())[-1]["success"]
