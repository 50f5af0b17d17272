"""What people write in a hard world. It holds no time, code or plan that a task could ask for."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, people
from gui_gym.tasks.apps.bulk import pieces

_THINGS = _(
    "ladder|tent|projector|camera|suitcase|rice cooker|bike pump|sewing machine|tripod|toolbox|heater|kettle"
)
_PLACES = _("museum|market|lake|bakery|gym|old town|garden centre|station|zoo|pool|bookshop|harbour")
# A line, and the reply to it.
_EXCHANGES = (
    _("Could I borrow your {thing}?|Of course, it is only gathering dust"),
    _("Where did you buy that {thing}?|Second hand, years ago"),
    _("My {thing} has finally given up|It had a good long life"),
    _("Does anyone you know want a used {thing}?|I'll ask my neighbour"),
    _("Thanks for bringing the {thing} back|Sorry that it took so long"),
    _("I can't find the {thing} anywhere|Try the top shelf"),
    _("Is the {thing} worth repairing?|Not at that price"),
    _("Have you been to the {place} lately?|Not for ages"),
    _("The {place} was packed|It always is when the sun is out"),
    _("Is there a bus to the {place}?|Yes, but walking is quicker"),
    _("I lost a glove at the {place}|Someone may have handed it in"),
    _("The Wi-Fi at the {place} is hopeless|Bring a book instead"),
    _("They are digging up the road by the {place}|Again! I'll go round"),
    _("How was the {place}?|Better than I expected"),
    _("Have you heard from {name}?|Only a short message, all is well"),
    _("I ran into {name} at the {place}|What a small world"),
    _("{name} sends regards|Send mine back, please"),
    _("Did {name} get the {thing} in the end?|No idea, I never asked"),
    _("{name} told me your news|Word gets around fast"),
    _("Was that {name} in your photo?|Yes, with a new haircut"),
)


def exchanges(rng: Random, t: Locale, count: int) -> list[list[str]]:
    """Up to 20. Each is a line and its reply, and no text comes twice."""
    return [rng.choice(each) for each in rng.sample(_wordings(t), count)]


def asides(rng: Random, t: Locale, count: int) -> Iterator[str]:
    """Up to 10 remarks that need no reply, to put between a message and its correction."""
    remarks = [each for text, each in zip(_EXCHANGES, _wordings(t), strict=True) if "?" not in text]
    return (rng.choice(each)[0] for each in rng.sample(remarks, count))


@lru_cache(maxsize=8)
def _wordings(t: Locale) -> list[list[list[str]]]:
    names = (person.name for person in people.crowd(t)[::7])
    blanks = list(zip(pieces(t, _THINGS), pieces(t, _PLACES), names, strict=False))
    return [
        [text.format(thing=thing, place=place, name=name).split("|") for thing, place, name in blanks]
        for text in map(t, _EXCHANGES)
    ]
