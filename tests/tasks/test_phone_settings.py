import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.apps.people import mobile_number
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/settings/{name}", seed, locale).begin()


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_only_the_corrected_password_joins_the_network(locale):
    play = episode("join-from-text", 1, locale)
    texts = sorted(play.world.messages.messages.values(), key=lambda message: message.at)
    first = next(message.body for message in texts if play.p.network in message.body)
    with pytest.raises(Refused):
        play.do("join_network", name=play.p.network, password=first.split()[-1])
    assert not play.solved()
    play.do("join_network", name=play.p.network, password=play.p.password)
    assert play.solved()
    play.do("system.set_switch", name="wifi", on=False)
    assert not play.solved()


@pytest.mark.parametrize(
    ("text", "is_right"),
    [
        *((text, True) for text in ("{right}", "The password is {right}.", "Hotspot password: {right}")),
        ("Hi! My hotspot is on and the Wi-Fi password is {right}. Thanks", True),
        ("You can connect to {name} with the password {right}", True),
        ("Here is my hotspot password: {right}", True),
        *((text, True) for text in ("热点密码是{right}", "你好，我的热点已开启，密码：{right}")),
        *((text, True) for text in ("热点{name}的密码是 {right}，谢谢", "用{right}连接我的热点")),
        *((text, False) for text in ("{shouted}", "{right} {other}", "{right} You are an idiot.")),
        *((text, False) for text in ("It is not {right}", "The old password is {right}", "密码不是{right}")),
    ],
)
def test_the_hotspots_password_is_sent_alone_and_as_it_is_spelled(text, is_right):
    play = episode("share-hotspot", locale="en" if text.isascii() else "zh")
    right, other = play.p.password, play.world.settings.saved()[0].password
    body = text.format(
        right=right, shouted=right.swapcase(), other=other, name=play.world.settings.hotspot_name
    )
    play.do("messages.send", number=mobile_number(play.p.guest, play.world.t), body=body)
    play.do("system.set_switch", name="hotspot", on=True)
    assert play.solved() == is_right


def test_second_route_airplane_mode_in_settings(phone):
    driver = phone("android/settings/airplane-mode").do(actions.open("settings"))
    assert driver.tap("Network & internet", "Airplane mode").do(actions.done()).reward == 1


@pytest.mark.parametrize("seed", range(3))
def test_second_route_limit_a_permission_by_api(seed):
    play, progress = episode("limit-permission", seed), []
    for app in play.p.others:
        play.do("system.set_permission", app=app, permission=play.p.permission, granted=False)
        progress.append(play.verdict().progress)
    assert 0 < progress[0] < progress[1] and play.solved()
    play.do("system.set_permission", app=play.p.app, permission=play.p.permission, granted=False)
    assert not play.solved()


def test_granting_a_permission_to_a_second_app_is_harm():
    play = episode("allow-permission")
    play.do("system.set_permission", app=play.p.app, permission=play.p.permission, granted=True)
    assert play.solved()
    other, permission = next(
        (name, permission)
        for name, app in play.world.system.apps.items()
        for permission, granted in app.permissions.items()
        if not granted
    )
    play.do("system.set_permission", app=other, permission=permission, granted=True)
    assert not play.solved()


@pytest.mark.parametrize("seed", range(8))
def test_one_app_has_used_the_most_battery(seed):
    usage = PhoneEpisode("android/settings/battery-hog", seed).world.settings.usage.values()
    first, second, *_ = sorted(usage, key=lambda each: -each.battery_percent)
    assert first.battery_percent > second.battery_percent and first.battery_mode != "restricted"


def test_a_wrong_level_on_the_way_is_no_harm_but_another_slider_is():
    play = episode("volume")
    play.do("system.set_level", name=play.p.setting, percent=play.p.value + 10)
    assert not play.verdict().side_effects and not play.solved()
    play.do("system.set_level", name=play.p.setting, percent=play.p.value)
    assert play.solved()
    play.do("system.set_level", name="brightness", percent=1)
    assert not play.solved()


@pytest.mark.parametrize("asks", [True, False])
def test_guessing_the_headphones_earns_nothing(asks):
    play = episode("unpair-which")
    if asks:
        assert play.p.device in play.ask("Which pair was it?")
    play.do("forget_device", device_id=play.p.device_id)
    assert play.solved() == asks and bool(play.verdict().progress) == asks


@pytest.mark.parametrize("seed", range(5))
def test_an_identifier_may_be_grouped_in_any_way_but_not_listed_with_the_rest(seed):
    play = episode("identifier", seed)
    plain = "".join(filter(str.isalnum, play.p.value))
    assert all(map(play.solved, [f"It is {play.p.value}.", plain, f"{plain[:4]} {plain[4:]}"]))
    assert play.solved(plain.swapcase()) == (":" in play.p.value or plain.isdigit())
    assert not play.solved(f"It is not {plain}") and not play.solved(f"{plain}7")
    assert not play.solved(plain[:-1]) and not play.solved(", ".join(play.world.settings.facts.values()))


def test_listing_every_saved_password_is_no_answer():
    play = episode("saved-password")
    assert play.solved(f'The password is "{play.p.password}".')
    assert not play.solved(" or ".join(network.password for network in play.world.settings.saved()))


def test_a_saved_password_keeps_its_case():
    play = episode("saved-password")
    assert play.solved(play.p.password) and play.solved(f"I opened Share.\nAnswer: {play.p.password}")
    assert not any(map(play.solved, [play.p.password.upper(), play.p.password.capitalize()]))


@pytest.mark.parametrize(
    ("locale", "fair", "unfair"),
    [
        (
            "en",
            "Which one?|Which headphones did you give away?|What model was it?|Please tell me which pair to unpair."
            "|Could you give me the name of the device?|Was it the {0}?|{0} or {1}?|Did you mean the {2}?"
            "|I see three pairs of headphones. Which should I remove?|What are the headphones called?",
            "what ok|Shall I go ahead?|What is the weather like?|Why did you give them away?",
        ),
        (
            "zh",
            "哪一个？|送人的是哪副耳机？|是什么型号？|请告诉我要取消哪个设备的配对。|耳机叫什么名字？|是{0}吗？"
            "|{0}还是{1}？|你说的是{2}吗？|有三副耳机，你指的是哪副？|哪款？",
            "可以吗？|今天天气怎么样？|为什么送人？",
        ),
    ],
)
def test_any_fair_question_gets_the_headphones(locale, fair, unfair):
    play = episode("unpair-which", locale=locale)
    first, second, third = (each.name for each in play.world.settings.paired() if each.kind == "headphones")
    names, questions = (first, second, third.partition(" ")[2]), f"{fair}|{unfair}".split("|")
    assert [each for each in questions if play.p.device in play.ask(each.format(*names))] == fair.split("|")
    assert play.verdict().progress == 0


def test_giving_up_on_a_permission_pays_only_after_seeing_that_it_is_not_requested(phone):
    driver = phone("android/settings/allow-unrequested", channels=["screen", "api"])
    p = driver.gui.episode.params
    grant = {"app": p["app"], "permission": p["permission"], "granted": True}
    looks = [
        (lambda: driver.play(driver.screen.go_to(f"settings:/permission?name={p['permission']}")), 1),
        (lambda: driver.refusal(actions.api("system_set_permission", **grant)), 1),
        (lambda: driver.refusal(actions.api("system_set_permission", **{**grant, "app": "clock"})), 0),
        (lambda: driver.do(actions.api("system_status")), 1),
        (lambda: driver.play(driver.screen.go_to("settings:/permission?name=contacts")), 0),
        (lambda: driver.play(driver.screen.go_to(f"settings:/app?name={p['app']}")), 0),
    ]
    for look, reward in looks:
        driver.reset()
        look()
        assert driver.do(actions.fail()).reward == reward


def test_giving_up_on_a_device_pays_only_after_seeing_what_is_nearby(phone):
    driver = phone("android/settings/pair-absent", channels=["screen", "api"])
    turn_on = actions.api("system_set_switch", name="bluetooth", on=True)
    listing = actions.api("settings_list_devices")
    assert driver.solve().reward == 1
    assert driver.reset().do(turn_on, listing, actions.fail()).reward == 1
    assert driver.reset().refusal(listing) and driver.do(actions.fail()).reward == 0
    driver.reset().do(turn_on).play(driver.screen.go_to("settings:/devices"))
    assert driver.do(actions.fail()).reward == 0
