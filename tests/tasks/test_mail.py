"""The mailbox's rules, and what holds at the start of each of its tasks."""

import re
from collections import Counter

import pytest

import gui_gym
from gui_gym.apps import Refused
from gui_gym.apps.people import colleagues
from gui_gym.envs.web.navigator import Navigator, SiteSession
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.wiring import draw
from gui_gym.tasks.apps.mail.functions import search
from gui_gym.tasks.apps.mail.site import SITE
from support.worlds import Episode, call, new_world

ADDRESS = "someone@else.example"


def do(world, function, **arguments):
    return call(world, "mail", function, **arguments)


def first(world, folder="inbox"):
    return world.mail.newest_first(folder)[0]


@pytest.fixture
def world():
    return new_world("mail")


# Rules


def test_draws_do_not_depend_on_the_language():
    def shape(world):
        return [(m.at, m.folder, m.read, m.starred, len(m.labels)) for m in world.mail.newest_first()]

    assert shape(new_world("mail", 3)) == shape(new_world("mail", 3, "zh"))


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_refusal_is_in_the_users_language_and_changes_nothing(locale):
    world, untouched = new_world("mail", 0, locale), new_world("mail", 0, locale)
    key, spam, label = first(world).id, first(world, "spam").id, next(iter(world.mail.labels.values()))
    for function, arguments in [
        ("read", {"message_id": "nope"}),
        ("mark", {"ids": [], "read": True}),
        ("move", {"ids": [key, "nope"], "folder": "trash"}),
        ("move", {"ids": [key], "folder": "sent"}),
        ("delete_forever", {"ids": [spam, key]}),
        ("set_label", {"ids": [key], "label_id": "nope"}),
        ("create_label", {"name": " "}),
        ("create_label", {"name": label.name.upper()}),
        ("delete_label", {"label_id": "nope"}),
        ("send", {"to": "", "cc": ADDRESS}),
        ("send", {"to": f"{ADDRESS}, Maya"}),
        ("send", {"to": ADDRESS, "reply_to": "nope"}),
        ("send", {"to": ADDRESS, "draft_id": key}),
        ("send", {"to": ADDRESS, "reply_to": spam, "forward_of": key}),
        ("save_contact", {"name": "", "email": ADDRESS}),
        ("save_contact", {"name": "A", "email": "a@b"}),
        ("save_contact", {"name": "A", "email": ADDRESS, "contact_id": "nope"}),
        ("set_away", {"away": True}),
        ("set_away", {"away": True, "message": "Away", "until": "2026-03-11"}),
    ]:
        with pytest.raises(Refused) as refusal:
            do(world, function, **arguments)
        assert str(refusal.value).isascii() == (locale == "en"), arguments
        assert world == untouched, arguments


def test_recipients_are_names_or_addresses(world):
    a, b, c = colleagues(world.t)[:3]
    key = do(world, "send", to=f"{a.name.upper()}；{b.name} <{b.email}>, {a.email},", cc=c.email.upper())
    assert world.mail.messages[key].to == sorted([a.email, b.email])
    assert world.mail.messages[key].cc == [c.email]


def test_search_takes_every_word_and_skips_spam_and_trash(world):
    message = first(world, "archive")
    assert search(world, f"{message.sender.name} {message.subject.upper()}") == [message]
    assert search(world, f'"{message.subject}"') == search(world, f"“{message.subject}”") == [message]
    do(world, "move", ids=[message.id], folder="trash")
    assert not search(world, message.subject) and search(world, message.subject, "trash") == [message]
    assert not search(world, first(world, "spam").subject)


def test_a_draft_becomes_the_sent_message(world):
    draft = do(world, "send", to="", subject="Plan", as_draft=True)
    assert do(world, "send", to=ADDRESS, subject="Plan", draft_id=draft) == draft
    assert first(world, "sent").id == draft and not world.mail.newest_first("drafts")


def test_deleting_a_label_keeps_its_messages(world):
    label, message = do(world, "create_label", name="Mine"), first(world)
    do(world, "set_label", ids=[message.id], label_id=label)
    assert label in message.labels
    do(world, "delete_label", label_id=label)
    assert world == new_world("mail")


@pytest.mark.parametrize("folder", ["inbox", "sent"])
def test_a_message_comes_back_from_the_trash_to_where_it_was(world, folder):
    ids = [first(world, folder).id]
    do(world, "move", ids=ids, folder="trash")
    do(world, "move", ids=ids, folder="inbox")
    assert world == new_world("mail")


def test_a_contact_or_label_that_is_deleted_and_typed_in_again_leaves_no_trace(world):
    contact, label = next(iter(world.mail.contacts.values())), next(iter(world.mail.labels.values()))
    labelled = [message.id for message in world.mail.newest_first() if label.id in message.labels]
    do(world, "delete_contact", contact_id=contact.id)
    do(world, "save_contact", name=contact.name, email=contact.email.upper(), phone=contact.phone)
    do(world, "delete_label", label_id=label.id)
    label_id = do(world, "create_label", name=label.name)
    for key in labelled:
        do(world, "set_label", ids=[key], label_id=label_id)
    assert world == new_world("mail")


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_list_does_not_show_what_a_task_has_to_open_a_message_for(locale):
    stage = SiteStage()
    for name in ("update-phone", "latest-invoice"):
        e = Episode(f"web/mail/{name}", 0, locale)
        stage.prepare(e.task, 0, e.world.t)
        stage._navigator = Navigator({"mail": SITE}, SiteSession(e.world))
        stage._navigator.visit("mail:/")
        assert (e.params.get("phone") or e.world.t.money(e.p.amounts[1])) not in draw(stage.navigator).html


# Premises


def titled(e):
    return [message for message in e.world.mail.newest_first() if message.subject == e.p.subject]


def is_the_only_one(e, folder):
    return [(m.id, m.folder, m.sender.name) for m in titled(e)] == [(e.p.id, folder, e.p.sender)]


def is_a_contact(e, name, email):
    return [contact.email for contact in e.world.mail.contacts.values() if contact.name == name] == [email]


def issues_are_all_in_the_inbox(e):
    issues = [message for message in e.world.mail.newest_first() if message.sender.name == e.p.sender]
    return (
        [issue.id for issue in issues] == e.p.ids
        and {(issue.folder, *issue.labels) for issue in issues} == {("inbox",)}
        and issues[0].at > issues[1].at
    )


def label_is_new(e):
    return e.p.label not in [label.name for label in e.world.mail.labels.values()]


def only_the_newer_invoice_has_the_amount(e):
    newer, older = (m for m in e.world.mail.newest_first() if m.sender.name == e.p.vendor)
    amount = e.world.t.money(e.p.amounts[1])
    return newer.at.date() > older.at.date() and search(e.world, amount) == [newer]


def the_correction_comes_last(e):
    (correction,), (mistake,) = search(e.world, e.p.phone), search(e.world, e.p.mistaken)
    saved = e.world.mail.contacts[e.p.id].phone
    return mistake.at < correction.at < e.world.now and saved not in (e.p.phone, e.p.mistaken)


PREMISES = {
    "star": lambda e: is_the_only_one(e, "inbox") and not titled(e)[0].starred,
    "unarchive": lambda e: is_the_only_one(e, "archive"),
    "trash-old-newsletters": issues_are_all_in_the_inbox,
    "label-and-archive": lambda e: issues_are_all_in_the_inbox(e) and label_is_new(e),
    "latest-invoice": only_the_newer_invoice_has_the_amount,
    "reply": lambda e: is_the_only_one(e, "inbox"),
    "forward": lambda e: is_the_only_one(e, "inbox") and is_a_contact(e, e.p.person, e.p.email),
    "forward-missing": lambda e: not titled(e) and is_a_contact(e, e.p.person, e.p.email),
    "compose": lambda e: (
        is_a_contact(e, e.p.person, e.p.email)
        and is_a_contact(e, e.p.copied, e.p.copied_email)
        and e.p.person != e.p.copied
    ),
    "auto-reply": lambda e: e.p.until > e.world.now.date() and not e.world.mail.settings.away,
    "update-phone": the_correction_comes_last,
}


@pytest.mark.parametrize("task", gui_gym.list_tasks("web/mail/*"))
def test_every_seed_starts_unsolved_with_its_premise(task):
    for seed in range(200):
        e = Episode(task, seed, ("en", "zh")[seed % 2])
        e.start = e.world
        assert not re.search("[{}]", e.instruction)
        assert not any(held for _, held in e.verdict().checkpoints)
        assert PREMISES[task.rpartition("/")[2]](e), seed


@pytest.mark.parametrize(("name", "folder"), [("star", "inbox"), ("unarchive", "archive")])
def test_no_row_is_a_good_guess(name, folder):
    rows = Counter()
    for seed in range(200):
        e = Episode(f"web/mail/{name}", seed, ("en", "zh")[seed % 2])
        rows[[message.id for message in e.world.mail.newest_first(folder)].index(e.p.id)] += 1
    assert max(rows.values()) < 200 / 4
