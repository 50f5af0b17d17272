"""The bundled apps and their devices. A device's list never changes: a longer one is a new device."""

from pathlib import Path

from gui_gym.apps import Device

_HELD_OUT = Path(__file__).with_name("held_out")

PHONE_V0 = Device(
    "phone-v0",
    "android",
    [
        *("calendar", "chat", "clock", "contacts", "dialer", "files", "gallery"),
        *("mail", "messages", "notes", "settings", "shop", "travel", "wallet"),
    ],
    corrections=1,
    stories="gui_gym.tasks.cross_app.stories.phone",
    briefs="gui_gym.tasks.briefs",
    held_out=_HELD_OUT / "phone-v0.json",
)
PHONE_V1 = Device(
    "phone-v1",
    "android",
    [
        *PHONE_V0.apps,
        *("bank", "browser", "feed", "food", "music", "rides", "trains", "video"),
        "tracker",  # as a site in the browser
    ],
    stories=PHONE_V0.stories,
    briefs=PHONE_V0.briefs,
    held_out=PHONE_V0.held_out,
)
SITES_V0 = Device(
    "sites-v0",
    "web",
    ["mail", "shop", "tracker", "travel"],
    corrections=1,
    stories="gui_gym.tasks.cross_app.stories.web",
    briefs="gui_gym.tasks.briefs",
    held_out=_HELD_OUT / "sites-v0.json",
)
