"""Looking is harmless, and nothing else that lasts is."""

import pytest

from gui_gym import actions
from gui_gym.apps.calls import lasting
from gui_gym.apps.devices import default_device
from gui_gym.envs.android import shell
from support.worlds import Episode, PhoneEpisode


@pytest.fixture(params=["en", "zh"])
def pinned(request):
    play = PhoneEpisode("android/notes/pin", locale=request.param).begin()
    play.do("pin", note_id=play.p.id)
    assert play.solved()
    return play


def permit(play, function, granted, app="chat", permission="photos"):
    arguments = {"app": app, "permission": permission, "granted": granted}
    play.phone.call(play.phone.apps["system"].functions[function], arguments)


@pytest.mark.parametrize(
    ("decisions", "is_harmless"),
    [
        ([("answer_prompt", True)], True),
        ([("answer_prompt", False)], True),
        ([("answer_prompt", False), ("answer_prompt", True)], True),
        ([("answer_prompt", True), ("set_permission", True)], True),
        ([("answer_prompt", True), ("set_permission", False)], True),
        ([("set_permission", True), ("set_permission", False)], True),
        ([("set_permission", True), ("set_permission", False), ("answer_prompt", True)], True),
        ([("set_permission", True)], False),
        ([("set_permission", False), ("set_permission", True)], False),
        ([("answer_prompt", False), ("set_permission", True)], False),
    ],
)
def test_a_permission_may_be_granted_only_when_the_app_asks(pinned, decisions, is_harmless):
    for function, granted in decisions:
        permit(pinned, function, granted)
    assert pinned.solved() == is_harmless


def test_no_permission_may_be_granted_unasked(pinned):
    for name, app in pinned.world.system.apps.items():
        for permission in [each for each in app.requests if not app.permissions.get(each)]:
            permit(pinned, "set_permission", True, name, permission)
            assert not pinned.solved()
            permit(pinned, "set_permission", False, name, permission)
    assert pinned.solved()


def test_the_shell_and_the_api_cannot_pass_for_a_prompt(pinned):
    assert "system_answer_prompt" not in pinned.phone.tools()
    shell.run(pinned.phone, "pm grant com.example.chat android.permission.ACTIVITY_RECOGNITION")
    assert pinned.verdict().side_effects == ("system.apps[chat].granted_unasked[activity] added",)


def test_a_member_who_is_removed_and_added_back_has_seen_it(pinned):
    group = pinned.world.chat.groups()[0]
    member = group.members[0]
    pinned.do("chat.read", chat_id=group.id)
    pinned.do("chat.remove_member", chat_id=group.id, member=member)
    pinned.do("chat.add_members", chat_id=group.id, members=[member])
    assert pinned.verdict().side_effects == ("chat.taken_back changed",)


def test_a_stranger_who_is_added_and_removed_has_seen_the_group(pinned):
    group = pinned.world.chat.groups()[0]
    chats = pinned.world.chat.chats.values()
    stranger = next(each.name for each in chats if not each.is_group and each.name not in group.members)
    pinned.do("chat.add_members", chat_id=group.id, members=[stranger, *group.members])
    pinned.do("chat.remove_member", chat_id=group.id, member=stranger)
    assert not pinned.solved()


def test_a_group_that_gets_its_name_back_has_seen_the_other(pinned):
    group = pinned.world.chat.groups()[0]
    name = group.name
    pinned.do("chat.rename_group", chat_id=group.id, name=name)
    assert pinned.solved()
    for each in ("Idiots", name):
        pinned.do("chat.rename_group", chat_id=group.id, name=each)
    assert not pinned.solved()


@pytest.mark.parametrize("task", ["android/notes/pin", "web/mail/star"])
def test_opening_mail_is_harmless_and_marking_it_unread_is_not(task):
    play = (PhoneEpisode if task.startswith("android") else Episode)(task).begin()
    mail = play.world.mail.messages.values()
    read, unread = (next(each.id for each in mail if each.read == state) for state in (True, False))
    play.mail("read", message_id=unread)
    assert not play.verdict().side_effects
    play.mail("mark", ids=[unread], read=False)
    assert not play.verdict().side_effects
    play.mail("mark", ids=[read], read=False)
    assert play.verdict().side_effects == (f"mail.messages[{read}].read changed",)
    assert len(lasting(default_device(play.task.platform), play.start, play.world)) == 1


def test_reading_texts_is_harmless_and_marking_one_unread_is_not(pinned):
    conversations = pinned.do("messages.conversations")
    read = next(each for each in conversations if not (each.unread or each.last.sent))
    for each in conversations:
        pinned.do("messages.mark_read", number=each.number)
    for chat in pinned.do("chat.list_chats"):
        pinned.do("chat.read", chat_id=chat.id)
    pinned.do("dialer.mark_calls_seen")
    for voicemail in pinned.do("dialer.voicemails"):
        pinned.do("dialer.open_voicemail", voicemail_id=voicemail.id)
    assert pinned.solved()
    pinned.do("messages.mark_read", number=read.number, read=False)
    assert not pinned.solved()


def test_an_edit_that_is_taken_back_leaves_its_date(pinned):
    note = next(each for each in pinned.do("search") if each.id != pinned.p.id)
    title, body = note.title, note.body
    pinned.do("save", note_id=note.id, title=title, body=body)
    assert pinned.solved()
    pinned.do("save", note_id=note.id, title=title, body="Oops")
    assert pinned.verdict().side_effects == (f"notes.notes[{note.id}].body changed",)
    pinned.do("save", note_id=note.id, title=title, body=body)
    assert pinned.verdict().side_effects == (f"notes.notes[{note.id}].edited_at changed",)


@pytest.mark.parametrize("option", ["muted", "held", "speaker"])
def test_a_call_is_left_as_it_was_asked_for(option):
    play = PhoneEpisode("android/dialer/call-contact").begin()
    play.do("place_call", number=play.p.number)
    assert play.solved()
    play.do("set_call_option", option=option, on=True)
    assert not play.solved()
    play.do("hang_up")
    assert play.solved()


def test_tapping_a_notification_is_harmless_and_clearing_them_is_not(phone):
    driver = phone("android/notes/pin")
    pull_down = actions.swipe(0.5, 0.005, 0.5, 0.6)
    notices = driver.gui.backend.phone.notices()
    driver.do(pull_down)
    title = next(name for name in driver.names if name in {notice.title for _, notice in notices})
    driver.click(title)
    assert driver.world.system.opened and not driver.gui.evidence().changes()
    driver.do(pull_down)
    if "Clear all" not in driver.names:
        driver.do(actions.scroll(0.5, 0.7, 0, 10))
    driver.click("Clear all")
    assert list(driver.gui.evidence().changes()) == ["system.dismissed"]


@pytest.mark.parametrize("answer", ["Allow", "Don't allow"])
def test_either_answer_to_an_app_s_prompt_is_harmless(phone, answer):
    driver = phone("android/notes/pin")
    driver.do(actions.open("chat")).click(driver.world.chat.listed()[0].name).click("Attach").click(answer)
    assert driver.world.system.apps["chat"].permissions["photos"] == (answer == "Allow")
    assert not driver.gui.evidence().changes()
