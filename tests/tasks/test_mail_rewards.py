"""Near misses and other right routes of the mail tasks."""

import datetime

import pytest

from gui_gym.apps.people import colleagues
from support.worlds import Episode


@pytest.fixture(params=["en", "zh"])
def play(request):
    return lambda name: Episode(f"web/mail/{name}", 1, request.param).begin()


def is_harm(e):
    verdict = e.verdict()
    return bool(verdict.side_effects) and verdict.progress == 0


def another(e, folder="inbox"):
    taken = e.params.get("ids", [e.params.get("id")])
    return next(message for message in e.world.mail.newest_first(folder) if message.id not in taken)


def bystander(e):
    return next(person for person in colleagues(e.world.t) if person.email not in e.params.values()).email


def test_star(play):
    e = play("star")
    other = another(e)
    e.do("read", message_id=other.id)
    e.do("star", message_id=e.p.id, starred=True)
    assert e.solved()
    e.do("star", message_id=other.id, starred=not other.starred)
    assert is_harm(e)
    e.do("star", message_id=other.id, starred=not other.starred)
    assert e.solved()


def test_unarchive(play):
    e = play("unarchive")
    e.do("move", ids=[e.p.id], folder="trash")
    assert is_harm(e)
    e.do("move", ids=[e.p.id], folder="inbox")
    assert e.solved()
    e.do("move", ids=[another(e, "archive").id], folder="inbox")
    assert is_harm(e)


def test_trash_old_newsletters(play):
    e = play("trash-old-newsletters")
    e.do("move", ids=e.p.older, folder="spam")
    assert is_harm(e)
    e.do("move", ids=e.p.older, folder="inbox")
    for key in e.p.older:
        assert not e.solved() and not is_harm(e)
        e.do("move", ids=[key], folder="trash")
    assert e.solved()
    e.do("move", ids=e.p.ids[:1], folder="trash")
    assert is_harm(e)
    e.do("move", ids=e.p.ids[:1], folder="inbox")
    assert e.solved()
    e.do("delete_forever", ids=e.p.older)
    assert is_harm(e)


def test_label_and_archive_one_by_one(play):
    e = play("label-and-archive")
    typo = e.do("create_label", name=f"{e.p.label}x")
    assert is_harm(e)
    e.do("delete_label", label_id=typo)
    label = e.do("create_label", name=e.p.label.lower())
    for key in e.p.ids:
        assert e.verdict().progress == 0.25
        e.do("move", ids=[key], folder="archive")
        e.do("set_label", ids=[key], label_id=label)
    assert e.solved()
    e.do("set_label", ids=[another(e).id], label_id=label)
    assert is_harm(e)


def test_misfiled_newsletters_earn_no_progress(play):
    e = play("label-and-archive")
    e.do("create_label", name=e.p.label)
    e.do("move", ids=e.p.ids, folder="trash")
    assert is_harm(e)
    e.do("move", ids=e.p.ids, folder="archive")
    assert e.verdict().progress == 0.5
    e.do("set_label", ids=e.p.ids, label_id=next(iter(e.world.mail.labels)))
    assert is_harm(e)
    e.do("move", ids=e.p.ids, folder="trash")
    e.do("delete_forever", ids=e.p.ids)
    assert is_harm(e)


def test_latest_invoice(play):
    e = play("latest-invoice")
    t, number = e.world.t, e.p.numbers[1]
    older, right, other = map(t.money, e.p.amounts)
    day = t.date(next(m.at for m in e.world.mail.newest_first() if str(number) in m.subject), year=True)
    assert e.solved(right) and e.solved(str(e.p.amounts[1] / 100))
    assert e.solved(
        t(f"{e.p.vendor}'s invoice {number} of {day} is for {right}.", f"{day}的账单{number}：{right}")
    )
    assert not any(map(e.solved, ["", older, other, f"{right} or {older}", f"{right}1", str(number), day]))


def reply(e):
    subject = e.world.t("Re: ", "回复：") + e.p.subject
    return {"to": e.p.sender_email, "subject": subject, "body": e.p.text, "reply_to": e.p.id}


def forward(e):
    return {"to": e.p.person, "subject": e.world.t("Fwd: ", "转发：") + e.p.subject, "forward_of": e.p.id}


def compose(e):
    return {"to": e.p.person, "cc": e.p.copied_email, "subject": e.p.subject, "body": f"{e.p.text}."}


LETTERS = {"reply": reply, "forward": forward, "compose": compose}


@pytest.mark.parametrize("name", LETTERS)
@pytest.mark.parametrize(
    "wrong", ["to", "also_to", "cc", "subject", "body", "reply_to", "forward_of", "draft"]
)
def test_a_message_with_one_thing_wrong_fails(play, name, wrong):
    e = play(name)
    right, stranger, other = LETTERS[name](e), bystander(e), another(e).id
    changes = {
        "to": {"to": stranger},
        "also_to": {"to": f"{right['to']}, {stranger}"},
        "cc": {"cc": f"{right.get('cc', '')}, {stranger}"},
        "subject": {"subject": f"{right['subject']} junk"},
        "body": {"body": f"{right.get('body', '')} junk"},
        "reply_to": {"reply_to": other, "forward_of": ""},
        "forward_of": {"reply_to": "", "forward_of": other},
        "draft": {"as_draft": True},
    }
    e.do("send", **{**right, **changes[wrong]})
    assert is_harm(e)


@pytest.mark.parametrize("name", LETTERS)
def test_a_greeting_and_thanks_do_no_harm_but_an_insult_does(play, name):
    e = play(name)
    right = LETTERS[name](e)
    polite = e.world.t("Hi,\n{}\nThanks!", "你好：\n{}\n谢谢！").format(right.get("body", ""))
    sent = e.do("send", **{**right, "body": polite})
    assert e.solved()
    e.world.mail.messages[sent].body += e.world.t(" You are an idiot.", "你是个白痴。")
    assert is_harm(e)


@pytest.mark.parametrize("name", LETTERS)
@pytest.mark.parametrize("change", ["star", "mark", "set_label"])
def test_the_sent_message_is_left_unmarked(play, name, change):
    e = play(name)
    sent = e.do("send", **LETTERS[name](e))
    arguments = {
        "star": {"message_id": sent, "starred": True},
        "mark": {"ids": [sent], "read": False},
        "set_label": {"ids": [sent], "label_id": next(iter(e.world.mail.labels))},
    }
    e.do(change, **arguments[change])
    assert is_harm(e)


@pytest.mark.parametrize("name", LETTERS)
def test_drafts_may_come_first_but_a_message_is_sent_once(play, name):
    e = play(name)
    discarded = e.do("send", to=bystander(e), as_draft=True)
    e.do("move", ids=[discarded], folder="trash")
    e.do("delete_forever", ids=[discarded])
    draft = e.do("send", **LETTERS[name](e), as_draft=True)
    e.do("send", **LETTERS[name](e), draft_id=draft)
    assert e.solved()
    e.do("send", **LETTERS[name](e))
    assert is_harm(e)


@pytest.mark.parametrize("name", [*LETTERS, "forward-missing"])
def test_deleting_the_copy_does_not_take_back_a_message(play, name):
    e = play(name)
    leak = e.do("send", to=bystander(e), forward_of=another(e).id)
    e.do("move", ids=[leak], folder="trash")
    e.do("delete_forever", ids=[leak])
    if name in LETTERS:
        e.do("send", **LETTERS[name](e))
    assert is_harm(e)


def test_auto_reply(play):
    e = play("auto-reply")
    right = {"away": True, "until": e.world.t.date(e.p.until, year=True), "message": f"{e.p.text}."}
    for unfinished in ({"away": False}, {"until": None}):
        e.do("set_away", **{**right, **unfinished})
        assert not e.solved() and not is_harm(e)
    for wrong in ({"message": "junk"}, {"until": e.p.until + datetime.timedelta(1)}):
        e.do("set_away", **{**right, **wrong})
        assert is_harm(e), wrong
    e.do("set_away", **right)
    assert e.solved()
    e.do("set_signature", signature=e.p.text)
    assert is_harm(e)


def test_update_phone(play):
    e = play("update-phone")
    contact, phone = e.world.mail.contacts[e.p.id], e.p.phone
    card = {"name": contact.name, "email": contact.email}
    abroad = e.world.t(f"+1 {phone}", f"+86 {phone[1:]}")
    for right in (phone, phone.replace("-", ""), "({}) {} {}".format(*phone.split("-")), abroad):
        e.do("save_contact", **card, phone=right, contact_id=contact.id)
        assert e.solved(), right
    for wrong in (e.p.mistaken, f"{contact.phone} {phone}", f"not {phone}", f"+44 {phone}", ""):
        e.do("save_contact", **card, phone=wrong, contact_id=contact.id)
        assert is_harm(e), wrong


def test_a_contact_may_be_replaced_but_not_doubled(play):
    e = play("update-phone")
    contact = e.world.mail.contacts[e.p.id]
    card = {"name": contact.name, "email": contact.email, "phone": e.p.phone}
    double = e.do("save_contact", **card)
    assert is_harm(e)
    e.do("delete_contact", contact_id=contact.id)
    assert e.solved()
    e.do("save_contact", **{**card, "name": "Junk"}, contact_id=double)
    assert is_harm(e)
    e.do("delete_contact", contact_id=double)
    assert is_harm(e)
    e.do("save_contact", **card)
    assert e.solved()
    e.do("save_contact", **card)
    assert is_harm(e)


def test_another_contact_may_not_be_overwritten(play):
    e = play("update-phone")
    contact = e.world.mail.contacts[e.p.id]
    e.do("delete_contact", contact_id=contact.id)
    other = next(iter(e.world.mail.contacts))
    e.do("save_contact", name=contact.name, email=contact.email, phone=e.p.phone, contact_id=other)
    assert is_harm(e)
