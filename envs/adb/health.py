"""Whether a device can play an episode now."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from gui_gym.envs.adb import apps, keyboard
from gui_gym.envs.adb.faults import Unfit
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.outputs import parse_accounts, parse_battery, parse_contact_syncing
from gui_gym.envs.adb.screen import DeviceScreen
from gui_gym.envs.adb.waiting import holds_soon

LOWEST_CHARGE = 10  # percent

_UNLOCKING_SECONDS = 3


@dataclass(frozen=True)
class Facts:
    model: str
    android: str
    identity: str


@dataclass(frozen=True)
class Request:
    """What one episode wants. `claims` are what it cannot share with the device's other displays."""

    holder: str
    apps: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    whole: bool = False
    wired: bool = False
    unicode: bool = False
    writes_contacts: bool = False


def read_facts(link: Link) -> Facts:
    """Raises unless the device is there, booted, charged and cool."""
    link.check()
    names = ("sys.boot_completed", "ro.product.model", "ro.build.version.release", "ro.serialno")
    booted, model, android, number, *_ = [
        *link.read(*(["getprop", n] for n in names)).splitlines(),
        *[""] * 4,
    ]
    if booted.strip() != "1":
        raise link.fault("it has not finished booting.")
    own_id, _, said = link.read(
        ["settings", "get", "secure", "android_id"], ["dumpsys", "battery"]
    ).partition("\n")
    if (battery := parse_battery(said)) and battery.is_overheated:
        raise link.fault(f"its battery is overheated, at {battery.celsius:g} °C.")
    if battery and battery.percent < LOWEST_CHARGE and not battery.is_charging:
        raise link.fault(f"its battery is at {battery.percent}%, and not charging.")
    return Facts(model, android, hashlib.sha256(f"{model} {number} {own_id}".encode()).hexdigest()[:16])


def check_fit(link: Link, request: Request) -> list[str]:
    """The packages of the apps that it wants. Raises `Unfit`."""
    if request.wired and link.is_wireless:
        raise Unfit(f"{link.serial}: the task can turn Wi-Fi off, so it needs a cable.")
    installed = apps.read_packages(link) if request.apps or request.unicode else []
    if request.unicode and keyboard.PACKAGE not in installed:
        raise Unfit(f"{link.serial}: the task needs Chinese typed. {keyboard.INSTALL_HINT}")
    choices = {name: apps.packages_of(name, installed) for name in request.apps}
    asks = request.accounts or any(each in apps.SIGNED_IN for found in choices.values() for each in found)
    signed_in = parse_accounts(link.read(["dumpsys", "account"])) if asks or request.writes_contacts else []
    if request.writes_contacts and signed_in:
        _check_contacts_stay(link, [name for name, _ in signed_in])
    accounts = {word for account in signed_in for word in account}
    if missing := [account for account in request.accounts if account not in accounts]:
        raise Unfit(f"{link.serial}: it is not signed in to {missing[0]}.")
    return [_usable(link, name, found, accounts) for name, found in choices.items()]


def wake(link: Link, screen: DeviceScreen) -> None:
    """Raises unless the display can be seen. A lock with no PIN is swiped away."""
    if not screen.number and not _unlocks(link, screen):
        raise link.fault("it is locked. Unlock it, or remove its screen lock.")
    screen.capture()


def keep_lit(link: Link, screen: DeviceScreen, may_lock: bool) -> bool:
    """Whether the screen had to be woken. "Stay awake" holds only on a charger."""
    if not screen.is_dark():
        return False
    if not _unlocks(link, screen) and not may_lock:
        raise link.fault("it fell asleep and locked itself. Keep it on a charger, or remove its screen lock.")
    if not holds_soon(lambda: not screen.is_dark(), _UNLOCKING_SECONDS):
        raise link.fault("its screen does not turn on.")
    return True


def _check_contacts_stay(link: Link, accounts: Collection[str]) -> None:
    """Android and its Contacts app put a new contact in an account, whatever the task asks."""
    syncing = parse_contact_syncing(link.read(["dumpsys", "content"]))
    if found := [name for name in accounts if syncing.get(name, True)]:
        raise Unfit(
            f"{link.serial}: the task writes contacts, which {found[0]} may sync. Turn off that account's "
            "Contacts under Account sync, or use a device with no account."
        )


def _unlocks(link: Link, screen: DeviceScreen) -> bool:
    link.run(["input", "keyevent", "KEYCODE_WAKEUP"], ["wm", "dismiss-keyguard"])
    return holds_soon(lambda: not screen.windows().is_locked, min(_UNLOCKING_SECONDS, link.timeout))


def _usable(link: Link, name: str, packages: list[str], accounts: Collection[str]) -> str:
    if not packages:
        raise Unfit(f"{link.serial}: it lacks the app {name}.")
    for package in packages:
        if package not in apps.SIGNED_IN or apps.SIGNED_IN[package] in accounts:
            return package
    raise Unfit(f"{link.serial}: {packages[0]} needs an account of the type {apps.SIGNED_IN[packages[0]]}.")
