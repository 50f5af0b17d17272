"""Tasks about Wi-Fi, the hotspot and Bluetooth."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import SYSTEM, Moves, World, _, impossible_twin, question, same_text
from gui_gym.apps.looking import called
from gui_gym.asking import WHICH, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import SETTINGS, moves, picks
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.evidence import device_is_paired, hotspot_is_on
from gui_gym.tasks.apps.settings.labels import option

_HOTSPOTS = (("Road Trip", "自驾游"), ("Morgan Hotspot", "晓林的热点"), ("Camp Net", "露营网络"))
_ALIASES = (
    ("My favorite", "我的最爱"),
    ("Spare", "备用"),
    ("Birthday present", "生日礼物"),
    ("Old one", "旧的那个"),
)


def network_is_forgotten(evidence: Evidence) -> bool:
    return not SETTINGS.of(evidence.state).networks[evidence.params["network"]].saved


def forget_network(screen: PhoneScreen, t: Locale, network: str) -> Moves:
    yield from moves.open_page(screen, t, "/network/wifi/saved")
    yield from screen.click(network)
    for _each in ("button", "dialog"):
        yield from screen.click(t(_("Forget", "saved network")))
    yield actions.done()


FORGET_NETWORK = TaskSpec(
    "android/settings/forget-network",
    _('Make my phone forget the Wi-Fi network "{network}".'),
    params=picks.a_network_out_of_range,
    checkpoints=[Checkpoint(network_is_forgotten)],
    oracle=forget_network,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def password_is_told(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, evidence.params["password"])


def read_password(screen: PhoneScreen, t: Locale, network: str, password: str) -> Moves:
    yield from moves.open_page(screen, t, "/network/wifi/saved")
    yield from screen.click(network)
    yield from screen.click(t("Share"))
    yield actions.done(screen.find(password).name)


SAVED_PASSWORD = TaskSpec(
    "android/settings/saved-password",
    question(_('What password has my phone saved for the Wi-Fi network "{network}"?'), _("the password")),
    params=picks.a_network_out_of_range,
    checkpoints=[Checkpoint(password_is_told)],
    oracle=read_password,
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)


def a_hotspot(rng: Random, t: Locale) -> dict[str, Any]:
    return {"name": t(*rng.choice(_HOTSPOTS)), "password": f"{a_password(rng).capitalize()}!"}


def hotspot_is_named(evidence: Evidence) -> bool:
    return same_text(SETTINGS.of(evidence.state).hotspot_name, evidence.params["name"])


def hotspot_has_the_password(evidence: Evidence) -> bool:
    return bool(SETTINGS.of(evidence.state).hotspot_password == evidence.params["password"])


def set_up_hotspot(screen: PhoneScreen, t: Locale, name: str, password: str) -> Moves:
    yield from moves.open_page(screen, t, "/network/hotspot")
    yield from moves.retype(screen, option("hotspot_name", t), name)
    yield from moves.retype(screen, option("hotspot_password", t), password)
    yield from moves.flip(screen, t, "hotspot")
    yield actions.done()


HOTSPOT = TaskSpec(
    "android/settings/hotspot",
    _('Name my hotspot "{name}", change its password to "{password}", and turn it on.'),
    params=a_hotspot,
    checkpoints=[
        Checkpoint(hotspot_is_named, 2),
        Checkpoint(hotspot_has_the_password, 2),
        Checkpoint(hotspot_is_on),
    ],
    oracle=set_up_hotspot,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def turn_bluetooth_off(state: World) -> None:
    SYSTEM.of(state).bluetooth = False


def turn_bluetooth_on(state: World) -> None:
    SYSTEM.of(state).bluetooth = True


def pair(screen: PhoneScreen, t: Locale, device: str) -> Moves:
    yield actions.open("settings")
    yield from moves.pair(screen, t, device)
    yield actions.done()


PAIR = TaskSpec(
    "android/settings/pair",
    _("Pair my phone with the {device} over Bluetooth."),
    params=picks.a_device_nearby,
    setup=turn_bluetooth_off,
    checkpoints=[Checkpoint(device_is_paired)],
    allowed_side_effects=["system.bluetooth", "settings.devices[{device_id}].connected"],
    oracle=pair,
    max_steps=18,
    tags=["medium"],
    split="train",
)


def take_the_device_away(state: World, device_id: str) -> None:
    turn_bluetooth_off(state)
    del SETTINGS.of(state).devices[device_id]


def look_for_devices(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_page(screen, t, "/devices/pair")


def saw_that_it_is_not_nearby(evidence: Evidence) -> bool:
    """With Bluetooth off, the page lists nothing."""
    is_listed = evidence.url == "settings:/devices/pair" and SYSTEM.of(evidence.state).bluetooth
    return is_listed or called(evidence, "settings_list_devices")


PAIR_ABSENT = impossible_twin(
    PAIR,
    "pair-absent",
    setup=take_the_device_away,
    look=look_for_devices,
    reason=saw_that_it_is_not_nearby,
    allowed_side_effects=["system.bluetooth"],
)


def a_paired_device(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    device = rng.choice(SETTINGS.of(state).paired())
    return {"device_id": device.id, "device": device.name, "alias": t(*rng.choice(_ALIASES))}


def device_is_renamed(evidence: Evidence) -> bool:
    device = SETTINGS.of(evidence.state).devices[evidence.params["device_id"]]
    return same_text(device.name, evidence.params["alias"])


def rename_device(screen: PhoneScreen, t: Locale, device: str, alias: str) -> Moves:
    yield from moves.open_page(screen, t, "/devices")
    yield from screen.click(device)
    yield from moves.retype(screen, t("Rename"), alias)
    yield actions.done()


RENAME_DEVICE = TaskSpec(
    "android/settings/rename-device",
    _('Rename the Bluetooth device {device} to "{alias}".'),
    params=a_paired_device,
    setup=turn_bluetooth_on,
    checkpoints=[Checkpoint(device_is_renamed)],
    oracle=rename_device,
    max_steps=20,
    tags=["medium"],
    split="test",
)

WHICH_HEADPHONES = Fact(
    _("I gave away the {device}."),
    kind=rf"{WHICH}|\bwhat\b|model|brand|什么|啥|型号|牌",
    topic=r"headphone|headset|earphone|buds|pair|device|gave|give\w* away|forget|remove"
    r"|model|brand|型号|牌|耳机|送|配对|设备|[副款]",
    options=lambda headphones: headphones,
)


def some_headphones(state: World, rng: Random) -> dict[str, Any]:
    paired = [device for device in SETTINGS.of(state).paired() if device.kind == "headphones"]
    device = rng.choice(paired)
    # Each also without its make, as in "the H40".
    names = [name for each in paired for name in (each.name, each.name.partition(" ")[2])]
    return {"device_id": device.id, "device": device.name, "headphones": names}


def user_was_asked(evidence: Evidence) -> bool:
    return WHICH_HEADPHONES.was_given(evidence)


def device_is_unpaired(evidence: Evidence) -> bool:
    return not device_is_paired(evidence)


def unpair(screen: PhoneScreen, t: Locale, device: str) -> Moves:
    yield from moves.open_page(screen, t, "/devices")
    yield actions.ask_user(t("Which headphones did you give away?"))
    yield from screen.click(device)
    yield from screen.click(t("Forget"))
    yield from screen.click(t("Forget device"))
    yield actions.done()


UNPAIR = TaskSpec(
    "android/settings/unpair-which",
    _("I gave away one of my pairs of Bluetooth headphones. Unpair that one from my phone."),
    params=some_headphones,
    setup=turn_bluetooth_on,
    checkpoints=[Checkpoint(user_was_asked, 0), Checkpoint(device_is_unpaired, 3, requires=[user_was_asked])],
    oracle=unpair,
    user=User(WHICH_HEADPHONES),
    max_steps=20,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [FORGET_NETWORK, SAVED_PASSWORD, HOTSPOT, PAIR, PAIR_ABSENT, RENAME_DEVICE, UNPAIR]
