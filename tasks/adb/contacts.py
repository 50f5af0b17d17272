"""Tasks in Contacts, verified through `content`. They touch only people whom they made up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import _
from gui_gym.core.action import ActionDict
from gui_gym.envs.adb import Needs
from gui_gym.envs.adb.staging import Staging, bindings, insertion
from gui_gym.envs.adb.state import CONTACT_DATA, PHONE, RAW_CONTACTS, Contact, DeviceState
from gui_gym.tasks.adb.common import added, same_words, shell, sql_is_named, stock

_GIVEN = (
    *(_("Maren"), _("Tobias"), _("Ines"), _("Callum"), _("Petra")),
    *(_("Anselm"), _("Noor"), _("Ravi"), _("Odile"), _("Joris")),
)
_FAMILY = (
    *(_("Vexley"), _("Thornquist"), _("Oakhollow"), _("Brindlow")),
    *(_("Quillon"), _("Farrowby"), _("Lindqvar"), _("Ashgrove")),
)
_NAME = "vnd.android.cursor.item/name"
_MARK = "gui-gym"  # in a column that only an account's sync would overwrite


def draw(state: DeviceState, rng: Random, t: Locale) -> dict[str, Any]:
    """Two of one family, whom the owner does not know: Android would merge them with a namesake."""
    known = [contact.name for contact in state.contacts.values()]
    for family in rng.sample(_FAMILY, len(_FAMILY)):
        names = [
            t("{given} {family}", given=t(given), family=t(family))
            for given in rng.sample(_GIVEN, len(_GIVEN))
        ]
        if len(free := [name for name in names if not any(same_words(name, each) for each in known)]) > 1:
            # 555-0100 to 555-0199 belong to nobody.
            number, other_number, new = (f"202-555-01{n:02}" for n in rng.sample(range(100), 3))
            return {
                "name": free[0],
                "other": free[1],
                "number": number,
                "other_number": other_number,
                "new": new,
            }
    raise LookupError("The device has a contact of every name that the task can draw.")


def add_relative(phone: Staging, other: str, other_number: str) -> None:
    phone.undo_with(_deletion(f"sync1 LIKE '{_MARK}-%'"))
    _add(phone, other, other_number)


def add_both(phone: Staging, name: str, number: str, other: str, other_number: str) -> None:
    add_relative(phone, other, other_number)
    _add(phone, name, number)


def expect_new(phone: Staging, name: str, other: str, other_number: str) -> None:
    """The contact that the task asks for goes again afterwards. No other of the policy's does."""
    add_relative(phone, other, other_number)
    newest = max((int(row["_id"]) for row in phone.query(RAW_CONTACTS, ["_id"])), default=0)
    # A namesake that has a `sourceid` came from a server.
    phone.undo_with(_deletion(f"_id>{newest} AND sourceid IS NULL AND {_named(name)}"))


def _add(phone: Staging, name: str, number: str) -> None:
    mark = f"{_MARK}-{number}"
    phone.run(insertion(RAW_CONTACTS, sync1=mark))
    key = max(int(row["_id"]) for row in phone.query(RAW_CONTACTS, ["_id"], f"sync1='{mark}'"))
    phone.run(
        insertion(CONTACT_DATA, raw_contact_id=key, mimetype=_NAME, data1=name),
        insertion(CONTACT_DATA, raw_contact_id=key, mimetype=PHONE, data1=number, data2=2),
    )


def _deletion(where: str) -> list[str]:
    return ["content", "delete", "--uri", RAW_CONTACTS, "--where", where]


def _named(name: str) -> str:
    return sql_is_named("display_name", name)


def _has_only(contact: Contact, number: str) -> bool:
    """An app may fill in the country's code, +1, by itself."""
    digits = re.sub(r"\D", "", number)
    return contact.numbers in ((digits,), (f"1{digits}",))


def _before_and_after(evidence: Evidence) -> tuple[Contact, Contact | None]:
    start = evidence.start.contacts
    (key,) = [key for key, contact in start.items() if same_words(contact.name, evidence.params["name"])]
    return start[key], evidence.state.contacts.get(key)


def _new(evidence: Evidence) -> list[Contact]:
    new = added(evidence.start.contacts, evidence.state.contacts)
    return [contact for contact in new if same_words(contact.name, evidence.params["name"])]


def is_added(evidence: Evidence) -> bool:
    return len(_new(evidence)) == 1


def has_its_number(evidence: Evidence) -> bool:
    return [
        _has_only(contact, evidence.params["number"]) and replace(contact, name="", numbers=()) == Contact("")
        for contact in _new(evidence)
    ] == [True]


def has_the_new_number(evidence: Evidence) -> bool:
    after = _before_and_after(evidence)[1]
    return after is not None and _has_only(after, evidence.params["new"])


def is_starred(evidence: Evidence) -> bool:
    before, after = _before_and_after(evidence)
    return after is not None and after.starred and not before.starred


def is_deleted(evidence: Evidence) -> bool:
    return _before_and_after(evidence)[1] is None


def _by_mark(number: str) -> str:
    return f"sync1='{_MARK}-{number}'"


def add_by_shell(screen: object, name: str, number: str) -> Iterator[ActionDict]:
    mark = f"{_MARK}-{number}"
    find = shell(
        ["content", "query", "--uri", RAW_CONTACTS, "--projection", "_id", "--where", _by_mark(number)]
    )
    rows = [
        insertion(CONTACT_DATA, mimetype=kind, data1=text) for kind, text in ((_NAME, name), (PHONE, number))
    ]
    bound = [f'{shell(row)["text"]} --bind "raw_contact_id:l:${{row##*=}}"' for row in rows]
    yield shell(insertion(RAW_CONTACTS, sync1=mark))
    yield actions.cli(" && ".join([f"row=$({find['text']})", *bound]))
    yield actions.done()


def renumber_by_shell(screen: object, number: str, new: str) -> Iterator[ActionDict]:
    where = f"mimetype='{PHONE}' AND data1='{number}'"
    yield shell(["content", "update", "--uri", CONTACT_DATA, *bindings(data1=new), "--where", where])
    yield actions.done()


def star_by_shell(screen: object, name: str) -> Iterator[ActionDict]:
    yield shell(["content", "update", "--uri", RAW_CONTACTS, *bindings(starred=1), "--where", _named(name)])
    yield actions.done()


def delete_by_shell(screen: object, name: str) -> Iterator[ActionDict]:
    yield shell(_deletion(_named(name)))
    yield actions.done()


def _task(name: str, instruction: str, split: str, types: bool = False, **fields: Any) -> TaskSpec:
    usual = {
        "apps": Needs(apps=["contacts"], reads=["contacts"], types=types, writes_contacts=True),
        "params": draw,
        "setup": add_both,
    }
    return stock(f"contacts/{name}", instruction, split, "medium", **{**usual, **fields})


TASKS: Sequence[TaskSpec] = [
    _task(
        "add",
        _("Add a contact named {name}, with the number {number}."),
        "train",
        types=True,
        setup=expect_new,
        checkpoints=[is_added, has_its_number],
        shortcut=add_by_shell,
    ),
    _task(
        "change-number",
        _("Replace the number of the contact {name} with {new}."),
        "test",
        checkpoints=[has_the_new_number],
        shortcut=renumber_by_shell,
    ),
    _task(
        "favourite",
        _("Add the contact {name} to the favorites."),
        "train",
        checkpoints=[is_starred],
        shortcut=star_by_shell,
    ),
    _task(
        "delete",
        _("Delete the contact {name}."),
        "train",
        checkpoints=[is_deleted],
        shortcut=delete_by_shell,
    ),
]
