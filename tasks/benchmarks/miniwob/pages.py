"""The names of the pages, and which of them are treated differently from the rest."""

from pathlib import PurePosixPath

# On these the passing of time is the task, so a step must not run ahead to where the motion ends.
WATCHED = frozenset(
    {"button-delay", "chase-circle", "hover-shape", "moving-items", "simon-says", "stock-market"}
)

# These keep all of their state in the body and in what their own script sets up. Rebuilding the body and
# running that script again is then as good as a page load, and faster, as no library is parsed again.
# Left out are pages with timers, drag handlers or library widgets, whose state outlives the body, and
# pages with images, which take up room sooner once they have been loaded.
# Before adding one, run the sweep in tests/tasks/test_miniwob.py, which compares the two ways to start.
_RESTARTABLE_NAMES = """
    ascending-numbers bisect-angle button-delay buy-ticket choose-list circle-center click-button
    click-button-sequence click-checkboxes click-checkboxes-large click-checkboxes-soft
    click-checkboxes-transfer click-color click-link click-option click-scroll-list click-shades click-shape
    click-test click-test-2 click-test-transfer click-widget copy-paste copy-paste-2 count-shape count-sides
    daily-calendar enter-date enter-password enter-text enter-text-2 enter-text-dynamic enter-time
    find-midpoint find-word focus-text focus-text-2 form-sequence-2 generate-number grid-coordinate
    guess-number highlight-text highlight-text-2 hot-cold identify-shape login-user login-user-popup
    multi-layouts multi-orderings odd-or-even read-table read-table-2 right-angle scroll-text scroll-text-2
    sign-agreement simple-algebra simple-arithmetic text-transform unicode-test visual-addition
"""
RESTARTABLE = frozenset(_RESTARTABLE_NAMES.split())


def page_name(path: str) -> str:
    """The name that the `miniwob` package gives the page at this path in its `html` folder."""
    page = PurePosixPath(path)
    return f"flight.{page.parent.name}" if page.parts[0] == "flight" else page.stem
