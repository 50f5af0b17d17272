import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.people import mobile_number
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
    [("{right}", True), ("The password is {right}.", True), ("{shouted}", False), ("{right} {other}", False)],
)
def test_the_hotspots_password_is_sent_alone_and_as_it_is_spelled(text, is_right):
    play = episode("share-hotspot")
    right, other = play.p.password, play.world.settings.saved()[0].password
    body = text.format(right=right, shouted=right.swapcase(), other=other)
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
    assert all(map(play.solved, [f"It is {play.p.value}.", plain.lower(), f"{plain[:4]} {plain[4:]}"]))
    assert not play.solved(plain[:-1]) and not play.solved(", ".join(play.world.settings.facts.values()))


def test_listing_every_saved_password_is_no_answer():
    play = episode("saved-password")
    assert play.solved(f'The password is "{play.p.password}".')
    assert not play.solved(" or ".join(network.password for network in play.world.settings.saved()))
