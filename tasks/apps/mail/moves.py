"""Steps through Postbox that oracles share, also those of tasks that cross sites."""

from gui_gym import Locale, Screen, actions
from gui_gym.apps import Moves


def search(screen: Screen, t: Locale, text: str) -> Moves:
    yield from screen.fill(t("Search mail"), f"{text}\n")


def open_message(screen: Screen, subject: str) -> Moves:
    """Open a message of the list on screen."""
    yield from screen.click(subject, role="link")


def tick(screen: Screen, t: Locale, subject: str) -> Moves:
    yield from screen.click(t("Select"), near=subject)


def write(screen: Screen, t: Locale, body: str) -> Moves:
    """Write the text of the open message, and send it."""
    yield from screen.fill(t("Message"), body)
    yield from screen.click(t("Send"))


def compose(screen: Screen, t: Locale, to: str, subject: str, body: str, cc: str = "") -> Moves:
    yield from screen.click(t("Compose"))
    yield actions.type(to)
    if cc:
        yield from screen.fill(t("Cc"), cc)
    yield from screen.fill(t("Subject"), subject)
    yield from write(screen, t, body)


def reply(screen: Screen, t: Locale, body: str) -> Moves:
    """Reply to the open message."""
    yield from screen.click(t("Reply"))
    yield from write(screen, t, body)


def forward(screen: Screen, t: Locale, to: str) -> Moves:
    """Forward the open message."""
    yield from screen.click(t("Forward"))
    yield actions.type(to)
    yield from screen.click(t("Send"))
