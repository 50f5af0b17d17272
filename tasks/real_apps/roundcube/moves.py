"""What oracles do on Roundcube's pages."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves

_SUBJECTS = "#messagelist span.subject a"


def open_folder(screen: Screen, name: str) -> Moves:
    yield from screen.click(css=f'#mailboxlist a[rel="{name}"]')


def search(screen: Screen, text: str) -> Moves:
    """The list in view, of mail or of contacts."""
    yield from screen.fill("Search terms", f"{text}\n")


def search_all_folders(screen: Screen, text: str) -> Moves:
    yield from screen.click("Options", css=".searchbar a")
    yield from screen.choose("Scope", "All folders")
    yield from search(screen, text)


def open_mail(screen: Screen, subject: str, **where: str) -> Moves:
    yield from screen.click(subject, css=_SUBJECTS, **where)


def open_row(screen: Screen, number: int) -> Moves:
    """Counting from 1, at the newest mail."""
    yield from screen.click(css=f"#messagelist tr:nth-child({number}) span.subject a")


def select_mails(screen: Screen, subjects: list[str]) -> Moves:
    yield actions.key_down("ctrl")
    for subject in subjects:
        yield from open_mail(screen, subject)
    yield actions.key_up("ctrl")


def select_page(screen: Screen) -> Moves:
    yield from screen.click("Select", role="link")
    yield from pick(screen, "Current page")


def press(screen: Screen, name: str) -> Moves:
    yield from screen.click(name, role="button")


def pick(screen: Screen, name: str) -> Moves:
    """From the menu that is open."""
    yield from screen.click(name, css=".popover a")


def add_recipient(screen: Screen, header: str, name: str) -> Moves:
    """A contact or a group, as Roundcube completes it. `header` is "To", "Cc" or "Bcc"."""
    if header == "To":
        yield from screen.click(css="#compose_to .recipient-input input")
    else:
        yield from screen.click("Add recipient (header)")
        yield from pick(screen, header)
    yield actions.type(name)
    yield from screen.click(css="#rcmKSearchpane li:first-child")


def write(screen: Screen, text: str) -> Moves:
    """Above the signature and any quote."""
    left, top, right, _ = screen.find("Message Body").box
    yield actions.click((left + right) / 2, top + 0.07)
    yield actions.key("ctrl+home")
    yield actions.type(text)


def send(screen: Screen) -> Moves:
    yield from press(screen, "Send")
    yield actions.done()
