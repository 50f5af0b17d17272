"""What generated tasks may ask of the Phone app."""

from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts.android_skills import CONTACT, NUMBER
from gui_gym.tasks.contacts.app import CONTACTS
from gui_gym.tasks.contacts.numbers import canonical
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.dialer import moves
from gui_gym.tasks.dialer.app import DIALER
from gui_gym.tasks.dialer.state import Blocked
from gui_gym.tasks.generated.skill import Folds, Skill, dialled, ignored
from gui_gym.tasks.generated.values import Group, Kind
from gui_gym.tasks.people import everyone, mobile_number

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
    phrase = t("every number that isn't in my contacts", "每个未存入通讯录的号码")
    yield phrase, [caller for caller in _callers(world) if not caller.is_known]


def _voicemail_groups(world: World, t: Locale) -> Iterator[Group]:
    phrase = t("every voicemail from someone in my contacts", "通讯录联系人留下的每条语音留言")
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
    yield from screen.click(t("More options", "更多选项"))
    yield from screen.click(t("Blocked numbers", "已屏蔽的号码"))


CALLER = Kind(
    "caller",
    _callers,
    lambda caller: caller.name,
    ("{}", "{}"),
    again=("that number", "这个号码"),
    pronoun=("that number", "这个号码"),
    open=_open_history,
    groups=_caller_groups,
)
VOICEMAIL = Kind(
    "voicemail's caller",
    _voicemails,
    lambda voicemail: voicemail.name,
    ("the voicemail from {}", "来自{}的语音留言"),
    again=("the voicemail", "这条语音留言"),
    pronoun=("the voicemail", "这条语音留言"),  # "it" could be the number
    open=lambda screen, t, voicemail: moves.open_voicemail(screen, t, voicemail.name),
    groups=_voicemail_groups,
)
BLOCKED = Kind(
    "blocked number",
    lambda world: DIALER.of(world).blocked.values(),
    lambda blocked: blocked.number,
    ("the number {}", "号码 {}"),
    again=("that number", "这个号码"),
)


def _call(screen: PhoneScreen, t: Locale, number: str) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from moves.key_in(screen, t, number)


def _block(screen: PhoneScreen, t: Locale, number: str) -> Moves:
    yield from _open_blocked(screen, t)
    yield from screen.click(t("Add a number", "添加号码"))
    yield actions.type(f"{number}\n")


def _unblock(screen: PhoneScreen, t: Locale, blocked: Blocked) -> Moves:
    yield from _open_blocked(screen, t)
    yield from screen.click(t("Unblock %s", "取消屏蔽 %s") % blocked.number)


def _delete(screen: PhoneScreen, t: Locale, button: str) -> Moves:
    yield from screen.click(button)
    yield from screen.click(t("Delete", "删除"))


def _delete_last_call(screen: PhoneScreen, t: Locale, caller: Party) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.hold(caller.name, css=_newest_row(screen, caller))
    yield from _delete(screen, t, t("Delete", "删除"))


def _is_free(world: World, number: str) -> bool:
    telephone = DIALER.of(world)
    return not (telephone.ongoing or telephone.is_blocked(number))


SKILLS = [
    Skill(
        "dialer.call",
        "dialer_place_call",
        {"contact": CONTACT},
        [
            ("call {contact} on their mobile", "拨打{contact}的手机"),
            ("ring {contact}'s mobile", "给{contact}的手机打个电话"),
        ],
        lambda screen, t, contact: _call(screen, t, contact.mobile),
        arguments=lambda contact: {"number": contact.mobile},
        when=lambda world, contact: is_reachable(world, contact) and _is_free(world, contact.mobile),
        effect="uses",
        opens=False,
        folds=_CALL_FOLDS,
    ),
    Skill(
        "dialer.call-business",
        "dialer_place_call",
        {"contact": CONTACT},
        [("phone {contact}", "给{contact}打电话")],
        lambda screen, t, contact: _call(screen, t, contact.work),
        arguments=lambda contact: {"number": contact.work},
        when=lambda world, contact: list(contact.numbers) == ["work"] and _is_free(world, contact.work),
        effect="uses",
        opens=False,
        folds=_CALL_FOLDS,
    ),
    Skill(
        "dialer.dial",
        "dialer_place_call",
        {"number": NUMBER},
        [("call {number}", "拨打 {number}"), ("dial the number {number}", "打电话给 {number}")],
        _call,
        when=_is_free,
        folds=_CALL_FOLDS,
        budget=24,
    ),
    Skill(
        "dialer.call-back",
        "dialer_place_call",
        {"voicemail": VOICEMAIL},
        [("call back the number that left {voicemail}", "找到{voicemail}，回拨留言的号码")],
        lambda screen, t: screen.click(t("Call", "呼叫")),
        arguments=lambda voicemail: {"number": voicemail.number},
        when=lambda world, voicemail: _is_free(world, voicemail.number),
        effect="uses",
        folds=_CALL_FOLDS,
    ),
    Skill(
        "dialer.block",
        "dialer_block",
        {"contact": CONTACT},
        [("block {contact}'s mobile number", "屏蔽{contact}的手机号")],
        lambda screen, t, contact: _block(screen, t, contact.mobile),
        arguments=lambda contact: {"number": contact.mobile},
        when=lambda world, contact: is_reachable(world, contact) and not contact.starred,
        effect="uses",
        opens=False,
    ),
    Skill(
        "dialer.block-number",
        "dialer_block",
        {"number": NUMBER},
        [
            ("block calls and texts from {number}", "屏蔽 {number} 的来电和短信"),
            ("add {number} to my blocked numbers", "屏蔽号码 {number}"),
        ],
        _block,
        when=lambda world, number: not DIALER.of(world).is_blocked(number),
        folds={"number": dialled},
    ),
    Skill(
        "dialer.block-caller",
        "dialer_block",
        {"caller": CALLER},
        [("[go to my recent calls and ]block {caller}", "[在最近通话里]屏蔽{caller}")],
        lambda screen, t: screen.click(t("Block number", "屏蔽号码")),
        arguments=lambda caller: {"number": caller.number},
        when=lambda world, caller: not (caller.is_known or DIALER.of(world).is_blocked(caller.number)),
        effect="uses",
        stays=True,
    ),
    Skill(
        "dialer.unblock",
        "dialer_block",
        {"blocked": BLOCKED},
        [("unblock {blocked}", "取消屏蔽{blocked}")],
        _unblock,
        arguments=lambda blocked: {"number": blocked.number, "blocked": False},
        effect="removes",
    ),
    Skill(
        "dialer.clear-history",
        "dialer_delete_calls",
        {"caller": CALLER},
        [
            ("clear my call history with {caller}", "清空与{caller}的通话记录"),
            ("delete all calls to and from {caller} from the call log", "删除与{caller}的全部通话记录"),
        ],
        lambda screen, t: _delete(screen, t, t("Delete history", "删除通话记录")),
        arguments=lambda caller: {"call_ids": caller.ids},
        effect="removes",
    ),
    Skill(
        "dialer.delete-last-call",
        "dialer_delete_calls",
        {"caller": CALLER},
        [("delete only the latest entry for {caller} from my call log", "只删除{caller}最近的一条通话记录")],
        _delete_last_call,
        arguments=lambda caller: {"call_ids": caller.ids[:1]},
        when=lambda caller: len(caller.ids) > 1,
        effect="ends",
        opens=False,
    ),
    Skill(
        "dialer.delete-voicemail",
        "dialer_delete_voicemail",
        {"voicemail": VOICEMAIL},
        [("delete {voicemail}", "删除{voicemail}")],
        lambda screen, t: _delete(screen, t, t("Delete voicemail", "删除语音留言")),
        arguments=lambda voicemail: {"voicemail_id": voicemail.ids[0]},
        effect="removes",
    ),
]
