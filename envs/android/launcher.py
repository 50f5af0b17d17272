"""The home screen and the list of all apps."""

from random import Random

from gui_gym.apps import SYSTEM, PhoneFace, View, World, _

HOME = PhoneFace(
    SYSTEM,
    _("Home", "launcher"),
    "house",
    hue=255,
    package="com.android.launcher3",
    unlisted=["answer_prompt", "open_notification", "dismiss", "subscribe"],
)
HOME.folder /= "skin"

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
    apps = SYSTEM.of(world).apps
    if not world.t.is_hard:
        return View("apps.html", names=sorted(apps))
    # This encoding has the common Chinese characters in the order of their pinyin.
    return View(
        "apps.html", names=sorted(apps, key=lambda name: apps[name].title.casefold().encode("gb18030"))
    )
