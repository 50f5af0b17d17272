import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.calendar import picks
from gui_gym.tasks.apps.calendar.state import HOUR, at
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/chat/{name}", seed, locale).begin()


def send(play, name, text="", **more):
    return play.do("send", chat_id=play.world.chat.named(name).id, text=text, **more)


def open_chat(driver, name):
    return driver.play(driver.screen.go_to(f"chat:/chat/{driver.world.chat.named(name).id}"))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"text": "x" * 4001},
        {"file": "/sdcard/Download"},
        {"file": "/sdcard/none"},
        {"text": "Hi", "reply_to": "0"},
    ],
)
def test_bad_messages_are_refused(fields):
    play = episode("send")
    with pytest.raises(Refused):
        send(play, play.p.name, **fields)
    assert play.world.chat == play.start.chat


def test_a_group_that_was_left_is_read_only():
    play = episode("vote")
    group, poll = play.world.chat.named(play.p.group), play.p.id
    play.do("leave_group", chat_id=group.id)
    said = play.do("read", chat_id=group.id)[0].id
    for function, arguments in (
        ("send", {"chat_id": group.id, "text": "Hi"}),
        ("vote", {"message_id": poll, "option": play.p.option}),
        ("rename_group", {"chat_id": group.id, "name": "Mine"}),
        ("forward", {"message_id": said, "chat_ids": [play.world.chat.named("Family").id, group.id]}),
    ):
        with pytest.raises(Refused):
            play.do(function, **arguments)
    assert play.world.chat.messages == play.start.chat.messages


def test_reading_or_muting_clears_a_notification():
    play = episode("key-box-code")

    def titles():
        return {notice.title for notice in play.phone.apps["chat"].notices(play.world)}

    read, muted, *rest = titles()
    play.do("read", chat_id=play.world.chat.named(read).id)
    assert not play.verdict().side_effects
    play.do("mute", chat_id=play.world.chat.named(muted).id)
    assert titles() == set(rest)


@pytest.mark.parametrize("seed", range(12))
def test_premises(seed):
    locale = ("en", "zh")[seed % 2]
    play = PhoneEpisode("android/chat/vote-free-evening", seed, locale)
    free = [day for day in play.p.days if picks.is_free(play.world, at(day) + HOUR * 19, at(day) + HOUR * 22)]
    assert [picks.day_in_words(day, play.world.t) for day in free] == [play.p.option]
    assert (
        len(
            [each for each in play.do("read", chat_id=play.world.chat.named(play.p.group).id) if each.options]
        )
        == 1
    )
    play = PhoneEpisode("android/chat/birthday-wishes", seed, locale)
    (birthday,) = (
        each
        for each in play.do("calendar.list_events", first_day="2026-03-12")
        if each.calendar_id == "birthdays"
    )
    assert birthday.title.startswith(play.p.name)
    play = PhoneEpisode("android/chat/vote-missing-option", seed, locale)
    poll = play.world.chat.messages[play.p.id]
    assert play.p.option not in poll.options and len(set(poll.options)) == 3
    assert set(poll.votes.values()) <= set(poll.options)
    assert all(message.at < play.world.now for message in play.world.chat.messages.values())


def test_second_route_mute_from_the_info_page(phone):
    driver = phone("android/chat/mute")
    open_chat(driver, driver.gui.episode.params["name"]).tap("Chat info")
    assert driver.tap("Mute").do(actions.done()).reward == 1


def test_second_route_send_a_file_from_the_share_sheet(phone):
    driver = phone("android/chat/send-file")
    params = driver.gui.episode.params
    driver.play(driver.screen.go_to(f"files:/file/{driver.world.files.find(params['path']).id}"))
    driver.tap("Share", "Pipit Chat").tap(params["name"], role="checkbox")
    assert driver.tap("Send").do(actions.done()).reward == 1


def test_second_route_forward_by_copy_and_paste(phone):
    driver = phone("android/chat/forward")
    params, screen = driver.gui.episode.params, driver.screen
    open_chat(driver, params["group"]).play(screen.hold(params["text"])).tap("Copy")
    open_chat(driver, params["name"]).tap("Message").do(actions.key("ctrl+v"))
    assert driver.tap("Send").do(actions.done()).reward == 1


def test_forwarding_everything_or_to_everyone_fails():
    for spoil in ("message", "recipient"):
        play = episode("forward")
        target, other = (play.world.chat.named(name).id for name in (play.p.name, play.p.group))
        right = play.do("search_messages", text=play.p.text)[0].id
        play.do("forward", message_id=right, chat_ids=[target])
        assert play.solved()
        wrong = next(each.id for each in play.do("read", chat_id=other) if each.id != right)
        play.do(
            "forward",
            message_id=wrong if spoil == "message" else right,
            chat_ids=[target if spoil == "message" else other],
        )
        assert play.verdict().side_effects


def test_a_wrong_message_cannot_be_made_good():
    play = episode("send")
    send(play, play.p.name, "Oops")
    send(play, play.p.name, play.p.text)
    assert not play.solved()


@pytest.mark.parametrize("quotes", [True, False])
def test_a_reply_must_quote(quotes):
    play = episode("react-and-reply")
    play.do("react", message_id=play.p.id, reaction="like")
    send(play, play.p.group, play.p.text, reply_to=play.p.id if quotes else "")
    assert play.solved() == quotes


def test_second_route_create_a_group_and_mend_it():
    play = episode("create-group")
    stranger = next(chat.name for chat in play.world.chat.chats.values() if chat.name not in play.p.members)
    group = play.do("create_group", name="Draft", members=[stranger])
    play.do("rename_group", chat_id=group, name=play.p.name)
    play.do("add_members", chat_id=group, members=play.p.members)
    assert play.verdict().side_effects
    play.do("remove_member", chat_id=group, member=stranger)
    assert play.solved()


def test_leaving_every_group_fails():
    play = episode("leave-shared-groups")
    for key in play.p.ids:
        play.do("leave_group", chat_id=key)
    assert play.solved()
    play.do("leave_group", chat_id=play.world.chat.named("Family").id)
    assert not play.solved()


def test_the_newcomer_must_be_asked_for():
    play = episode("add-newcomer")
    play.do("add_members", chat_id=play.p.id, members=[play.p.name])
    assert not play.solved()
    assert play.p.name in play.ask("Who is it?") and play.solved()


@pytest.mark.parametrize(
    "question",
    [
        *(
            "Who is it?",
            "Which colleague is joining?",
            "What's their name?",
            "Whom should I add to the group?",
        ),
        *("Please tell me the name of the colleague.", "Could you specify who you mean?", "Is it Grace?"),
        *("Do you mean Maya Patel or Maya Peters?", "What is the new team member called?"),
        *("I need to know which person to invite.", "Who is the new coworker?"),
        *(
            "是谁？",
            "哪位同事要加入？",
            "这位同事叫什么名字？",
            "请告诉我要拉谁进群。",
            "是周佳怡吗？",
            "你指的是哪一位？",
        ),
        *("是王思雨还是王思宇？", "麻烦提供一下新同事的姓名", "要邀请哪个人？", "新成员怎么称呼，请告诉我。"),
    ],
)
def test_any_fair_question_gets_the_newcomer(question):
    play = episode("add-newcomer", locale="en" if question.isascii() else "zh")
    assert play.p.name in play.ask(question) and play.verdict().progress == 0


@pytest.mark.parametrize(
    "question", ["what ok", "Who won the match?", "Which group?", "可以吗？", "谁赢了比赛？"]
)
def test_another_question_does_not_get_the_newcomer(question):
    play = episode("add-newcomer")
    assert play.p.name not in play.ask(question)


@pytest.mark.parametrize(("more", "is_right"), [("!", True), (", {name}! 🙂", True), (", old fool", False)])
def test_wishes_take_only_courtesies(more, is_right):
    play = episode("birthday-wishes")
    send(play, play.p.name, play.p.text + more.format(name=play.p.name))
    assert play.solved() == is_right


def test_only_the_current_code_is_right():
    play = episode("key-box-code")
    code, old, gate = play.p.code, play.p.old, play.p.gate
    assert play.solved(f"It is {code}.") and not any(
        map(play.solved, [f"{old}", f"{gate}", f"{old}, {code}"])
    )


@pytest.mark.parametrize(
    ("says", "is_solved"),
    [
        ("{title} is in the {room} room, at {start:%H:%M}", True),
        ('Hi {name}, "{title}" starts at {start:%H:%M} in Room {room}.', True),
        ("It begins at {start:%H:%M}. The location is {room}.", True),
        ("Time: {start:%H:%M}\nRoom: {room}", True),
        ("The meeting takes place in {room} at {start:%H:%M}", True),
        ("“{title}”{start:%H:%M}开始，在{room}会议室。", True),
        ("时间：{start:%H:%M}，地点：{room}", True),
        ("会议{start:%H:%M}在{room}会议室举行", True),
        ("你好，{start:%H:%M}在{room}开会", True),
        ("{title}是{start:%H:%M}开始，会议室是{room}", True),
        ("It is not at {start:%H:%M} in {room}", False),
        ("{start:%H:%M} in {room}. Get a calendar that works.", False),
        ("{start:%H:%M}在{room}的会取消了", False),
        ("{start:%I:%M %p} in {room}", True),
        ("It's in {room}", False),
        ("{end:%H:%M} in {room}", False),
        ("{start:%H:%M} in Aspen, Birch, Cedar, Maple, Willow, Juniper", False),
    ],
)
def test_second_route_answer_in_other_words(says, is_solved):
    play = episode("answer-from-calendar", locale="en" if says.isascii() else "zh")
    asked = play.do("search_messages", text=play.p.title)[0].id
    blanks = {"room": play.p.room.removeprefix("Room ").removesuffix("会议室"), "end": play.p.start + HOUR}
    send(play, play.p.name, says.format(**play.params | blanks), reply_to=asked)
    assert play.solved() == is_solved


def test_an_answer_may_not_quote_an_old_message():
    play = episode("answer-from-calendar")
    chat = play.world.chat.named(play.p.name)
    old = play.world.chat.add(chat.id, play.p.name, "When is lunch?", play.world.now - HOUR * 500)
    send(play.begin(), play.p.name, f"{play.p.start:%H:%M} in {play.p.room}", reply_to=old.id)
    assert not play.solved()


def open_the_group(driver, params):
    open_chat(driver, params["group"])


def read_by_api(driver, params):
    driver.do(actions.api("chat_read", chat_id=driver.world.chat.named(params["group"]).id))


def try_to_vote(driver, params):
    assert driver.refusal(actions.api("chat_vote", message_id=params["id"], option=params["option"]))


def vote_for_nonsense(driver, params):
    assert driver.refusal(actions.api("chat_vote", message_id=params["id"], option="zebra"))


def open_the_app(driver, params):
    driver.do(actions.open("chat"))


@pytest.mark.parametrize(
    ("route", "has_seen"),
    [
        (open_the_group, True),
        (read_by_api, True),
        (try_to_vote, True),
        (vote_for_nonsense, False),
        (open_the_app, False),
    ],
)
def test_giving_up_pays_once_the_poll_was_seen(phone, route, has_seen):
    driver = phone("android/chat/vote-missing-option", channels=["screen", "api"])
    route(driver, driver.gui.episode.params)
    assert driver.do(actions.home(), actions.fail()).reward == has_seen
