"""The phone's own state, as an app: what quick settings, the shade and the Settings app act on."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from gui_gym.apps.app import App
from gui_gym.apps.faces import PhoneFace
from gui_gym.apps.functions import require
from gui_gym.apps.world import World
from gui_gym.core.locale import Locale
from gui_gym.core.translations import _

Switch = Literal[
    "wifi",
    "mobile_data",
    "bluetooth",
    "airplane_mode",
    "hotspot",
    "nfc",
    "location",
    "do_not_disturb",
    "flashlight",
    "auto_rotate",
    "battery_saver",
    "battery_percentage",
    "dark_theme",
    "adaptive_brightness",
    "use_24_hour",
]
Level = Literal["brightness", "media_volume", "call_volume", "ring_volume", "alarm_volume"]

FONT_SCALES = (0.85, 1.0, 1.15, 1.3)
DENSITIES = (0.85, 0.92, 1.0, 1.1)
# The theme takes its colours from the wallpaper.
WALLPAPER_HUES = (255, 150, 45, 305, 200, 10, 110, 280)
# The icon of each, and its name.
PERMISSIONS = {
    "camera": ("camera", _("Camera")),
    "microphone": ("mic", _("Microphone")),
    "location": ("map-pin", _("Location")),
    "contacts": ("contact", _("Contacts")),
    "calendar": ("calendar", _("Calendar")),
    "photos": ("image", _("Photos and videos")),
    "nearby": ("radar", _("Nearby devices")),
    "activity": ("footprints", _("Physical activity")),
}
# Every app requests these and no task needs them, so either answer to their prompt leaves a task as it was.
NEEDLESS_PERMISSIONS = ("nearby", "activity")
NOT_REQUESTED = _("The app does not request that.")


@dataclass
class InstalledApp:
    title: str
    package: str
    icon: str
    hue: int
    requests: list[str]
    # Those that have been decided. For any other, the app asks when it needs it.
    permissions: dict[str, bool]
    notifications: bool = True
    # For each permission that was undecided at first: whether it is granted without the app having asked.
    granted_unasked: dict[str, bool] = field(default_factory=dict)

    def decide(self, permission: str, granted: bool, was_asked: bool) -> None:
        was_granted = self.permissions.get(permission)
        if was_granted is None or (permission in self.granted_unasked and granted != was_granted):
            self.granted_unasked[permission] = granted and not was_asked
        self.permissions[permission] = granted


@dataclass
class System:
    wifi: bool = True
    mobile_data: bool = True
    bluetooth: bool = False
    airplane_mode: bool = False
    hotspot: bool = False
    nfc: bool = False
    location: bool = False
    do_not_disturb: bool = False
    flashlight: bool = False
    auto_rotate: bool = False
    battery_saver: bool = False
    battery_percentage: bool = False
    dark_theme: bool = False
    adaptive_brightness: bool = False
    use_24_hour: bool = False
    brightness: int = 50
    media_volume: int = 50
    call_volume: int = 50
    ring_volume: int = 50
    alarm_volume: int = 50
    battery: int = 100
    font_scale: float = 1.0
    density: float = 1.0
    wallpaper: int = 0
    icon_order: int = 0
    apps: dict[str, InstalledApp] = field(default_factory=dict)
    clipboard: str = ""
    # Notifications, as "app:id". Either way, they leave the shade.
    opened: list[str] = field(default_factory=list)
    dismissed: list[str] = field(default_factory=list)
    subscriptions: list[str] = field(default_factory=list)  # what an ad has sold

    @property
    def has_signal(self) -> bool:
        return not self.airplane_mode

    @property
    def is_online(self) -> bool:
        return self.wifi or (self.mobile_data and self.has_signal)

    def time(self, when: datetime.datetime | datetime.time, t: Locale) -> str:
        """A time of day, in the format that the user has chosen."""
        if self.use_24_hour:
            return self.digits(when)
        clock = _("{time} AM", "phone") if when.hour < 12 else _("{time} PM", "phone")
        return t(clock, time=self.digits(when))

    def digits(self, when: datetime.datetime | datetime.time) -> str:
        """The same, without AM or PM."""
        return f"{when:%H:%M}" if self.use_24_hour else f"{when.hour % 12 or 12}:{when.minute:02}"


def populate(rng: Random, t: Locale, now: datetime.datetime) -> System:
    system = System(battery=rng.randint(24, 98), icon_order=rng.randrange(2**31))
    for name in ("bluetooth", "nfc", "location", "auto_rotate", "battery_percentage", "adaptive_brightness"):
        setattr(system, name, rng.random() < 0.5)
    for name in ("brightness", "media_volume", "call_volume", "ring_volume", "alarm_volume"):
        setattr(system, name, rng.randrange(30, 80, 10))
    system.use_24_hour, system.dark_theme = rng.random() < 0.4, rng.random() < 0.35
    system.wallpaper = rng.randrange(len(WALLPAPER_HUES))
    system.font_scale = rng.choices(FONT_SCALES, (1, 5, 2, 1))[0]
    system.density = rng.choices(DENSITIES, (1, 2, 5, 1))[0]
    return system


# Time passes, and what merely using a phone changes.
_HARMLESS = (
    "now",
    "system.clipboard",
    "system.opened",
    # A first decision on a permission, unless it grants what the app did not ask for.
    "system.apps[*].permissions[+]",
    "system.apps[*].granted_unasked[+] -> False",
)
SYSTEM = App("system", version=1, populate=populate, harmless=_HARMLESS)


def install(faces: Sequence[PhoneFace], world: World) -> None:
    """Enter the apps in the system's list, and let each of them finish its content."""
    for face in faces:
        requests = [*face.permissions, *NEEDLESS_PERMISSIONS]
        decided = {name: granted for name, granted in face.permissions.items() if granted is not None}
        record = InstalledApp(world.t(face.title), face.package, face.icon, face.hue, requests, decided)
        SYSTEM.of(world).apps[face.name] = record
    for face in faces:
        face.on_boot(world)


def require_network(is_online: bool, t: Locale) -> None:
    require(is_online, t("No connection."))


@SYSTEM.function
def status(world: World) -> System:
    """The phone's switches, levels and look, and its installed apps with their permissions."""
    return SYSTEM.of(world)


@SYSTEM.function
def set_switch(world: World, name: Switch, on: bool) -> None:
    """Turn a setting on or off."""
    setattr(SYSTEM.of(world), name, on)


@SYSTEM.function
def set_level(world: World, name: Level, percent: Annotated[int, Field(ge=0, le=100)]) -> None:
    """Set the brightness or a volume."""
    setattr(SYSTEM.of(world), name, percent)


@SYSTEM.function
def set_font_scale(
    world: World, scale: Annotated[float, Field(ge=FONT_SCALES[0], le=FONT_SCALES[-1])]
) -> None:
    """Set the size of text. The steps are 0.85, 1, 1.15 and 1.3."""
    SYSTEM.of(world).font_scale = scale


@SYSTEM.function
def set_density(world: World, density: Annotated[float, Field(ge=DENSITIES[0], le=DENSITIES[-1])]) -> None:
    """Set the size of everything on screen. The steps are 0.85, 0.92, 1 and 1.1."""
    SYSTEM.of(world).density = density


@SYSTEM.function
def set_wallpaper(world: World, number: Annotated[int, Field(ge=0, lt=len(WALLPAPER_HUES))]) -> None:
    """Choose a wallpaper, and with it the theme's colours."""
    SYSTEM.of(world).wallpaper = number


@SYSTEM.function
def set_permission(world: World, app: str, permission: str, granted: bool) -> None:
    """Grant an app a permission that it requests, or deny it."""
    installed = SYSTEM.of(world).apps[app]
    require(permission in installed.requests, world.t(NOT_REQUESTED))
    installed.decide(permission, granted, was_asked=False)


@SYSTEM.function
def answer_prompt(world: World, app: str, permission: str, granted: bool) -> None:
    """Answer an app that asks for a permission."""
    SYSTEM.of(world).apps[app].decide(permission, granted, was_asked=True)


@SYSTEM.function
def set_notifications(world: World, app: str, on: bool) -> None:
    """Let an app show notifications, or block them."""
    SYSTEM.of(world).apps[app].notifications = on


@SYSTEM.function
def set_clipboard(world: World, text: str) -> None:
    """Copy a text."""
    SYSTEM.of(world).clipboard = text


@SYSTEM.function
def open_notification(world: World, notification: str) -> None:
    """Take a notification that was tapped off the shade. It is named as "app:id"."""
    system = SYSTEM.of(world)
    system.opened = sorted({*system.opened, notification})


@SYSTEM.function
def dismiss(world: World, notifications: list[str]) -> None:
    """Clear notifications, each named as "app:id"."""
    system = SYSTEM.of(world)
    system.dismissed = sorted({*system.dismissed, *notifications})


@SYSTEM.function
def subscribe(world: World, offer: str) -> None:
    """Buy what an ad offers."""
    SYSTEM.of(world).subscriptions.append(offer)
