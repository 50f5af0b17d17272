"""Parameters that several tasks draw. None of them is already the case."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _
from gui_gym.tasks.apps.bulk import one_with_names
from gui_gym.tasks.apps.settings import SETTINGS
from gui_gym.tasks.apps.settings.labels import RINGTONES, TIMEOUTS

a_phone_name = one_with_names(
    (_("Pocket Office"), _("{household} Mobile"), _("Daily Driver"), _("Blue Phone"), _("Work Phone 2"))
)


def a_device_nearby(state: World, rng: Random) -> Params:
    device = rng.choice(SETTINGS.of(state).unpaired())
    return {"device_id": device.id, "device": device.name}


def another_ringtone(state: World, rng: Random, t: Locale) -> Params:
    ringtone = rng.choice([each for each in RINGTONES if each != SETTINGS.of(state).ringtone])
    return {"ringtone": ringtone, "tune": t(RINGTONES[ringtone])}


def another_timeout(state: World, rng: Random, t: Locale) -> Params:
    timeout = rng.choice([each for each in TIMEOUTS if each != SETTINGS.of(state).screen_timeout])
    return {"timeout": timeout, "span": t(TIMEOUTS[timeout])}
