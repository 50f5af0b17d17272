"""Tasks that take Settings together with other apps."""

import datetime
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import SYSTEM, World, _, do, look, on_the_way, people, step, task
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.clock.picks import another_city
from gui_gym.tasks.apps.clock.skills import ADD_CITY
from gui_gym.tasks.apps.messages import functions as messages
from gui_gym.tasks.apps.messages.evidence import new_message, receive
from gui_gym.tasks.apps.messages.hard import talk_in_between
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.skills import NOTE
from gui_gym.tasks.apps.settings import SETTINGS, picks
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.skills import connections, preferences

_HOTSPOT_WORDS = (
    "wifi wi-fi wlan network phone can use connect join 网络 手机 个人 当前 连接 用 可以 已经 已开 打开 开了"
)
_PLANS = _("Phone setup"), _("Phone setup, old")
_PLAN = _(
    'Join the Wi-Fi "{network}". The password is {password}\nPair with the {device}\nRingtone: {tune}\n'
    "Screen timeout: {span}\nDevice name: {phone_name}\nAdd {city} to the world clock"
)


def _a_locked_network(state: World, rng: Random) -> dict[str, Any]:
    networks = SETTINGS.of(state).networks.values()
    network = rng.choice([each for each in networks if each.signal and each.password and not each.saved])
    return {"network": network.name, "password": network.password}


def a_host(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"friend": rng.choice(people.friends(t)).name, **_a_locked_network(state, rng)}


def text_the_details(state: World, rng: Random, t: Locale, friend: str, network: str, password: str) -> None:
    number, old = people.mobile_number(friend, t), a_password(rng)
    receive(state, number, t('The Wi-Fi here is "{network}", password {old}', network=network, old=old), 25)
    receive(state, number, t("Sorry, that was the old password. It's now {password}", password=password), 22)
    receive(state, number, t("Back in ten minutes!"), 8)
    talk_in_between(state, rng, number)


JOIN_FROM_TEXT = task(
    "android/settings/join-from-text",
    _("{friend} texted me the details of a Wi-Fi network. Connect my phone to it."),
    params=a_host,
    setup=text_the_details,
    steps=[read_texts("{friend}", "{password}"), connections.JOIN_NETWORK],
    max_steps=26,
    tags=["medium", "cross-app"],
    split="train",
)


def a_guest(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"guest": rng.choice(people.everyone(t)).name, "password": SETTINGS.of(state).hotspot_password}


def password_is_texted(evidence: Evidence) -> bool:
    message, password = new_message(evidence, evidence.params["guest"]), evidence.params["password"]
    words = f'{_HOTSPOT_WORDS} "{SETTINGS.of(evidence.start).hotspot_name}"'
    return message is not None and tells(evidence, message.body, answers.Code(password), words=words)


SHARE_HOTSPOT = task(
    "android/settings/share-hotspot",
    _("Turn on my hotspot, and send its current password to {guest} in one text message, and nothing else."),
    params=a_guest,
    steps=[
        preferences.SWITCHES["hotspot"](on=True),
        look("settings:/network/hotspot", "{password}"),
        step(
            do(messages.send, number=lambda guest, t: people.mobile_number(guest, t), body="{password}"),
            weight=3,
            check=password_is_texted,
        ),
    ],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="test",
)


def a_plan(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {
        "title": _PLANS[0],
        **_a_locked_network(state, rng),
        **picks.a_device_nearby(state, rng),
        **picks.another_ringtone(state, rng, t),
        **picks.another_timeout(state, rng, t),
        "phone_name": picks.a_phone_name(rng, t),
        **another_city(state, rng, t),
    }


def write_the_plans(state: World, rng: Random, t: Locale, **plan: Any) -> None:
    SYSTEM.of(state).bluetooth = False
    for title, values in zip(_PLANS, (plan, a_plan(state, rng, t)), strict=True):
        at = state.now - datetime.timedelta(minutes=rng.randint(10, 100))
        NOTES.of(state).add(t(title), t(_PLAN).format_map(values), at)


def network_is_joined(evidence: Evidence) -> bool:
    """A rehearsal would let a network pass as a step on the way, once it is saved."""
    settings, name = SETTINGS.of(evidence.state), evidence.params["network"]
    return SYSTEM.of(evidence.state).wifi and settings.network == name and settings.networks[name].saved


SET_UP_FROM_NOTE = task(
    "android/settings/set-up-from-note",
    _('Set up my phone by doing everything that my note "{title}" lists.'),
    params=a_plan,
    setup=write_the_plans,
    steps=[
        look(lambda world, title: f"notes:/note/{NOTE.find(title, world, {}).id}"),
        step(connections.JOIN_NETWORK, weight=2, check=network_is_joined),
        on_the_way(preferences.SWITCHES["bluetooth"](on=True)),
        connections.PAIR,
        preferences.RINGTONE,
        preferences.SCREEN_TIMEOUT(seconds="{timeout}"),
        preferences.RENAME_PHONE(name="{phone_name}"),
        ADD_CITY,
    ],
    incidental=["system.bluetooth", "settings.devices[*].connected"],
    allowed_side_effects=["system.bluetooth", "settings.devices[{device_id}].connected"],
    max_steps=76,
    tags=["hard", "cross-app", "long"],
    split="train",
)
