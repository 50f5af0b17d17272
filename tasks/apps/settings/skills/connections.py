"""The skills for Wi-Fi networks, the hotspot and Bluetooth devices."""

from collections.abc import Iterator
from functools import partial

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Kind, Words, World, _, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.bulk import one_with_names
from gui_gym.tasks.apps.settings import SETTINGS, functions
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.state import Device, Network

_HOTSPOTS = _("Pocket Net"), _("On the Train"), _("{household} Laptop Link")
_ALIASES = _("Home office"), _("For travel"), _("{household}'s own")


def _network_groups(world: World, t: Locale) -> Iterator[Group]:
    saved = [network for network in SETTINGS.of(world).networks.values() if network.saved]
    for word in (t("Northwind"), t("Harbor Inn")):
        phrase = t('every saved Wi-Fi network with "{word}" in its name', word=word)
        yield phrase, [network for network in saved if word in network.name]


def _device_groups(world: World, t: Locale) -> Iterator[Group]:
    for make in ("Auralis", "Quillon", "Tidewell"):
        phrase = t("every paired {make} Bluetooth device", make=make)
        yield phrase, [device for device in SETTINGS.of(world).paired() if make in device.name]


NETWORK = Kind(
    "Wi-Fi network",
    lambda world: SETTINGS.of(world).networks.values(),
    lambda network: network.name,
    _('the Wi-Fi network "{}"'),
    again=_("that network"),
    groups=_network_groups,
)
DEVICE = Kind(
    "Bluetooth device",
    lambda world: SETTINGS.of(world).devices.values(),
    lambda device: device.name,
    _('the Bluetooth device "{}"'),
    again=_("that device"),
    groups=_device_groups,
)
device_skill = partial(skill, device=DEVICE)


def _can_join(world: World, network: Network) -> bool:
    return SYSTEM.of(world).wifi and network.signal > 0 and network.name != SETTINGS.of(world).network


def _is_locked(network: Network) -> bool:
    return bool(network.password) and not network.saved


def _is_listed(world: World, device: Device) -> bool:
    """With Bluetooth off, the request would leave open whether it stays on afterwards."""
    return SYSTEM.of(world).bluetooth and device.paired


JOIN_NETWORK = skill(
    "settings.join-network",
    functions.join_network,
    _("join {network} with the password {password}"),
    network=NETWORK,
    password=Words(lambda network: network.password or None),
    arguments=lambda network: {"name": network.name},
    when=lambda world, network: _can_join(world, network) and _is_locked(network),
    folds={"password": str},
)
SWITCH_NETWORK = skill(
    "settings.switch-network",
    functions.join_network,
    _("connect to {network}"),
    network=NETWORK,
    arguments=lambda network: {"name": network.name},
    when=lambda world, network: _can_join(world, network) and not _is_locked(network),
)
STOP_AUTO_CONNECT = skill(
    "settings.stop-auto-connect",
    functions.set_auto_connect,
    _("turn off auto-connect for {network}"),
    network=NETWORK,
    arguments=lambda network: {"name": network.name, "on": False},
    when=lambda network: network.saved and network.auto_connect,
    effect="ends",
    budget=22,
)
FORGET_NETWORK = skill(
    "settings.forget-network",
    functions.forget_network,
    _("forget {network}"),
    network=NETWORK,
    arguments=lambda network: {"name": network.name},
    when=lambda network: network.saved,
    effect="removes",
    budget=24,
)
NAME_HOTSPOT = skill(
    "settings.name-hotspot",
    functions.set_hotspot_name,
    _("rename my hotspot to {name}"),
    name=Words(one_with_names(_HOTSPOTS)),
)
HOTSPOT_PASSWORD = skill(
    "settings.hotspot-password",
    functions.set_hotspot_password,
    _("change my hotspot's password to {hotspot_password}"),
    hotspot_password=Words(a_password),
    arguments=lambda hotspot_password: {"password": hotspot_password},
    folds={"hotspot_password": str},
)
PAIR = device_skill(
    "settings.pair",
    functions.pair_device,
    _("pair my phone with {device}"),
    when=lambda world, device: SYSTEM.of(world).bluetooth and not device.paired,
)
CONNECT_DEVICE = device_skill(
    "settings.connect-device",
    functions.connect_device,
    _("connect to {device}"),
    when=lambda world, device: _is_listed(world, device) and not device.connected,
)
RENAME_DEVICE = device_skill(
    "settings.rename-device",
    functions.rename_device,
    _("rename {device} to {name}"),
    name=Words(one_with_names(_ALIASES)),
    when=_is_listed,
    names="name",
)
UNPAIR = device_skill(
    "settings.unpair", functions.forget_device, _("unpair {device}"), when=_is_listed, effect="removes"
)
