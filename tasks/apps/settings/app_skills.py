"""The skills for what an installed app may do."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Kind, Moves, Option, Skill, World, _, skill, system
from gui_gym.apps.system import PERMISSIONS, InstalledApp
from gui_gym.apps.values import Group, Pair
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import SETTINGS, functions
from gui_gym.tasks.apps.settings.labels import BATTERY_MODES
from gui_gym.tasks.apps.settings.state import BatteryMode


def _name_of(world: World, app: InstalledApp) -> str:
    return next(name for name, each in SYSTEM.of(world).apps.items() if each.package == app.package)


def _groups(world: World, t: Locale) -> Iterator[Group]:
    usage = SETTINGS.of(world).usage
    hungriest = sorted(usage, key=lambda name: -usage[name].battery_percent)
    for count, english, chinese in ((2, "two", "两"), (3, "three", "三")):
        phrase = t("the {english} apps that have used the most battery", english=english, chinese=chinese)
        yield phrase, [SYSTEM.of(world).apps[name] for name in hungriest[:count]]


APP = Kind(
    "phone app",
    lambda world: [app for name, app in SYSTEM.of(world).apps.items() if name != "settings"],
    lambda app: app.title,
    _("the {} app"),
    again=_("the app"),
    groups=_groups,
)


def _permission(verb: str, granted: bool, answer: Pair, says: Pair) -> Skill:
    def decide(screen: PhoneScreen, t: Locale, permission: str) -> Moves:
        yield from screen.click(t("Permissions"))
        yield from screen.click(t(*PERMISSIONS[permission][1:]))
        yield from screen.click(t(*answer), role="radio")

    return skill(
        f"settings.{verb}-permission",
        system.set_permission,
        says,
        app=APP,
        permission=Option({key: (en.lower(), zh) for key, (_, en, zh) in PERMISSIONS.items()}),
        # One that is undecided may be settled by a prompt, which is harmless and so no goal.
        arguments=lambda world, app: {"app": _name_of(world, app), "granted": granted},
        when=lambda app, permission: app.permissions.get(permission) is (not granted),
        budget=24,
    )


def _set_battery_mode(screen: PhoneScreen, t: Locale, mode: BatteryMode) -> Moves:
    yield from screen.click(t("Background battery use"))
    yield from screen.click(t(*BATTERY_MODES[mode]), role="radio")


SKILLS = [
    skill(
        "settings.block-notifications",
        system.set_notifications,
        _("[use Settings to ]turn off notifications from {app}"),
        app=APP,
        arguments=lambda world, app: {"app": _name_of(world, app), "on": False},
        when=lambda app: app.notifications,
    ),
    skill(
        "settings.battery-mode",
        functions.set_battery_mode,
        _("set the background battery use of {app} to {mode}"),
        app=APP,
        mode=Option(BATTERY_MODES),
        arguments=lambda world, app: {"app": _name_of(world, app)},
        when=lambda world, app, mode: SETTINGS.of(world).usage[_name_of(world, app)].battery_mode != mode,
    ),
    _permission(
        "allow",
        True,
        ("Allow", "允许"),
        ("give {app} the {permission} permission", "给{app}开启{permission}权限"),
    ),
    _permission(
        "deny",
        False,
        ("Don't allow", "不允许"),
        ("take the {permission} permission away from {app}", "关闭{app}的{permission}权限"),
    ),
]
