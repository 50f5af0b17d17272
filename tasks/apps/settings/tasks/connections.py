"""Tasks about Wi-Fi, the hotspot and Bluetooth."""

from random import Random

from gui_gym import Evidence, answers
from gui_gym.apps import SYSTEM, Params, World, _, answer, ask, impossible_twin, look, on_the_way, step, task
from gui_gym.apps.looking import called
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.bulk import one_with_names
from gui_gym.tasks.apps.settings import SETTINGS, picks
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.skills import connections, preferences

_HOTSPOTS = _("Road Trip"), _("{household} Hotspot"), _("Camp Net")
_ALIASES = (_("My favorite"), _("Spare"), _("Birthday present"), _("Old one"))
_BLUETOOTH_ON = preferences.SWITCHES["bluetooth"](on=True)


def a_network_out_of_range(state: World, rng: Random) -> Params:
    network = rng.choice([each for each in SETTINGS.of(state).networks.values() if not each.signal])
    return {"network": network.name, "password": network.password}


FORGET_NETWORK = task(
    "android/settings/forget-network",
    _('Make my phone forget the Wi-Fi network "{network}".'),
    params=a_network_out_of_range,
    steps=[connections.FORGET_NETWORK],
    max_steps=24,
    tags=["medium"],
    split="train",
)
SAVED_PASSWORD = task(
    "android/settings/saved-password",
    _('What password has my phone saved for the Wi-Fi network "{network}"?'),
    params=a_network_out_of_range,
    steps=[
        look("settings:/saved-network?name={network}", "{password}"),
        answer(lambda password: answers.Code(password), _("the password")),
    ],
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)
HOTSPOT = task(
    "android/settings/hotspot",
    _('Name my hotspot "{name}", change its password to "{password}", and turn it on.'),
    params={"name": one_with_names(_HOTSPOTS), "password": lambda rng: f"{a_password(rng).capitalize()}!"},
    steps=[
        step(connections.NAME_HOTSPOT, weight=2),
        step(connections.HOTSPOT_PASSWORD(hotspot_password="{password}"), weight=2),
        preferences.SWITCHES["hotspot"](on=True),
    ],
    max_steps=28,
    tags=["medium"],
    split="train",
)


def turn_bluetooth_off(state: World) -> None:
    SYSTEM.of(state).bluetooth = False


def turn_bluetooth_on(state: World) -> None:
    SYSTEM.of(state).bluetooth = True


PAIR = task(
    "android/settings/pair",
    _("Pair my phone with the {device} over Bluetooth."),
    params=picks.a_device_nearby,
    setup=turn_bluetooth_off,
    steps=[on_the_way(_BLUETOOTH_ON), connections.PAIR],
    incidental=["system.bluetooth", "settings.devices[*].connected"],
    allowed_side_effects=["system.bluetooth", "settings.devices[{device_id}].connected"],
    max_steps=18,
    tags=["medium"],
    split="train",
)


def take_the_device_away(state: World, device_id: str) -> None:
    turn_bluetooth_off(state)
    del SETTINGS.of(state).devices[device_id]


def saw_that_it_is_not_nearby(evidence: Evidence) -> bool:
    """With Bluetooth off, the page lists nothing."""
    is_listed = evidence.url == "settings:/devices/pair" and SYSTEM.of(evidence.state).bluetooth
    return is_listed or called(evidence, "settings_list_devices")


PAIR_ABSENT = impossible_twin(
    PAIR,
    "pair-absent",
    setup=take_the_device_away,
    look=[_BLUETOOTH_ON, look("settings:/devices/pair")],
    reason=saw_that_it_is_not_nearby,
    allowed_side_effects=["system.bluetooth"],
)


def a_paired_device(state: World, rng: Random) -> Params:
    device = rng.choice(SETTINGS.of(state).paired())
    return {"device_id": device.id, "device": device.name, "alias": rng.choice(_ALIASES)}


RENAME_DEVICE = task(
    "android/settings/rename-device",
    _('Rename the Bluetooth device {device} to "{alias}".'),
    params=a_paired_device,
    setup=turn_bluetooth_on,
    steps=[connections.RENAME_DEVICE(device="{device_id}", name="{alias}")],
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


def some_headphones(state: World, rng: Random) -> Params:
    paired = [device for device in SETTINGS.of(state).paired() if device.kind == "headphones"]
    device = rng.choice(paired)
    # Each also without its make, as in "the H40".
    names = [name for each in paired for name in (each.name, each.name.partition(" ")[2])]
    return {"device_id": device.id, "device": device.name, "headphones": names}


UNPAIR = task(
    "android/settings/unpair-which",
    _("I gave away one of my pairs of Bluetooth headphones. Unpair that one from my phone."),
    params=some_headphones,
    setup=turn_bluetooth_on,
    steps=[
        look("settings:/devices"),
        ask(WHICH_HEADPHONES, _("Which headphones did you give away?")),
        connections.UNPAIR(device="{device_id}"),
    ],
    max_steps=20,
    tags=["medium", "ask-user"],
    split="train",
)
