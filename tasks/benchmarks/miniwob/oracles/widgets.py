"""Pages about one control: a list, a date, a slider and the like."""

import datetime

from gui_gym import Screen, actions
from gui_gym.apps import Moves
from gui_gym.core.errors import OracleError
from gui_gym.core.spaces import MAX_SCROLL
from gui_gym.tasks.benchmarks.miniwob.oracles.reading import parts, quoted, texts

SUGGESTION = ".ui-autocomplete li"

_MONTHS = "January February March April May June July August September October November December"


def choose_list(screen: Screen) -> Moves:
    (option,) = parts(r"Select (.+) from the list", screen.instruction)
    yield from screen.choose(None, option)
    yield from screen.click("Submit")


def click_scroll_list(screen: Screen) -> Moves:
    (wanted,) = parts(r"Select (.+) from the scroll list", screen.instruction)
    # Looked up and not split at commas, because the name of a country may hold one.
    for option in [name for name in texts(screen, "option") if f", {name}, " in f", {wanted}, "]:
        point = yield from screen.reveal(option, role="option")
        yield actions.key_down("ctrl")
        yield actions.click(*point)
        yield actions.key_up("ctrl")
    yield from screen.click("Submit")


def enter_date(screen: Screen) -> Moves:
    yield actions.key("tab")  # a click would land on the day or the year, or open the calendar
    yield actions.type(f"{_date_asked_for(screen):%m%d%Y}")
    yield from screen.click("Submit")


def choose_date(screen: Screen) -> Moves:
    yield from pick_date(screen)
    yield from screen.click("Submit")


def pick_date(screen: Screen) -> Moves:
    """Pick the instruction's date in a calendar that stays within one year."""
    day = _date_asked_for(screen)
    yield from screen.click(css="#datepicker")
    shown_month = _MONTHS.split().index(screen.find(css=".ui-datepicker-month").name) + 1
    for _ in range(abs(day.month - shown_month)):
        yield from screen.click(
            css=".ui-datepicker-next" if day.month > shown_month else ".ui-datepicker-prev"
        )
    yield from screen.click(str(day.day), role="link")


def _date_asked_for(screen: Screen) -> datetime.date:
    month, day, year = map(int, parts(r"(\d+)/(\d+)/(\d+)", screen.instruction))
    return datetime.date(year, month, day)


def use_autocomplete(screen: Screen) -> Moves:
    start, *ending = quoted(screen)
    yield from screen.fill(None, start)
    suggestions = screen.find_all(css=SUGGESTION)
    fitting = [each for each in suggestions if each.name.endswith("".join(ending))]
    if not fitting:
        raise OracleError(f"No suggestion for {start!r} fits.")
    # With the keys, because the list may be longer than the screen and hold a name twice.
    for _ in range(suggestions.index(fitting[0]) + 1):
        yield actions.key("down")
    yield actions.key("enter")
    yield from screen.click("Submit")


def use_slider(screen: Screen) -> Moves:
    wanted = _number_asked_for(screen)
    yield from screen.click(css=".ui-slider-handle")
    # The range is not shown, and may have more values than pixels, so the keys do the work.
    # A page key moves a fifth of the range: at most 20.
    while abs(gap := wanted - int(screen.find(css="#val").name)) > 10:
        yield actions.key("pageup" if gap > 0 else "pagedown")
    for _ in range(abs(gap)):
        yield actions.key("up" if gap > 0 else "down")
    yield from screen.click("Submit")


def use_spinner(screen: Screen) -> Moves:
    wanted = _number_asked_for(screen)
    for _ in range(abs(wanted)):
        yield from screen.click(css=".ui-spinner-up" if wanted > 0 else ".ui-spinner-down")
    yield from screen.click("Submit")


def _number_asked_for(screen: Screen) -> int:
    return int(parts(r"Select (-?\d+) with", screen.instruction)[0])


def scroll_text(screen: Screen) -> Moves:
    notches = MAX_SCROLL if "to the bottom" in screen.instruction else -MAX_SCROLL
    yield actions.scroll(*screen.center(role="textbox"), dy=notches)
    yield from screen.click("Submit")
