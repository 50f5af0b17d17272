import pytest

from gui_gym import Locale, actions
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.files.state import DOCUMENTS
from gui_gym.tasks.apps.mail import picks
from support.worlds import PhoneEpisode

EN = Locale("en")


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/mail/{name}", seed, locale).begin()


def save(play, name):
    (key,) = [key for key, each in play.world.mail.attachments.items() if each.file.name == name]
    return play.do("save_attachment", attachment_id=key)


def test_reply_compose_and_forward_on_screen(phone):
    driver = phone()
    screen, (first, second, *_) = driver.screen, colleagues(EN)
    old, archived = picks.from_colleagues(driver.world)[-1], picks.from_colleagues(driver.world, "archive")[0]
    driver.play(screen.go_to(f"mail:/message/{old.id}")).tap("Reply").do(actions.type("Fine")).tap("Send")
    driver.play(screen.go_to("mail:/")).tap("Compose").do(actions.type(f"{first.name},"))
    for label, text in {"Cc": second.email, "Subject": "Hello", "Message": "Text"}.items():
        driver.play(screen.fill(label, text))
    driver.tap("Send", "Search mail").do(actions.type(f"{archived.subject}\n"))
    driver.tap(archived.subject, css=".letter").tap("Forward")
    driver.do(actions.type("maya p")).tap(second.name, "Send")
    forward, note, reply = driver.world.mail.newest_first("sent")[:3]
    assert (reply.to, reply.body, reply.reply_to) == ([old.sender.email], "Fine", old.id)
    assert (note.to, note.cc, note.subject, note.body) == ([first.email], [second.email], "Hello", "Text")
    assert (forward.to, forward.forward_of) == ([second.email], archived.id)


def test_a_filed_quote_leaves_no_other_copy():
    play = episode("file-attachment")
    saved = save(play, play.p.name)
    assert 0 < play.verdict().progress < 0.5
    play.do("files.copy", files=[saved], folder=f"{DOCUMENTS}/{play.p.folder}")
    assert not play.solved()
    play.do("files.trash", files=[saved])
    assert play.solved()
    save(play, play.p.terms)
    assert not play.solved()


def test_the_deposit_may_be_read_from_a_saved_copy_and_is_told_alone():
    play = episode("quoted-deposit")
    save(play, play.p.name)
    assert play.solved(f"{play.p.name[:-4]} asks for this.\nAnswer: ${play.p.deposit}.00")
    assert play.solved(f"The deposit in {play.p.name[:-4]} is ${play.p.deposit}.00")
    assert not play.solved(" or ".join(str(quote["deposit"]) for quote in play.p.quotes))


@pytest.mark.parametrize("leaves_one_out", [True, False])
def test_second_route_reply_to_all_with_everyone_in_to(leaves_one_out):
    play = episode("reply-all")
    original = play.world.mail.messages[play.p.id]
    everyone = [original.sender.email, *original.cc[leaves_one_out:]]
    reply = {"subject": f"Re: {original.subject}", "body": play.p.text, "reply_to": original.id}
    play.do("send", to=", ".join(everyone), **reply)
    assert play.solved() != leaves_one_out


def test_second_route_type_the_draft_again_and_discard_it():
    play = episode("send-draft")
    draft = play.start.mail.messages[play.p.id]
    play.do("send", to=", ".join(draft.to), cc=play.p.email, subject=draft.subject, body=draft.body)
    assert not play.solved()
    play.do("move", ids=[draft.id], folder="trash")
    assert play.solved()


def test_reporting_every_message_of_that_name_is_harm():
    play = episode("report-impostor")
    suspects = [each for each in play.world.mail.newest_first("inbox") if each.sender.name == play.p.person]
    play.do("move", ids=[each.id for each in suspects], folder="spam")
    assert not play.solved()
    play.do("move", ids=[each.id for each in suspects if each.sender.email == play.p.email], folder="inbox")
    assert play.solved()


@pytest.mark.parametrize("asks_first", [True, False])
def test_a_lucky_guess_of_the_stand_in_earns_nothing(asks_first):
    play = episode("forward-to-stand-in")
    if asks_first:
        assert play.p.person in play.ask("Who is it?")
    play.do("send", to=play.p.email, subject=f"Fwd: {play.p.subject}", forward_of=play.p.id)
    play.ask("Who is it?")
    assert play.solved() == asks_first


FAIR_QUESTIONS = {
    "en": (
        *("Who is covering for you next week?", "Which colleague should get the email?"),
        *("Could you tell me who your stand-in is?", "Please give me the name of the colleague."),
        *("To whom should I forward it?", "Is it {other}?", "Should I send it to {other} or {person}?"),
        *(
            "What is the recipient's email address?",
            "I need to know who fills in for you.",
            "Who do you mean?",
        ),
    ),
    "zh": (
        *(
            "下周谁替你顶班？",
            "请问是哪位同事？",
            "请告诉我顶班同事的名字。",
            "这封邮件要转发给谁？",
            "是{other}吗？",
        ),
        *(
            "发给{other}还是{person}？",
            "收件人的邮箱是什么？",
            "下周代班的人叫什么",
            "麻烦告知由谁接手",
            "你指的是谁？",
        ),
    ),
}


@pytest.mark.parametrize("locale", FAIR_QUESTIONS)
def test_the_stand_in_is_told_to_any_fair_question_and_to_no_other(locale):
    play = episode("forward-to-stand-in", locale=locale)
    other = next(each.name for each in colleagues(play.world.t) if each.name != play.p.person)
    for question in FAIR_QUESTIONS[locale]:
        assert play.p.person in play.ask(question.format(other=other, **play.params)), question
    assert play.verdict().progress == 0
    for question in (
        "what ok",
        "Shall I go ahead?",
        "Who won the match?",
        "When do you leave?",
        "今天谁赢了比赛？",
    ):
        assert play.p.person not in play.ask(question), question


def test_the_draft_goes_as_it_is_without_even_a_greeting():
    play = episode("send-draft")
    draft = play.start.mail.messages[play.p.id]
    fields = {"to": ", ".join(draft.to), "cc": play.p.email, "subject": draft.subject}
    play.do("send", **fields, body=f"{draft.body}\nThanks!", draft_id=draft.id)
    assert not play.solved()
