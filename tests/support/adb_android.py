"""The tools of a test device. Their output and their failures follow AOSP's and real captures."""

import base64
import io
import sqlite3
import struct
import threading
from itertools import pairwise
from xml.sax.saxutils import quoteattr

import numpy as np
from PIL import Image

from support.adb_daemon import Daemon
from support.adb_shell import Shell

KEYBOARD, LATIN = "com.android.adbkeyboard/.AdbIME", "com.android.inputmethod.latin/.LatinIME"
LAUNCHER, SETTINGS = "com.android.launcher3", "com.android.settings"
PANELS = (4619827259835644672, 4619827551948147201)
SCHEMA = """
    CREATE TABLE raw_contacts (_id INTEGER PRIMARY KEY AUTOINCREMENT, starred DEFAULT 0, deleted DEFAULT 0, sync1, sourceid, display_name);
    CREATE TABLE data (_id INTEGER PRIMARY KEY AUTOINCREMENT, raw_contact_id, mimetype, data1, data2);
    CREATE TABLE calendars (_id INTEGER PRIMARY KEY AUTOINCREMENT, account_name, account_type, ownerAccount, name,
        calendar_displayName, calendar_access_level, calendar_color, visible, sync_events);
    CREATE TABLE events (_id INTEGER PRIMARY KEY AUTOINCREMENT, calendar_id NOT NULL, title, eventLocation, dtstart NOT NULL,
        dtend, allDay DEFAULT 0, eventTimezone NOT NULL, rrule, deleted DEFAULT 0);
    CREATE TRIGGER named AFTER INSERT ON data WHEN new.mimetype LIKE '%/name'
        BEGIN UPDATE raw_contacts SET display_name = new.data1 WHERE _id = new.raw_contact_id; END;
    CREATE TRIGGER gone AFTER DELETE ON raw_contacts BEGIN DELETE FROM data WHERE raw_contact_id = old._id; END;
    CREATE TRIGGER emptied AFTER DELETE ON calendars BEGIN DELETE FROM events WHERE calendar_id = old._id; END;
    INSERT INTO raw_contacts (display_name) VALUES ('The owner''s friend, Jr.');
    INSERT INTO data (raw_contact_id, mimetype, data1) VALUES (1, 'vnd.android.cursor.item/phone_v2', '(415) 555-0111');
    INSERT INTO calendars (account_name, calendar_displayName) VALUES ('owner', 'Personal');
    INSERT INTO events (calendar_id, title, dtstart, dtend, eventTimezone) VALUES (1, 'Dentist, 2nd floor', 1, 2, 'UTC');
"""


class Android:
    """Its screen is red by what has scrolled, green by the display's number, with a white top left corner.

    `overrides` maps the start of a command to what it gives instead, or to a function that may give that.
    """

    def __init__(self, root):
        self.daemon, self.root = Daemon(Shell(root, self).run), root
        self.serial, self._lock = self.daemon.serial, threading.RLock()
        self.calls, self.overrides = [], {}
        self.size, self.virtual, self.is_foldable, self.pixel_format = (108, 240), {}, False, 1
        self.packages = [
            LAUNCHER,
            SETTINGS,
            "com.android.contacts",
            "com.android.calendar",
            "com.android.documentsui",
        ]
        self.accounts, self.keyboards, self.syncs_contacts = [], [LATIN], True
        self.foreground, self.field, self.is_selected, self.scrolled = {0: LAUNCHER}, None, False, 0
        self.is_locked = self.is_secure = self.is_asleep = False
        self.top_brightness = 1.0
        self.settings = {
            "wifi_on": "1",
            "screen_brightness": "102",
            "screen_off_timeout": "15000",
            "ui_night_mode": "1",
        }
        self.settings |= {
            "accelerometer_rotation": "1",
            "default_input_method": LATIN,
            "android_id": self.serial,
        }
        self.settings |= dict.fromkeys(("bluetooth_on", "airplane_mode_on", "zen_mode"), "0")
        self.database = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
        self.database.executescript(SCHEMA)
        (root / "sdcard/Download/ticket.pdf").write_text("the owner's")

    def install_keyboard(self):
        self.packages.append(KEYBOARD.partition("/")[0])

    def sql(self, statement, *values):
        return self.database.execute(statement, values).fetchall()

    def contents(self):
        """All that an episode must leave as it found it."""
        tables = [
            self.sql(f"SELECT * FROM {name}") for name in ("raw_contacts", "data", "calendars", "events")
        ]
        files = {
            p: p.is_file() and p.read_bytes()
            for top in ("sdcard", "data")
            for p in (self.root / top).rglob("*")
        }
        return dict(self.settings), tables, files, list(self.keyboards)

    def called(self, *start):
        return [words[len(start) :] for words in self.calls if tuple(words[: len(start)]) == start]

    def call(self, words):
        with self._lock:
            self.calls.append(words)
            for start, result in list(self.overrides.items()):
                if (
                    " ".join(words).startswith(start)
                    and (given := result() if callable(result) else result) is not None
                ):
                    return given
            return getattr(self, f"do_{words[0]}")(*words[1:])

    @property
    def rotation(self):
        return (
            int(self.settings.get("user_rotation", 0))
            if self.settings.get("accelerometer_rotation") == "0"
            else 0
        )

    @property
    def shown_size(self):
        return self.size[::-1] if self.rotation % 2 else self.size

    def frame(self, display=0):
        width, height = self.virtual.get(display) or self.shown_size
        pixels = np.full((height, width, 4), (self.scrolled % 256, 100 + display, 200, 255), np.uint8)
        pixels[: height // 4, : width // 4] = 255
        return pixels

    def raw(self, pixels):
        return struct.pack("<4I", pixels.shape[1], pixels.shape[0], self.pixel_format, 1) + pixels.tobytes()

    def do_screencap(self, *options):
        surfaces = {str(2**63 + n): n for n in self.virtual} | {str(PANELS[self.is_foldable]): 0}
        if "-d" in options and (wanted := options[options.index("-d") + 1]) not in surfaces:
            return "", f"Invalid display ID: {wanted}\n", 1
        pixels = self.frame(surfaces[wanted] if "-d" in options else 0)
        if self.is_secure or self.is_asleep or (self.is_foldable and "-d" not in options):
            pixels[:, :, :3] = 0
        if "-p" not in options:
            return self.raw(pixels)
        Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def do_getprop(self, name):
        return {
            "sys.boot_completed": "1",
            "ro.product.model": "Test Phone",
            "ro.build.version.release": "15",
        }.get(name, "") + "\n"

    def do_wm(self, verb):
        return "Physical size: {}x{}\n".format(*self.size) if verb == "size" else ""

    def do_dumpsys(self, service, *options):
        if service == "display":
            shown = [
                (0, "Built-in Screen", self.shown_size, self.rotation, f"local:{PANELS[self.is_foldable]}")
            ]
            shown += [(1, "Inner", (200, 200), 0, f"local:{PANELS[0]}")] * self.is_foldable
            shown += [
                (n, "scrcpy", size, 0, f"virtual:com.android.shell,2000,scrcpy,{n}")
                for n, size in self.virtual.items()
            ]
            level = (int(self.settings["screen_brightness"]) - 1) / 254
            slider = f"  mCachedBrightnessInfo.brightness={level}\n  mCachedBrightnessInfo.brightnessMax={self.top_brightness}\n"
            return f"{slider}Logical Displays:\n" + "".join(
                f'  Display {n}:\n    mOverrideDisplayInfo=DisplayInfo{{"{name}", displayId {n}, FLAG_SECURE, real {w} x {h}, '
                f'rotation {rotation}, state ON, uniqueId "{unique}"}}\n'
                for n, name, (w, h), rotation, unique in shown
            )
        if service == "SurfaceFlinger" and options == ("--displays",):
            return "".join(
                f'Virtual Display {2**63 + n}\n  name="scrcpy"\n  layerFilter={{layerStack={n} }}\n'
                for n in self.virtual
            )
        if service == "window" and options:
            flags = "LAYOUT_IN_SCREEN" + " SECURE" * self.is_secure
            return (
                f"  Window #0 Window{{1 u0 app}}:\n    mDisplayId=0\n      fl={flags}\n    isOnScreen=true\n"
            )
        if service == "window":
            return "".join(
                f"  Display: mDisplayId={n}\n    cur={'x'.join(map(str, self.virtual.get(n) or self.shown_size))}\n"
                f"  mCurrentFocus=Window{{1a u0 {app}/.Main}}\n    isKeyguardShowing={str(self.is_locked).lower()}\n"
                for n, app in self.foreground.items()
            )
        return {
            "battery": "Current Battery Service state:\n  status: 2\n  health: 2\n  level: 80\n  scale: 100\n",
            "power": f"  mWakefulness={'Dozing' if self.is_asleep else 'Awake'}\n",
            "account": "".join(f"    Account {{name={name}, type=com.google}}\n" for name in self.accounts),
            "content": "".join(
                f"Account {name} u0 com.google\n====\nAuthority             Syncable  Enabled\n"
                f"com.android.calendar  1         true\ncom.android.contacts  1         {str(self.syncs_contacts).lower()}\n"
                for name in self.accounts
            ),
            "input_method": f"  mCurId={self.settings['default_input_method']} mBoundToMethod=true\n",
        }.get(service, "")

    def do_input(self, *words):
        display, (verb, *values) = (int(words[1]), words[2:]) if words[0] == "-d" else (0, words)
        if self.is_asleep:
            self.is_asleep = values != ["KEYCODE_WAKEUP"]
        elif verb == "text":  # it reads one argument
            if not values[0].isascii():
                return "", "java.lang.NullPointerException", 255
            self._enter(values[0].replace("%s", " "))
        elif verb == "tap" and self.foreground.get(display) == SETTINGS:
            self.field = self.field or ""
        elif verb == "swipe":
            self.scrolled += int(values[1]) - int(values[3])
        elif values == ["KEYCODE_HOME"]:
            self.foreground[display], self.field = LAUNCHER, None
        elif verb == "keyevent" and values[0] in ("KEYCODE_ENTER", "KEYCODE_TAB"):
            self._enter("\n" if "ENTER" in values[0] else "\t")
        elif verb == "keycombination":
            self.is_selected = values == ["KEYCODE_CTRL_LEFT", "KEYCODE_A"]
        return ""

    def _enter(self, text):
        if self.field is not None:
            self.field, self.is_selected = ("" if self.is_selected else self.field) + text, False

    def do_uiautomator(self, verb, path):
        width, height = self.shown_size
        inner = '<node text="Search settings" class="android.widget.TextView" bounds="[0,0][9,9]"/>'
        kind, inner = ("LinearLayout", inner) if self.field is None else ("EditText", "")
        (self.root / path[1:]).write_text(
            f'<?xml version="1.0"?><hierarchy rotation="{self.rotation}"><node class="android.widget.{kind}" clickable="true" '
            f'enabled="true" text={quoteattr(self.field or "")} bounds="[0,0][{width},{height // 4}]">{inner}</node></hierarchy>'
        )
        return f"UI hierchary dumped to: {path}\n"

    def do_ime(self, verb, *words):
        installed = [LATIN, *[KEYBOARD] * (KEYBOARD.partition("/")[0] in self.packages)]
        if verb == "list":
            return "".join(f"{name}\n" for name in (installed if "-a" in words else self.keyboards))
        if words[0] not in (self.keyboards if verb == "set" else installed):
            return "", "Unknown input method", 255
        if verb == "set":
            self.settings["default_input_method"] = words[0]
        else:
            self.keyboards = [name for name in self.keyboards if name != words[0]] + [words[0]] * (
                verb == "enable"
            )
        return ""

    def do_am(self, verb, *words):
        options = dict(pairwise(words))
        if verb == "broadcast":
            if self.settings["default_input_method"] == KEYBOARD:
                self._enter(base64.b64decode(words[-1]).decode())
            return "Broadcast completed: result=0\n"
        if verb == "start":
            if (package := options.get("-n", "com.android.chrome").partition("/")[0]) not in self.packages:
                return "Starting: Intent\n", "Error: Activity not started, unable to resolve Intent\n", 0
            self.foreground[int(options.get("--display", 0))] = package
            return f"Status: ok\nActivity: {package}/.Main\n"
        return ""

    def do_pm(self, verb, subject):
        if verb == "install":  # a test's APK begins with its package
            self.packages.append((self.root / subject[1:]).read_text().split()[0])
        return "".join(f"package:{name}\n" for name in self.packages) if verb == "list" else "Success\n"

    def do_cmd(self, service, verb, *words):
        if service == "package":
            return f"priority=0\n{words[-1]}/.Main\n" if words[-1] in self.packages else "No activity found\n"
        key, values = {
            "airplane-mode": ("airplane_mode_on", ["disable", "enable"]),
            "set_dnd": ("zen_mode", ["off", "priority", "none", "alarms"]),
            "night": ("ui_night_mode", ["auto", "no", "yes"]),
        }[verb]
        self.settings[key] = str(values.index(words[0]))
        if verb == "airplane-mode" and self.settings["wifi_on"] in ("1", "3"):
            self.settings["wifi_on"] = "3" if words[0] == "enable" else "1"
        return ""

    def do_svc(self, radio, verb):
        self.settings[f"{radio}_on"] = str(int(verb == "enable"))

    def do_settings(self, verb, namespace, key, value=None):
        if verb == "get":
            return self.settings.get(key, "null") + "\n"
        self.settings.pop(key, None)
        self.settings |= {key: value} if verb == "put" else {}
        return ""

    def do_content(self, verb, *words):
        options = dict(zip(words[::2], words[1::2], strict=True))
        table, where = options["--uri"].partition("?")[0].rpartition("/")[2], options.get("--where", "1")
        bound = [
            value.split(":") for name, value in zip(words[::2], words[1::2], strict=True) if name == "--bind"
        ]
        try:
            values = {name: value if kind == "s" else int(value) for name, kind, value in bound}
            if verb == "insert":
                self.sql(
                    f"INSERT INTO {table} ({','.join(values)}) VALUES ({','.join('?' * len(values))})",
                    *values.values(),
                )
            elif verb == "update":
                self.sql(
                    f"UPDATE {table} SET {','.join(f'{name}=?' for name in values)} WHERE {where}",
                    *values.values(),
                )
            elif verb == "delete":
                self.sql(f"DELETE FROM {table} WHERE {where}")
            else:
                columns = options["--projection"].split(":")
                rows = self.sql(f"SELECT {','.join(columns)} FROM {table} WHERE {where}")
                return printed_rows(columns, rows)
        except (sqlite3.Error, ValueError) as error:
            return "", f"Error while accessing provider:{table}\n{error}\n", 0
        return ""


def printed_rows(columns, rows):
    lines = (
        ", ".join(f"{c}={'NULL' if v is None else v}" for c, v in zip(columns, row, strict=True))
        for row in rows
    )
    return "".join(f"Row: {n} {line}\n" for n, line in enumerate(lines)) or "No result found.\n"
