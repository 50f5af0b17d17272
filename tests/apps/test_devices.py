"""A device is a frozen list of apps, and each app needs only what it says that it requires."""

import json
from dataclasses import replace
from random import Random

import pytest

import gui_gym
from gui_gym import Locale, Suite, TaskError, actions
from gui_gym.apps import AppError, Device, get_app, get_device
from gui_gym.apps.calls import performed
from gui_gym.apps.devices import FACES, default_device
from gui_gym.apps.goals import Mistake
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.tour import explore
from support.driver import Driver

PHONE_APPS = (
    "calendar chat clock contacts dialer files gallery mail messages notes settings shop travel wallet"
)
ALONE = [f"phone+{app}" for app in PHONE_APPS.split()] + [
    f"sites+{app}" for app in ("mail", "shop", "tracker", "travel", "calendar", "quillbox")
]


def test_the_released_devices_keep_their_apps_for_good():
    assert get_device("phone-v0").apps == tuple(PHONE_APPS.split())
    assert get_device("sites-v0").apps == ("mail", "shop", "tracker", "travel")


@pytest.mark.parametrize("name", [name for name in ALONE if name.startswith("phone")])
def test_a_phone_app_shows_every_screen_with_only_what_it_requires(name):
    phone = boot(name, 0, Locale())
    phone.home()
    phone.launch(name.partition("+")[2])
    assert len(phone.apps) <= 7 and len(list(explore(phone))) > 5


@pytest.mark.parametrize("name", [name for name in ALONE if name.startswith("sites")])
def test_a_site_opens_its_links_with_only_what_it_requires(name, make):
    driver = Driver(make(apps=name, instruction="")).reset()
    for link in [element for element in driver.gui.elements() if element.role == "link"][:8]:
        driver.do(actions.click(*link.center), actions.home())
    assert driver.gui.evidence().url.startswith(f"https://{get_device(name).faces[name[6:]].host}/")
    assert len(get_device(name).apps) <= 5


@pytest.mark.parametrize("name", ALONE)
def test_an_apps_skills_run_with_only_what_it_requires(name):
    device, app = get_device(name), name.partition("+")[2]
    world, tried = device.world(0, Locale()), 0
    skills = [skill for skill in device.skills.values() if skill.app == app]
    for skill in skills:
        try:
            performed(device, world, draw_step(skill, {"en": world}, Random(0), {})["en"])
        except (Rejected, Mistake):
            continue
        tried += 1
    assert tried >= len(skills) // 2


def test_an_app_has_the_same_content_on_every_device():
    alone, full = (get_device(name).world(3, Locale()) for name in ("phone+notes", "phone-v0"))
    assert alone.notes == full.notes and list(alone.system.apps) == ["notes"]


def test_a_link_to_an_app_that_is_not_there_is_refused(phone):
    driver = phone(apps="phone+contacts")
    contact = next(each for each in driver.world.contacts.contacts.values() if each.mobile)
    driver.play(driver.screen.go_to(f"contacts:/contact/{contact.id}")).tap("Text")
    assert (driver.output, driver.place) == ("No app can do this.", f"contacts:/contact/{contact.id}")


def test_a_new_version_of_an_app_is_a_new_version_of_its_devices_tasks(monkeypatch):
    before = default_device("android").revision
    monkeypatch.setattr(get_app("clock"), "version", get_app("clock").version + 1)
    assert (default_device("android").revision, default_device("web").revision) == (before + 1, before)


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("sites-v9", "no device 'sites-v9'. Did you mean 'sites-v0'"),
        ("phone-v0+nots", "no app 'nots'. Did you mean 'notes'"),
        ("notes", "is an app. A device with it is 'phone-v0\\+notes'"),
        ("phone-v0+tracker", "has no phone face"),
        ("phone-v0+sites-v0", "is a device, and not an app"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(name, problem):
    with pytest.raises(TaskError, match=problem):
        get_device(name)


def test_a_frozen_list_is_never_completed_in_silence():
    with pytest.raises(AppError, match=r"test_devices\.py: the device 'few-v0' has 'chat', and lacks '"):
        Device("few-v0", "android", ["chat"]).world(0, Locale())


def test_a_suite_refuses_a_task_that_has_moved_to_another_device():
    pin = gui_gym.get_task("android/notes/pin")
    moved = gui_gym.register_task(replace(pin, id="android/elsewhere/pin", device="phone+notes"))
    gui_gym.register_suite(Suite("moved-v0", {moved.id: moved.version}, [0], devices=["phone-v0"]))
    with pytest.raises(
        TaskError, match=r"frozen on phone-v0, and 'android/elsewhere/pin' is on phone\+notes"
    ):
        gui_gym.get_suite("moved-v0")


@pytest.mark.parametrize("platform", FACES)
def test_every_bundled_task_names_its_device(platform):
    tasks = gui_gym.load_tasks([f"{platform}/*", f"{platform}/safety/*"])
    assert {task.device for task in tasks} == {default_device(platform).name}


def test_a_task_file_names_its_device_and_an_old_one_means_the_first(tmp_path, phone):
    line = {
        "platform": "android",
        "instruction": "Pin it.",
        "steps": [{"do": "notes.pin", "note": "Groceries"}],
    }
    lines = [{"version": 1, **line}, {"version": 2, "device": "phone+notes", **line}]
    (path := tmp_path / "tasks.jsonl").write_text("\n".join(map(json.dumps, lines)))
    old, new = gui_gym.load_tasks(path)
    assert (old.device, new.device) == ("phone-v0", "phone+notes") and old.id != new.id
    driver = phone(new).solve()
    assert driver.info["success"] and list(driver.world.system.apps) == ["notes"]
    path.write_text(json.dumps({"version": 2, "device": "sites-v0", **line}))
    with pytest.raises(TaskError, match="line 1, device: 'sites-v0' is for web"):
        gui_gym.load_tasks(path)
