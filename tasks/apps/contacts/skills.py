"""What generated tasks may ask of Contacts."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Drawn, Kind, Moves, Skill, Words, World, _, skill
from gui_gym.apps.people import everyone
from gui_gym.apps.values import Group, Pair, Value
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS, functions, moves
from gui_gym.tasks.apps.contacts.numbers import dialled, fictional_numbers
from gui_gym.tasks.apps.contacts.state import Contact, Label

STRANGERS = (
    *(("Nadia Brooks", "唐晓燕"), ("Felix Hartmann", "韩立群"), ("Rosa Delgado", "冯丽娜")),
    *(("Ian McAllister", "邓国强"), ("Yuki Mori", "曹雪莹"), ("Leo Fontaine", "彭嘉豪")),
)
COMPANIES = (("Harbor Dental", "海港口腔"), ("Bright Movers", "光明搬家"), ("Oakline Studio", "橡树设计"))
ADDRESSES = (
    ("14 Alder Road", "桂花路14号"),
    ("208 Mill Lane", "磨坊街208号"),
    ("7 Quay Street", "码头街7号"),
)
_REMARKS = (
    ("Prefers texts", "习惯发短信"),
    ("Allergic to nuts", "对坚果过敏"),
    ("Has my spare key", "有我的备用钥匙"),
)
_LABELS = (("Book club", "读书会"), ("Climbing", "攀岩"), ("Choir", "合唱团"), ("Carpool", "拼车"))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    book = CONTACTS.of(world)
    listed = list(book.contacts.values())
    for label in book.labels.values():
        phrase = t('every contact with the label "{name}"', name=label.name)
        yield phrase, [contact for contact in listed if label.id in contact.labels]
    yield t("every starred contact"), [c for c in listed if c.starred]


CONTACT = Kind(
    "contact",
    lambda world: CONTACTS.of(world).contacts.values(),
    lambda contact: contact.name,
    _("{}"),
    again=_("them"),
    pronoun=_("them"),
    groups=_groups,
)
LABEL = Kind(
    "contact label",
    lambda world: CONTACTS.of(world).labels.values(),
    lambda label: label.name,
    _('the contact label "{}"'),
    again=_("that label"),
)
NUMBER = Words(lambda rng, t: fictional_numbers(rng, t, (808, 907), 1)[0], is_quoted=False)
_NUMBERS = dict.fromkeys(("mobile", "work", "home"), dialled)


def is_person(contact: Contact, t: Locale) -> bool:
    """And not a shop or an office."""
    names = (*(person.name for person in everyone(t)), *(t(*name) for name in STRANGERS))
    return contact.name.casefold() in map(str.casefold, names)


def an_email(name: str, rng: Random) -> str:
    box = name.split()[0].lower() if name.isascii() else "mail"
    return f"{box}{rng.randrange(10, 100)}@inbox.example"


def _edit(screen: PhoneScreen, t: Locale, **details: str) -> Moves:
    yield from screen.click(t("Edit contact"))
    yield from moves.fill_in(screen, t, **details)


def _detail(detail: str, value: Value, *says: Pair) -> Skill:
    return skill(
        f"contacts.set-{detail}",
        functions.set_detail,
        *says,
        contact=CONTACT,
        **{detail: value},
        # A second note could go beside the first, or in its place.
        arguments=lambda **values: {"detail": detail, "value": values[detail]},
        when=lambda contact, t: is_person(contact, t) and (detail != "note" or not contact.note),
        folds=_NUMBERS,
        budget=24,
    )


def _set_birthday(screen: PhoneScreen, t: Locale, birthday: datetime.date) -> Moves:
    yield from screen.click(t("Edit contact"))
    yield from screen.pick_date(t("Birthday"), birthday)
    yield from screen.click(t("Save"))


def _switch_label(screen: PhoneScreen, t: Locale, label: Label) -> Moves:
    yield from screen.click(t("Edit labels"))
    yield from screen.click(label.name, role="checkbox")
    yield from screen.click(t("Done"))


def _from_menu(screen: PhoneScreen, t: Locale, *choices: Pair) -> Moves:
    for choice in (("More options", "更多选项"), *choices):
        yield from screen.click(t(*choice))


def _create_label(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_first_page(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(t("Create label"))
    yield actions.type(f"{name}\n")


def _rename_label(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from _from_menu(screen, t, ("Rename label", "重命名标签"))
    yield from screen.fill(t("Label name"), f"{name}\n")


def _is_new(world: World, name: str) -> bool:
    return all(contact.name != name for contact in CONTACTS.of(world).contacts.values())


def _has(contact: Contact, label: Label) -> bool:
    return label.id in contact.labels


ADD = skill(
    "contacts.add",
    functions.save,
    _("add {name} to my contacts with the mobile number {mobile}"),
    _("save a new contact, {name}, whose mobile is {mobile}"),
    name=Words(STRANGERS, is_quoted=False),
    mobile=NUMBER,
    when=_is_new,
    makes=CONTACT,
    names="name",
    folds=_NUMBERS,
)
SKILLS_1 = [
    _detail(
        "mobile",
        NUMBER,
        (
            "set {contact}'s mobile number[ in Contacts] to {mobile}",
            "把[通讯录里]{contact}的手机号改为 {mobile}",
        ),
    )
]
SKILLS_2 = [
    _detail("work", NUMBER, ("save {work} as {contact}'s work number", "把{contact}的单位电话设为 {work}"))
]
SKILLS_3 = [
    _detail(
        "email",
        Words(lambda contact, rng: an_email(contact.name, rng), is_quoted=False),
        ("set {contact}'s email[ in Contacts] to {email}", "把[通讯录里]{contact}的邮箱设为 {email}"),
    )
]
SKILLS_4 = [
    _detail(
        "address",
        Words(ADDRESSES),
        ("set {contact}'s address[ in Contacts] to {address}", "把[通讯录里]{contact}的地址设为{address}"),
    )
]
SKILLS_5 = [
    _detail(
        "company",
        Words(COMPANIES),
        ("set {contact}'s company[ in Contacts] to {company}", "把[通讯录里]{contact}的公司设为{company}"),
    )
]
SKILLS_6 = [
    _detail(
        "note",
        Words(_REMARKS),
        ("add the note {note} to {contact}'s contact card", "[在通讯录里]给{contact}加上备注{note}"),
    )
]
SET_BIRTHDAY = skill(
    "contacts.set-birthday",
    functions.set_birthday,
    _("save {birthday} as {contact}'s birthday[ in Contacts]"),
    contact=CONTACT,
    birthday=Drawn(
        datetime.date,
        lambda rng: datetime.date(rng.randint(1975, 2002), rng.randint(1, 8), rng.randint(1, 28)),
    ),
    when=is_person,
    budget=40,
)
STAR = skill(
    "contacts.star",
    functions.star,
    _("add {contact} to my favourite contacts"),
    _("star {contact}[ in Contacts]"),
    contact=CONTACT,
    when=lambda contact: not contact.starred,
)
UNSTAR = skill(
    "contacts.unstar",
    functions.star,
    _("unstar {contact}[ in Contacts]"),
    contact=CONTACT,
    arguments={"starred": False},
    when=lambda contact: contact.starred,
)
LABEL_IT = skill(
    "contacts.label",
    functions.set_label,
    _("give {contact} {label}"),
    contact=CONTACT,
    label=LABEL,
    when=lambda contact, label: not _has(contact, label),
)
UNLABEL = skill(
    "contacts.unlabel",
    functions.set_label,
    _("remove {contact} from {label}"),
    contact=CONTACT,
    label=LABEL,
    arguments={"on": False},
    when=_has,
)
DELETE = skill(
    "contacts.delete",
    functions.delete,
    _("delete {contact} from my contacts"),
    contact=CONTACT,
    effect="removes",
)
CREATE_LABEL = skill(
    "contacts.create-label",
    functions.save_label,
    _("create a contact label called {name}"),
    name=Words(_LABELS),
    makes=LABEL,
    names="name",
)
RENAME_LABEL = skill(
    "contacts.rename-label",
    functions.save_label,
    _("rename {label} to {name}"),
    label=LABEL,
    name=Words(_LABELS),
    names="name",
)
DELETE_LABEL = skill(
    "contacts.delete-label",
    functions.delete_label,
    _("delete {label}"),
    label=LABEL,
    effect="removes",
)
