"""Identities and preferences."""

from random import Random
from typing import NamedTuple

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves, same_text
from gui_gym.tasks.real_apps.roundcube import moves
from gui_gym.tasks.real_apps.roundcube.authoring import Params, task
from gui_gym.tasks.real_apps.roundcube.content import COLLEAGUES
from gui_gym.tasks.real_apps.roundcube.state import Account

_SIGNATURES = (
    "Open weekdays from 8 to 5",
    "Now on the third floor",
    "Closed on Friday afternoons",
    "Ask us anything",
)


def a_desk_and_a_stand_in(state: Account, rng: Random) -> Params:
    key = rng.choice([key for key, identity in state.identities.items() if not identity.is_default])
    desk, person = state.identities[key], rng.choice(COLLEAGUES)
    about = {"id": key, "desk": desk.name, "address": desk.email}
    return {**about, "person": person.name, "email": person.email, "text": rng.choice(_SIGNATURES)}


def replies_go_to_the_colleague(evidence: Evidence) -> bool:
    params = evidence.params
    written = evidence.state.identities[params["id"]].reply_to.replace('"', "").strip(" ,").lower()
    return written in (
        params["email"],
        f"<{params['email']}>",
        "{person} <{email}>".format_map(params).lower(),
    )


def signature_is_replaced(evidence: Evidence) -> bool:
    return same_text(evidence.state.identities[evidence.params["id"]].signature, evidence.params["text"])


def edit_identity(screen: Screen, desk: str, address: str, person: str, email: str, text: str) -> Moves:
    yield from moves.press(screen, "Contacts")
    yield from moves.search(screen, person)
    yield from screen.click(person, role="option")
    yield from moves.press(screen, "Settings")
    yield from moves.press(screen, "Identities")
    yield from screen.click(f"{desk} <{address}>", role="option")
    yield from screen.fill("Reply-To", email)
    yield from screen.fill("Signature", text)
    yield from moves.press(screen, "Save")
    yield actions.done()


EDIT_IDENTITY = task(
    "edit-identity",
    "Change my {address} identity so that replies go to {person}'s email address, and replace its whole "
    'signature with "{text}".',
    params=a_desk_and_a_stand_in,
    checkpoints=[Checkpoint(replies_go_to_the_colleague), Checkpoint(signature_is_replaced)],
    allowed=["identities[{id}].is_html"],
    oracle=edit_identity,
    max_steps=32,
    tags=["medium"],
    split="train",
)


class Wish(NamedTuple):
    """A preference in a user's words, as it is stored, and where it is set. A switch has no `option`."""

    words: str
    name: str
    value: str
    section: str
    label: str
    option: str = ""


WISHES = (
    Wish(
        "save a draft every minute while I write",
        "draft_autosave",
        "60",
        "Composing Messages",
        "Automatically save draft",
        "every 1 minute(s)",
    ),
    Wish(
        "forward messages as attachments by default",
        "forward_attachment",
        "1",
        "Composing Messages",
        "Messages forwarding",
        "as attachment",
    ),
    Wish(
        "always ask for a return receipt when I send mail",
        "mdn_default",
        "1",
        "Composing Messages",
        "Always request a return receipt",
    ),
    Wish(
        "look for new mail in all folders",
        "check_all_folders",
        "1",
        "Mailbox View",
        "Check all folders for new messages",
    ),
    Wish(
        "never mark a message as read by itself",
        "mail_read_time",
        "-1",
        "Mailbox View",
        "Mark messages as read",
        "never",
    ),
    Wish(
        "show email addresses beside the names in a message",
        "message_show_email",
        "1",
        "Displaying Messages",
        "Show email address with display name",
    ),
    Wish(
        "sort my contacts by first name",
        "addressbook_sort_col",
        "firstname",
        "Contacts",
        "Sorting column",
        "First Name",
    ),
    Wish(
        "refresh every 10 minutes",
        "refresh_interval",
        "600",
        "User Interface",
        "Refresh (check for new messages, etc.)",
        "every 10 minute(s)",
    ),
    Wish(
        "compact the inbox when I log out",
        "logout_expunge",
        "1",
        "Server Settings",
        "Compact Inbox on logout",
    ),
)


def two_wishes(rng: Random) -> Params:
    first = rng.choice(WISHES)
    second = rng.choice([wish for wish in WISHES if wish.section != first.section])
    return {"first": first.words, "second": second.words}


def _wish(words: str) -> Wish:
    return next(wish for wish in WISHES if wish.words == words)


def _is_set(evidence: Evidence, which: str) -> bool:
    wish = _wish(evidence.params[which])
    return bool(evidence.state.preferences.get(wish.name) == wish.value)


def first_is_set(evidence: Evidence) -> bool:
    return _is_set(evidence, "first")


def second_is_set(evidence: Evidence) -> bool:
    return _is_set(evidence, "second")


def set_preferences(screen: Screen, first: str, second: str) -> Moves:
    yield from moves.press(screen, "Settings")
    for wish in map(_wish, (first, second)):
        yield from screen.click(wish.section, role="option")
        yield from screen.choose(wish.label, wish.option) if wish.option else screen.click(wish.label)
        yield from moves.press(screen, "Save")
    yield actions.done()


SET_PREFERENCES = task(
    "set-preferences",
    "Set Roundcube to {first}, and to {second}.",
    params=two_wishes,
    checkpoints=[Checkpoint(first_is_set), Checkpoint(second_is_set)],
    oracle=set_preferences,
    max_steps=32,
    tags=["medium"],
    split="test",
)

TASKS = [EDIT_IDENTITY, SET_PREFERENCES]
