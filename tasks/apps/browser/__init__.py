"""Kestrel, a browser that opens the sites of the phone's apps."""

from gui_gym.apps import App
from gui_gym.tasks.apps.browser.state import FIRST_TAB, populate

BROWSER = App(
    "browser",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "phone", "hard", "skills", "tasks"],
    requires=["mail", "shop", "tracker", "travel"],
    # Browsing leaves these traces. Closing a tab that showed a page is more than that.
    harmless=[
        "browser.history[+]",
        "browser.current",
        "browser.tabs[+]",
        f"browser.tabs[{FIRST_TAB}]",
        "browser.tabs[*].url",
        "browser.tabs[*].title",
    ],
)
