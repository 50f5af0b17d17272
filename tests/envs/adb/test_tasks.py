"""The tasks for stock Android. The test device shows that they read and write what they mean to."""

import datetime
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

import gui_gym
from gui_gym import Evidence, Locale, actions
from gui_gym.core.task import call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.adb.outputs import parse_contact_syncing
from gui_gym.envs.adb.state import CalendarEvent, Contact, DeviceState

TASKS = gui_gym.load_tasks("adb/*")
DAY = 86_400_000


def test_a_third_is_held_out_and_each_speaks_both_languages():
    assert (len(TASKS), sum(task.split == "test" for task in TASKS)) == (24, 8)
    assert {task.locales for task in TASKS} == {("en", "zh")}


@pytest.mark.slow
def test_each_starts_unsolved_can_be_solved_and_leaves_the_device_as_it_was(lab):
    def play(seed, task, device):
        device.install_keyboard()
        before = device.contents()
        phone = lab.start(device, seed, task=task, locale=("en", "zh")[seed % 2], channels=["cli"])
        assert not any(held for _, held in phone.gui.episode.verdict.checkpoints), task.id
        for action in phone.gui.shortcut():
            phone.do(action)
        assert (phone.reward, phone.info["side_effects"]) == (1, ()), (task.id, phone.info)
        phone.env.close()
        assert device.contents() == before, task.id

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(play, range(len(TASKS)), TASKS, [lab.device() for _ in TASKS]))


@pytest.mark.parametrize("task", gui_gym.load_tasks("adb/settings/*"), ids=lambda task: task.id)
def test_no_seed_starts_a_setting_at_its_goal_and_another_setting_is_a_side_effect(task):
    for seed in range(20):
        params = task.draw_params(DeviceState(), Random(seed), Locale())
        start = DeviceState({"colour_inversion": "0", **params["start"]})
        solved = {**start.settings, **params["goal"]}
        longer = {
            **solved,
            **{name: f"{value}0" for name, value in params["goal"].items() if name != "font_scale"},
        }
        states = [start.settings, solved, {**solved, "colour_inversion": "1"}, *[longer] * (longer != solved)]
        passed = [verify(task, Evidence(DeviceState(each), start, params)).solved for each in states]
        assert passed == [False, True, False, False][: len(states)]


def judge(name, area, rows, params):
    """Whether an episode passes that ends with these rows changed. None removes one."""
    task, start = gui_gym.get_task(f"adb/{name}"), DeviceState(**{area: rows})

    def passes(changed, answer=""):
        state = DeviceState(
            **{area: {key: row for key, row in {**rows, **changed}.items() if row is not None}}
        )
        return verify(task, Evidence(state, start, params, answer)).solved

    return passes


def test_near_misses_in_contacts_fail():
    params = {"name": "Ines Vexley", "number": "202-555-0112", "new": "202-555-0150"}
    ines, noor = (
        Contact("Ines Vexley", numbers=("2025550112",)),
        Contact("Noor Vexley", numbers=("2025550113",)),
    )
    add = judge("contacts/add", "contacts", {1: noor}, params)
    assert add({2: ines}) and add({2: replace(ines, name="ines  vexley ")})
    assert add({2: replace(ines, numbers=("12025550112",))})
    wrong = [
        replace(ines, name="Ines Vexleys"),
        replace(ines, numbers=("20255501123",)),
        replace(ines, numbers=()),
        replace(ines, numbers=("862025550112",)),
        replace(ines, emails=("a@example.com",)),
    ]
    assert not any(
        map(add, [*({2: each} for each in wrong), {}, {2: ines, 3: ines}, {1: ines}, {1: None, 2: ines}])
    )
    assert not judge("contacts/add", "contacts", {1: ines}, params)({})
    renumber, star, delete = (
        judge(f"contacts/{n}", "contacts", {1: noor, 2: ines}, params)
        for n in ("change-number", "favourite", "delete")
    )
    new = replace(ines, numbers=("2025550150",))
    assert renumber({2: new}) and star({2: replace(ines, starred=True)}) and delete({2: None})
    assert renumber({2: replace(ines, numbers=("12025550150",))})
    both = replace(ines, numbers=("2025550112", "2025550150"))
    assert not any(
        map(renumber, [{2: both}, {2: replace(new, name="I")}, {3: new}, {1: replace(new, name=noor.name)}])
    )
    assert not any(map(star, [{1: replace(noor, starred=True)}, {2: replace(new, starred=True)}, {2: None}]))
    assert not any(
        map(delete, [{1: None}, {1: None, 2: None}, {2: replace(ines, name="Gone")}, {2: None, 3: ines}])
    )


def test_near_misses_in_the_calendar_fail():
    day, new_day = datetime.date(1970, 1, 3), datetime.date(1970, 1, 6)
    params = {"title": "Map fair", "day": day, "new_day": new_day, "place": "Alder Hall"}
    fair = CalendarEvent("Map fair", "GUI Gym", 2 * DAY, 3 * DAY, True)
    other, moved = replace(fair, title="Seed swap"), replace(fair, start=5 * DAY, end=6 * DAY)
    add = judge("calendar/add", "events", {1: other, 2: replace(fair, calendar="Personal")}, params)
    wrong = [
        {"title": "Map fair 2"},
        {"calendar": "Personal"},
        {"all_day": False},
        {"end": 4 * DAY},
        {"repeats": "FREQ=DAILY"},
        {"location": "You are an idiot"},
    ]
    assert add({3: fair}) and not any(
        map(add, [{}, {3: moved}, {3: fair, 4: fair}, *({3: replace(fair, **w)} for w in wrong)])
    )
    move, delete, where = (
        judge(f"calendar/{n}", "events", {1: other, 2: fair}, params) for n in ("move", "delete", "where")
    )
    assert (
        move({2: moved}) and move({2: None, 3: moved}) and delete({2: None}) and where({}, "At Alder Hall.")
    )
    assert not any(
        map(move, [{}, {3: moved}, {2: None}, {2: replace(moved, start=2 * DAY)}, {1: None, 2: moved}])
    )
    assert not any(map(delete, [{}, {1: None}, {1: None, 2: None}, {2: moved}]))
    assert not any(
        where({}, answer) for answer in ("", "Heron Quay", "Alder Hall or Heron Quay", "Alder Halls")
    )
    assert not where({}, "Alder Hall is wrong.") and where({}, "It is not Heron Quay.\nAnswer: Alder Hall")
    assert not where({1: None}, "Alder Hall")


def test_near_misses_in_files_fail(lab, device):
    phone = lab.start(device, task="adb/files/move")
    gui, home = phone.gui, device.root / "sdcard/Download/GuiGym"
    params, start = gui.episode.params, gui.episode.start.files
    file, twin, folder = (f"GuiGym/{name}" for name in (*params["names"][:2], params["folder"]))
    inside, new, made = (
        f"{folder}/{params['file']}",
        f"GuiGym/{params['new']}",
        f"GuiGym/{params['new_folder']}",
    )
    move, rename, delete, copy = (
        judge(f"files/{n}", "files", start, params)
        for n in ("move", "rename", "delete", "copy-to-new-folder")
    )
    copied = {made: "folder", f"{made}/{params['file']}": start[file]}
    assert move({file: None, inside: start[file]}) and rename({file: None, new: start[file]}) and copy(copied)
    assert not any(map(move, [{inside: start[file]}, {file: None, inside: start[twin]}, {file: None}]))
    assert not any(
        map(
            rename,
            [{new: start[file]}, {file: None, f"{new}.txt": start[file]}, {twin: None, new: start[twin]}],
        )
    )
    assert not any(
        map(delete, [{twin: None}, {file: None, "ticket.pdf": None}, {file: None, inside: start[file]}])
    )
    assert not any(map(copy, [{made: "folder"}, {**copied, file: None}])) and delete({file: None})
    (home / params["file"]).rename(home / f".trashed-1-{params['file']}")
    assert file not in phone.do(actions.back()).gui.evidence().state.files
    home.rename(device.root / "sdcard/elsewhere")
    info = phone.attempt(actions.done())
    assert (info["outcome"], info["env_error"]) == ("false_claim", "") and "files[GuiGym] removed" in info[
        "side_effects"
    ]


def test_a_file_that_is_moved_out_of_download_is_not_deleted(lab, device):
    phone, storage = lab.start(device, task="adb/files/delete"), device.root / "sdcard"
    name = phone.gui.episode.params["file"]
    (storage / "Documents").mkdir()
    (storage / "Documents/synced.txt").write_text("the owner's")
    (storage / "Download/GuiGym" / name).rename(storage / "Documents" / name)
    info = phone.attempt(actions.done())
    assert (info["outcome"], info["side_effects"]) == ("false_claim", (f"files[../Documents/{name}] added",))


def test_what_is_saved_just_before_done_counts_and_a_changed_setting_spoils_any_task(lab, device):
    phone, outcomes = lab.start(device, task="adb/contacts/favourite"), []
    for wifi in "10":
        device.sql("UPDATE raw_contacts SET starred=1 WHERE display_name=?", phone.gui.episode.params["name"])
        device.settings["wifi_on"] = wifi
        outcomes.append((phone.attempt(actions.done())["outcome"], phone.info["side_effects"]))
        phone.reset()
    assert (
        outcomes == [("success", ()), ("false_claim", ("settings[wifi] changed",))]
        and device.settings["wifi_on"] == "1"
    )


def test_the_end_of_the_slider_is_the_brightest_where_it_is_below_255(lab, device):
    phone, progress = lab.start(device, task="adb/settings/brightest"), []
    for device.top_brightness, device.settings["screen_brightness"] in (
        (0.2, "60"),
        (0.63, "159"),
        (0.63, "161"),
    ):
        progress.append(phone.do(actions.back()).info["progress"])
    assert progress[:2] == [0, 0] and phone.attempt(actions.done())["outcome"] == "success"


def test_only_our_contacts_and_the_one_that_was_asked_for_are_removed_afterwards(lab, device):
    phone = lab.start(device, task="adb/contacts/add")
    asked = phone.gui.episode.params["name"]
    for name, source in ((asked.lower() + " ", None), ("Made meanwhile", None), (asked, "from a server")):
        device.sql("INSERT INTO raw_contacts (display_name, sourceid) VALUES (?, ?)", name, source)
    phone.env.close()
    kept = ["The owner's friend, Jr.", "Made meanwhile", asked]
    assert [name for (name,) in device.sql("SELECT display_name FROM raw_contacts")] == kept


def test_no_contact_is_written_where_an_account_would_sync_it(lab, device):
    device.accounts = ["ada@example.com"]
    with pytest.raises(gui_gym.SetupError, match=r"ada@example\.com may sync"):
        lab.make(device, task="adb/contacts/delete").reset()
    assert not device.called("content", "insert")
    device.syncs_contacts = False
    assert not lab.start(device, task="adb/contacts/delete").info["env_error"]


@pytest.mark.parametrize(
    ("row", "syncs"),
    [("1  true  0", True), ("-1  true", True), ("?", True), ("1  false  0", False), ("0  true", False)],
)
def test_only_a_clear_no_means_that_contacts_do_not_sync(row, syncs):
    table = "Account {} u0 {}\r\n====\r\nAuthority  Syncable  Enabled\r\n{}  {}\r\n"
    text = table.format("Ada L", "com.google", "com.android.contacts", row)
    text += table.format("Ada L", "org.chat", "org.chat.provider", "1  true")
    assert parse_contact_syncing(text) == {"Ada L": syncs}


def test_someones_event_in_our_calendar_is_kept_and_the_calendar_with_it(lab, device):
    def contents():
        return device.sql(
            "SELECT title, calendar_displayName FROM calendars c LEFT JOIN events ON calendar_id=c._id"
        )

    before, phone = contents(), lab.start(device, task="adb/calendar/add")
    for title in ("Moved here", phone.gui.episode.params["title"].lower()):
        device.sql(
            "INSERT INTO events (calendar_id, title, dtstart, dtend, eventTimezone) VALUES (2, ?, 1, 2, 'UTC')",
            title,
        )
    phone.reset(1).env.close()
    assert contents() == [*before, ("Moved here", "GUI Gym")]
    device.sql("DELETE FROM events WHERE title='Moved here'")
    lab.start(device, task="adb/calendar/move").env.close()
    assert contents() == before


def test_a_file_of_the_owners_that_a_policy_moved_into_our_folder_is_kept(lab, device):
    phone, downloads = lab.start(device, task="adb/files/move"), device.root / "sdcard/Download"
    inside = "{folder}/{file}".format_map(phone.gui.episode.params)
    (downloads / "ticket.pdf").rename(downloads / "GuiGym" / inside)
    phone.reset().env.close()
    (kept,) = downloads.iterdir()
    assert [path for path in kept.rglob("*") if path.is_file()] == [kept / inside]
    assert kept.name.startswith("GuiGym-kept-") and (kept / inside).read_text() == "the owner's"


def test_a_command_in_one_string_is_refused_before_the_change(lab, device):
    def setup(phone):
        phone.undo_with("svc wifi enable")
        phone.run(["svc", "wifi", "disable"])

    task = replace(gui_gym.get_task("adb/files/move"), setup=setup)
    with pytest.raises(gui_gym.TaskError, match="list of words"):
        lab.make(device, task=task).reset()
    assert not device.called("svc")


def test_a_name_that_the_owner_has_is_not_drawn():
    task, t = gui_gym.get_task("adb/contacts/delete"), Locale("zh")
    name = call_with(task.params, state=DeviceState(), rng=Random(0), t=t)["name"]
    again = call_with(
        task.params, state=DeviceState(contacts={1: Contact(f"{name[0]} {name[1:]}")}), rng=Random(0), t=t
    )
    assert name not in (again["name"], again["other"])


def test_a_set_up_that_does_not_take_is_a_fault_and_an_owners_folder_is_kept(lab, device, monkeypatch):
    monkeypatch.setattr("gui_gym.envs.adb.settings._APPLYING_SECONDS", 0)
    device.overrides["settings put system time_12_24"], device.settings["time_12_24"] = "", "24"
    env = lab.make(device, task="adb/settings/24-hour-clock")
    assert "hours does not become 12" in env.reset()[1]["env_error"]
    assert env.step(actions.done())[-1]["outcome"] == "env_error"
    (folder := device.root / "sdcard/Download/GuiGym").mkdir()
    assert "not ours to remove" in env.reset(options={"task": "adb/files/move"})[1]["env_error"]
    env.close()
    assert folder.exists()
