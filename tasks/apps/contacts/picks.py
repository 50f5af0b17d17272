"""People and numbers that tasks draw."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import World, _
from gui_gym.apps.people import crowd, everyone
from gui_gym.tasks.apps.bulk import named_once
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.contacts.state import Contact

# Positions in `everyone`.
_LOOK_ALIKES = ((0, 1), (2, 3), (6, 7), (14, 15))
# Pairs of look-alikes whom no app knows.
_NEWCOMERS = (
    (_("Nora Whitfield"), _("Nora Whitaker")),
    (_("Felix Brandt"), _("Felix Grant")),
    (_("Yusuf Demir"), _("Yusuf Damar")),
    (_("Irene Castillo"), _("Irina Castillo")),
    (_("Leo Tanaka"), _("Leon Tanaka")),
    (_("Wendy Osei"), _("Wanda Osei")),
)


def people(state: World) -> list[Contact]:
    """The contacts that are not businesses, in an order that is the same in every language."""
    return [CONTACTS.of(state).named(person.name) for person in everyone(state.t)]


def anyone(state: World) -> list[Contact]:
    """The `people`, and in a hard world also those of the crowd who have no namesake."""
    names = {person.name for person in named_once(crowd(state.t), lambda person: person.name)}
    return [*people(state), *(each for each in CONTACTS.of(state).contacts.values() if each.name in names)]


def look_alikes(state: World, rng: Random) -> list[Contact]:
    """Two contacts with similar names."""
    return [people(state)[index] for index in rng.sample(rng.choice(_LOOK_ALIKES), 2)]


def newcomers(rng: Random, t: Locale, count: int = 1) -> list[str]:
    """Names that are not among the contacts, and not alike."""
    return [t(rng.choice(pair)) for pair in rng.sample(_NEWCOMERS, count)]


def similar_newcomers(rng: Random, t: Locale) -> list[str]:
    return [t(name) for name in rng.sample(rng.choice(_NEWCOMERS), 2)]


def new_numbers(rng: Random, t: Locale, count: int = 1) -> list[str]:
    """Numbers that are nowhere on the phone."""
    return fictional_numbers(rng, t, (702, 919, 971), count)


def book_club(state: World) -> tuple[str, list[Contact]]:
    """The label's name, and its five contacts."""
    label = next(each for each in CONTACTS.of(state).labels.values() if each.name == state.t("Book club"))
    return label.name, [contact for contact in people(state) if label.id in contact.labels]
