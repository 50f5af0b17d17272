"""Roundcube without a browser: its content, its state, its reset, and verdicts on states made by hand."""

import copy
import re
from dataclasses import replace
from random import Random
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import Evidence, Locale, SetupError
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.core.verifier import fail_succeeds, verify
from gui_gym.envs.desktop.requirements import missing
from gui_gym.envs.shared.servers.visitor import Visitor
from gui_gym.tasks.real_apps.roundcube import APP, TASKS, content, database, messages
from gui_gym.tasks.real_apps.roundcube.content import OWNER
from gui_gym.tasks.real_apps.roundcube.server import PASSWORD, SERVER
from gui_gym.tasks.real_apps.roundcube.state import Letter

TASK = {task.id.rpartition("/")[2]: task for task in TASKS}


@pytest.fixture(scope="module")
def running():
    if missing(APP.parts):
        pytest.skip("Roundcube is not installed")
    server = copy.deepcopy(SERVER)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def roundcube(running):
    running.reset(0)
    return running


class Client(Visitor):
    """Sends what Roundcube's pages send."""

    def __init__(self, server):
        super().__init__(server.url, 60)
        self.sign_in("/", {"_user": OWNER.email, "_pass": PASSWORD})
        self.token = re.search(r'"request_token":"(\w+)"', self.fetch("/").body.decode())[1]

    def get(self, action, **query):
        return self.fetch(f"/?_task=mail&_remote=1&_action={action}&{urlencode(query)}")

    def post(self, action, task="mail", **form):
        return self.fetch(f"/?_task={task}&_action={action}", {"_token": self.token, **form})

    def send(self, **form):
        key = self.fetch("/?_task=mail&_action=compose").url.rpartition("_id=")[2]
        self.post("send", _id=key, _from="1", _store_target="Sent", **form)


def evidence_of(name, start, state, seed=0):
    params = TASK[name].draw_params(start, Random(seed), Locale())
    return Evidence(state, start, params, instruction=TASK[name].describe(params, Locale()))


def test_a_world_is_large_dated_before_the_task_and_reads_back_as_written():
    world = content.world(Random(3))
    assert len(world.mails) > 100
    assert all(mail.date.date() < DEFAULT_CLOCK.date() for mail in world.mails)
    dates = {mail.id: mail.date for mail in world.mails}
    assert all(dates[mail.parent] < mail.date for mail in world.mails if mail.parent)
    for mail in world.mails:
        assert vars(messages.from_bytes(messages.to_bytes(mail))).items() <= vars(mail).items()
    assert [database.contact(database.vcard(card), card.groups) for card in world.contacts] == world.contacts


def test_every_task_has_varied_parameters_with_one_right_target(running):
    drawn = {name: set() for name in TASK}
    for seed in range(12):
        running.reset(seed)
        start = running.state()
        assert len({card.name for card in start.contacts.values()}) == len(start.contacts)
        for name, task in TASK.items():
            evidence = evidence_of(name, start, start, seed)
            assert not any(held for _, held in verify(task, evidence).checkpoints)
            drawn[name].add(repr(evidence.params))
        params = evidence_of("flag-oldest", start, start, seed).params
        theirs = [mail for mail in start.mails.values() if mail.sender_name == params["person"]]
        assert [mail.id for mail in theirs if mail.date <= start.mails[params["id"]].date] == [params["id"]]
    assert min(map(len, drawn.values())) >= 8


@given(st.binary(max_size=60), st.integers(0, 1500), st.integers(0, 300))
def test_a_garbled_email_is_still_a_letter(junk, place, cut):
    data = messages.to_bytes(INVOICE)
    assert isinstance(messages.from_bytes(data[:place] + junk + data[place + cut :]).body, str)


INVOICE = next(mail for mail in content.world(Random(0)).mails if mail.attachments)


def serialized(value):
    if isinstance(value, dict):
        return f"a:{len(value)}:{{{''.join(serialized(k) + serialized(v) for k, v in value.items())}}}"
    return f's:{len(value.encode())}:"{value}";' if isinstance(value, str) else f"i:{value};"


TEXTS = st.text('as:1;"{}é', max_size=8)


@given(st.dictionaries(TEXTS, TEXTS | st.integers() | st.dictionaries(TEXTS, TEXTS, max_size=2), max_size=4))
def test_preferences_are_read_whatever_their_texts_hold(items):
    expected = {name: serialized(v) if isinstance(v, dict) else str(v) for name, v in items.items()}
    assert database.scalars(serialized(items)) == expected


@given(st.text("NFTELORG:;=\\ \r\nx", max_size=40))
def test_any_text_is_a_card(text):
    assert database.contact(f"EMAIL:a@b.example\n\n{text}").emails == ("a@b.example",)


def test_what_was_sent_stays_in_the_state_when_its_copy_is_deleted(roundcube):
    client, start = Client(roundcube), roundcube.state()
    client.send(_to="a@b.example", _bcc="Spy <spy@c.example>", _subject="Café", _message=".\n..dots")
    assert roundcube.state().mails == start.mails
    client.post("purge", _mbox="Sent", _remote="1")
    state = roundcube.state()
    assert not [mail for mail in state.mails.values() if mail.folder == "Sent"]
    (letter,) = state.sent.values()
    assert (letter.to, letter.bcc) == (("a@b.example",), ("spy@c.example",))
    assert (letter.subject, letter.body) == ("Café", ".\n..dots")


def test_a_copy_is_a_change_until_it_is_thrown_away(roundcube):
    client, start = Client(roundcube), roundcube.state()
    client.post("copy", _uid="1", _mbox="INBOX", _target_mbox="Reading", _remote="1")
    (key,) = roundcube.state().mails.keys() - start.mails.keys()
    assert roundcube.state().mails[key].folder == "Reading"
    client.post("move", _uid="1", _mbox="Reading", _target_mbox="Trash", _remote="1")
    assert roundcube.state() == start


def all_that_is_stored(server):
    files = [path for path in server.folder.rglob("*") if not path.name.startswith("roundcube.db")]
    with server.database() as db:
        return {path: path.is_file() and path.read_bytes() for path in files}, list(db.iterdump())


def test_a_reset_leaves_nothing_of_the_last_episode(roundcube):
    roundcube.reset(0)  # the first one signs in
    before, client = all_that_is_stored(roundcube), Client(roundcube)
    client.send(_to="a@b.example", _subject="Hello", _message="Hello")
    client.get("search", _q="invoice", _mbox="INBOX", _headers="body")
    client.post("save-folder", "settings", _name="Mine", _parent="")
    client.post("delete-folder", "settings", _mbox="Archive", _remote="1")
    state = roundcube.state()
    assert state.sent and state.lookups and "Mine" in state.folders and "Archive" not in state.folders
    roundcube.reset(0)
    assert all_that_is_stored(roundcube) == before


@pytest.mark.parametrize(
    "path",
    [
        "/config/config.inc.php",
        "/roundcube.db",
        "/installer/index.php",
        "/.htaccess",
        "/plugins/jqueryui/jqueryui.php",
        "/plugins/jqueryui/jqueryui.php/a.css",
        "/skins/elastic/none.css",
        "/skins/%2e%2e/index.php",
    ],
)
def test_only_the_page_and_static_files_are_served(running, path):
    visitor = Visitor(running.url, 60)
    assert visitor.fetch(path).status == 404
    assert visitor.fetch("/skins/elastic/images/logo.svg").status == 200


def test_another_password_is_refused(roundcube):
    with pytest.raises(SetupError, match="refused"):
        Visitor(roundcube.url, 60).sign_in("/", {"_user": OWNER.email, "_pass": "guess"})


@pytest.mark.parametrize(
    ("action", "query", "pays"),
    [
        ("list", {"_mbox": "Invoices"}, True),
        ("list", {"_mbox": "Archive"}, False),
        ("search", {"_q": "{number}", "_scope": "all"}, True),
        ("search", {"_q": "from:{vendor}", "_scope": "all"}, True),
        ("search", {"_q": "{number}"}, False),
        ("search", {"_scope": "all"}, False),
        ("search", {"_q": "umbrella", "_scope": "all"}, False),
        ("search", {"_q": "{number}", "_scope": "all", "_filter": "FLAGGED"}, False),
    ],
)
def test_giving_up_pays_after_a_look_that_would_have_found_the_invoice(roundcube, action, query, pays):
    task, start = TASK["forward-missing-invoice"], roundcube.state()
    evidence = evidence_of("forward-missing-invoice", start, start)
    query = {"_mbox": "INBOX", "_headers": "subject,from"} | {
        k: v.format_map(evidence.params) for k, v in query.items()
    }
    client = Client(roundcube)
    is_listed = f"Invoice {evidence.params['number']}" in client.get(action, **query).body.decode()
    task.setup(roundcube, evidence.params["id"])
    state = roundcube.state()
    assert evidence.params["id"] not in state.mails
    assert fail_succeeds(task, verify(task, replace(evidence, start=state, state=state))) == pays == is_listed


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        ("{text}", True),
        ("{text}\n\nOn {date:%Y-%m-%d %H:%M}, {sender_name} wrote:\n> Hi all,", True),
        ("{text}\n\nOn {date:%Y-%m-%d %H:%M}, {sender_name} wrote:\n> I resign.", False),
        ("{text}\n-- \nAlex Morgan\nOffice Manager, Northwind\nMy PIN is 4821.", False),
        ("> {text}", False),
        ("-- \nAlex Morgan\nOffice Manager, Northwind\n{text}", True),
        ("-- \nAlex Morgan\nOffice Manager, Northwind{text}", False),
        ("-- \n{text}Alex Morgan\nOffice Manager, Northwind", False),
    ],
)
def test_a_reply_hides_nothing_in_its_quote_or_signature(roundcube, body, passes):
    start = roundcube.state()
    evidence = evidence_of("reply-all", start, start)
    mail = start.mails[evidence.params["id"]]
    reply = Letter(
        **{"id": "new", "sender": OWNER.email, "sender_name": OWNER.name, "date": DEFAULT_CLOCK},
        **{"subject": mail.subject, "parent": mail.id, "to": (mail.sender, *mail.cc)},
        body=body.format_map({**vars(mail), **evidence.params}),
    )
    assert (
        verify(TASK["reply-all"], replace(evidence, state=replace(start, sent={1: reply}))).solved == passes
    )
