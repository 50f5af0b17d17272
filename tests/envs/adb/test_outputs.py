import contextlib
import io
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gui_gym.envs.adb import displays, frames, outputs
from gui_gym.envs.adb.displays import Windows
from gui_gym.envs.adb.elements import elements_of, parse_tree
from gui_gym.envs.adb.keyboard import pieces_of
from gui_gym.envs.adb.link import Link, Listed, parse_devices
from support.adb_android import printed_rows
from support.processes import ROOT

SAMPLES = ROOT.parent / "shared/samples/adb"
SETTINGS = "com.android.settings/com.android.settings.Settings"


def sample(name):
    if not SAMPLES.is_dir():
        pytest.skip("The captures of real devices are not here.")
    return (SAMPLES / name).read_text(encoding="utf-8")


def test_real_lists_of_devices_and_packages():
    model = "sdk_gphone64_arm64"
    assert parse_devices(sample("devices-l.txt")) == [
        Listed("emulator-5554", "device", model, 1),
        Listed("emulator-5556", "device", model, 10),
    ]
    packages = outputs.parse_packages(sample("pm-list-packages.txt"))
    assert (len(packages), packages[0], packages[-1]) == (
        10,
        "com.android.smoketest",
        "com.android.externalstorage",
    )


def test_real_displays():
    assert displays.parse_size(sample("wm-size-override.txt")) == (720, 1600)
    (turned,) = displays.parse_displays(sample("display-rotated.txt")).values()
    assert (turned.number, turned.size, turned.rotation) == (0, (3120, 1440), 3)
    main, panel = displays.parse_displays(sample("display-virtual-api29.txt")).values()
    assert (main.size, main.rotation, main.is_on, main.is_virtual) == ((3664, 1920), 0, True, False)
    assert (panel.number, panel.size, panel.rotation, panel.is_on, panel.is_virtual) == (
        31,
        (800, 110),
        0,
        False,
        True,
    )
    assert (panel.name, panel.is_private) == ("PanelLayer-#main", True)
    outer, inner = displays.parse_displays(sample("display-fold-closed-api36.txt")).values()
    assert (outer.size, outer.rotation, outer.panel, inner.is_on) == (
        (1080, 2364),
        0,
        "4619827551948147201",
        False,
    )
    assert list(displays.parse_surfaces(sample("surfaceflinger-ids-fold.txt"))) == [inner.panel, outer.panel]


def test_real_windows():
    assert displays.parse_windows(sample("window-displays-api36.txt")) == Windows(
        SETTINGS, (2400, 1080), 1, False
    )
    assert displays.parse_windows(sample("window-displays-api36.txt"), 3) == Windows("", (720, 324), 0)
    assert displays.parse_windows(old := sample("window-windows-api28.txt")) == Windows(SETTINGS, None, 3)
    assert displays.parse_windows(sample("window-windows-api29.txt")) == Windows("", None, 0)
    assert displays.parse_windows(old.replace("mCurrentFocus=W", "")).foreground == SETTINGS
    stale = "  Display: mDisplayId=0\n  mCurrentFocus=Window{1 u0 a.b/.C}\nWINDOW MANAGER POLICY STATE\n"
    assert displays.parse_windows(stale + old).foreground == SETTINGS
    assert not displays.shows_secure_window(old)
    assert displays.shows_secure_window(old.replace("fl=LAYOUT_IN_SCREEN", "fl=LAYOUT_IN_SCREEN SECURE"))


def test_a_real_tree_of_elements():
    tree = parse_tree(sample("uiautomator-app.xml").encode())
    found = elements_of(tree, (1080, 2400))
    assert (tree.get("rotation"), len(list(tree.iter("node")))) == ("0", 51)
    assert sum(element.interactive for element in found) == 6
    assert {node.get("text") for node in tree.iter("node")} - {""} <= {element.name for element in found}
    button = next(element for element in found if element.name == "Create an account")
    assert (button.role, button.box) == ("button", (130 / 1080, 1284 / 2400, 949 / 1080, 1394 / 2400))


def test_real_notifications_starts_and_battery():
    found = outputs.parse_notifications(sample("notification-api36.txt"))
    assert [(each.package, each.id, each.title) for each in found] == [
        ("android", 0, "Droidective is displaying over other apps"),
        ("com.droidective.android", 7310, "Performance overlay is on"),
        ("android", 55, "Serial console enabled"),
    ]
    assert found[1].text == "Tap to take it off the screen"
    running = "com.android.settings/.homepage.SettingsHomepageActivity"
    assert outputs.parse_start(sample("am-start-already-running.txt")) == (running, "")
    assert "unable to resolve" in outputs.parse_start(sample("am-start-unresolved.txt"))[1]
    assert outputs.parse_battery(sample("battery.txt")) == outputs.Battery(44, True, False, 28.0, 3872)


def record(number, title, text):
    extras = f"          android.title={title}\n          android.text={text}\n"
    public = (
        "      publicNotification=\n        extras={\n          android.title=String (Hidden)\n        }\n"
    )
    return f"    NotificationRecord(0x1: pkg=a.b user=UserHandle{{0}} id={number} tag=a b)\n        extras={{\n{extras}        }}\n{public}"


@given(st.text(st.sampled_from("a )(\n=}你"), max_size=30))
def test_a_notifications_text_is_whole_and_archived_ones_are_left_out(text):
    listed = record(1, "null", f"SpannableString ({text})") + record(-2, "String (Two)", "null")
    archive = "  Snoozed notifications:\n" + record(3, "String (Old)", "null")
    found = outputs.parse_notifications(f"State:\n  Notification List:\n{listed}{archive}")
    assert [(each.id, each.title, each.text) for each in found] == [(1, "", text), (-2, "Two", "")]
    assert outputs.parse_notifications(f"State:\n{archive}") == []


@given(
    st.lists(
        st.lists(st.sampled_from(["a", ", ", "\n", "b=", "_id=1", "\nRow: 9 _id=3, b=", "你"])).map("".join),
        max_size=5,
    )
)
def test_rows_keep_their_free_text(texts):
    rows = outputs.parse_rows(printed_rows(["_id", "b"], list(enumerate(texts))), ["_id", "b"])
    assert rows == [{"_id": str(number), "b": text} for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    "text", ["", "Error while accessing provider:sms\n", "Row: 0 _id=1\n", "Row: 1 _id=1, b=2\n"]
)
def test_an_error_is_not_an_empty_table(text):
    with pytest.raises(ValueError, match="not rows"):
        outputs.parse_rows(text, ["_id", "b"])


@given(
    st.integers(1, 130),
    st.integers(1, 9),
    st.sampled_from([12, 16, "png"]),
    st.booleans(),
    st.integers(5, 10**4),
)
def test_a_frame_is_decoded_whole_or_not_at_all(width, height, form, warns, lost):
    pixels = np.random.default_rng(lost).integers(256, size=(height, width, 4), dtype=np.uint8)
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
    data = (
        png.getvalue() if form == "png" else struct.pack("<4I", width, height, 1, 1)[:form] + pixels.tobytes()
    )
    data = b"[Warning] Multiple displays were found\r\n" * 3 * warns + data
    assert np.array_equal(frames.decode(data), pixels[:, :, :3])
    with pytest.raises(ValueError):
        frames.decode(data[:-lost])


@given(st.text(st.sampled_from("%s \n\ta'"), max_size=450))
def test_the_pieces_of_a_text_make_it_again_after_input_has_read_them(text):
    assert "".join(piece.replace("%s", " ") for piece in pieces_of(text)) == text


_WORDS = [
    "  Display 0:\n",
    "mOverrideDisplayInfo=DisplayInfo{",
    "real 0 x 4",
    "real 3 x 4",
    "  Window #1 ",
    "fl=#",
    "fl=#2f",
]
_WORDS += [
    "Display: mDisplayId=0",
    "Current Battery Service state:\n",
    "level: 4\n",
    "scale: 0\n",
    "<hierarchy>",
    "</hierarchy>",
]


@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=5), max_size=12).map("".join))
def test_odd_output_gives_no_impossible_value(text):
    assert all(min(display.size) > 0 for display in displays.parse_displays(text).values())
    assert displays.parse_windows(text).rotation is None and not displays.shows_secure_window(text)
    assert outputs.parse_battery(text) in (None, outputs.Battery(4, False, False, 0, 0))
    with contextlib.suppress(AttributeError):  # there is no tree
        assert elements_of(parse_tree(text.encode()), (9, 9)) == []


def test_odd_serials_and_states():
    listed = "adb-1 (2)._adb-tls-connect._tcp device model:A\nXY no permissions (user in plugdev group); see [http://x]\n"
    first, second = parse_devices(listed)
    assert (first.serial, second.state) == ("adb-1 (2)._adb-tls-connect._tcp", "no permissions")
    serials = [first.serial, "192.0.2.7:5555", "127.0.0.1:5555", "emulator-5554"]
    assert [Link(serial, 1).is_wireless for serial in serials] == [True, True, False, False]


def test_a_virtual_display_is_never_guessed():
    display = displays.Display(7, (9, 9), 0, "virtual:shell,2000,scrcpy,7", "scrcpy")
    line = 'Display {} (Virtual display): displayName="scrcpy"\n'.format
    assert [
        displays.surface_of(display, displays.parse_surfaces(said)) for said in (line(1), line(1) + line(2))
    ] == ["1", ""]
