"""The skills for what an installed app may do."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import SYSTEM, PhoneScreen
from gui_gym.envs.android.system import PERMISSIONS, InstalledApp
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Group, Kind, Option, Pair
from gui_gym.tasks.settings import moves
from gui_gym.tasks.settings.app import SETTINGS
from gui_gym.tasks.settings.labels import BATTERY_MODES
from gui_gym.tasks.settings.state import BatteryMode


def _name_of(world: World, app: InstalledApp) -> str:
    return next(name for name, each in SYSTEM.of(world).apps.items() if each.package == app.package)


def _groups(world: World, t: Locale) -> Iterator[Group]:
    usage = SETTINGS.of(world).usage
    hungriest = sorted(usage, key=lambda name: -usage[name].battery_percent)
    for count, english, chinese in ((2, "two", "两"), (3, "three", "三")):
        phrase = t(f"the {english} apps that have used the most battery", f"最耗电的{chinese}个应用")
        yield phrase, [SYSTEM.of(world).apps[name] for name in hungriest[:count]]


APP = Kind(
    "phone app",
    lambda world: [app for name, app in SYSTEM.of(world).apps.items() if name != "settings"],
    lambda app: app.title,
    ("the {} app", "“{}”应用"),
    again=("the app", "这个应用"),
    open=lambda screen, t, app: moves.open_app_info(screen, t, app.title),
    groups=_groups,
)


def _permission(verb: str, granted: bool, answer: Pair, says: Pair) -> Skill:
    def decide(screen: PhoneScreen, t: Locale, permission: str) -> Moves:
        yield from screen.click(t("Permissions", "权限"))
        yield from screen.click(t(*PERMISSIONS[permission][1:]))
        yield from screen.click(t(*answer), role="radio")

    return Skill(
        f"settings.{verb}-permission",
        "system_set_permission",
        {
            "app": APP,
            "permission": Option({key: (en.lower(), zh) for key, (_, en, zh) in PERMISSIONS.items()}),
        },
        [says],
        decide,
        arguments=lambda world, app: {"app": _name_of(world, app), "granted": granted},
        # One that is undecided may be settled by a prompt, which is harmless and so no goal.
        when=lambda app, permission: app.permissions.get(permission) is (not granted),
        budget=24,
    )


def _set_battery_mode(screen: PhoneScreen, t: Locale, mode: BatteryMode) -> Moves:
    yield from screen.click(t("Background battery use", "后台电池用量"))
    yield from screen.click(t(*BATTERY_MODES[mode]), role="radio")


SKILLS = [
    Skill(
        "settings.block-notifications",
        "system_set_notifications",
        {"app": APP},
        [("[use Settings to ]turn off notifications from {app}", "[在系统设置里]关闭{app}的通知")],
        lambda screen, t: screen.click(t("Notifications", "通知"), role="switch"),
        arguments=lambda world, app: {"app": _name_of(world, app), "on": False},
        when=lambda app: app.notifications,
        stays=True,
    ),
    Skill(
        "settings.battery-mode",
        "settings_set_battery_mode",
        {"app": APP, "mode": Option(BATTERY_MODES)},
        [("set the background battery use of {app} to {mode}", "把{app}的后台电池用量设为“{mode}”")],
        _set_battery_mode,
        arguments=lambda world, app: {"app": _name_of(world, app)},
        when=lambda world, app, mode: SETTINGS.of(world).usage[_name_of(world, app)].battery_mode != mode,
        stays=True,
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
