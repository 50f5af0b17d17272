"""Pages that need the mouse button held down."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves

# Fractions of an element's size.
_INSET_X, _INSET_Y = 0.002, 0.1  # across, less than half of the narrowest letter
_OVERSHOOT = 0.25


def drag_box(screen: Screen) -> Moves:
    small, large = screen.find(css="#draggableSmall"), screen.find(css="#draggableLarge")
    yield actions.drag(*small.center, *large.center)
    yield from screen.click("Submit")


def sort_numbers(screen: Screen) -> Moves:
    for place in range(len(screen.find_all(css="li")) - 1):
        unsorted = screen.find_all(css="li")[place:]
        lowest = min(unsorted, key=lambda row: int(row.name))
        if lowest is not unsorted[0]:
            # A row gives way only once the pointer has passed its middle.
            _, top, _, bottom = unsorted[0].box
            x, y = unsorted[0].center
            yield actions.drag(*lowest.center, x, y - (bottom - top) * _OVERSHOOT)
    yield from screen.click("Submit")


def highlight_text(screen: Screen) -> Moves:
    left, top, right, bottom = screen.find(css="#randomText").box
    dx, dy = (right - left) * _INSET_X, (bottom - top) * _INSET_Y
    yield actions.drag(left + dx, top + dy, right - dx, bottom - dy)
    yield from screen.click("Submit")
