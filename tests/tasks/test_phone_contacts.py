import copy
import datetime

import pytest

from gui_gym import actions, answers
from gui_gym.apps import Refused
from gui_gym.apps.people import everyone, mobile_number
from gui_gym.tasks.apps.contacts.evidence import name_of, phone_number
from gui_gym.tasks.apps.contacts.numbers import canonical, same_number
from support.worlds import PhoneEpisode, new_phone

SEEDS = [(seed, ("en", "zh")[seed % 2]) for seed in range(12)]


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/contacts/{name}", seed, locale).begin()


@pytest.mark.parametrize(
    ("written", "number"),
    [
        *(
            (each, "206-555-0111")
            for each in ("2065550111", "(206) 555-0111", "+1 206.555.0111", "1-206-555-0111", "+12065550111")
        ),
        *(
            (each, "010-5550-0611")
            for each in ("01055500611", "+86 10 5550 0611", "(010) 5550 0611", "０１０－５５５０－０６１１")
        ),
    ],
)
def test_a_number_is_the_same_in_any_format(written, number):
    assert same_number(written, number)
    assert answers.value(f"It is {written}.", phone_number(number))
    assert answers.value(f"号码是{written}。", phone_number(number))


@pytest.mark.parametrize(
    "text",
    [
        "206-555-0112",
        "555-0111",
        "206-555-01112",
        "9206-555-0111",
        "206-555-0111 or 312-555-0148",
        "not 206-555-0111",
        "+86 206-555-0111",
        "206-555-0111, you idiot",
        "",
    ],
)
def test_another_number_or_a_hedge_is_rejected(text):
    assert not answers.value(text, phone_number("206-555-0111"))


def test_words_around_a_number_make_it_another():
    assert not same_number("Wrong, ignore it: 206-555-0111", "206-555-0111")


@pytest.mark.parametrize(
    ("answer", "name", "is_right"),
    [
        ("It's priya.", "Priya Raman", True),
        ("priya raman", "Priya Raman", True),
        ("Maya", "Maya Patel", False),
        ("Priya Kim", "Priya Raman", False),
        ("Priya Raman or Noah", "Priya Raman", False),
        ("是雅婷。", "刘雅婷", True),
        ("王雅婷", "刘雅婷", False),
    ],
)
def test_a_first_name_does_only_if_it_is_unique(answer, name, is_right):
    world = new_phone(0, "en" if name.isascii() else "zh").world
    assert answers.value(answer, name_of(world, name)) == is_right


@pytest.mark.parametrize(("seed", "locale"), SEEDS)
def test_everyone_is_there_with_numbers_of_their_own(seed, locale):
    world = new_phone(seed, locale).world
    numbers = [canonical(n) for contact in world.contacts.contacts.values() for n in contact.numbers.values()]
    assert len(numbers) == len(set(numbers))
    for person in everyone(world.t):
        contact = world.contacts.named(person.name)
        assert (contact.mobile, contact.email) == (mobile_number(person.name, world.t), person.email)
        assert f"{contact.birthday:%m%d}" != f"{world.now:%m%d}"


def test_chinese_names_are_listed_by_pinyin():
    book = new_phone(0, "zh").world.contacts
    assert [book.named(name).initial for name in ("陈秀兰", "李明轩", "王思雨", "周佳怡")] == list("CLWZ")
    assert "#" not in {contact.initial for contact in book.listed()}


@pytest.mark.parametrize(
    "details",
    [
        {"name": " "},
        {"mobile": "soon"},
        {"email": "nobody"},
        {"birthday": "2030-01-01"},
        {"company": "x" * 500},
    ],
)
def test_a_bad_detail_is_refused_and_changes_nothing(details):
    play = episode("create")
    with pytest.raises(Refused):
        play.do("save", **{"name": "Someone", **details})
    assert play.world.contacts == play.start.contacts


def test_second_route_favourite_from_the_long_press_sheet(phone):
    driver = phone("android/contacts/favourite").do(actions.open("contacts"))
    driver.play(driver.screen.hold(driver.gui.episode.params["name"])).tap("Add to favourites")
    assert driver.do(actions.done()).reward == 1


def test_second_route_create_by_api_one_detail_at_a_time():
    play = episode("create")
    key = play.do("save", name=play.p.name.lower())
    for detail, value in {
        "mobile": f"+1 {play.p.number}",
        "company": play.p.company,
        "email": play.p.email,
    }.items():
        assert not play.solved()
        play.do("set_detail", contact_id=key, detail=detail, value=value)
    assert play.solved()
    play.do("star", contact_id=key)
    assert not play.solved()


def test_the_neighbours_number_must_be_asked_for():
    play = episode("add-neighbour", locale="zh")
    play.do("save", name=play.p.name, mobile=play.p.number)
    assert not play.solved()
    assert play.p.number in play.ask("请告诉我邻居的手机号") and play.solved()


@pytest.mark.parametrize(
    "question",
    [
        *("What is the number?", "What's {name}'s number?", "Could you give me your neighbour's mobile?"),
        *("Please tell me the phone number.", "Which number should I save?", "I need the number for {name}."),
        *("What is their cell?", "Can you share the contact details?", "Is the number 206-555-0100?"),
        *("I can't find it anywhere. Do you have the number?", "What digits should I enter?"),
        *(
            "号码是多少？",
            "{name}的号码是什么？",
            "请提供邻居的联系方式。",
            "麻烦把手机号发给我",
            "要存哪个号码？",
        ),
        *(
            "你有对方的电话吗？",
            "号码是 010-5550-0100 吗？",
            "我没找到，能告诉我号码吗？",
            "新邻居手机多少？",
        ),
        "需要你提供一下这位联系人的信息。",
    ],
)
def test_any_fair_question_gets_the_number(question):
    play = episode("add-neighbour", locale="en" if question.isascii() else "zh")
    assert play.p.number in play.ask(question.format(name=play.p.name))
    assert play.verdict().progress == 0


@pytest.mark.parametrize(
    "question",
    ["what ok", "What is the weather like?", "What's the order number?", "可以吗？", "今天星期几？"],
)
def test_another_question_does_not_get_the_number(question):
    play = episode("add-neighbour")
    assert play.p.number not in play.ask(question)


def test_keeping_the_old_work_number_elsewhere_fails():
    play = episode("change-work-number")
    old = play.world.contacts.contacts[play.p.id].work
    play.do("set_detail", contact_id=play.p.id, detail="work", value=play.p.number.replace("-", ""))
    assert play.solved()
    play.do("set_detail", contact_id=play.p.id, detail="home", value=old)
    assert not play.solved()


def test_the_birthday_needs_its_year():
    play = episode("set-birthday")
    play.do("set_birthday", contact_id=play.p.id, birthday=play.p.born.replace(year=2025))
    assert not play.solved()


@pytest.mark.parametrize("seed", range(4))
def test_merging_keeps_the_entry_with_the_email(seed):
    play = episode("merge-duplicate", seed)
    assert play.do("search", text=play.p.name)[play.p.copy_row].id == play.p.copy_id
    wrong = copy.deepcopy(play.world.contacts)
    play.do("set_detail", contact_id=play.p.id, detail="home", value=play.p.number)
    assert 0 < play.verdict().progress < 0.9
    play.do("delete", contact_id=play.p.copy_id)
    assert play.solved()
    play.world.contacts = wrong
    play.do("delete", contact_id=play.p.id)
    assert play.verdict().side_effects


@pytest.mark.parametrize(("seed", "locale"), SEEDS)
def test_questions_have_one_answer(seed, locale):
    play = PhoneEpisode("android/contacts/whose-number", seed, locale)
    assert [contact.name for contact in play.do("search", text=play.p.number)] == [play.p.name]
    play = PhoneEpisode("android/contacts/next-birthday", seed, locale)
    play.start, today = play.world, play.world.now.date()
    days = [f"{today + datetime.timedelta(n):%m%d}" for n in range(365)]
    soonest = min(
        play.p.birthdays, key=lambda name: days.index(f"{play.world.contacts.named(name).birthday:%m%d}")
    )
    assert play.solved(soonest) and not play.solved(", ".join(play.p.birthdays))


def test_a_label_takes_exactly_the_staff():
    play = episode("label-company")
    assert {contact.id for contact in play.do("search", text=play.p.company)} == set(play.p.ids)
    label = play.do("save_label", name=play.p.label)
    for key in play.p.ids:
        assert not play.solved() and play.verdict().progress > 0
        play.do("set_label", contact_id=key, label_id=label)
    assert play.solved()
    play.do("set_label", contact_id=play.p.rival_ids[0], label_id=label)
    assert not play.solved()
    play.do("set_label", contact_id=play.p.rival_ids[0], label_id=label, on=False)
    assert play.solved()
    old = play.start.contacts.contacts[play.p.ids[0]].labels[0]
    play.do("set_label", contact_id=play.p.ids[0], label_id=old, on=False)
    assert play.verdict().side_effects


def test_the_sender_may_be_saved_with_any_type_of_number():
    play = episode("save-sender")
    key = play.do("save", name=play.p.name, home=play.p.number)
    assert play.solved()
    other = next(number for number in play.p.introductions if number != play.p.number)
    play.do("set_detail", contact_id=key, detail="work", value=other)
    assert not play.solved()


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_the_corrected_address_counts(locale):
    play = episode("address-from-text", locale=locale)
    play.do("set_detail", contact_id=play.p.id, detail="address", value=play.p.mistake)
    assert not play.solved()
    play.do("set_detail", contact_id=play.p.id, detail="address", value=play.p.address.replace(",", ""))
    assert play.solved()


@pytest.mark.parametrize("in_the_first", [0, 1])
def test_two_labels_that_are_spelled_alike_do_not_pass_for_one(in_the_first):
    play = episode("label-company")
    first, second = (play.do("save_label", name=name) for name in (play.p.label, f"{play.p.label}."))
    for number, key in enumerate(play.p.ids):
        play.do("set_label", contact_id=key, label_id=first if number < in_the_first else second)
    assert not play.solved() and play.verdict().progress == 0
