"""Steps through Messages that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts.moves import open_first_page


def open_inbox(screen: PhoneScreen, t: Locale) -> Moves:
    yield from open_first_page(screen, t, "messages")


def open_conversation(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """One in the inbox, by its contact's name or else its number. It shows its newest messages."""
    yield from open_inbox(screen, t)
    yield from screen.click(name)


def search(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    yield from open_inbox(screen, t)
    yield from screen.click(t("Search"))
    yield actions.type(f"{text}\n")


def reply(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """Send a text in the open conversation."""
    yield from screen.fill(t("Text message"), text)
    yield from screen.click(t("Send"))


def choose_recipient(to: str) -> Moves:
    """A contact's full name, or a number."""
    yield actions.type(f"{to}\n")


def send(screen: PhoneScreen, t: Locale, to: str, text: str) -> Moves:
    """Text a contact's full name, or a number."""
    yield from open_inbox(screen, t)
    yield from screen.click(t("Start chat"))
    yield from choose_recipient(to)
    yield from reply(screen, t, text)


def send_shared(screen: PhoneScreen, t: Locale, to: str) -> Moves:
    """From the open share sheet, send what is shared as it is."""
    yield from screen.click(t("Messages"))
    yield from choose_recipient(to)
    yield from screen.click(t("Send"))
