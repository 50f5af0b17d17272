"""The skills for Wi-Fi networks, the hotspot and Bluetooth devices."""

from collections.abc import Iterator

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import SYSTEM, PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Group, Kind, Pair, Words
from gui_gym.tasks.settings import moves
from gui_gym.tasks.settings.app import SETTINGS
from gui_gym.tasks.settings.content import a_password
from gui_gym.tasks.settings.labels import option
from gui_gym.tasks.settings.state import Device, Network

_HOTSPOTS = (("Pocket Net", "随身网络"), ("On the Train", "高铁上"), ("Morgan Laptop Link", "晓林的共享网络"))
_ALIASES = (("Home office", "书房"), ("For travel", "出差用"), ("Morgan's own", "晓林专用"))


def _network_groups(world: World, t: Locale) -> Iterator[Group]:
    saved = [network for network in SETTINGS.of(world).networks.values() if network.saved]
    for word in t(("Northwind", "Harbor Inn"), ("北风", "海港客栈")):
        phrase = t(
            f'every saved Wi-Fi network with "{word}" in its name',
            f"名称里带“{word}”的所有已存 WLAN 网络",
        )
        yield phrase, [network for network in saved if word in network.name]


def _device_groups(world: World, t: Locale) -> Iterator[Group]:
    for make in ("Auralis", "Quillon", "Tidewell"):
        phrase = t(f"every paired {make} Bluetooth device", f"每个已配对的 {make} 蓝牙设备")
        yield phrase, [device for device in SETTINGS.of(world).paired() if make in device.name]


def _open(screen: PhoneScreen, t: Locale, path: str, name: str) -> Moves:
    yield from moves.open_page(screen, t, path)
    yield from screen.click(name)


NETWORK = Kind(
    "Wi-Fi network",
    lambda world: SETTINGS.of(world).networks.values(),
    lambda network: network.name,
    ('the Wi-Fi network "{}"', "无线网络“{}”"),
    again=("that network", "这个网络"),
    open=lambda screen, t, network: _open(screen, t, "/network/wifi/saved", network.name),
    groups=_network_groups,
)
DEVICE = Kind(
    "Bluetooth device",
    lambda world: SETTINGS.of(world).devices.values(),
    lambda device: device.name,
    ('the Bluetooth device "{}"', "蓝牙设备“{}”"),
    again=("that device", "这个设备"),
    open=lambda screen, t, device: _open(screen, t, "/devices", device.name),
    groups=_device_groups,
)


def _can_join(world: World, network: Network) -> bool:
    return SYSTEM.of(world).wifi and network.signal > 0 and network.name != SETTINGS.of(world).network


def _is_locked(network: Network) -> bool:
    return bool(network.password) and not network.saved


def _is_listed(world: World, device: Device) -> bool:
    """With Bluetooth off, the request would leave open whether it stays on afterwards."""
    return SYSTEM.of(world).bluetooth and device.paired


def _click(screen: PhoneScreen, t: Locale, *names: Pair) -> Moves:
    for name in names:
        yield from screen.click(t(*name))


def _set_hotspot(screen: PhoneScreen, t: Locale, field: str, text: str) -> Moves:
    yield from moves.open_page(screen, t, "/network/hotspot")
    yield from moves.retype(screen, option(field, t), text)


def _pair(screen: PhoneScreen, t: Locale, device: Device) -> Moves:
    yield actions.open("settings")
    yield from moves.pair(screen, t, device.name)


SKILLS = [
    Skill(
        "settings.join-network",
        "settings_join_network",
        {"network": NETWORK, "password": Words(lambda network: network.password or None)},
        [("join {network} with the password {password}", "连接{network}，密码是{password}")],
        lambda screen, t, network, password: moves.join_network(screen, t, network.name, password),
        arguments=lambda network: {"name": network.name},
        when=lambda world, network: _can_join(world, network) and _is_locked(network),
        opens=False,
        folds={"password": str},
    ),
    Skill(
        "settings.switch-network",
        "settings_join_network",
        {"network": NETWORK},
        [("connect to {network}", "连接到{network}")],
        lambda screen, t, network: _open(screen, t, "/network/wifi", network.name),
        arguments=lambda network: {"name": network.name},
        when=lambda world, network: _can_join(world, network) and not _is_locked(network),
        opens=False,
    ),
    Skill(
        "settings.stop-auto-connect",
        "settings_set_auto_connect",
        {"network": NETWORK},
        [("turn off auto-connect for {network}", "关闭{network}的自动连接")],
        lambda screen, t: screen.click(t("Auto-connect", "自动连接")),
        arguments=lambda network: {"name": network.name, "on": False},
        when=lambda network: network.saved and network.auto_connect,
        effect="ends",
        budget=22,
    ),
    Skill(
        "settings.forget-network",
        "settings_forget_network",
        {"network": NETWORK},
        [("forget {network}", "让手机忘记{network}")],
        lambda screen, t: _click(screen, t, ("Forget", "取消保存"), ("Forget", "取消保存")),
        arguments=lambda network: {"name": network.name},
        when=lambda network: network.saved,
        effect="removes",
        budget=24,
    ),
    Skill(
        "settings.name-hotspot",
        "settings_set_hotspot_name",
        {"name": Words(_HOTSPOTS)},
        [("rename my hotspot to {name}", "把热点名称改成{name}")],
        lambda screen, t, name: _set_hotspot(screen, t, "hotspot_name", name),
    ),
    Skill(
        "settings.hotspot-password",
        "settings_set_hotspot_password",
        {"hotspot_password": Words(a_password)},
        [("change my hotspot's password to {hotspot_password}", "把热点密码改成{hotspot_password}")],
        lambda screen, t, hotspot_password: _set_hotspot(screen, t, "hotspot_password", hotspot_password),
        arguments=lambda hotspot_password: {"password": hotspot_password},
        folds={"hotspot_password": str},
    ),
    Skill(
        "settings.pair",
        "settings_pair_device",
        {"device": DEVICE},
        [("pair my phone with {device}", "把手机和{device}配对")],
        _pair,
        when=lambda world, device: SYSTEM.of(world).bluetooth and not device.paired,
        opens=False,
    ),
    Skill(
        "settings.connect-device",
        "settings_connect_device",
        {"device": DEVICE},
        [("connect to {device}", "连接{device}")],
        lambda screen, t: screen.click(t("Connect", "连接")),
        when=lambda world, device: _is_listed(world, device) and not device.connected,
        stays=True,
    ),
    Skill(
        "settings.rename-device",
        "settings_rename_device",
        {"device": DEVICE, "name": Words(_ALIASES)},
        [("rename {device} to {name}", "把{device}重命名为{name}")],
        lambda screen, t, name: moves.retype(screen, t("Rename", "重命名"), name),
        when=_is_listed,
        names="name",
        stays=True,
    ),
    Skill(
        "settings.unpair",
        "settings_forget_device",
        {"device": DEVICE},
        [("unpair {device}", "取消与{device}的配对")],
        lambda screen, t: _click(screen, t, ("Forget", "取消配对"), ("Forget device", "取消配对")),
        when=_is_listed,
        effect="removes",
    ),
]
