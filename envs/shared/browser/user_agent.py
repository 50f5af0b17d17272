"""Say the same of the browser in its headers, its client hints and `navigator`."""

import re

from gui_gym.core.errors import UsageError
from gui_gym.envs.shared.browser.connection import Message

MAX_LENGTH = 1000

# What marks a system in a user agent, with its version. Then its names in client hints and in `navigator`.
_SYSTEMS = (
    (r"Android ?([\d.]*)", "Android", "Linux armv81"),
    (r"iPad\D*([\d_]*)", "iOS", "iPad"),
    (r"iPhone\D*([\d_]*)", "iOS", "iPhone"),
    (r"Mac OS X ?([\d_.]*)", "macOS", "MacIntel"),
    (r"Windows(?: NT )?([\d.]*)", "Windows", "Win32"),
    (r"CrOS()", "Chrome OS", "Linux x86_64"),
    (r"()", "Linux", "Linux x86_64"),
)


def checked_user_agent(given: object) -> str:
    if not (isinstance(given, str) and re.fullmatch(rf"[ -~]{{1,{MAX_LENGTH}}}", given)):
        raise UsageError(
            f"user_agent is one line of up to {MAX_LENGTH:,} ASCII characters, not {given!r:.80}."
        )
    return given


def override(user_agent: str, locale: str) -> Message:
    """The parameters of `setUserAgentOverride`. An empty `user_agent` is the browser's own."""
    fields: Message = {"userAgent": user_agent, "acceptLanguage": f"{locale},{locale[:2]}"}
    if not user_agent:
        return fields
    version, system, fields["platform"] = next(
        (found[1], *names) for mark, *names in _SYSTEMS if (found := re.search(mark, user_agent))
    )
    # Other browsers send no client hints, and nor does Chromium when it is given none.
    if chrome := re.search(r"Chrome/([\d.]+)", user_agent):
        maker = "Microsoft Edge" if " Edg" in user_agent else "Google Chrome"
        brands = {"Chromium": chrome[1], maker: chrome[1], "Not/A)Brand": "99.0.0.0"}
        model = re.search(r"Android[^;)]*; ([^;)]+?)(?: Build/[^)]*)?\)", user_agent)
        fields["userAgentMetadata"] = {
            "brands": [{"brand": name, "version": full.partition(".")[0]} for name, full in brands.items()],
            "fullVersionList": [{"brand": name, "version": full} for name, full in brands.items()],
            "fullVersion": chrome[1],
            "platform": system,
            "platformVersion": version.replace("_", "."),
            "architecture": "" if system == "Android" else "x86",
            "model": model[1] if model else "",
            "mobile": "Mobile" in user_agent,
        }
    return fields


def corrected(headers: dict[str, str], user_agent: str) -> dict[str, str]:
    """A request's headers, with the client hints of this user agent in place of the browser's own."""
    hints = {}
    if about := override(user_agent, "").get("userAgentMetadata"):
        hints = {
            "sec-ch-ua": ", ".join(f'"{each["brand"]}";v="{each["version"]}"' for each in about["brands"]),
            "sec-ch-ua-mobile": f"?{about['mobile']:d}",
            "sec-ch-ua-platform": f'"{about["platform"]}"',
        }
    kept = {
        name: value for name, value in headers.items() if hints or not name.lower().startswith("sec-ch-ua")
    }
    return {name: hints.get(name.lower(), value) for name, value in kept.items()}
