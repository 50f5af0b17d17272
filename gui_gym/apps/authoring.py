"""Small parts that tasks on any platform share."""

import unicodedata
from collections.abc import Iterator, Mapping

from gui_gym.core.action import ActionDict
from gui_gym.core.translations import Translated, _

Moves = Iterator[ActionDict]

_QUESTION = _('{text} Reply with just {form}, or put it on a last line after "{label}".')
# The matchers read these labels alone, so no catalogue may change them.
_LABEL = {"en": "Answer:", "zh": "答案："}


def folded(text: str) -> str:
    """Without its case, spacing, the width of punctuation, quotes around it and a final full stop."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return "".join(plain.split()).lstrip('"“').rstrip('"”.。')


def same_text(typed: str, wanted: str) -> bool:
    """Whether two texts are the same but for their case, spacing, quotes and final full stop."""
    return folded(typed) == folded(wanted)


def question(text: str, form: str) -> Mapping[str, str]:
    """An instruction that asks `text`, and says what `form` its answer is to have, such as "the amount"."""
    return Translated(text, _QUESTION, form=form, label=_LABEL)


def in_english(words: str, form: str = "") -> dict[str, str]:
    """An instruction with no translation. A question has the `form` of its answer, such as "the number"."""
    return {"en": question(words, form)["en"] if form else words}
