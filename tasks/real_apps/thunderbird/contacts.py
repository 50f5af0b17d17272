"""The address book."""

from random import Random

from gui_gym import Evidence, Locale, Screen, actions
from gui_gym.apps import Moves
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.real_apps.desktop_kit import THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves
from gui_gym.tasks.real_apps.thunderbird.checks import is_number
from gui_gym.tasks.real_apps.thunderbird.post import ago, contact_key, mailbox_of, post, receive

_CORRECTION = "Sorry, one more thing"


def new_numbers(home: Home, rng: Random, t: Locale) -> None:
    """Two people with like names each send a number, and then correct it."""
    first = rng.choice((0, 2, 6))
    lines, home.facts["numbers"] = iter(rng.sample(range(100, 200), 4)), {}
    for person in colleagues(t)[first : first + 2]:
        wrong, right = (f"312-555-0{next(lines)}" for _ in range(2))
        receive(home, person, "My new number", f"I have a new phone. My number is now {wrong}.", ago(rng, 2))
        text = f"I mistyped my new number yesterday. It is {right}."
        receive(home, person, _CORRECTION, text, ago(rng, 1), is_read=False)
        home.facts["numbers"][person] = right


def a_new_number(state: Home, rng: Random) -> Params:
    person, number = rng.choice(list(state.facts["numbers"].items()))
    return {"name": person.name, "key": contact_key(person), "number": number}


def number_is_replaced(e: Evidence) -> bool:
    contact = mailbox_of(e.state).contacts.get(e.params["key"])
    return (
        contact is not None and len(contact.phones) == 1 and is_number(contact.phones[0], e.params["number"])
    )


def replace_number(screen: Screen, name: str, number: str) -> Moves:
    yield from moves.narrow_to(name)
    for subject in ("My new number", _CORRECTION):
        yield from moves.read(screen, subject)
    yield from screen.click("Address Book (Ctrl+2)", role="button")
    yield actions.type(name)
    yield from screen.click(name, role="cell")
    yield from screen.click("Edit", role="button")
    yield from moves.scroll_to_phones(screen)
    yield from screen.fill("Phone number", number)
    yield from screen.click("Save", role="button")
    yield actions.done()


TASKS = [
    task(
        "thunderbird/new-number",
        "{name} has mailed me about a new phone number. Put it in the address book in place of the old one.",
        files=[post, new_numbers],
        needs=[THUNDERBIRD],
        start="thunderbird",
        params=a_new_number,
        checkpoints=[number_is_replaced],
        oracle=replace_number,
        max_steps=28,
        tags=["medium"],
        split="test",
    )
]
