"""Steps through Gallery that oracles share. A photo is named by its file's name."""

from collections.abc import Sequence

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen


def open_album(screen: PhoneScreen, t: Locale, album: str = "") -> Moves:
    """Start the app, which must be at its first page. With no album, stay there."""
    yield actions.open("gallery")
    if album:
        yield from screen.click(t("Albums"), role="tab")
        yield from screen.click(album)


def open_photo(screen: PhoneScreen, t: Locale, name: str, album: str = "") -> Moves:
    yield from open_album(screen, t, album)
    yield from screen.click(name)


def select(screen: PhoneScreen, names: Sequence[str]) -> Moves:
    yield from screen.hold(names[0])
    for name in names[1:]:
        yield from screen.click(name)


def move_to(screen: PhoneScreen, t: Locale, album: str, is_new: bool = False) -> Moves:
    """Move the photo that is open, or those that are selected."""
    yield from screen.click(t("Move to album"))
    if is_new:
        yield from screen.click(t("New album"))
        yield actions.type(f"{album}\n")
    else:
        yield from screen.click(album, css=".sheet .row")
