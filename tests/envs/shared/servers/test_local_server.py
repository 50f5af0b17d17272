"""`LocalServer` around a real process."""

import contextlib
import datetime
import pickle
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui_gym import LocalServer, SetupError, TaskSpec, UsageError, actions
from gui_gym.envs.shared.servers import database
from gui_gym.envs.shared.servers.visitor import Visitor
from support.driver import Driver
from support.processes import is_alive, wait_until

COMMAND = [sys.executable, "-I", "-S", Path(__file__).with_name("app.py"), "{port}"]
LOGIN = ("/login", {"user": "sam", "word": "é&=1"})
DAY = 86_400


@pytest.fixture
def start():
    with contextlib.ExitStack() as ending:

        def start_server(data=None, command=COMMAND, offset=0, **options):
            server = LocalServer(command, data, **options)
            ending.callback(server.stop)
            server.set_clock(offset)
            server.start()
            server.reset(0)
            return server

        yield start_server


def get(server, path):
    return Visitor(server.url, 20).fetch(path).body.decode()


def files_in(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_reset_restores_a_database_that_the_server_holds_open(start, journal):
    def populate(db, rng):
        db.execute("INSERT INTO notes (text) VALUES (?)", (f"drawn {rng.randrange(10**6)}",))

    server = start(populate=populate, variables={"JOURNAL": journal}, ignore="notes.seen")
    before = server.state()
    get(server, "/add/new")
    assert server.state() == {"notes": {**before["notes"], 2: {"id": 2, "text": "new"}}}
    server.reset(1)
    assert list(server.state()["notes"]) == [1] and server.state() != before
    server.reset(0)
    assert server.state() == before and get(server, "/") == str([before["notes"][1]["text"]])


def test_a_reset_restores_files_and_the_original_is_never_changed(start, tmp_path):
    data, outside = tmp_path / "data with spaces", tmp_path / "outside.txt"
    for name in ("pages/a.txt", "pages/b.txt", "gone/c.txt", "swapped"):
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text("old")
    outside.write_text("old")
    (data / "linked.txt").symlink_to(outside)
    original, server = files_in(data), start(data, files=["pages/*"], keep=["cache"])
    folder, before = server.folder, files_in(server.folder)
    assert server.state()["files"] == {"pages/a.txt": "old", "pages/b.txt": "old"}
    for name in ("pages/b.txt", "gone/c.txt", "swapped"):
        (folder / name).unlink()
    (folder / "gone").rmdir()
    for name in ("pages/a.txt", "linked.txt", "gone", "new/deep/d.txt", "swapped/e.txt", "cache/kept"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("new")
    assert server.state()["files"] == {"pages/a.txt": "new"}
    server.reset(0)
    after = files_in(folder)
    assert after | {"app.db": 0} == before | {"app.db": 0, "cache": False, "cache/kept": b"new"}
    assert files_in(data) == original
    server.stop()
    assert not folder.parent.exists()


def test_an_app_that_reads_its_data_once_is_started_again(start):
    def populate(db):
        db.execute("INSERT INTO notes (text) VALUES ('one')")

    server = start(populate=populate, restart=True)
    url = server.url
    server.reset(0)
    assert get(server, "/started-with") == "1" and server.url == url


def test_the_server_and_its_files_follow_the_clock(start, tmp_path):
    (tmp_path / "page").write_text("")
    server = start(tmp_path)
    for days in (0, -20, -300):
        server.set_clock(days * DAY)
        server.reset(0)
        for path in ("/time", "/dated/page"):
            assert float(get(server, path)) == pytest.approx(time.time() + days * DAY, abs=120)


def test_a_reset_leaves_the_dates_of_unchanged_files_so_that_no_development_server_reloads(tmp_path):
    (tmp_path / "code.py").write_text("")
    server = LocalServer(COMMAND, tmp_path)
    with contextlib.ExitStack() as ending:
        ending.callback(server.stop)
        server.set_clock(-DAY)
        server.start()
        at_start = get(server, "/dated/code.py")
        for offset in (-DAY, -DAY - 5):  # the clock goes back by an episode's length
            server.set_clock(offset)
            server.reset(0)
            assert get(server, "/dated/code.py") == at_start


def test_a_server_that_writes_to_the_original_is_warned_of(start, tmp_path, caplog):
    with contextlib.closing(sqlite3.connect(tmp_path / "app.db")) as db:
        db.execute("CREATE TABLE notes (id INTEGER PRIMARY KEY, text, seen)")
    for command, is_warned_of in ((COMMAND, False), (["env", "-C", tmp_path, *COMMAND], True)):
        get(server := start(tmp_path, command), "/add/one")
        server.reset(0)
        assert (f"{tmp_path / 'app.db'} has changed" in caplog.text) == is_warned_of


def test_the_page_starts_signed_in_on_the_servers_date(make):
    server = pickle.loads(pickle.dumps(LocalServer(COMMAND, login=LOGIN)))
    clock = datetime.datetime(2020, 2, 29, 12, tzinfo=datetime.timezone.utc)
    task = TaskSpec(
        "web/own/time", "", service=server, start="/time", clock=clock, checkpoints=[lambda e: False]
    )
    driver = Driver(make(task=task)).reset()
    driver.do(actions.wait(2), actions.open("/time"))
    said, greeting = driver.js("document.body.innerText").split(None, 1)
    assert greeting == "Hello Sam" and 2 < float(said) - clock.timestamp() < 120
    assert driver.js("Date.now() / 1000") == pytest.approx(float(said), abs=10)
    assert "é&=1" not in repr(task)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": "no-such-program {port}"}, "No such file.*no-such-program.*no shell"),
        ({"command": "sh -c 'echo bad option {port}; exit 2'"}, r"It ended. Its output ends:\nbad option"),
        ({"command": "sleep 60 0.{port}", "timeout": 0.3}, "After 0.3 s nothing answered"),
        ({"login": ("/login", {"user": "sam", "word": "wrong"})}, "was refused"),
        ({"login": ("/login", {"name": "sam"})}, r"no form with the fields \['name'\]. It has \['token'"),
        ({"command": ["env", "-u", "LD_PRELOAD", *COMMAND], "offset": -DAY}, "does not follow.*clock=None"),
    ],
)
def test_what_keeps_it_from_starting_is_named(start, options, cause):
    with pytest.raises(SetupError, match=cause):
        start(**options)


def test_wrong_arguments_and_too_much_data_are_refused(start, tmp_path, monkeypatch):
    with pytest.raises(UsageError, match=r"Write \{port\}"):
        LocalServer("serve --port 8000")
    for login in ({"user": "sam"}, ("sam", "password")):
        with pytest.raises(UsageError, match="a page and its fields"):
            LocalServer(COMMAND, login=login)
    with pytest.raises(UsageError, match=r"returns a storage state.*NoneType"):
        start(login=lambda: None, variables={"WORKERS": 1, "HOME": tmp_path})
    with pytest.raises(UsageError, match="is no folder"):
        start(tmp_path / "absent")
    (tmp_path / "loop").symlink_to(tmp_path)
    monkeypatch.setattr("gui_gym.envs.shared.servers.data_folder.MAX_FILES", 10)
    with pytest.raises(UsageError, match="each env copies it"):
        start(tmp_path)
    monkeypatch.setattr(database, "MAX_ROWS", 0)
    get(server := start(), "/add/one")
    with pytest.raises(UsageError, match=r"With 'notes'.*`ignore`"):
        server.state()


def test_nothing_is_left_after_kill_9_although_a_fork_lives_on():
    script = f"""
import os, urllib.request
from gui_gym import LocalServer
server = LocalServer({list(map(str, COMMAND))!r})
urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open(server.start() + "daemon")
if not os.fork():
    print(os.getpid(), server.folder.parent, flush=True)
os.read(0, 1)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as user:
        fork, home = user.stdout.readline().split()
        started = [
            each for each in psutil.Process(user.pid).children(recursive=True) if each.pid != int(fork)
        ]
        assert len(started) == 3  # the warden, the server and its daemon
        user.kill()
        wait_until(lambda: not any(map(is_alive, started)) and not Path(home).exists(), 20)


_NAMES = st.text("ab\"' ,.\\", min_size=1, max_size=4)


@settings(max_examples=40)
@given(table=_NAMES, keys=st.sets(st.tuples(_NAMES, _NAMES), max_size=8), has_key=st.booleans())
def test_any_table_keeps_each_of_its_rows(tmp_path_factory, table, keys, has_key):
    folder, name = tmp_path_factory.mktemp("db"), '"' + table.replace('"', '""') + '"'
    with contextlib.closing(sqlite3.connect(folder / "db")) as db, db:
        db.execute(f"CREATE TABLE {name} (one, {name}{f', PRIMARY KEY (one, {name})' * has_key})")
        db.executemany(f"INSERT INTO {name} VALUES (?, ?)", keys)
    with contextlib.closing(database.Database(folder / "db", folder / "saved", lambda part: False)) as read:
        assert {(row["one"], row[table]) for row in read.tables()[table].values()} == keys
