"""Draw the names of a hard world's people. Each takes the role of the medium world's person in that place."""

from random import Random

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _

Named = tuple[str, str]  # a name, and its mailbox

# An entry is a name. In a language that is not written in ASCII, its spelling for a mailbox follows a space.
_WOMEN = _(
    "Abigail|Beatriz|Camille|Delia|Esther|Farah|Greta|Helen|Ingrid|Jasmine|Keiko|Leila|Miriam|Nadia|Olivia|"
    "Paloma|Renee|Selma|Tessa|Ursula|Vivian|Wendy|Ximena|Yvonne|Zoe|Bridget|Carmen|Fiona|Judith|Monica"
)
_MEN = _(
    "Arjun|Bruno|Carlos|Dmitri|Edgar|Felix|Gustav|Hassan|Isaac|Jonas|Kwame|Lorenzo|Mateo|Nikhil|Oscar|"
    "Patrick|Quentin|Rafael|Samir|Tobias|Umar|Vincent|Walter|Xavier|Yusuf|Zachary|Conrad|Hugo|Kenji|Simon"
)
# Pairs that are easily confused: a man and a woman, and then two women.
_HE_AND_SHE = _("Adrian|Adriana|Julian|Juliana|Gabriel|Gabriela|Martin|Martina|Roberto|Roberta|Emil|Emilia")
_SHE_AND_SHE = _(
    "Kristin|Kirsten|Natalie|Natalia|Marian|Marion|Alicia|Alisha|Carolyn|Caroline|Joanna|Johanna"
)
_SURNAMES = _(
    "Abbott|Baptiste|Castillo|Dawson|Eriksen|Farrell|Gallagher|Hoffman|Ibarra|Jansen|Kowalski|Larsen|Mendez|"
    "Novak|Olsen|Pereira|Quinlan|Romano|Sato|Thornton|Underwood|Vargas|Whitaker|Yilmaz|Zimmer|Adeyemi|Bianchi|"
    "Chandra|Dalton|Espinoza|Foster|Gupta|Hayashi|Ivanov|Jimenez|Keller|Lombardi|Mwangi|Nakamura|Osborne"
)
_CROWD, _NAMESAKES = 190, 10


def drawn_names(t: Locale) -> tuple[Named, list[Named], list[Named], list[Named]]:
    """The user, the colleagues, the friends and the crowd. The crowd has given names of its own."""
    rng = Random(f"names:{t.hard_seed}")
    women, men, surnames = (
        rng.sample(names := t(pool).split("|"), len(names)) for pool in (_WOMEN, _MEN, _SURNAMES)
    )
    he, she = _a_pair(t(_HE_AND_SHE), rng)
    alike = _a_pair(t(_SHE_AND_SHE), rng)
    shared = women.pop()
    pools = {"w": women, "m": men}
    at_work = [shared, shared, he, she, *(pools[sex].pop() for sex in "mwwmwmwm")]
    at_home = [women.pop(), men.pop(), *alike, *(pools[sex].pop() for sex in "mwmw")]
    # The same number is the same surname: two colleagues share one, and so does the user's family.
    family = [surnames[n] for n in (0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 0, 0, 12, 13, 14, 15, 16, 17)]
    own = pools[rng.choice("wm")].pop()
    cast = [
        _named(given, surname, t) for given, surname in zip([own, *at_work, *at_home], family, strict=True)
    ]
    pairs = [(given, surname) for given in (*women, *men) for surname in surnames[1:]]
    others = [_named(given, surname, t) for given, surname in rng.sample(pairs, _CROWD)]
    return cast[0], cast[1:13], cast[13:], [*others, *others[:_NAMESAKES]]


def _a_pair(pool: str, rng: Random) -> list[str]:
    names = pool.split("|")
    first = rng.randrange(0, len(names), 2)
    return names[first : first + 2]


def _named(given: str, surname: str, t: Locale) -> Named:
    name = t("{given} {surname}", given=given.split()[0], surname=surname.split()[0])
    mailbox = t("{given}.{surname}", given=given.split()[-1], surname=surname.split()[-1])
    return name, mailbox.lower()
