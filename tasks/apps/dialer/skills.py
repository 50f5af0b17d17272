"""What generated tasks may ask of the Phone app."""

from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym import Locale
from gui_gym.apps import Kind, World, _, ignored, skill
from gui_gym.apps.people import everyone, mobile_number
from gui_gym.apps.skills import Folds
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import canonical, dialled
from gui_gym.tasks.apps.contacts.skills import CONTACT, NUMBER
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.dialer import DIALER, functions

# A call may go on, or be ended after any time.
# The request gives a name, so the oracle does not dial a number that it has never seen.
_BY_NAME = {"number": ""}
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


def is_reachable(world: World, contact: Contact) -> bool:
    """On a mobile that is not blocked, nor just changed, which would leave open which number is meant."""
    is_seeded = any(person.name == contact.name for person in everyone(world.t))
    is_changed = is_seeded and contact.mobile != mobile_number(contact.name, world.t)
    return bool(contact.mobile) and not is_changed and not DIALER.of(world).is_blocked(contact.mobile)


def _callers(world: World) -> list[Party]:
    callers, known = dict[str, Party](), CONTACTS.of(world).by_number()
    for call in DIALER.of(world).log():
        if (key := canonical(call.number)) not in callers:
            callers[key] = Party(known[key].name if key in known else call.number, call.number, [])
        callers[key].ids.append(call.id)
    return list(callers.values())


def _voicemails(world: World) -> list[Party]:
    left = DIALER.of(world).voicemails.values()
    return [Party(CONTACTS.of(world).name_for(each.number), each.number, [each.id]) for each in left]


def _caller_groups(world: World, t: Locale) -> Iterator[Group]:
    yield t("every number that isn't in my contacts"), [each for each in _callers(world) if not each.is_known]


def _voicemail_groups(world: World, t: Locale) -> Iterator[Group]:
    known = [voicemail for voicemail in _voicemails(world) if voicemail.is_known]
    yield t("every voicemail from someone in my contacts"), known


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
    clues=_BY_NAME,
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
    clues=_BY_NAME,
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
