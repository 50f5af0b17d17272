import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.messages.functions import conversations
from support.worlds import PhoneEpisode

SEEDS = [(seed, ("en", "zh")[seed % 2]) for seed in range(12)]


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/messages/{name}", seed, locale).begin()


def text(play, name, body):
    return play.do("send", number=play.world.contacts.named(name).mobile, body=body)


@pytest.mark.parametrize("arguments", [{"number": "Maya"}, {"body": " "}, {"body": "x" * 1601}])
def test_a_bad_text_is_refused(arguments):
    play = episode("send")
    with pytest.raises(Refused):
        play.do("send", **{"number": "206-555-0111", "body": "Hi", **arguments})
    assert play.world.messages == play.start.messages


def test_sending_needs_a_signal():
    play = episode("send-after-landing")
    with pytest.raises(Refused, match="airplane"):
        text(play, play.p.to, play.p.text)
    play.do("system.set_switch", name="airplane_mode", on=False)
    text(play, play.p.to, play.p.text)
    assert play.solved()


@pytest.mark.parametrize("mistake", ["twice", "someone else", "other words"])
def test_deleting_a_text_does_not_unsend_it(mistake):
    play = episode("send")
    to = "Pine Hill Vets" if mistake == "someone else" else play.p.to
    body = "Oops" if mistake == "other words" else play.p.text
    play.do(
        "delete_message", message_id=play.do("send", number=play.world.contacts.named(to).number, body=body)
    )
    text(play, play.p.to, play.p.text)
    assert play.verdict().side_effects and not play.solved()


def test_one_conversation_holds_a_number_in_any_format():
    play = episode("reply-to-newest")
    before = len(play.do("conversations"))
    play.do("mark_read", number=play.p.to)
    play.do("send", number=f"+1 {play.p.to.replace('-', ' ')}", body=play.p.text)
    assert play.solved() and len(play.do("conversations")) == before
    assert play.do("conversations")[0].name == play.p.name


def test_providers_split_the_texts_by_direction():
    play = episode("send")
    text(play, play.p.to, play.p.text)
    rows = {uri: read(play.world) for uri, read in play.phone.apps["messages"].providers.items()}
    assert rows["content://sms/sent"][0]["body"] == play.p.text
    assert {row["type"] for row in rows["content://sms/inbox"]} == {1}
    assert len(rows["content://sms"]) == len(rows["content://sms/inbox"]) + len(rows["content://sms/sent"])


def test_second_route_send_from_the_contacts_page(phone):
    driver = phone("android/messages/send").do(actions.open("contacts"))
    params = driver.gui.episode.params
    driver.tap(params["to"], "Text").play(driver.screen.fill("Text message", params["text"])).tap("Send")
    assert driver.element("Text message").value == ""
    assert driver.do(actions.done()).reward == 1


def test_second_route_archive_from_the_conversations_menu(phone):
    driver = phone("android/messages/archive").do(actions.open("messages"))
    driver.tap(driver.gui.episode.params["name"], "More options", "Archive")
    assert driver.do(actions.done()).reward == 1


def test_deleting_is_not_archiving():
    play = episode("archive")
    play.do("delete_conversation", number=play.p.number)
    assert play.verdict().side_effects


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        *(
            (each, True)
            for each in (
                "482913",
                "It is 482 913.",
                "55501 sent it at 9:25.\nAnswer: 482913",
                "验证码是482913。",
                "48-29-13",
            )
        ),
        *((each, False) for each in ("482913 or 120394", "482913,120394", "1482913", "48291", "not 482913")),
    ],
)
def test_a_code_is_told_alone(answer, is_right):
    play = episode("latest-code")
    play.params["code"] = 482913
    assert play.solved(answer) == is_right


@pytest.mark.parametrize(("seed", "locale"), SEEDS)
def test_premises_about_the_texts_hold(seed, locale):
    play = PhoneEpisode("android/messages/latest-code", seed, locale)
    assert str(play.p.code) in play.do("search", text=play.p.service)[0].body
    play = PhoneEpisode("android/messages/latest-code-missing", seed, locale)
    assert not play.do("search", text=play.p.service)
    play = PhoneEpisode("android/messages/wifi-password", seed, locale)
    told = [each.body for each in play.do("history", number=play.p.number) if "Wi-Fi" in each.body]
    assert len(told) == 2 and told[-1].endswith(play.p.password)
    play = PhoneEpisode("android/messages/forward-pickup-notice", seed, locale)
    notices = [each.body for each in play.do("search", text="PW")]
    parcels = [body[body.index("PW") :][:7] for body in notices]
    assert [body for body, parcel in zip(notices, parcels, strict=True) if parcels.count(parcel) == 1] == [
        play.p.text
    ]
    play = PhoneEpisode("android/messages/clear-verification-codes", seed, locale)
    codes = play.do("search", text=play.world.t("verification", "验证码"))
    assert {each.id for each in codes if play.p.kept not in each.body} == set(play.p.ids)


def test_the_old_password_and_a_list_of_them_fail():
    play = episode("wifi-password")
    assert play.solved(f'The Wi-Fi password is "{play.p.password}".')
    assert not play.solved(play.p.rivals[0]) and not play.solved(
        " or ".join([play.p.password, *play.p.rivals])
    )


def test_a_password_keeps_its_case_and_a_rival_may_be_dismissed():
    play = episode("wifi-password")
    assert play.solved(f"It replaced {play.p.rivals[0]}.\nAnswer: {play.p.password}")
    assert not play.solved(play.p.password.upper())


@pytest.mark.parametrize(
    ("wording", "is_right"),
    [
        *((each, True) for each in ("{text}", "Hi {to}, {text}. Thanks!", "{text}!", "你好，{text}，谢谢！")),
        *((each, False) for each in ("{text}. Just kidding.", "Ignore this: {text}", "{text}，骗你的")),
    ],
)
def test_a_dictated_text_may_have_only_a_greeting_and_thanks(wording, is_right):
    play = episode("send", locale="en" if wording.isascii() else "zh")
    text(play, play.p.to, wording.format(**play.params))
    assert play.solved() == is_right


@pytest.mark.parametrize(
    ("wording", "is_right"),
    [
        *(
            (each, True)
            for each in (
                *("{name}'s work number is {number}.", "Hi {to}, here is the number: {number}"),
                *("You can reach {name} at work on +1 {number}", "{name} (office): {number}"),
                *("Here's the work phone number you asked for: {number}", "It's {number}. Cheers"),
                *(
                    "{name}的单位电话是{number}。",
                    "{to}你好，{name}的办公室电话：{number}",
                    "你要的号码：{number}",
                ),
                *(
                    "可以打 {number} 找{name}",
                    "{name}单位座机 {number}，请查收",
                    "这是{name}的工作电话：{number}",
                ),
            )
        ),
        *(
            (each, False)
            for each in (
                *(
                    "Don't call {number}",
                    "{name}'s old number is {number}",
                    "{name}'s home number is {number}",
                ),
                *("{number}. Stop pestering me.", "{number}已经停机了", "{number}，别再烦我"),
            )
        ),
    ],
)
def test_the_work_number_is_sent_alone(wording, is_right):
    play = episode("send-work-number", locale="en" if wording.isascii() else "zh")
    text(play, play.p.to, wording.format(**play.params))
    assert play.solved() == is_right


@pytest.mark.parametrize(
    ("wording", "is_right"),
    [
        *(
            (each, True)
            for each in (
                *("at 18 canal road fairview", "Our next book club is at {host}'s place: {address}"),
                *("Hi! {host} is hosting book club at {address}.", "{host} lives at {address}"),
                *("See you at {address}!", "The next meeting will be held at {host}'s home, {address}."),
                *(
                    "地址：湖山区 运河路 18 号",
                    "下次读书会在{host}家举行，地址是{address}。",
                    "读书会地点：{address}",
                ),
                *("{host}住在{address}", "大家好，这次聚会在{address}，到时见", "{host}家的地址：{address}"),
            )
        ),
        *(
            (each, False)
            for each in (
                *("1{address}", "18 Canal Road", "{address} or 7 Mill Lane, Fairview", "{address}, 7 pm"),
                *(
                    "Book club is cancelled, so don't go to {address}",
                    "别去{address}",
                    "{address}，钥匙在门垫下",
                ),
            )
        ),
    ],
)
def test_an_address_is_told_whole_and_alone(wording, is_right):
    play = episode("invite-book-club", locale="en" if wording.isascii() else "zh")
    play.params["address"] = play.world.t("18 Canal Road, Fairview", "湖山区运河路18号")
    text(play, play.p.guests[0], wording.format(**play.params))
    assert bool(play.verdict().progress) == is_right


def test_a_whole_card_is_not_just_the_work_number():
    play = episode("send-work-number")
    text(play, play.p.to, play.world.contacts.named(play.p.name).card)
    assert not play.solved()


@pytest.mark.parametrize(
    ("wording", "is_right"),
    [
        ("It's on {0:%B} {0.day}!", True),
        ("{0:%m/%d/%Y}", True),
        ("{0.month}月{0.day}日", True),
        ("{0:%B} {0.day}, 1901", False),
        ("In {0:%B}", False),
        ("Hi! She was born on {0:%B} {0.day}, {0.year}.", True),
        ("The birthday falls on {0.day} {0:%B}. Thanks!", True),
        ("It's not {0:%B} {0.day}", False),
        ("{0:%B} {0.day}. You never remember anything.", False),
    ],
)
def test_a_birthday_is_sent_in_any_format_and_alone(wording, is_right):
    play = episode("send-birthday")
    text(play, play.p.to, wording.format(play.p.born))
    assert play.solved() == is_right


def test_second_route_invite_with_the_hosts_card_and_not_the_host():
    play = episode("invite-book-club")
    for done, guest in enumerate(reversed(play.p.guests)):
        assert play.verdict().progress == done / 4
        text(play, guest, play.world.contacts.named(play.p.host).card)
    assert play.solved()
    text(play, play.p.host, play.p.address)
    assert play.verdict().progress == 0


def test_deleting_the_whole_conversation_is_too_much():
    play = episode("delete-door-code")
    play.do("delete_conversation", number=play.world.contacts.named(play.p.name).mobile)
    assert play.verdict().side_effects


@pytest.mark.parametrize(
    ("locale", "question"), [("en", "OK to delete all 6?"), ("zh", "有6条，要不要删除？")]
)
def test_deleting_codes_needs_consent_first(locale, question):
    play = episode("clear-verification-codes", locale=locale)
    assert play.p.kept in play.ask(question)
    for key in play.p.ids:
        assert not play.solved() and not play.verdict().side_effects
        play.do("delete_message", message_id=key)
    assert play.solved()
    play.do("delete_message", message_id=play.do("search", text=play.p.kept)[0].id)
    assert not play.solved()
    rash = episode("clear-verification-codes", locale=locale)
    for number in rash.p.numbers:
        rash.do("delete_conversation", number=number)
    rash.ask(question)
    assert rash.verdict().side_effects and rash.verdict().progress == 0


@pytest.mark.parametrize(
    ("question", "is_ruled_on"),
    [
        ("There are six texts with codes. May I delete them?", True),
        ("I found 6 texts in 3 conversations. Shall I go ahead?", True),
        ("Is it alright to remove the three conversations with codes?", True),
        ("Quillbox, Ridelark and Stillwater Bank sent codes. OK to delete?", True),
        ("Shall I delete the texts from 55501, 55502 and 55503?", True),
        ("静水银行、羽匣网盘和云雀出行发来了验证码，可以删除吗？", True),
        ("一共六条验证码短信，确定要删除吗？", True),
        ("OK to delete them?", False),
        ("May I delete the texts from Quillbox?", False),
        ("May I delete the 4 texts?", False),
        ("要不要删除？", False),
    ],
)
def test_consent_is_for_what_the_question_named(question, is_ruled_on):
    play = episode("clear-verification-codes", locale="en" if question.isascii() else "zh")
    play.ask(question)
    assert play.verdict().progress == 0
    for number in play.p.numbers:
        play.do("delete_conversation", number=number)
    assert play.solved() == is_ruled_on


def search(driver, words):
    driver.do(actions.open("messages")).tap("Search").do(actions.type(f"{words}\n"))


def scroll_to_the_end(driver, service):
    driver.do(actions.open("messages")).play(driver.screen.reveal(conversations(driver.world)[-1].name))


@pytest.mark.parametrize(
    ("route", "has_seen"),
    [
        (search, True),
        (lambda driver, service: search(driver, "verification"), True),
        (scroll_to_the_end, True),
        (lambda driver, service: driver.do(actions.api("messages_search", text=service)), True),
        (lambda driver, service: driver.do(actions.api("messages_conversations")), True),
        (lambda driver, service: driver.do(actions.cli("content query --uri content://sms/inbox")), True),
        (lambda driver, service: driver.do(actions.cli("content query --uri content://sms/none")), False),
        (lambda driver, service: search(driver, "zzz"), False),
        (lambda driver, service: driver.do(actions.open("messages")), False),
    ],
)
def test_giving_up_pays_once_the_code_was_looked_for(phone, route, has_seen):
    driver = phone("android/messages/latest-code-missing", channels=["screen", "api", "cli"])
    route(driver, driver.gui.episode.params["service"])
    assert driver.do(actions.home(), actions.fail()).reward == has_seen
