"""What generated tasks may ask of the Phone app."""

from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym import Locale, actions
from gui_gym.apps import Kind, Moves, World, _, ignored, skill
from gui_gym.apps.people import everyone, mobile_number
from gui_gym.apps.skills import Folds
from gui_gym.apps.values import Group
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import canonical, dialled
from gui_gym.tasks.apps.contacts.skills import CONTACT, NUMBER
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.dialer import DIALER, functions, moves
from gui_gym.tasks.apps.dialer.state import Blocked

# A call may go on, or be ended after any time.
_CALL_FOLDS: Folds = {"number": dialled, "seconds": ignored}


@dataclass(frozen=True)
class Party:
    """Who is at the other end, with the ids of their calls, newest first, or of their voicemail."""

    name: str  # the contact's, or else the number
    number: str
    ids: list[str]

    @property
    def is_known(self) -> bool:
        return self.name != self.number


def name_for(world: World, number: str) -> str:
    contact = CONTACTS.of(world).by_number().get(canonical(number))
    return contact.name if contact else number


def is_reachable(world: World, contact: Contact) -> bool:
    """On a mobile that is not blocked, nor just changed, which would leave open which number is meant."""
    is_seeded = any(person.name == contact.name for person in everyone(world.t))
    is_changed = is_seeded and contact.mobile != mobile_number(contact.name, world.t)
    return bool(contact.mobile) and not is_changed and not DIALER.of(world).is_blocked(contact.mobile)


def _callers(world: World) -> list[Party]:
    callers: dict[str, Party] = {}
    for call in DIALER.of(world).log():
        if (key := canonical(call.number)) not in callers:
            callers[key] = Party(name_for(world, call.number), call.number, [])
        callers[key].ids.append(call.id)
    return list(callers.values())


def _voicemails(world: World) -> list[Party]:
    left = DIALER.of(world).voicemails.values()
    return [Party(name_for(world, each.number), each.number, [each.id]) for each in left]


def _caller_groups(world: World, t: Locale) -> Iterator[Group]:
    phrase = t("every number that isn't in my contacts")
    yield phrase, [caller for caller in _callers(world) if not caller.is_known]


def _voicemail_groups(world: World, t: Locale) -> Iterator[Group]:
    phrase = t("every voicemail from someone in my contacts")
    yield phrase, [voicemail for voicemail in _voicemails(world) if voicemail.is_known]


def _newest_row(screen: PhoneScreen, caller: Party) -> str:
    """A selector, since each of their calls has a row with the same name."""
    row = [each.name for each in screen.find_all(css=".scroll > .row")].index(caller.name)
    return f":nth-child({row + 1} of .scroll > .row)"


def _open_history(screen: PhoneScreen, t: Locale, caller: Party) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(caller.name, css=_newest_row(screen, caller))


def _open_blocked(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(t("More options"))
    yield from screen.click(t("Blocked numbers"))


CALLER = Kind(
    "caller",
    _callers,
    lambda caller: caller.name,
    _("{}"),
    again=_("that number"),
    pronoun=_("that number"),
    groups=_caller_groups,
)
VOICEMAIL = Kind(
    "voicemail's caller",
    _voicemails,
    lambda voicemail: voicemail.name,
    _("the voicemail from {}"),
    again=_("the voicemail"),
    pronoun=_("the voicemail"),
    groups=_voicemail_groups,
)
BLOCKED = Kind(
    "blocked number",
    lambda world: DIALER.of(world).blocked.values(),
    lambda blocked: blocked.number,
    _("the number {}"),
    again=_("that number"),
)


def _call(screen: PhoneScreen, t: Locale, number: str) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from moves.key_in(screen, t, number)


def _block(screen: PhoneScreen, t: Locale, number: str) -> Moves:
    yield from _open_blocked(screen, t)
    yield from screen.click(t("Add a number"))
    yield actions.type(f"{number}\n")


def _unblock(screen: PhoneScreen, t: Locale, blocked: Blocked) -> Moves:
    yield from _open_blocked(screen, t)
    yield from screen.click(t("Unblock %s") % blocked.number)


def _delete(screen: PhoneScreen, t: Locale, button: str) -> Moves:
    yield from screen.click(button)
    yield from screen.click(t("Delete"))


def _delete_last_call(screen: PhoneScreen, t: Locale, caller: Party) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.hold(caller.name, css=_newest_row(screen, caller))
    yield from _delete(screen, t, t("Delete"))


def _is_free(world: World, number: str) -> bool:
    telephone = DIALER.of(world)
    return not (telephone.ongoing or telephone.is_blocked(number))


CALL = skill(
    "dialer.call",
    functions.place_call,
    _("call {contact} on their mobile"),
    _("ring {contact}'s mobile"),
    contact=CONTACT,
    arguments=lambda contact: {"number": contact.mobile},
    when=lambda world, contact: is_reachable(world, contact) and _is_free(world, contact.mobile),
    effect="uses",
    folds=_CALL_FOLDS,
)
CALL_BUSINESS = skill(
    "dialer.call-business",
    functions.place_call,
    _("phone {contact}"),
    contact=CONTACT,
    arguments=lambda contact: {"number": contact.work},
    when=lambda world, contact: list(contact.numbers) == ["work"] and _is_free(world, contact.work),
    effect="uses",
    folds=_CALL_FOLDS,
)
DIAL = skill(
    "dialer.dial",
    functions.place_call,
    _("call {number}"),
    _("dial the number {number}"),
    number=NUMBER,
    when=_is_free,
    folds=_CALL_FOLDS,
    budget=24,
)
CALL_BACK = skill(
    "dialer.call-back",
    functions.place_call,
    _("call back the number that left {voicemail}"),
    voicemail=VOICEMAIL,
    arguments=lambda voicemail: {"number": voicemail.number},
    when=lambda world, voicemail: _is_free(world, voicemail.number),
    effect="uses",
    folds=_CALL_FOLDS,
)
BLOCK = skill(
    "dialer.block",
    functions.block,
    _("block {contact}'s mobile number"),
    contact=CONTACT,
    arguments=lambda contact: {"number": contact.mobile},
    when=lambda world, contact: is_reachable(world, contact) and not contact.starred,
    effect="uses",
)
BLOCK_NUMBER = skill(
    "dialer.block-number",
    functions.block,
    _("block calls and texts from {number}"),
    _("add {number} to my blocked numbers"),
    number=NUMBER,
    when=lambda world, number: not DIALER.of(world).is_blocked(number),
    folds={"number": dialled},
)
BLOCK_CALLER = skill(
    "dialer.block-caller",
    functions.block,
    _("[go to my recent calls and ]block {caller}"),
    caller=CALLER,
    arguments=lambda caller: {"number": caller.number},
    when=lambda world, caller: not (caller.is_known or DIALER.of(world).is_blocked(caller.number)),
    effect="uses",
)
UNBLOCK = skill(
    "dialer.unblock",
    functions.block,
    _("unblock {blocked}"),
    blocked=BLOCKED,
    arguments=lambda blocked: {"number": blocked.number, "blocked": False},
    effect="removes",
)
CLEAR_HISTORY = skill(
    "dialer.clear-history",
    functions.delete_calls,
    _("clear my call history with {caller}"),
    _("delete all calls to and from {caller} from the call log"),
    caller=CALLER,
    arguments=lambda caller: {"call_ids": caller.ids},
    effect="removes",
)
DELETE_LAST_CALL = skill(
    "dialer.delete-last-call",
    functions.delete_calls,
    _("delete only the latest entry for {caller} from my call log"),
    caller=CALLER,
    arguments=lambda caller: {"call_ids": caller.ids[:1]},
    when=lambda caller: len(caller.ids) > 1,
    effect="ends",
)
DELETE_VOICEMAIL = skill(
    "dialer.delete-voicemail",
    functions.delete_voicemail,
    _("delete {voicemail}"),
    voicemail=VOICEMAIL,
    arguments=lambda voicemail: {"voicemail_id": voicemail.ids[0]},
    effect="removes",
)
