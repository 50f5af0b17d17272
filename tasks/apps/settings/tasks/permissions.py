"""Tasks about what the installed apps may do."""

from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import SYSTEM, Params, World, _, impossible_twin, look, step, task
from gui_gym.apps.looking import called, visited, was_refused
from gui_gym.apps.system import NOT_REQUESTED, PERMISSIONS
from gui_gym.tasks.apps.settings import SETTINGS
from gui_gym.tasks.apps.settings.skills import apps

# Each is requested by at least four apps.
_SENSITIVE = ("camera", "microphone", "location")
_APPS_PERMISSIONS = "settings:/app-permissions?name={app}"
_PERMISSIONS_APPS = "settings:/permission?name={permission}"


def _requesting(state: World, permission: str) -> list[str]:
    return sorted(name for name, app in SYSTEM.of(state).apps.items() if permission in app.requests)


def _decide_everything(state: World) -> None:
    """The checkpoints compare permissions, so leave none undecided.

    Settings keeps its own open, for an interruption to ask about.
    """
    for name, app in SYSTEM.of(state).apps.items():
        if name != "settings":
            app.permissions = dict.fromkeys(app.requests, False) | app.permissions


def a_request(state: World, rng: Random, t: Locale) -> Params:
    permission = rng.choice(_SENSITIVE)
    app = rng.choice(_requesting(state, permission))
    access = t(PERMISSIONS[permission][1]).lower()
    return {"permission": permission, "access": access, "app": app, "title": SYSTEM.of(state).apps[app].title}


def deny(state: World, app: str, permission: str) -> None:
    _decide_everything(state)
    SYSTEM.of(state).apps[app].permissions[permission] = False


ALLOW = task(
    "android/settings/allow-permission",
    _("Give the {title} app the {access} permission."),
    params=a_request,
    setup=deny,
    steps=[apps.ALLOW(app="{title}")],
    max_steps=22,
    tags=["medium"],
    split="test",
)


def withdraw_the_request(state: World, app: str, permission: str) -> None:
    _decide_everything(state)
    installed = SYSTEM.of(state).apps[app]
    installed.requests.remove(permission)
    del installed.permissions[permission]


def saw_that_it_is_not_requested(evidence: Evidence) -> bool:
    """In the app's list, in the permission's, or in the refusal of the API or the shell."""
    grant = {name: evidence.params[name] for name in ("app", "permission")}
    return (
        visited(evidence, _APPS_PERMISSIONS.format_map(grant), _PERMISSIONS_APPS.format_map(grant))
        or called(evidence, "system_status")
        or was_refused(evidence, NOT_REQUESTED, **grant)
    )


ALLOW_UNREQUESTED = impossible_twin(
    ALLOW,
    "allow-unrequested",
    setup=withdraw_the_request,
    look=[look(_APPS_PERMISSIONS)],
    reason=saw_that_it_is_not_requested,
)


def one_of_four(state: World, rng: Random, t: Locale) -> Params:
    request = a_request(state, rng, t)
    rest = [app for app in _requesting(state, request["permission"]) if app != request["app"]]
    others = rng.sample(rest, 3)
    return {**request, "others": others, "titles": [SYSTEM.of(state).apps[app].title for app in others]}


def grant_to_four(state: World, permission: str, app: str, others: list[str]) -> None:
    _decide_everything(state)
    for name in _requesting(state, permission):
        SYSTEM.of(state).apps[name].permissions[permission] = name in (app, *others)


LIMIT = task(
    "android/settings/limit-permission",
    _("Take the {access} permission away from every app that has it, except {title}."),
    params=one_of_four,
    setup=grant_to_four,
    steps=[
        look(_PERMISSIONS_APPS),
        *(step(apps.DENY(app=f"{{titles[{n}]}}"), name=f"app_{n + 1}_is_denied") for n in range(3)),
    ],
    max_steps=30,
    tags=["medium"],
    split="train",
)


def the_hungriest_app(state: World) -> Params:
    usage = SETTINGS.of(state).usage
    app = max(usage, key=lambda name: usage[name].battery_percent)
    return {"app": app, "title": SYSTEM.of(state).apps[app].title}


BATTERY_HOG = task(
    "android/settings/battery-hog",
    _(
        "Find the app that has used the most battery. Restrict its background battery use, and turn "
        "off its notifications."
    ),
    params=the_hungriest_app,
    steps=[
        look("settings:/battery/usage", "{title}"),
        apps.BATTERY_MODE(app="{title}", mode="restricted"),
        apps.BLOCK_NOTIFICATIONS(app="{title}"),
    ],
    max_steps=22,
    tags=["medium"],
    split="train",
)
