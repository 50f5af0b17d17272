"""What the pages of the bundled apps' records show, for rules to depend on."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from gui_gym.apps import World, _
from gui_gym.apps.task_file.sources import Trait
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.skills import EVENT
from gui_gym.tasks.apps.calendar.state import Event
from gui_gym.tasks.apps.contacts.skills import CONTACT
from gui_gym.tasks.apps.mail.skills import MESSAGE
from gui_gym.tasks.apps.mail.state import Message
from gui_gym.tasks.apps.notes.skills import NOTE
from gui_gym.tasks.apps.shop.kinds import PRODUCT
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.kinds import ISSUE
from gui_gym.tasks.apps.tracker.state import PRIORITIES, STATUSES
from gui_gym.tasks.apps.wallet.kinds import EXPENSE
from gui_gym.tasks.apps.wallet.state import KINDS


def _if_it_is_to_come(value: Callable[[World, Event], Any]) -> Callable[[World, Event], Any]:
    """A series or an event of several days has no one date."""

    def of(world: World, event: Event) -> Any:
        is_plain = event.repeat == "none" and event.day == event.last_day and event.start > world.now
        return value(world, event) if is_plain else None

    return of


def _if_it_was_received(value: Callable[[Message], Any]) -> Callable[[World, Message], Any]:
    """Spam and the trash are not searched."""
    return lambda world, each: value(each) if each.home == "inbox" and each.folder in _SEARCHED else None


_SEARCHED = ("inbox", "archive")

_event = partial(Trait, "calendar", EVENT, path=lambda event: f"/event/{event.id}")
_contact = partial(Trait, "contacts", CONTACT, path=lambda contact: f"/contact/{contact.id}")
_message = partial(Trait, "mail", MESSAGE, path=lambda message: f"/message/{message.id}")
_note = partial(Trait, "notes", NOTE, path=lambda note: f"/note/{note.id}")
_product = partial(Trait, "shop", PRODUCT, path=lambda product: f"/product/{product.id}")
_issue = partial(Trait, "tracker", ISSUE, path=lambda issue: f"/issue/{issue.id}")
_expense = partial(
    Trait,
    "wallet",
    EXPENSE,
    path=lambda expense: f"/entry/{expense.id}",
    heading=lambda expense: expense.record.merchant,
)

TRAITS = [
    _event(_("date"), _if_it_is_to_come(lambda world, event: event.day)),
    _event(
        _("start time"),
        _if_it_is_to_come(lambda world, event: None if event.all_day else event.start.time()),
        is_written_out=False,
    ),
    _event(
        _("calendar"),
        _if_it_is_to_come(lambda world, event: CALENDAR.of(world).calendars[event.calendar_id].name),
    ),
    _contact(_("birthday in Contacts"), lambda world, contact: contact.birthday),
    _contact(_("company in Contacts"), lambda world, contact: contact.company or None),
    _message(_("sender"), _if_it_was_received(lambda message: message.sender.name)),
    _message(_("date of arrival"), _if_it_was_received(lambda message: message.at.date())),
    _note(
        _("total number of checklist entries"),
        lambda world, note: len(note.items) or None if note.shelf == "notes" else None,
        is_written_out=False,
    ),
    _product(_("current price on Juniper"), lambda world, each: Decimal(each.price) / 100),
    _product(_("number of ratings on Juniper"), lambda world, each: each.rating_count),
    _issue(_("priority"), lambda world, issue: world.t(PRIORITIES[issue.priority])),
    _issue(_("status"), lambda world, issue: world.t(STATUSES[issue.status])),
    _issue(_("estimate in points"), lambda world, issue: issue.estimate or None),
    _issue(_("due date"), lambda world, issue: issue.due, is_written_out=False),
    _issue(_("creation date"), lambda world, issue: issue.created),
    _issue(_("reporter"), lambda world, issue: TRACKER.of(world).members[issue.reporter].name),
    _expense(_("amount in Wallet"), lambda world, each: Decimal(each.record.cents) / 100),
    _expense(_("category in Wallet"), lambda world, each: world.t(KINDS[each.record.category][2])),
]
