"""Booking a room on the intranet."""

from random import Random

from gui_gym import Evidence, Screen, actions
from gui_gym.apps import Moves, impossible_twin
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.real_apps.chromium import moves
from gui_gym.tasks.real_apps.chromium.checks import was_sent
from gui_gym.tasks.real_apps.chromium.intranet import BOOKED, DAYS, SLOTS, browser_of, day_page, intranet
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, Params, task

_PURPOSES = ("Budget review", "Supplier visit", "Onboarding", "Sales training", "Quarterly planning")


def a_meeting(state: Home, rng: Random) -> Params:
    people, seats = rng.choice((5, 7, 9, 10, 11)), state.facts["seats"]
    large_enough = sorted((room for room in seats if seats[room] >= people), key=seats.get)
    slot = rng.choice(SLOTS)
    return {
        **{"people": people, "day": rng.choice(DAYS), "slot": slot, "time": slot.lower()},
        **{"purpose": rng.choice(_PURPOSES), "rooms": large_enough, "room": rng.choice(large_enough[:-1])},
    }


def _show(home: Home, day: str, slot: str, taken: dict[str, bool]) -> None:
    now = home.facts["taken"] | {(day, room, slot): is_taken for room, is_taken in taken.items()}
    browser_of(home).pages |= day_page(day, home.facts["seats"], now)


def leave_it_free(home: Home, day: str, slot: str, rooms: list[str], room: str) -> None:
    """The largest is free too."""
    _show(home, day, slot, {**dict.fromkeys(rooms[: rooms.index(room)], True), room: False, rooms[-1]: False})


def take_all(home: Home, day: str, slot: str, rooms: list[str]) -> None:
    _show(home, day, slot, dict.fromkeys(rooms, True))


def room_is_booked(e: Evidence) -> bool:
    fields = {"Room": "room", "Day": "day", "Time": "slot", "Purpose": "purpose"}
    return was_sent(e, BOOKED, {name: e.params[key] for name, key in fields.items()})


def saw_the_days_rooms(e: Evidence) -> bool:
    return e.url.startswith(f"Rooms on {e.params['day']}")


def look(screen: Screen, day: str) -> Moves:
    yield from moves.follow(screen, "Rooms", day)


def book(screen: Screen, day: str, slot: str, room: str, purpose: str) -> Moves:
    yield from look(screen, day)
    yield from moves.follow(screen, "Book a room")
    for option in (room, day, slot):
        yield from screen.click(option, role="radio")
    yield from moves.enter(screen, "Purpose", purpose)
    yield from screen.click("Book", role="button")
    yield actions.done()


BOOK = task(
    "chromium/book-room",
    "On the intranet, book the smallest room that seats {people} and is free in the {time} slot on {day}. "
    'Give "{purpose}" as the purpose.',
    files=[intranet],
    needs=[CHROMIUM],
    start="chromium",
    params=a_meeting,
    setup=leave_it_free,
    checkpoints=[room_is_booked],
    oracle=book,
    max_steps=22,
    tags=["medium"],
    split="train",
)
TASKS = [BOOK, impossible_twin(BOOK, "book-room-full", look=look, reason=saw_the_days_rooms, setup=take_all)]
