"""Pages that are small apps, with several screens to go through."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves
from gui_gym.core.errors import OracleError
from gui_gym.tasks.benchmarks.miniwob.oracles.reading import parts, quoted, texts
from gui_gym.tasks.benchmarks.miniwob.oracles.widgets import SUGGESTION, pick_date

_RESULTS_PER_PAGE = 3


def log_in_past_popup(screen: Screen) -> Moves:
    for field, text in zip(("#username", "#password"), quoted(screen), strict=True):
        yield from screen.click(css=field)
        if screen.find_all("Cancel"):
            yield from screen.click("Cancel")
            yield from screen.click(css=field)
        yield actions.type(text)
    yield from screen.click("OK")


def email_inbox(screen: Screen) -> Moves:
    sender, request = parts(r"email by (.+?) and (.+)", screen.instruction)
    row = texts(screen, "#main .email-sender").index(sender) + 1
    yield from screen.click(css=f"#main > :nth-child({row} of .email-thread) .email-sender")
    if request.startswith("reply"):
        yield from screen.click(css=".email-reply")
        yield from screen.fill(None, quoted(screen)[0])
        yield from screen.click(css="#send-reply")
    elif request.startswith("forward"):
        yield from screen.click(css=".email-forward")
        yield from screen.fill(None, parts(r"email to (.+)\.", request)[0], css="input")
        yield from screen.click(css="#send-forward")
    else:
        yield from screen.click(css=".trash" if "trash icon" in request else ".star")


def search_engine(screen: Screen) -> Moves:
    (rank,) = parts(r"click the (\d+)", screen.instruction)
    page, place = divmod(int(rank) - 1, _RESULTS_PER_PAGE)
    yield from screen.fill(None, quoted(screen)[0])
    yield from screen.click("Search", role="button")
    if page:
        yield from screen.click(str(page + 1), role="link")
    yield actions.click(*screen.find_all(css=".search-title")[place].center)


def book_flight(screen: Screen) -> Moves:
    goal, origin, destination = parts(r"the (\w+) one-way flight from: (.+) to: (.+) on ", screen.instruction)
    yield from _choose_airport(screen, "From:", origin)
    yield from _choose_airport(screen, "To:", destination)
    yield from pick_date(screen)
    yield from screen.click("Search")
    if goal == "cheapest":
        costs = [parts(r"\$(\d+)", price) for price in texts(screen, ".flight-price")]
    else:
        costs = [parts(r"(\d+)h (\d+)m", duration) for duration in texts(screen, ".time-duration")]
    best = costs.index(min(costs, key=lambda cost: [int(number) for number in cost]))
    yield from screen.click(css=f":nth-child({best + 1} of .flight) button")


def _choose_airport(screen: Screen, field: str, place: str) -> Moves:
    is_code = place.isupper() and len(place) == 3
    # Bare, a code also matches every town that has those letters in its name.
    typed = f"({place})" if is_code else place
    yield from screen.fill(field, typed)
    fitting = [name for name in texts(screen, SUGGESTION) if typed in name]
    if not fitting:
        raise OracleError(f"No airport is suggested for {place!r}.")
    yield from screen.click(fitting[0], css=SUGGESTION)
