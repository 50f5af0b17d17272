"""Steps through Pipit Chat that oracles share, also those of tasks that cross apps."""

from collections.abc import Sequence

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen


def open_chats(screen: PhoneScreen, t: Locale) -> Moves:
    """Start the app, and leave any chat that it was showing."""
    yield actions.open("chat")
    while screen.find_all(up := t("Navigate up")):
        yield from screen.click(up)


def open_chat(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """With a group or any person."""
    yield from open_chats(screen, t)
    if not screen.find_all(name, role="button"):
        yield from screen.click(t("New chat"))
    yield from screen.click(name, role="button")


def say(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """In the open chat."""
    yield from screen.fill(t("Message"), text)
    yield from screen.click(t("Send"))


def send(screen: PhoneScreen, t: Locale, name: str, text: str) -> Moves:
    yield from open_chat(screen, t, name)
    yield from say(screen, t, text)


def send_file(screen: PhoneScreen, t: Locale, name: str, file_name: str) -> Moves:
    """A file that is not a photo."""
    yield from open_chat(screen, t, name)
    yield from screen.click(t("Attach"))
    if screen.find_all(allow := t("Allow")):
        yield from screen.click(allow)
    yield from screen.fill(t("Search by name"), f"{file_name}\n")
    yield from screen.click(file_name, role="button")
    yield from screen.click(t("Send"))


def send_to(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """On the page that Forward and the share sheet open."""
    yield from screen.click(name, role="checkbox")
    yield from screen.click(t("Send"))


def create_group(screen: PhoneScreen, t: Locale, name: str, members: Sequence[str]) -> Moves:
    """Ends in the new group."""
    yield from open_chats(screen, t)
    yield from screen.click(t("New chat"))
    yield from screen.click(t("New group"))
    yield from screen.fill(t("Group name"), f"{name}\n")
    for member in members:
        yield from screen.click(member, role="checkbox")
    yield from screen.click(t("Create"))


def open_info(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from open_chat(screen, t, name)
    yield from screen.click(t("Chat info"))


def add_member(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """On a group's info page."""
    yield from screen.click(t("Add members"))
    yield from screen.click(name, role="checkbox")
    yield from screen.click(t("Add"))
