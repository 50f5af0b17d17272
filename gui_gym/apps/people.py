"""The people in every app, so that a name means the same person everywhere. All are fictional."""

from dataclasses import dataclass
from functools import cache

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _


@dataclass(frozen=True)
class Person:
    name: str
    email: str


# Several share a first name or a surname, so that a policy has to read the whole name.
_COLLEAGUES = (
    (_("Maya Patel"), _("maya.patel")),
    (_("Maya Peters"), _("maya.peters")),
    (_("Daniel Okafor"), _("daniel.okafor")),
    (_("Daniela Ortiz"), _("daniela.ortiz")),
    (_("Tom Lindqvist"), _("tom.lindqvist")),
    (_("Priya Raman"), _("priya.raman")),
    (_("Grace Kim"), _("grace.kim")),
    (_("Noah Kim"), _("noah.kim")),
    (_("Elena Rossi"), _("elena.rossi")),
    (_("Marcus Webb"), _("marcus.webb")),
    (_("Hannah Fischer"), _("hannah.fischer")),
    (_("Omar Haddad"), _("omar.haddad")),
)
_FRIENDS = (
    (_("Linda Morgan"), _("linda.morgan")),
    (_("Ben Morgan"), _("ben.morgan")),
    (_("Sofia Alvarez"), _("sofia.alvarez")),
    (_("Sophie Allen"), _("sophie.allen")),
    (_("Jamal Carter"), _("jamal.carter")),
    (_("Chloe Dubois"), _("chloe.dubois")),
    (_("Victor Nguyen"), _("victor.nguyen")),
    (_("Isla Brennan"), _("isla.brennan")),
)
_DOMAIN = "northwind.example"


def me(t: Locale) -> Person:
    """The user on whose behalf the policy acts."""
    return Person(t("Alex Morgan"), f"{t('alex.morgan')}@{_DOMAIN}")


@cache
def mobile_number(name: str, t: Locale) -> str:
    """The number of one of `everyone`, from the ranges kept for fiction."""
    index = [person.name for person in everyone(t)].index(name)
    area, line = (206, 312, 415, 503, 617)[index % 5], (index * 37 + 11) % 100
    return t("{area}-555-01{line:02}", area=area, line=line, short_area=area % 100)


def everyone(t: Locale) -> list[Person]:
    """Those in the phone's address book."""
    return [*colleagues(t), *friends(t)]


def friends(t: Locale) -> list[Person]:
    return list(_people(_FRIENDS, "post.example", t))


def colleagues(t: Locale) -> list[Person]:
    return list(_people(_COLLEAGUES, _DOMAIN, t))


@cache  # building one world asks for them hundreds of times
def _people(rows: tuple[tuple[str, str], ...], domain: str, t: Locale) -> tuple[Person, ...]:
    return tuple(Person(t(name), f"{t(mailbox)}@{domain}") for name, mailbox in rows)


def given_name(name: str) -> str:
    """A name with no space is Chinese, and starts with a surname of one character."""
    return name.split()[0] if " " in name else name[1:]
