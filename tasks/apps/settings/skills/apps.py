"""The skills for what an installed app may do."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Kind, Option, Skill, World, _, skill, system
from gui_gym.apps.system import InstalledApp
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.settings import SETTINGS, functions
from gui_gym.tasks.apps.settings.labels import BATTERY_MODES

# As a sentence names them.
_PERMISSIONS = {
    "camera": _("camera"),
    "microphone": _("microphone"),
    "location": _("location"),
    "contacts": _("contacts"),
    "calendar": _("calendar"),
    "photos": _("photos and videos"),
    "nearby": _("nearby devices"),
    "activity": _("physical activity"),
}


def _name_of(world: World, app: InstalledApp) -> str:
    return next(name for name, each in SYSTEM.of(world).apps.items() if each.package == app.package)


def _app_groups(world: World, t: Locale) -> Iterator[Group]:
    usage = SETTINGS.of(world).usage
    ranked = [
        SYSTEM.of(world).apps[app] for app in sorted(usage, key=lambda app: -usage[app].battery_percent)
    ]
    yield t("the two apps that have used the most battery"), ranked[:2]
    yield t("the three apps that have used the most battery"), ranked[:3]


APP = Kind(
    "phone app",
    lambda world: [app for name, app in SYSTEM.of(world).apps.items() if name != "settings"],
    lambda app: app.title,
    _("the {} app"),
    again=_("the app"),
    groups=_app_groups,
)


def _deciding(name: str, granted: bool, says: str) -> Skill:
    return skill(
        name,
        system.set_permission,
        says,
        app=APP,
        permission=Option(_PERMISSIONS),
        arguments=lambda world, app: {"app": _name_of(world, app), "granted": granted},
        # One that is undecided may be settled by a prompt, which is harmless and so no goal.
        when=lambda app, permission: app.permissions.get(permission) is (not granted),
        budget=24,
    )


BLOCK_NOTIFICATIONS = skill(
    "settings.block-notifications",
    system.set_notifications,
    _("[use Settings to ]turn off notifications from {app}"),
    app=APP,
    arguments=lambda world, app: {"app": _name_of(world, app), "on": False},
    when=lambda app: app.notifications,
)
BATTERY_MODE = skill(
    "settings.battery-mode",
    functions.set_battery_mode,
    _("set the background battery use of {app} to {mode}"),
    app=APP,
    mode=Option(BATTERY_MODES),
    arguments=lambda world, app: {"app": _name_of(world, app)},
    when=lambda world, app, mode: SETTINGS.of(world).usage[_name_of(world, app)].battery_mode != mode,
)
ALLOW = _deciding("settings.allow-permission", True, _("give {app} the {permission} permission"))
DENY = _deciding("settings.deny-permission", False, _("take the {permission} permission away from {app}"))
