"""What a user can do in Settings, beyond the switches and levels of the system."""

from typing import Annotated

from pydantic import Field

from gui_gym.apps import SYSTEM, World, require
from gui_gym.apps.system import DENSITIES, FONT_SCALES
from gui_gym.tasks.apps.settings import SETTINGS
from gui_gym.tasks.apps.settings.state import AppUsage, BatteryMode, Device, Network, Ringtone, Timeout

MAX_NAME = 32
MIN_PASSWORD, MAX_PASSWORD = 8, 63


@SETTINGS.function
def status(world: World) -> dict[str, object]:
    """The phone's name and facts about it, its hotspot, ringtone and screen timeout."""
    settings = SETTINGS.of(world)
    names = (
        "device_name",
        "hotspot_name",
        "hotspot_password",
        "ringtone",
        "screen_timeout",
        "vibrate_for_calls",
    )
    return {**{name: getattr(settings, name) for name in names}, **settings.facts}


@SETTINGS.function
def list_networks(world: World) -> list[dict[str, object]]:
    """Saved Wi-Fi networks with their passwords and, while Wi-Fi is on, those in range."""
    settings, is_on = SETTINGS.of(world), SYSTEM.of(world).wifi
    return [
        {
            "name": network.name,
            "in_range": is_on and network.signal > 0,
            "secured": bool(network.password),
            "saved": network.saved,
            "connected": is_on and network.name == settings.network,
            **({"password": network.password, "auto_connect": network.auto_connect} if network.saved else {}),
        }
        for network in settings.networks.values()
        if network.saved or (is_on and network.signal)
    ]


@SETTINGS.function
def join_network(world: World, name: str, password: str = "") -> None:
    """Connect to a Wi-Fi network and save it. One that is open or saved needs no password."""
    settings, t = SETTINGS.of(world), world.t
    network = settings.networks[name]
    require(SYSTEM.of(world).wifi, t("Wi-Fi is off."))
    require(network.signal, t("The network is not in range."))
    require(network.saved or network.password in ("", password), t("Incorrect password."))
    network.saved, settings.network = True, name


@SETTINGS.function
def forget_network(world: World, name: str) -> None:
    """Remove a saved Wi-Fi network. If it was in use, the strongest other saved one takes over."""
    settings, network = SETTINGS.of(world), _saved(world, name)
    network.saved, network.auto_connect = False, True
    if settings.network == name:
        others = (other.name for other in settings.in_range() if other.saved and other.auto_connect)
        settings.network = next(others, "")


@SETTINGS.function
def set_auto_connect(world: World, name: str, on: bool) -> None:
    """Say whether the phone may join a saved Wi-Fi network by itself."""
    _saved(world, name).auto_connect = on


@SETTINGS.function
def set_hotspot_name(world: World, name: str) -> None:
    """Name the phone's Wi-Fi hotspot, in at most 32 characters."""
    SETTINGS.of(world).hotspot_name = _checked_name(world, name)


@SETTINGS.function
def set_hotspot_password(world: World, password: str) -> None:
    """Set the hotspot's password, of 8 to 63 characters."""
    message = world.t(
        "A password has {min_password} to {max_password} characters.",
        min_password=MIN_PASSWORD,
        max_password=MAX_PASSWORD,
    )
    require(MIN_PASSWORD <= len(password) <= MAX_PASSWORD, message)
    SETTINGS.of(world).hotspot_password = password


@SETTINGS.function
def list_devices(world: World) -> list[Device]:
    """Paired Bluetooth devices, and those nearby. Bluetooth must be on."""
    _require_bluetooth(world)
    return list(SETTINGS.of(world).devices.values())


@SETTINGS.function
def pair_device(world: World, device_id: str) -> None:
    """Pair with a Bluetooth device nearby, and connect to it."""
    _require_bluetooth(world)
    device = SETTINGS.of(world).devices[device_id]
    device.paired = device.connected = True


@SETTINGS.function
def connect_device(world: World, device_id: str, connected: bool = True) -> None:
    """Connect to a paired device, or disconnect from it."""
    _paired(world, device_id).connected = connected


@SETTINGS.function
def rename_device(world: World, device_id: str, name: str) -> None:
    """Give a paired device another name, of at most 32 characters."""
    device = _paired(world, device_id)
    device.alias = "" if name == device.model else _checked_name(world, name)


@SETTINGS.function
def forget_device(world: World, device_id: str) -> None:
    """Unpair a device."""
    device = _paired(world, device_id)
    device.paired, device.connected, device.alias = False, False, ""


@SETTINGS.function
def app_usage(world: World) -> dict[str, AppUsage]:
    """Each app's version, and its use of battery, storage and mobile data."""
    return SETTINGS.of(world).usage


@SETTINGS.function
def set_battery_mode(world: World, app: str, mode: BatteryMode) -> None:
    """Say how much battery an app may use in the background."""
    SETTINGS.of(world).usage[app].battery_mode = mode


@SETTINGS.function
def set_ringtone(world: World, ringtone: Ringtone) -> None:
    """Choose the sound of incoming calls."""
    SETTINGS.of(world).ringtone = ringtone


@SETTINGS.function
def set_vibration(world: World, on: bool) -> None:
    """Say whether the phone vibrates for calls."""
    SETTINGS.of(world).vibrate_for_calls = on


@SETTINGS.function
def set_screen_timeout(world: World, seconds: Timeout) -> None:
    """Set how long the screen stays on when it is not touched."""
    SETTINGS.of(world).screen_timeout = seconds


@SETTINGS.function
def set_font_size(world: World, step: Annotated[int, Field(ge=0, lt=len(FONT_SCALES))]) -> None:
    """Set the size of text, from 0, the smallest, to 3."""
    SYSTEM.of(world).font_scale = FONT_SCALES[step]


@SETTINGS.function
def set_display_size(world: World, step: Annotated[int, Field(ge=0, lt=len(DENSITIES))]) -> None:
    """Set the size of everything on screen, from 0, the smallest, to 3."""
    SYSTEM.of(world).density = DENSITIES[step]


@SETTINGS.function
def rename_phone(world: World, name: str) -> None:
    """Set the phone's device name, of at most 32 characters."""
    SETTINGS.of(world).device_name = _checked_name(world, name)


def _saved(world: World, name: str) -> Network:
    network = SETTINGS.of(world).networks[name]
    require(network.saved, world.t("That network is not saved."))
    return network


def _paired(world: World, device_id: str) -> Device:
    _require_bluetooth(world)
    device = SETTINGS.of(world).devices[device_id]
    require(device.paired, world.t("That device is not paired."))
    return device


def _require_bluetooth(world: World) -> None:
    require(SYSTEM.of(world).bluetooth, world.t("Bluetooth is off."))


def _checked_name(world: World, name: str) -> str:
    message = world.t("A name has 1 to {max_name} characters.", max_name=MAX_NAME)
    require(0 < len(name) <= MAX_NAME, message)
    return name
