"""The address book."""

import re
from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves, same_text
from gui_gym.tasks.real_apps.roundcube import moves
from gui_gym.tasks.real_apps.roundcube.authoring import Params, oldest_first, task
from gui_gym.tasks.real_apps.roundcube.content import COMPANY
from gui_gym.tasks.real_apps.roundcube.state import Account, Contact

_GROUP_NAMES = ("Contract talks", "Preferred supplier", "Spring tender", "Site access", "Holiday cards")


def a_stranger(state: Account, rng: Random) -> Params:
    mail = rng.choice(oldest_first(state, lambda mail: "\nMobile: " in mail.body))
    return {
        "person": mail.sender_name,
        "email": mail.sender,
        "firm": mail.body.splitlines()[-4],
        "mobile": re.findall(r"Mobile: (.+)", mail.body)[0],
    }


def _new_card(evidence: Evidence) -> Contact | None:
    """The one new contact, if nothing on it is wrong. It may still lack the company and the number."""
    params = evidence.params
    cards: list[Contact] = [
        c for key, c in evidence.state.contacts.items() if key not in evidence.start.contacts
    ]
    if len(cards) != 1:
        return None
    card, numbers = cards[0], [re.sub(r"[\s().-]|^\+?1", "", phone) for phone in cards[0].phones]
    names = f"{card.first_name} {card.surname}".strip() or card.name  # "Add to address book" gives no parts
    is_right = (
        same_text(card.name, params["person"])
        and same_text(names, params["person"])
        and [address.lower() for address in card.emails] == [params["email"]]
        and numbers in ([], [params["mobile"].replace("-", "")])
        and (not card.organization or same_text(card.organization, params["firm"]))
    )
    return card if is_right and not (card.job_title or card.other or card.groups) else None


def contact_is_added(evidence: Evidence) -> bool:
    return _new_card(evidence) is not None


def it_has_the_company(evidence: Evidence) -> bool:
    return bool((card := _new_card(evidence)) and card.organization)


def it_has_the_mobile_number(evidence: Evidence) -> bool:
    return bool((card := _new_card(evidence)) and card.phones and "CELL" in card.labels)


def add_contact(screen: Screen, person: str, email: str, firm: str, mobile: str) -> Moves:
    yield from moves.search(screen, person)
    yield from moves.open_row(screen, 1)
    yield from screen.click("Details")
    yield from moves.press(screen, "Contacts")
    yield from moves.press(screen, "Create")
    yield actions.type(person.replace(" ", "\t"))
    yield from screen.choose(None, "Organization", css="#contacthead select.addfieldmenu")
    yield from screen.fill("Organization", firm)
    yield from screen.fill("Email", email)
    yield from screen.choose("Phone Type", "Mobile")
    yield from screen.fill("Phone", mobile)
    yield from moves.press(screen, "Save")
    yield actions.done()


ADD_CONTACT = task(
    "add-contact",
    "{person} wrote to me. Add them to my contacts with their name, email address, organization and mobile "
    "number (marked as Mobile), and nothing else.",
    params=a_stranger,
    checkpoints=[
        Checkpoint(check) for check in (contact_is_added, it_has_the_company, it_has_the_mobile_number)
    ],
    free_fields=["contacts[*].labels"],
    oracle=add_contact,
    max_steps=40,
    tags=["hard"],
    split="train",
)


def a_firm(state: Account, rng: Random) -> Params:
    firm = rng.choice(sorted({card.organization for card in state.contacts.values()} - {"", COMPANY}))
    ids = [key for key, card in state.contacts.items() if card.organization == firm]
    return {"firm": firm, "ids": ids, "name": rng.choice(_GROUP_NAMES)}


def _new_group(evidence: Evidence) -> int | None:
    groups = evidence.state.groups
    return next((key for key in groups if same_text(groups[key].name, evidence.params["name"])), None)


def group_is_made(evidence: Evidence) -> bool:
    return _new_group(evidence) is not None


def it_has_the_firms_people(evidence: Evidence) -> bool:
    return all(
        evidence.state.contacts[key].groups == (_new_group(evidence),) for key in evidence.params["ids"]
    )


def people_added_so_far(evidence: Evidence) -> Iterator[str]:
    yield f"contacts[{{ids}}].groups -> {(_new_group(evidence),)}"


def group_the_firm(screen: Screen, firm: str, name: str) -> Moves:
    yield from moves.press(screen, "Contacts")
    yield from screen.click(css="#layout-sidebar .header a.sidebar-menu")
    yield from moves.pick(screen, "Add group")
    yield actions.type(f"{name}\n")
    yield from moves.search(screen, firm)
    yield from moves.select_page(screen)
    # "Assign to group" offers no groups for the results of a search.
    yield actions.drag(
        *screen.center(css="#contacts-table tr:first-child"), *screen.center(name, role="link")
    )
    yield actions.done()


GROUP_BY_FIRM = task(
    "group-by-firm",
    'Make a contact group called "{name}" with all of my contacts who work for {firm}.',
    params=a_firm,
    checkpoints=[
        Checkpoint(group_is_made),
        Checkpoint(it_has_the_firms_people, weight=2, requires=[group_is_made]),
    ],
    allowed=[people_added_so_far],
    oracle=group_the_firm,
    max_steps=40,
    tags=["medium"],
    split="test",
)

TASKS = [ADD_CONTACT, GROUP_BY_FIRM]
