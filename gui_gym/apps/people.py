"""The people in every app, so that a name means the same person everywhere. All are fictional."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from gui_gym.apps.names import drawn_names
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
_OTHER_DOMAINS = (_DOMAIN, "post.example", "larkfield.example", "inbox.example")
_AREAS = ((206, 312, 415, 503, 617), (208, 314, 419, 509, 618), (213, 320, 428, 530, 626))


@dataclass(frozen=True)
class _Cast:
    me: Person
    colleagues: list[Person]
    friends: list[Person]
    crowd: list[Person]

    @cached_property
    def places(self) -> dict[str | Person, int]:
        """Each person's place in the cast. A name stands for the first who has it."""
        numbered = list(enumerate([*self.colleagues, *self.friends, *self.crowd]))
        return {key: index for index, person in reversed(numbered) for key in (person, person.name)}


def me(t: Locale) -> Person:
    """The user on whose behalf the policy acts."""
    return _cast(t).me


def colleagues(t: Locale) -> list[Person]:
    return list(_cast(t).colleagues)


def friends(t: Locale) -> list[Person]:
    """The user's mother and brother, and then friends."""
    return list(_cast(t).friends)


def everyone(t: Locale) -> list[Person]:
    """Those in the phone's address book."""
    return [*colleagues(t), *friends(t)]


def crowd(t: Locale) -> list[Person]:
    """The further people of a hard world. The last ten have the very names of the first ten."""
    return list(_cast(t).crowd)


def mobile_number(who: str | Person, t: Locale) -> str:
    """The number of one of `everyone` or the `crowd`, from the ranges kept for fiction."""
    index = _cast(t).places[who]
    area, line = _AREAS[index // 100][index % 5], (index * 37 + 11) % 100
    return t("{area}-555-01{line:02}", area=area, line=line, short_area=area % 100)


@lru_cache(maxsize=64)  # building one world asks for them hundreds of times
def _cast(t: Locale) -> _Cast:
    if t.is_hard:
        own, at_work, at_home, others = drawn_names(t)
    else:
        own, others = (t("Alex Morgan"), t("alex.morgan")), []
        at_work, at_home = ([(t(name), t(box)) for name, box in rows] for rows in (_COLLEAGUES, _FRIENDS))
    return _Cast(
        Person(own[0], f"{own[1]}@{_DOMAIN}"),
        [Person(name, f"{mailbox}@{_DOMAIN}") for name, mailbox in at_work],
        [Person(name, f"{mailbox}@post.example") for name, mailbox in at_home],
        # Namesakes are 190 places apart, so their domains differ.
        [Person(name, f"{box}@{_OTHER_DOMAINS[n % 4]}") for n, (name, box) in enumerate(others)],
    )


def given_name(name: str) -> str:
    """A name with no space is Chinese, and starts with a surname of one character."""
    return name.split()[0] if " " in name else name[1:]
