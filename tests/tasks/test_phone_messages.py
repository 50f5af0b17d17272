import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.messages.evidence import tells_code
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
                "55501 sent 482913 at 9:25",
                "验证码是482913。",
                "48-29-13",
            )
        ),
        *((each, False) for each in ("482913 or 120394", "482913,120394", "1482913", "48291", "not 482913")),
    ],
)
def test_a_code_is_told_alone(answer, is_right):
    assert tells_code(answer, 482913) == is_right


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
    ],
)
def test_a_birthday_may_be_sent_in_any_words(wording, is_right):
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


@pytest.mark.parametrize(("locale", "question"), [("en", "OK to delete them?"), ("zh", "要不要删除？")])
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
