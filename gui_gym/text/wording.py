"""Judge the words around a fact: do they plainly assert it, and say nothing else?"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from gui_gym.text import vocabulary
from gui_gym.text.facts import ECHO, NAME, RIVAL, VALUE, plain, whole
from gui_gym.text.vocabulary import DOUBT, FUNCTION_WORDS

_CHINESE = "[\u3400-\u9fff]"
_TOKEN = re.compile(rf"[a-z0-9]+(?:[.,:]\d+)*|{_CHINESE}+|\S")
_PUNCTUATION = frozenset(f".,:;!()'\"*`_-$¥%#={VALUE}{NAME}{ECHO}")
_UNIT = rf"[ \"'$¥*]*{VALUE}(?: ?[元块个只条张点行])?[ \"'*]*"
_BOUNDED = re.compile(rf"(?:{vocabulary.BOUNDS_BEFORE}){_UNIT}|{_UNIT}(?:{vocabulary.BOUNDS_AFTER})|!=")
_BETWEEN = r"(?:[ ,;$¥()\n]|and|和)*"
_LISTED = re.compile(f"{VALUE}{_BETWEEN}{ECHO}|{ECHO}{_BETWEEN}{VALUE}")
_ENDINGS = ("s", "es", "d", "ed", "ing")


def is_plain(marked: str, words: frozenset[str], context: str, extra: Collection[str] = ()) -> bool:
    """Whether a text with its facts marked has only these words, and those of the context and of `extra`."""
    marked, context = vocabulary.PHRASES.sub(NAME, marked), plain(context).lower()
    if RIVAL in marked or _BOUNDED.search(marked) or _LISTED.search(marked):
        return False
    if not all(_is_copied_doubt(marked, found, context) for found in DOUBT.finditer(marked)):
        return False
    known = _stems(context) | {stem for word in extra for stem in _stems(word)}
    for found in _TOKEN.finditer(marked):
        token = found[0]
        if re.match(_CHINESE, token):
            fits = _is_covered(token, words, f" {context} {' '.join(extra)} ")
        elif _is_numeral(token):
            fits = _is_copied_numeral(marked, found, context) or token in extra
        else:
            stems = _stems(token)
            fits = token in _PUNCTUATION or not (stems.isdisjoint(words) and stems.isdisjoint(known))
        if not fits:
            return False
    return True


def quoted_in(context: str) -> Iterator[tuple[str, str]]:
    """The titles and addresses that an instruction gives, for `mark`. A text may repeat them whole."""
    names = re.findall(r'"([^"]+)"|(\S+[@/]\S*\w)|\b([A-Z][\w-]*(?: [A-Z][\w-]*)+)', plain(context))
    return ((name, NAME) for groups in names for name in groups if name)


def without_courtesies(text: str, names: Iterable[str]) -> str:
    """Lower-case text less its greetings, thanks and signature, each a clause of its own."""
    return _courtesies(tuple(names)).sub(" ", re.sub(f"[{vocabulary.SMILES}]|:-?\\)", ".", text))


@lru_cache(maxsize=16)
def _courtesies(names: tuple[str, ...]) -> re.Pattern[str]:
    people = [whole(name.lower()) for name in sorted(names, key=len, reverse=True)]
    person = "|".join([*people, NAME, vocabulary.ADDRESSEES])
    polite = rf"(?<![a-z])(?:{vocabulary.COURTESY})(?![a-z])[啦啊呀哦哈]?"
    clause = rf"(?:(?:{person}) ?)?{polite}(?: ?(?:{person})(?![a-z]))?"
    alone = "|".join(people) or "(?!)"
    start, stop = r"(?:^|(?<=[.,!;:\n-]))", r"(?: ?[.,!;:~\n-]+|\s*$)"
    # At either end of the text, a space is enough to set it apart.
    return re.compile(
        rf"{start} ?(?:{clause}|{alone}){stop}|^ ?{clause} | {clause}[.!~]*$|(?<={VALUE}) ?{clause}{stop}"
    )


def _is_copied_doubt(text: str, word: re.Match[str], context: str) -> bool:
    """Whether a word of doubt is followed by what it doubts in the context, as in "not done"."""
    after = re.match(rf"[ -]?([a-z]+|{_CHINESE}{{1,2}})", text[word.end() :])
    if not after or after[1] in FUNCTION_WORDS or after[1] == "是":
        return False
    return bool(re.search(whole(word[0] + after[0]), context))


def _is_copied_numeral(text: str, word: re.Match[str], context: str) -> bool:
    """Whether a numeral has a neighbour that it has in the context, or is too long to be a chance count."""
    after = re.match(rf"[ -]?(?:[a-z]+|{_CHINESE}|%)", text[word.end() :])
    before = re.search(
        rf"(?:[a-z]+|{_CHINESE})[ #$¥-]{{0,2}}$", text[max(word.start() - 30, 0) : word.start()]
    )
    phrases = [after and word[0] + after[0], before and before[0] + word[0]]
    phrases += [word[0]] * (len(word[0]) > 3 and not word[0].isalpha())
    return any(phrase and re.search(whole(phrase), context) for phrase in phrases)


def _is_numeral(token: str) -> bool:
    return bool(re.search(r"\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten)$", token))


def _is_covered(run: str, words: frozenset[str], context: str) -> bool:
    """Chinese has no spaces, so each character must be part of a known word, or of a pair in the context."""
    covered = 0
    for start in range(len(run)):
        if start > covered:
            return False
        pieces = (run[start : start + size] for size in (1, 2, 3))
        sizes = [
            len(piece)
            for piece in pieces
            if piece in words or (piece if piece[1:] else f" {piece} ") in context
        ]
        covered = max(covered, start + max(sizes, default=0))
    return covered == len(run)


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    """Each English word, and what it may be a form of. A short stem would make "ass" a form of "as"."""
    stems = set()
    for word in re.findall("[a-z]+", text):
        stems.add(word)
        for ending in _ENDINGS:
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
                stems |= {stem, f"{stem}e"} if ending == "ing" else {stem}
    return frozenset(stems)
