"""Programs on request: their profiles, their servers, and their absence from other desktops."""

import contextlib
import os
import sqlite3
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from gui_gym import Locale, SetupError, actions
from gui_gym.envs.desktop import loopback
from gui_gym.envs.desktop.files import browser, mailbox
from gui_gym.envs.desktop.files.contacts import Contact
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.profiles import MAX_FILE, UNREADABLE
from gui_gym.envs.desktop.program import all_programs
from gui_gym.envs.desktop.requirements import require_program
from gui_gym.tasks.real_apps.chromium.intranet import intranet
from gui_gym.tasks.real_apps.thunderbird.post import post

PROFILES = {"chromium": browser.PROFILE, "thunderbird": mailbox.PROFILE}
BOOKMARKS, INBOX = f"{browser.FOLDER}/Bookmarks", f"{mailbox.FOLDER}/Mail/Local Folders/Inbox"
ADDRESSES = f"{mailbox.FOLDER}/abook.sqlite"


class Stored:
    def __init__(self, folder):
        self.folder, self.home = folder, Home()
        for furnish in (intranet, post):
            furnish(self.home, Random(0), Locale())
        self.write()

    def write(self):
        for name, profile in PROFILES.items():
            for path, content in profile.write(self.home.profiles[name]).items():
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / path).write_bytes(content)

    def read(self, name, start=None):
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            return PROFILES[name].found_in(descriptor, start)
        finally:
            os.close(descriptor)

    def serve(self, kind, folder, script):
        """Run a client beside the server, as a program is."""
        command = [sys.executable, "-c", script, "@PORT@", "--profile", self.folder]
        words = [sys.executable, "-I", loopback.__file__, kind, self.folder / folder, *command]
        return subprocess.run(words, check=True, capture_output=True, text=True, timeout=60).stdout


@pytest.fixture
def stored(tmp_path):
    return Stored(tmp_path)


@pytest.mark.parametrize(("name", "table"), [("chromium", "bookmarks"), ("thunderbird", "contacts")])
def test_a_record_that_is_made_anew_keeps_its_key_and_a_second_copy_does_not(stored, name, table):
    stored.home.profiles["chromium"].bookmark("Wiki", "http://wiki.example/")
    stored.write()
    start, records = stored.read(name), getattr(stored.home.profiles[name], table)
    records["900"] = records.pop(list(records)[-1])
    stored.write()
    assert stored.read(name) != start == stored.read(name, start)
    records["901"] = records["900"]
    stored.write()
    assert len(getattr(stored.read(name, start), table).keys() - getattr(start, table).keys()) == 1


def test_what_is_written_is_read_back_whatever_its_text(stored):
    box, rng = stored.home.profiles["thunderbird"], Random(0)
    pieces = ["From ", ">From ", "\nFrom x", ";", ",", "\\", "\\n", '"', ":", "é", "世", "\n.", "=?", "a b"]
    for number, (key, mail) in enumerate(box.mails.items()):
        text = f"a{''.join(rng.choices(pieces, k=6))}z"
        text = "\n".join(line.rstrip() for line in text.splitlines())
        box.mails[key] = replace(mail, body=text)
        box.contacts[str(number)] = Contact(text, details={"NOTE": text}, full_name="Kim Lee")
        stored.home.profiles["chromium"].bookmark(text, "http://a.example/")
    box.contacts = {
        key: replace(each, full_name=each.full_name or each.name) for key, each in box.contacts.items()
    }
    box.filters["Old"] = mailbox.Filter("Old", "ALL", ("Mark read",), False, ("sending", "archiving"))
    stored.write()
    assert stored.read("chromium") == stored.home.profiles["chromium"]
    assert replace(stored.read("thunderbird"), setup={}) == box


def as_link(path):
    path.rename(path.with_name("real.json"))
    path.symlink_to("real.json")


def as_pipe(path):
    path.unlink()
    os.mkfifo(path)


def as_view(path):
    path.unlink()
    endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x card, x name, x value FROM n"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute(f"CREATE VIEW properties AS {endless}")


@pytest.mark.parametrize(
    ("name", "path", "spoil"),
    [
        ("chromium", BOOKMARKS, as_link),
        ("chromium", browser.FOLDER, as_link),
        ("chromium", BOOKMARKS, lambda path: path.write_text("[" * 100_000)),
        ("chromium", BOOKMARKS, lambda path: path.chmod(0)),
        ("thunderbird", INBOX, as_pipe),
        ("thunderbird", INBOX, lambda path: os.truncate(path, MAX_FILE + 1)),
        ("thunderbird", ADDRESSES, as_view),
    ],
)
def test_a_profile_past_a_limit_is_unreadable(stored, name, path, spoil):
    spoil(stored.folder / path)
    assert stored.read(name) == UNREADABLE


@pytest.mark.parametrize(("name", "path"), [("chromium", BOOKMARKS), ("thunderbird", INBOX)])
def test_a_file_that_is_cut_short_or_garbled_is_a_change(stored, name, path):
    whole, data, rng = stored.read(name), (stored.folder / path).read_bytes(), Random(1)
    for _ in range(10):
        (stored.folder / path).write_bytes(data[: rng.randrange(len(data) // 2)] + rng.randbytes(200))
        assert stored.read(name) != whole


def test_the_mail_server_keeps_who_got_a_blind_copy(stored):
    script = """import smtplib, sys
with smtplib.SMTP("127.0.0.1", int(sys.argv[1]), "desktop") as server:
    server.sendmail("me@a.example", ["to@a.example", "spy@a.example"], "To: to@a.example\\n\\n.dot")"""
    stored.serve("mail", mailbox.SERVER, script)
    [mail] = stored.read("thunderbird").sent.values()
    assert (mail.to, mail.bcc, mail.body) == (("to@a.example",), ("spy@a.example",), ".dot")


def test_the_intranet_serves_only_its_pages_and_keeps_forms(stored):
    script = """import http.client, sys
for verb, path in ("GET", "/help"), ("GET", "/../../../../chromium/Default/Bookmarks"), ("POST", "/no"), ("POST", "/help"):
    client = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
    client.request(verb, path, "a=b+c" if verb == "POST" else None, {"Host": "intranet.northwind.example"})
    print(client.getresponse().status)"""
    assert stored.serve("web", browser.SERVER, script).split() == ["200", "404", "400", "303"]
    assert stored.read("chromium").forms == {
        "1": browser.Form("intranet.northwind.example/help", {"a": "b c"})
    }


def test_a_task_that_does_not_need_them_has_no_trace_of_them(desktop):
    driver = desktop("desktop/editor/new-file", channels=["cli"])
    for program in (each for each in all_programs() if each.is_on_request):
        assert Path("/usr/share/applications", program.entry).stat().st_size
        assert program.title not in driver.names
        assert "OPEN takes one of" in driver.refusal(actions.open(program.name))
        found = (
            f"grep -qs Exec /usr/share/applications/{program.entry} || test -x /usr/bin/{program.command[0]}"
        )
        assert driver.sh(found) == "[exit status 1]"
    traces = (
        "fc-list | grep -ci 'urw\\|nimbus'; grep -rli 'chromium\\|thunderbird\\|inkscape\\|gimp' ~ | wc -l"
    )
    assert driver.sh(traces).split()[:2] == ["0", "0"] and driver.home.profiles == {}


def test_a_missing_one_names_the_command_that_installs_it():
    [program] = (each for each in all_programs() if each.name == "thunderbird")
    with pytest.raises(SetupError, match="gui-gym setup --apps thunderbird"):
        require_program(replace(program, parts={"no-such-program": "thunderbird"}), Locale())
