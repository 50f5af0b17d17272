"""`am` and `pm`."""

from urllib.parse import quote, unquote

from gui_gym.apps import PhoneFace
from gui_gym.apps.system import SYSTEM
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.shell.command import Failure, Options

_AM = "am start [-n PACKAGE/ACTIVITY] [-a ACTION] [-d URI] [PACKAGE] | am force-stop PACKAGE"
_PM = "pm list packages [-s | -3] [TEXT] | pm grant PACKAGE PERMISSION | pm revoke PACKAGE PERMISSION"
_PERMISSIONS = {
    "CAMERA": "camera",
    "RECORD_AUDIO": "microphone",
    **dict.fromkeys(("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"), "location"),
    **dict.fromkeys(("READ_CONTACTS", "WRITE_CONTACTS"), "contacts"),
    **dict.fromkeys(("READ_CALENDAR", "WRITE_CALENDAR"), "calendar"),
    **dict.fromkeys(("READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO"), "photos"),
    **dict.fromkeys(("BLUETOOTH_SCAN", "BLUETOOTH_CONNECT", "NEARBY_WIFI_DEVICES"), "nearby"),
    "ACTIVITY_RECOGNITION": "activity",
}


def am(phone: Phone, arguments: list[str]) -> list[str]:
    options = Options(_AM, arguments, "Wa:c:d:n:p:", ["user="])
    match options.words:
        case ["force-stop", package]:
            phone.stop(_installed(phone, package).name)
            return []
        case ["start" | "start-activity", *named] if len(named) < 2:
            return _start(phone, options, options.get("-n") or options.get("-p") or "".join(named))
    raise options.misuse


def _start(phone: Phone, options: Options, component: str) -> list[str]:
    action, data = options.get("-a", ""), options.get("-d", "")
    scheme, _, rest = data.partition(":")
    apps = [_installed(phone, component.partition("/")[0])] if component else phone.launchable
    wanted = f"{scheme}:" if data else action
    if options.get("-c") == "android.intent.category.HOME":
        phone.home()
    # A call, unlike a dial, would act at once, and that is left to the screen and the API.
    elif action != "android.intent.action.CALL" and (
        handlers := [app for app in apps if wanted in app.handles]
    ):
        subject = quote(unquote(rest.partition("?")[0]), safe="")
        phone.launch(handlers[0].name, handlers[0].handles[wanted].format(subject))
    elif component and wanted in ("", "android.intent.action.MAIN"):
        phone.launch(apps[0].name)
    else:
        known = ", ".join(sorted(name for app in apps for name in app.handles))
        raise Failure(
            f"Error: Activity not started, unable to resolve Intent. Name a package, or one of: {known}"
        )
    parts = {"act": action, "dat": data, "cmp": component}
    return [f"Starting: Intent {{ {' '.join(f'{name}={value}' for name, value in parts.items() if value)} }}"]


def pm(phone: Phone, arguments: list[str]) -> list[str]:
    options = Options(_PM, arguments, "s3", ["user="])
    match options.words:
        case ["list", "packages", *text] if len(text) < 2:
            return [
                f"package:{package}"
                for package in sorted(app.package for app in phone.launchable)
                if "".join(text) in package
                and ("-3" if package.startswith("com.android.") else "-s") not in options
            ]
        case ["grant" | "revoke" as verb, package, permission]:
            name, app = permission.removeprefix("android.permission."), _installed(phone, package).name
            if name == "POST_NOTIFICATIONS":
                phone.call(SYSTEM.declared["set_notifications"], {"app": app, "on": verb == "grant"})
            else:
                change = {"app": app, "permission": _PERMISSIONS.get(name, name), "granted": verb == "grant"}
                phone.call(SYSTEM.declared["set_permission"], change)
            return []
    raise options.misuse


def _installed(phone: Phone, package: str) -> PhoneFace:
    if not (apps := [app for app in phone.launchable if app.package == package]):
        raise Failure(f"Error: unknown package {package[:80]}. `pm list packages` shows them.")
    return apps[0]
