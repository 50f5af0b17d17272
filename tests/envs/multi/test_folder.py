"""The folder that the phone and the desktop share."""

import io
import json
from random import Random

import pytest
from PIL import Image

from gui_gym import ActionType, actions
from gui_gym.tasks.apps.files.photos import showing
from support.driver import Driver

ON_PHONE = "/sdcard/Quillbox"


class Both(Driver):
    def phone(self, tool, **arguments):
        return json.loads(self.do(actions.switch_device("phone"), actions.api(tool, **arguments)).output)

    def shell(self, command):
        return self.do(actions.switch_device("desktop"), actions.cli(command)).output.rpartition("\n")[0]

    @property
    def store(self):
        return self.gui.evidence().state.files

    @property
    def changes(self):
        return sorted(self.gui.evidence().changes())


@pytest.fixture
def both(make):
    return Both(make("GUI/Multi-v0", instruction="")).reset()


def test_a_photo_is_a_picture_on_the_desktop_and_the_same_photo_when_it_is_renamed(both):
    receipt = showing(both.store, "receipt")[0]
    key, name = receipt.id, receipt.name
    both.phone("files_move", files=[key], folder=ON_PHONE)
    both.shell(f"cp Quillbox/{name} seen.jpg")
    picture = Image.open(io.BytesIO(both.gui.evidence().state.desktop.data("seen.jpg")))
    assert (picture.format, picture.size) == ("JPEG", (600, 800)) and min(picture.getpixel((300, 80))) > 200
    both.shell(f"rm seen.jpg; mv Quillbox/{name} 'Quillbox/收据 $1.jpg'")
    assert both.store.at(f"{ON_PHONE}/收据 $1.jpg").photo.total
    assert both.changes == [f"files.records[{key}].name", f"files.records[{key}].parent"]


def test_what_is_undone_on_the_desktop_leaves_no_change(both):
    both.shell("mv Quillbox/* Documents/")
    assert not both.store.children(both.store.at(ON_PHONE)) and len(both.changes) == 4
    both.shell(
        "mv Documents/About.txt Documents/IMG_* Quillbox/; cp Quillbox/About.txt /tmp; echo x >> Quillbox/About.txt"
    )
    assert both.phone("files_read", file=f"{ON_PHONE}/About.txt").endswith("x\n")
    both.shell("cp /tmp/About.txt Quillbox/")
    assert both.changes == []


def test_bytes_come_back_whole_from_a_trip_through_the_phone(both):
    digest = both.shell("head -c 5000 /bin/ls | tee Quillbox/a.bin | sha256sum")
    (copy,) = both.phone("files_copy", files=[f"{ON_PHONE}/a.bin"], folder="/sdcard/Download")
    both.phone("files_trash", files=[f"{ON_PHONE}/a.bin"])
    assert "a.bin" not in both.shell("ls Quillbox")
    both.phone("files_rename", file=copy, name="-b.bin")
    both.phone("files_move", files=[copy], folder=ON_PHONE)
    assert both.shell("sha256sum < Quillbox/-b.bin") == digest


def test_what_the_phone_cannot_hold_stays_on_the_desktop_and_counts_there(both):
    both.shell("cd Quillbox; echo 1 > ABOUT.txt; echo 2 > 'a:b'; ln -s /etc/passwd link")
    both.phone("files_save", name="new.txt", text="3", folder=ON_PHONE)
    assert both.shell("cd Quillbox; cat ABOUT.txt a:b new.txt") == "1\n2\n3"
    assert [c for c in both.changes if c.startswith("desktop")] == [
        f"desktop.files[Quillbox/{name}]" for name in ("ABOUT.txt", "a:b", "link")
    ]


def test_what_the_phone_refused_arrives_once_it_can(both):
    both.shell("cd Quillbox; echo 1 > ABOUT.txt; mkdir Docs; echo 2 > Docs/a")
    both.shell("cd Quillbox; mkdir docs; echo 3 > docs/b")
    assert not both.store.at(f"{ON_PHONE}/Docs/b"), "another folder's file"
    both.shell("cd Quillbox; rm -r About.txt Docs")
    assert [both.store.at(f"{ON_PHONE}/{name}").text for name in ("ABOUT.txt", "docs/b")] == ["1\n", "3\n"]


def test_renaming_a_folder_on_the_phone_destroys_nothing_that_only_the_desktop_has(both):
    both.shell("cd Quillbox; mkdir -p old/inner; echo 1 > old/inner/a; echo 2 > old/a:b")
    both.phone("files_rename", file=f"{ON_PHONE}/old", name="new")
    assert both.shell("cd Quillbox; cat new/inner/a old/a:b; ls old") == "1\n2\na:b"


@pytest.mark.parametrize(
    ("hide", "show"),
    [
        ("chmod 0 Quillbox", "chmod 755 Quillbox"),
        ("chmod 0 Quillbox/About.txt", "chmod 644 Quillbox/About.txt"),
        ("touch Documents/x{1..2001} x{1..2001}", "rm Documents/x* x*"),
    ],
)
def test_a_file_that_cannot_be_read_on_the_desktop_is_not_deleted_on_the_phone(both, hide, show):
    both.shell(hide)
    assert both.changes and all(change.startswith("desktop") for change in both.changes)
    both.shell(show)
    assert both.changes == []


def test_a_file_that_grows_too_big_to_share_counts_on_the_desktop(both):
    both.shell("head -c 9M /dev/zero > Quillbox/About.txt")
    assert both.changes == ["desktop.files[Quillbox/About.txt]"]


def test_half_a_surrogate_pair_from_the_phone_is_no_fault(both):
    for name, text in (("a\ud800", "1"), ("b", "\ud800")):
        call = {"name": "files_save", "arguments": {"name": name, "text": text, "folder": ON_PHONE}}
        assert not both.attempt({"type": ActionType.API, "text": json.dumps(call)})["env_error"]


def test_a_link_in_place_of_the_folder_leads_nowhere_outside_the_sandbox(both, tmp_path):
    both.shell(f"rm -r Quillbox; ln -s {tmp_path} Quillbox")
    both.phone("files_save", name="new.txt", text="3", folder=ON_PHONE)
    assert list(tmp_path.iterdir()) == [] and both.store.at(f"{ON_PHONE}/new.txt").text == "3"


def test_both_sides_agree_after_any_changes(both):
    rng, names = Random(0), ["a", "b", "c d"]
    for step in range(40):
        one, other, inner = rng.choice(names), rng.choice(names), rng.choice(names)
        if rng.random() < 0.55:
            commands = [
                f"echo {step} > '{one}'",
                f"mv '{one}' '{other}'",
                f"rm -r '{one}'",
                f"cp -r '{one}' '{other}'",
            ]
            commands += [f"rm -rf '{one}'; mkdir '{one}'; : > '{one}/{inner}'"]
            both.shell(f"cd Quillbox; {rng.choice(commands)}")
        else:
            calls = [
                actions.api("files_save", name=one, text=str(step), folder=ON_PHONE),
                actions.api("files_new_folder", parent=ON_PHONE, name=one),
                actions.api("files_rename", file=f"{ON_PHONE}/{one}", name=other),
                actions.api("files_move", files=[f"{ON_PHONE}/{one}"], folder=f"{ON_PHONE}/{other}"),
                actions.api("files_trash", files=[f"{ON_PHONE}/{one}"]),
            ]
            assert not both.do(actions.switch_device("phone")).attempt(rng.choice(calls))["env_error"]
        store = both.store
        on_phone = {
            f"{store.path(file).removeprefix('/sdcard/')} {'' if file.is_folder else file.size}".strip()
            for file in store.within(store.at(ON_PHONE))
            if store.is_live(file) and not file.photo
        }
        listed = both.shell(r"find Quillbox -type d -print -o ! -name 'IMG*' -printf '%p %s\n'")
        assert set(listed.splitlines()) == on_phone, step
