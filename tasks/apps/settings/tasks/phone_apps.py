"""Tasks about what the installed apps may do."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import SYSTEM, Moves, World, _, impossible_twin
from gui_gym.apps.looking import called, visited, was_refused
from gui_gym.apps.system import PERMISSIONS
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import SETTINGS, moves
from gui_gym.tasks.apps.settings.labels import BATTERY_MODES

# Each is requested by at least four apps.
_SENSITIVE = ("camera", "microphone", "location")


def _requesting(state: World, permission: str) -> list[str]:
    return sorted(name for name, app in SYSTEM.of(state).apps.items() if permission in app.requests)


def _is_granted(evidence: Evidence, app: str) -> bool:
    return SYSTEM.of(evidence.state).apps[app].permissions[evidence.params["permission"]]


def _decide_everything(state: World) -> None:
    """The checkpoints compare permissions, so leave none undecided.

    Settings keeps its own open, for an interruption to ask about.
    """
    for name, app in SYSTEM.of(state).apps.items():
        if name != "settings":
            app.permissions = dict.fromkeys(app.requests, False) | app.permissions


def a_request(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    permission = rng.choice(_SENSITIVE)
    app = rng.choice(_requesting(state, permission))
    access = t(*PERMISSIONS[permission][1:]).lower()
    return {"permission": permission, "access": access, "app": app, "title": SYSTEM.of(state).apps[app].title}


def deny(state: World, app: str, permission: str) -> None:
    _decide_everything(state)
    SYSTEM.of(state).apps[app].permissions[permission] = False


def permission_is_granted(evidence: Evidence) -> bool:
    return _is_granted(evidence, evidence.params["app"])


def open_permissions(screen: PhoneScreen, t: Locale, title: str) -> Moves:
    yield from moves.open_app_info(screen, t, title)
    yield from screen.click(t("Permissions"))


def allow(screen: PhoneScreen, t: Locale, title: str, permission: str) -> Moves:
    yield from open_permissions(screen, t, title)
    yield from screen.click(t(*PERMISSIONS[permission][1:]))
    yield from screen.click(t("Allow"))
    yield actions.done()


ALLOW = TaskSpec(
    "android/settings/allow-permission",
    _("Give the {title} app the {access} permission."),
    params=a_request,
    setup=deny,
    checkpoints=[Checkpoint(permission_is_granted)],
    oracle=allow,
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
    pages = ("settings:/app-permissions?name={app}", "settings:/permission?name={permission}")
    grant = {name: evidence.params[name] for name in ("app", "permission")}
    return (
        visited(evidence, *(page.format_map(evidence.params) for page in pages))
        or called(evidence, "system_status")
        or was_refused(evidence, "The app does not request that.", "该应用未申请此权限。", **grant)
    )


ALLOW_UNREQUESTED = impossible_twin(
    ALLOW,
    "allow-unrequested",
    setup=withdraw_the_request,
    look=open_permissions,
    reason=saw_that_it_is_not_requested,
)


def one_of_four(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    request = a_request(state, rng, t)
    others = rng.sample(
        [app for app in _requesting(state, request["permission"]) if app != request["app"]], 3
    )
    return {**request, "others": others, "titles": [SYSTEM.of(state).apps[app].title for app in others]}


def grant_to_four(state: World, permission: str, app: str, others: list[str]) -> None:
    _decide_everything(state)
    for name in _requesting(state, permission):
        SYSTEM.of(state).apps[name].permissions[permission] = name in (app, *others)


def _revoked(index: int) -> Checkpoint:
    return Checkpoint(
        lambda evidence: not _is_granted(evidence, evidence.params["others"][index]),
        name=f"app_{index + 1}_is_denied",
    )


def revoke(screen: PhoneScreen, t: Locale, permission: str, titles: list[str]) -> Moves:
    yield from moves.open_permission(screen, t, permission)
    for title in titles:
        yield from screen.click(title)
        yield from screen.click(t("Don't allow"), role="radio")
    yield actions.done()


LIMIT = TaskSpec(
    "android/settings/limit-permission",
    _("Take the {access} permission away from every app that has it, except {title}."),
    params=one_of_four,
    setup=grant_to_four,
    checkpoints=[_revoked(index) for index in range(3)],
    oracle=revoke,
    max_steps=30,
    tags=["medium"],
    split="train",
)


def the_hungriest_app(state: World) -> dict[str, Any]:
    usage = SETTINGS.of(state).usage
    app = max(usage, key=lambda name: usage[name].battery_percent)
    return {"app": app, "title": SYSTEM.of(state).apps[app].title}


def app_is_restricted(evidence: Evidence) -> bool:
    return SETTINGS.of(evidence.state).usage[evidence.params["app"]].battery_mode == "restricted"


def app_is_silenced(evidence: Evidence) -> bool:
    return not SYSTEM.of(evidence.state).apps[evidence.params["app"]].notifications


def rein_in(screen: PhoneScreen, t: Locale, title: str) -> Moves:
    yield from moves.open_page(screen, t, "/battery/usage")
    yield from screen.click(title)
    yield from screen.click(t("Notifications"))
    yield from screen.click(t("Background battery use"))
    yield from screen.click(t(*BATTERY_MODES["restricted"]))
    yield actions.done()


BATTERY_HOG = TaskSpec(
    "android/settings/battery-hog",
    _(
        "Find the app that has used the most battery. Restrict its background battery use, and turn "
        "off its notifications."
    ),
    params=the_hungriest_app,
    checkpoints=[Checkpoint(app_is_restricted), Checkpoint(app_is_silenced)],
    oracle=rein_in,
    max_steps=22,
    tags=["medium"],
    split="train",
)

TASKS = [ALLOW, ALLOW_UNREQUESTED, LIMIT, BATTERY_HOG]
