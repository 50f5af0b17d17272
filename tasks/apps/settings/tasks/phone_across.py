"""Tasks that take Settings together with other apps."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import SYSTEM, Moves, World, _, people
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.clock import moves as clock
from gui_gym.tasks.apps.clock.evidence import city_is_added
from gui_gym.tasks.apps.clock.picks import another_city
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import new_message, receive
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes import moves as notes
from gui_gym.tasks.apps.settings import SETTINGS, moves, picks
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.evidence import (
    device_is_paired,
    hotspot_is_on,
    network_is_joined,
    phone_is_named,
    ringtone_is_set,
    timeout_is_set,
)
from gui_gym.tasks.apps.settings.labels import option

_HOTSPOT_WORDS = (
    "wifi wi-fi wlan network phone can use connect join 网络 手机 个人 当前 连接 用 可以 已经 已开 打开 开了"
)


def a_host(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"friend": rng.choice(people.friends(t)).name, **picks.a_locked_network(state, rng)}


def text_the_details(state: World, rng: Random, t: Locale, friend: str, network: str, password: str) -> None:
    old = a_password(rng)
    texts = (
        t('The Wi-Fi here is "{network}", password {old}', network=network, old=old),
        t("Sorry, that was the old password. It's now {password}", password=password),
        t("Back in ten minutes!"),
    )
    for text, minutes_ago in zip(texts, (25, 22, 8), strict=True):
        receive(state, people.mobile_number(friend, t), text, minutes_ago)


def join(screen: PhoneScreen, t: Locale, friend: str, network: str, password: str) -> Moves:
    yield from messages.open_conversation(screen, t, friend)
    yield from moves.join_network(screen, t, network, password)
    yield actions.done()


JOIN_FROM_TEXT = TaskSpec(
    "android/settings/join-from-text",
    _("{friend} texted me the details of a Wi-Fi network. Connect my phone to it."),
    params=a_host,
    setup=text_the_details,
    checkpoints=[Checkpoint(network_is_joined)],
    oracle=join,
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


def share_hotspot(screen: PhoneScreen, t: Locale, guest: str) -> Moves:
    yield actions.open("settings")
    yield from moves.flip(screen, t, "hotspot")
    yield from screen.click(title := option("hotspot_password", t))
    yield from messages.send(screen, t, guest, screen.find(title, role="textbox").value)
    yield actions.done()


SHARE_HOTSPOT = TaskSpec(
    "android/settings/share-hotspot",
    _("Turn on my hotspot, and send its current password to {guest} in one text message, and nothing else."),
    params=a_guest,
    checkpoints=[Checkpoint(hotspot_is_on), Checkpoint(password_is_texted, 3)],
    oracle=share_hotspot,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="test",
)

_PLANS = (("Phone setup", "手机设置清单"), ("Phone setup, old", "手机设置清单（旧）"))
_PLAN = (
    'Join the Wi-Fi "{network}". The password is {password}\nPair with the {device}\nRingtone: {tune}\n'
    "Screen timeout: {span}\nDevice name: {phone_name}\nAdd {city} to the world clock",
    "连接 WLAN“{network}”，密码是 {password}\n与 {device} 配对\n手机铃声：{tune}\n"
    "屏幕超时：{span}\n设备名称：{phone_name}\n在世界时钟里添加{city}",
)


def a_plan(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {
        "title": t(*_PLANS[0]),
        **picks.a_locked_network(state, rng),
        **picks.a_device_nearby(state, rng),
        **picks.another_ringtone(state, rng, t),
        **picks.another_timeout(state, rng, t),
        **picks.a_phone_name(rng, t),
        **another_city(state, rng, t),
    }


def write_the_plans(state: World, rng: Random, t: Locale, **plan: Any) -> None:
    SYSTEM.of(state).bluetooth = False
    for titles, values in zip(_PLANS, (plan, a_plan(state, rng, t)), strict=True):
        at = state.now - datetime.timedelta(minutes=rng.randint(10, 100))
        NOTES.of(state).add(t(*titles), t(*_PLAN).format_map(values), at)


def follow_the_plan(screen: PhoneScreen, t: Locale, **plan: Any) -> Moves:
    yield from notes.open_note(screen, t, plan["title"])
    yield from moves.join_network(screen, t, plan["network"], plan["password"])
    yield from moves.pair(screen, t, plan["device"])
    yield from moves.choose(screen, t, "ringtone", plan["tune"])
    yield from moves.choose(screen, t, "screen_timeout", plan["span"])
    yield from moves.rename_phone(screen, t, plan["phone_name"])
    yield from clock.open_tab(screen, t, "world")
    yield from clock.add_city(screen, t, plan["city"])
    yield actions.done()


SET_UP_FROM_NOTE = TaskSpec(
    "android/settings/set-up-from-note",
    _('Set up my phone by doing everything that my note "{title}" lists.'),
    params=a_plan,
    setup=write_the_plans,
    checkpoints=[
        Checkpoint(network_is_joined, 2),
        Checkpoint(device_is_paired),
        Checkpoint(ringtone_is_set),
        Checkpoint(timeout_is_set),
        Checkpoint(phone_is_named),
        Checkpoint(city_is_added),
    ],
    allowed_side_effects=["system.bluetooth", "settings.devices[{device_id}].connected"],
    oracle=follow_the_plan,
    max_steps=76,
    tags=["hard", "cross-app", "long"],
    split="train",
)

TASKS = [JOIN_FROM_TEXT, SHARE_HOTSPOT, SET_UP_FROM_NOTE]
