"""Steps through Mail on the phone that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.mail.pages import FOLDERS

_MOST_PAGES = 6


def open_folder(screen: PhoneScreen, t: Locale, folder: str = "inbox") -> Moves:
    """Start the app, wherever it was left, and show one of `FOLDERS`."""
    yield actions.open("mail")
    for _ in range(_MOST_PAGES):
        if not screen.find_all(t("Navigate up")):
            break
        yield from screen.click(t("Navigate up"))
    yield from show_folder(screen, t, folder)


def show_folder(screen: PhoneScreen, t: Locale, folder: str) -> Moves:
    """From any list of mail."""
    title = t(FOLDERS[folder][1])
    if not screen.find_all(title, css=".section h2"):
        yield from screen.click(t("Open menu"))
        yield from screen.click(title, role="tab")


def search(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """Start the app and list the mail that holds every word of the text."""
    yield from open_folder(screen, t)
    yield from screen.click(t("Search mail"))
    yield actions.type(f"{text}\n")


def tap_message(screen: PhoneScreen, subject: str, **where: str) -> Moves:
    """Open a message of the list on screen. `near=` tells apart those with one subject."""
    yield from screen.click(subject, css=".letter", **where)


def open_message(screen: PhoneScreen, t: Locale, subject: str, folder: str = "inbox", **where: str) -> Moves:
    """Start the app and open a message."""
    yield from open_folder(screen, t, folder)
    yield from tap_message(screen, subject, **where)


def send(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Send"))


def fill_in(
    screen: PhoneScreen, t: Locale, to: str = "", subject: str = "", body: str = "", cc: str = ""
) -> Moves:
    """Fill in the given fields of the message being written. An empty To field has the focus."""
    if to:
        yield actions.type(f"{to},")
    for label, text in ((t("Cc"), cc), (t("Subject"), subject), (t("Message"), body)):
        if text:
            yield from screen.fill(label, text)


def attach(screen: PhoneScreen, t: Locale, path: str) -> Moves:
    """Attach a file of the phone's storage to the message being written."""
    yield from screen.click(t("Attach file"))
    for name in path.split("/")[2:]:
        yield from screen.click(name, css=".pickable")


def save_attachment(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """Save an attachment of the open message in the Download folder."""
    yield from screen.click(t("Save {name}", name=name))


def start_message(screen: PhoneScreen, t: Locale) -> Moves:
    yield from open_folder(screen, t)
    yield from screen.click(t("Compose"))


def compose(screen: PhoneScreen, t: Locale, to: str, subject: str, body: str, cc: str = "") -> Moves:
    """Start the app, write a message and send it."""
    yield from start_message(screen, t)
    yield from fill_in(screen, t, to, subject, body, cc)
    yield from send(screen, t)


def reply(screen: PhoneScreen, t: Locale, body: str, to_all: bool = False) -> Moves:
    """Reply to the open message."""
    yield from screen.click(t("Reply all") if to_all else t("Reply"))
    yield actions.type(body)
    yield from send(screen, t)


def forward(screen: PhoneScreen, t: Locale, to: str) -> Moves:
    """Forward the open message."""
    yield from screen.click(t("Forward"))
    yield from fill_in(screen, t, to)
    yield from send(screen, t)
