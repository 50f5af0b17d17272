"""What checkpoints ask of a message, a comment or a note that the policy wrote."""

from gui_gym import answers
from gui_gym.apps.authoring import same_text
from gui_gym.apps.people import crowd, everyone, given_name, me
from gui_gym.core.languages import own_languages
from gui_gym.core.locale import Locale
from gui_gym.core.task import Evidence
from gui_gym.text.facts import Fact, members


def tells(evidence: Evidence, text: str, *facts: Fact, words: str = "", to: str = "") -> bool:
    """Whether a text gives these facts and nothing else. It may use the instruction's words, and `words`.

    `to` is a recipient who is not among the apps' usual people, and may be greeted too.
    """
    given = [member for fact in facts for member in members(fact)]
    t = locale_of(evidence)
    names = _names(t, to)
    if any(fact in names for fact in given):  # then another name could be a second guess
        own = _names(t, only_me=True)
        names = [name for name in names if name in evidence.instruction or name in own]
    return answers.message(text, *facts, context=f"{evidence.instruction} {words}", names=names)


def says(text: str, wanted: str, to: str = "", t: Locale | None = None) -> bool:
    """Whether a message to someone is the dictated one. A greeting or thanks does no harm.

    `t` tells who can be greeted in a hard world, whose people vary.
    """
    return same_text(text, wanted) or answers.dictated(text, wanted, _names(t, to))


def locale_of(evidence: Evidence | None) -> Locale | None:
    """Only a world of apps has one."""
    return getattr(evidence and evidence.start, "t", None)


def _names(t: Locale | None, stranger: str = "", only_me: bool = False) -> list[str]:
    """The full and the given names of the people in the apps, in every language."""
    casts = [Locale(code, t.hard_seed if t else None) for code in own_languages()]
    people = [person for each in casts for person in (me(each), *(() if only_me else everyone(each)))]
    # Of the crowd, each given name once: they are too many to look for one by one.
    people += [] if only_me or not t else {given_name(each.name): each for each in crowd(t)}.values()
    full = [name for name in (stranger, *(person.name for person in people)) if name]
    return [*full, *map(given_name, full)]
