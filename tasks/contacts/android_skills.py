"""What generated tasks may ask of Contacts."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts import moves
from gui_gym.tasks.contacts.app import CONTACTS
from gui_gym.tasks.contacts.numbers import fictional_numbers
from gui_gym.tasks.contacts.state import Contact, Label
from gui_gym.tasks.generated.skill import Skill, dialled
from gui_gym.tasks.generated.values import Drawn, Group, Kind, Pair, Value, Words
from gui_gym.tasks.people import everyone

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
        phrase = t(f'every contact with the label "{label.name}"', f"带有“{label.name}”标签的每位联系人")
        yield phrase, [contact for contact in listed if label.id in contact.labels]
    yield t("every starred contact", "每位带星标的联系人"), [c for c in listed if c.starred]


CONTACT = Kind(
    "contact",
    lambda world: CONTACTS.of(world).contacts.values(),
    lambda contact: contact.name,
    ("{}", "{}"),
    again=("them", "对方"),
    pronoun=("them", "对方"),
    open=lambda screen, t, contact: moves.open_contact(screen, t, contact.name),
    groups=_groups,
)
LABEL = Kind(
    "contact label",
    lambda world: CONTACTS.of(world).labels.values(),
    lambda label: label.name,
    ('the contact label "{}"', "联系人标签“{}”"),
    again=("that label", "这个标签"),
    open=lambda screen, t, label: moves.open_label(screen, t, label.name),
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
    yield from screen.click(t("Edit contact", "修改联系人"))
    yield from moves.fill_in(screen, t, **details)


def _detail(detail: str, value: Value, *says: Pair) -> Skill:
    return Skill(
        f"contacts.set-{detail}",
        "contacts_set_detail",
        {"contact": CONTACT, detail: value},
        says,
        lambda screen, t, **values: _edit(screen, t, **{detail: values[detail]}),
        arguments=lambda **values: {"detail": detail, "value": values[detail]},
        # A second note could go beside the first, or in its place.
        when=lambda contact, t: is_person(contact, t) and (detail != "note" or not contact.note),
        stays=True,
        folds=_NUMBERS,
        budget=24,
    )


def _set_birthday(screen: PhoneScreen, t: Locale, birthday: datetime.date) -> Moves:
    yield from screen.click(t("Edit contact", "修改联系人"))
    yield from screen.pick_date(t("Birthday", "生日"), birthday)
    yield from screen.click(t("Save", "保存"))


def _switch_label(screen: PhoneScreen, t: Locale, label: Label) -> Moves:
    yield from screen.click(t("Edit labels", "修改标签"))
    yield from screen.click(label.name, role="checkbox")
    yield from screen.click(t("Done", "完成"))


def _from_menu(screen: PhoneScreen, t: Locale, *choices: Pair) -> Moves:
    for choice in (("More options", "更多选项"), *choices):
        yield from screen.click(t(*choice))


def _create_label(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_first_page(screen, t)
    yield from screen.click(t("Open menu", "打开菜单"))
    yield from screen.click(t("Create label", "新建标签"))
    yield actions.type(f"{name}\n")


def _rename_label(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from _from_menu(screen, t, ("Rename label", "重命名标签"))
    yield from screen.fill(t("Label name", "标签名称"), f"{name}\n")


def _is_new(world: World, name: str) -> bool:
    return all(contact.name != name for contact in CONTACTS.of(world).contacts.values())


def _has(contact: Contact, label: Label) -> bool:
    return label.id in contact.labels


SKILLS = [
    Skill(
        "contacts.add",
        "contacts_save",
        {"name": Words(STRANGERS, is_quoted=False), "mobile": NUMBER},
        [
            (
                "add {name} to my contacts with the mobile number {mobile}",
                "把{name}添加到通讯录，手机号是 {mobile}",
            ),
            ("save a new contact, {name}, whose mobile is {mobile}", "新建联系人{name}，手机号码为 {mobile}"),
        ],
        lambda screen, t, name, mobile: moves.create(screen, t, name, mobile=mobile),
        when=_is_new,
        makes=CONTACT,
        names="name",
        stays=True,
        folds=_NUMBERS,
    ),
    _detail(
        "mobile",
        NUMBER,
        (
            "set {contact}'s mobile number[ in Contacts] to {mobile}",
            "把[通讯录里]{contact}的手机号改为 {mobile}",
        ),
    ),
    _detail("work", NUMBER, ("save {work} as {contact}'s work number", "把{contact}的单位电话设为 {work}")),
    _detail(
        "email",
        Words(lambda contact, rng: an_email(contact.name, rng), is_quoted=False),
        ("set {contact}'s email[ in Contacts] to {email}", "把[通讯录里]{contact}的邮箱设为 {email}"),
    ),
    _detail(
        "address",
        Words(ADDRESSES),
        ("set {contact}'s address[ in Contacts] to {address}", "把[通讯录里]{contact}的地址设为{address}"),
    ),
    _detail(
        "company",
        Words(COMPANIES),
        ("set {contact}'s company[ in Contacts] to {company}", "把[通讯录里]{contact}的公司设为{company}"),
    ),
    _detail(
        "note",
        Words(_REMARKS),
        ("add the note {note} to {contact}'s contact card", "[在通讯录里]给{contact}加上备注{note}"),
    ),
    Skill(
        "contacts.set-birthday",
        "contacts_set_birthday",
        {
            "contact": CONTACT,
            "birthday": Drawn(
                datetime.date,
                lambda rng: datetime.date(rng.randint(1975, 2002), rng.randint(1, 8), rng.randint(1, 28)),
            ),
        },
        [
            (
                "save {birthday} as {contact}'s birthday[ in Contacts]",
                "[在通讯录里]把{contact}的生日设为{birthday}",
            )
        ],
        _set_birthday,
        when=is_person,
        stays=True,
        budget=40,
    ),
    Skill(
        "contacts.star",
        "contacts_star",
        {"contact": CONTACT},
        [
            ("add {contact} to my favourite contacts", "把{contact}加入收藏的联系人"),
            ("star {contact}[ in Contacts]", "[在通讯录里]收藏{contact}"),
        ],
        lambda screen, t: screen.click(t("Add to favourites", "收藏")),
        when=lambda contact: not contact.starred,
        stays=True,
    ),
    Skill(
        "contacts.unstar",
        "contacts_star",
        {"contact": CONTACT},
        [("unstar {contact}[ in Contacts]", "[在通讯录里]取消收藏{contact}")],
        lambda screen, t: screen.click(t("Remove from favourites", "取消收藏")),
        arguments={"starred": False},
        when=lambda contact: contact.starred,
        stays=True,
    ),
    Skill(
        "contacts.label",
        "contacts_set_label",
        {"contact": CONTACT, "label": LABEL},
        [("give {contact} {label}", "给{contact}加上{label}")],
        _switch_label,
        when=lambda contact, label: not _has(contact, label),
    ),
    Skill(
        "contacts.unlabel",
        "contacts_set_label",
        {"contact": CONTACT, "label": LABEL},
        [("remove {contact} from {label}", "把{contact}从{label}中移除")],
        _switch_label,
        arguments={"on": False},
        when=_has,
    ),
    Skill(
        "contacts.delete",
        "contacts_delete",
        {"contact": CONTACT},
        [("delete {contact} from my contacts", "把{contact}从通讯录中删除")],
        lambda screen, t: _from_menu(screen, t, ("Delete", "删除"), ("Delete", "删除")),
        effect="removes",
    ),
    Skill(
        "contacts.create-label",
        "contacts_save_label",
        {"name": Words(_LABELS)},
        [("create a contact label called {name}", "新建一个名为{name}的联系人标签")],
        _create_label,
        makes=LABEL,
        names="name",
        stays=True,
    ),
    Skill(
        "contacts.rename-label",
        "contacts_save_label",
        {"label": LABEL, "name": Words(_LABELS)},
        [("rename {label} to {name}", "把{label}改名为{name}")],
        _rename_label,
        names="name",
        stays=True,
    ),
    Skill(
        "contacts.delete-label",
        "contacts_delete_label",
        {"label": LABEL},
        [("delete {label}", "删除{label}")],
        lambda screen, t: _from_menu(screen, t, ("Delete label", "删除标签"), ("Delete", "删除")),
        effect="removes",
    ),
]
