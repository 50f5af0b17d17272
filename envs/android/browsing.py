"""How the planner keeps to the way in a browser, behind which lie several whole sites.

A browser's route for a site's page has the site's name as its part `site`. An aim names the sites to use.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gui_gym.apps.aims import Aim, words_of
from gui_gym.apps.faces import PhoneFace
from gui_gym.apps.functions import Refused
from gui_gym.envs.android.canvas import Canvas
from gui_gym.envs.android.session import PhoneSession
from gui_gym.envs.shared.apps.planner import Use

# Less than a search takes, since it saves scrolling through pages that are long on a phone.
_SEARCH = {"fill": 1.05, "enter": 0.2}
# Guessed filters combine without end.
_GUESSED_FILTER = 3.0


def weighed(
    uses: Iterable[Use], browser: PhoneFace, session: PhoneSession, canvas: Canvas, aim: Aim
) -> Iterator[Use]:
    """Those of the uses that may lead to the aim, with what they cost on a web page."""
    for use in uses:
        if not _is_on_the_way(use, browser, session, aim):
            continue
        field = canvas.fields[use.what] if use.how in ("fill", "enter") else None
        if field and field.on_value and field.argument not in aim.fields:
            yield replace(use, cost=_GUESSED_FILTER)
        elif field and field.argument and field.kind == "search":
            yield replace(use, cost=min(use.cost, _SEARCH[use.how]))
        else:
            yield use


def _is_on_the_way(use: Use, browser: PhoneFace, session: PhoneSession, aim: Aim) -> bool:
    """It neither opens nor works on a site, or a record's pop-up, that the aim does not name."""
    intents = use.what if use.how == "tap" else []
    if targets := [intent.target for intent in intents if intent.verb in ("go", "swap")]:
        return _is_named(browser, targets[-1], aim)
    if popup := next((intent for intent in intents if intent.verb == "show"), None):
        return not popup.values or not aim.strong_clues.isdisjoint(words_of(list(popup.values.values())))
    return session.top is not session.page or _is_named(browser, session.page.address, aim)


def _is_named(browser: PhoneFace, address: str, aim: Aim) -> bool:
    try:
        site = browser.find(address.partition("?")[0])[1].get("site")
    except Refused:
        return False
    return site is None or site in aim.strong_clues
