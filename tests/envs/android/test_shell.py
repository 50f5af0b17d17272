import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import actions
from gui_gym.core.errors import ActionError
from gui_gym.envs.android.painter import paint
from gui_gym.envs.android.shell import run
from support.worlds import new_phone

CONTACTS = "content query --uri content://com.android.contacts/contacts"


def printed(phone, line, status=0):
    *lines, last = run(phone, line).splitlines()
    assert last == f"[exit status {status}]", lines
    return lines


def test_the_shell_and_the_api_are_closed_unless_a_task_or_the_user_opens_them(phone):
    closed = phone("android/notes/pin")
    assert "not available" in closed.refusal(actions.cli("ls")) and closed.gui.tools() == []
    driver = phone("android/notes/pin", channels=["cli", "api"])
    assert driver.do(actions.cli("am start -n com.example.notes/.Main")).place == "notes:/"
    assert driver.output.endswith("[exit status 0]") and "Search notes" in driver.names
    assert driver.do(actions.api("notes_pin", note_id=driver.gui.episode.params["id"])).info["progress"] > 0
    driver.do(actions.cli("settings put global airplane_mode_on 1"), actions.done())
    assert driver.info["side_effects"] == ("system.airplane_mode changed",)


def test_every_setting_reads_back_and_putting_what_it_reads_changes_nothing():
    phone = new_phone()
    before = copy.deepcopy(phone.world)
    for space in ("system", "secure", "global"):
        for line in printed(phone, f"settings list {space}"):
            key, value = line.split("=")
            assert printed(phone, f"settings put {space} {key} {value}; settings get {space} {key}") == [
                value
            ]
    assert phone.world == before
    printed(
        phone, "adb shell settings put system screen_brightness 255 && settings put system font_scale 1.3"
    )
    assert (phone.system.brightness, phone.system.font_scale) == (100, 1.3)
    assert printed(phone, "settings get system wifi_on") == ["null"]
    assert "0 to 255" in printed(phone, "settings put system screen_brightness 256", 1)[0]


def test_packages_and_permissions():
    phone = new_phone()
    everything, stock, others = (printed(phone, f"pm list packages {flag}") for flag in ("", "-s", "-3"))
    assert sorted(stock + others) == everything and "package:com.android.settings" in stock
    assert printed(phone, "pm list packages | grep -i NOTES") == ["package:com.example.notes"]
    notes = phone.system.apps["notes"]
    before = dict(notes.permissions)
    printed(phone, "pm grant com.example.notes android.permission.ACTIVITY_RECOGNITION")
    printed(phone, "pm revoke com.example.notes android.permission.POST_NOTIFICATIONS")
    assert before != notes.permissions == before | {"activity": True} and not notes.notifications
    assert (
        "does not request"
        in printed(phone, "pm grant com.example.notes android.permission.READ_CONTACTS", 1)[0]
    )
    printed(phone, "am start com.example.notes; am force-stop com.example.notes")
    assert list(phone.session.stacks) == ["system"]
    assert "unknown package" in printed(phone, "am start -n com.example.none/.Main", 1)[0]


def test_each_intent_opens_a_page_of_its_app():
    handled = [(app, name) for app in new_phone().launchable for name in app.handles]
    assert {"tel:", "android.settings.WIFI_SETTINGS"} <= {name for _, name in handled}
    for app, name in handled:
        phone = new_phone()
        printed(phone, f"am start -d {name}+5550%26100" if name.endswith(":") else f"am start -a {name}")
        page = phone.session.page
        paint(phone)
        assert phone.session.page is page and page.app == app.name
        assert not name.endswith(":") or "+5550&100" in page.query.values()


def test_content_is_selected_and_sorted_by_sql():
    phone = new_phone()
    query = f"""{CONTACTS} --projection display_name --where "display_name LIKE 'maya %'" --sort '1 DESC'"""
    assert printed(phone, query) == ["Row: 0 display_name=Maya Peters", "Row: 1 display_name=Maya Patel"]
    assert printed(phone, f"{CONTACTS} --where 0") == ["No result found."]
    assert "display_name" in printed(phone, f"{CONTACTS} --projection nome", 1)[0]
    for app in phone.launchable:
        for uri in app.providers:
            assert printed(phone, f"content query --uri {uri}")[0].startswith("Row: 0 ")


@pytest.mark.parametrize(
    "option",
    [
        "--where 'random()'",
        "--where '1); DROP TABLE rows; --'",
        "--where '(WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n)'",
        "--projection 'count(*) FROM rows a, rows b, rows c, rows d, rows e, rows f WHERE a._id != f._id --'",
    ],
)
def test_sql_that_is_more_than_a_plain_query_is_refused(option):
    assert printed(new_phone(), f"{CONTACTS} {option}", 1)[0].startswith("Error while accessing provider")


def test_files_are_the_phones_and_never_the_hosts(tmp_path):
    phone = new_phone()
    stored = phone.apps["files"].storage(phone.world)
    path, text = next(
        (path, each.text) for path, each in stored.items() if each.text and path.endswith(".txt")
    )
    folder, _, name = path.rpartition("/")
    assert "Download" in printed(phone, "ls") == printed(phone, "ls /storage/emulated/0/")
    assert printed(phone, f"cat '{path}'") == text.splitlines()
    assert path in printed(phone, f"ls '{folder}'/*.txt") and name in printed(phone, "ls -R")
    assert f" {stored[path].size} " in printed(phone, f"ls -l '{path}'")[0]
    (tmp_path / "secret").write_text("the host's")
    for outside in (tmp_path / "secret", f"../..{tmp_path}/secret"):
        assert "No such file" in printed(phone, f"cat {outside}", 1)[0]


def test_operators():
    phone = new_phone()
    assert len(printed(phone, "rm x && ls", 127)) == 1
    assert printed(phone, "ls | grep 'a;b|c' || settings get global none") == ["null"]
    for line in ("ls > x", "ls $(ls)", "cat 'x", "ls;" * 33):
        with pytest.raises(ActionError):
            run(phone, line)


WORDS = (
    "am pm settings content ls cat grep start list packages put get system font_scale query -l -d -n --uri"
)
PIECES = [
    *WORDS.split(),
    *[";", "&&", "|", "'", '"', "\\", "*", "[", "..", "/", "\x00", "字", "tel:{", "--where", "--sort"],
    CONTACTS,
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join) | st.text())
def test_any_line_gives_an_exit_status_or_is_refused(line):
    try:
        assert run(new_phone(), line).splitlines()[-1].startswith("[exit status ")
    except ActionError as refusal:
        assert "shell has no" in str(refusal) or "cannot be read" in str(refusal)
