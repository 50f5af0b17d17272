"""The home screen and the list of all apps."""

from pathlib import Path
from random import Random

from gui_gym.core.apps import World
from gui_gym.envs.android.app import PhoneApp
from gui_gym.envs.android.system import HARMLESS, SYSTEM
from gui_gym.envs.apps.views import View

HOME = PhoneApp(
    SYSTEM,
    Path(__file__).with_name("skin"),
    "com.android.launcher3",
    ("Home", "主屏幕"),
    "house",
    255,
    harmless=HARMLESS,
    unlisted=["answer_prompt", "open_notification", "dismiss", "subscribe"],
)

_DOCK = 4


@HOME.page("/")
def home_page(world: World) -> View:
    system = SYSTEM.of(world)
    names, rng = sorted(system.apps), Random(system.icon_order)
    rng.shuffle(names)
    first = _DOCK + rng.randint(5, 8)
    return View("home.html", dock=names[:_DOCK], pages=[names[_DOCK:first], names[first:]])


@HOME.page("/apps")
def apps_page(world: World) -> View:
    return View("apps.html")
