"""Judge the words around a fact: do they plainly assert it, and say nothing else?"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from gui_gym.text import vocabulary
from gui_gym.text.facts import ECHO, NAME, RIVAL, VALUE, plain, whole
from gui_gym.text.vocabulary import DOUBT, FUNCTION_WORDS

_CHINESE = "[\u3400-\u9fff]"
_NUMERALS = "[零〇一二两三四五六七八九十百千万亿半]+"
_TOKEN = re.compile(rf"[a-z0-9]+(?:[.,:]\d+)*|{_NUMERALS}|\S")
_PUNCTUATION = frozenset(f".,:;!()'\"*`_-$¥%#=→{VALUE}{NAME}{ECHO}")
_UNIT = rf"[ \"'$¥*]*{VALUE}(?: ?[元块个只条张点行])?[ \"'*]*"
_BOUNDED = re.compile(rf"(?:{vocabulary.BOUNDS_BEFORE}){_UNIT}|{_UNIT}(?:{vocabulary.BOUNDS_AFTER})|!=")
_BETWEEN = r"(?:[ ,;$¥()\n]|and|和)*"
_LISTED = re.compile(f"{VALUE}{_BETWEEN}{ECHO}|{ECHO}{_BETWEEN}{VALUE}")
# Titles, and what an instruction forbids its reader. A denial in those is not there to be repeated.
_NOT_TO_COPY = re.compile(
    r"\"[^\"]*\"|(?:\b(?:do not|don't|nothing else|or put)\b|不要|不[写用]|或把)[^,.;]*"
)
_ENDINGS = ("s", "es", "d", "ed", "ing")


def is_plain(marked: str, words: frozenset[str], context: str, extra: Collection[str] = ()) -> bool:
    """Whether a text with its facts marked has only these words, and those of the context and of `extra`."""
    marked, context = vocabulary.PHRASES.sub(NAME, marked), plain(context).lower()
    literal = _NOT_TO_COPY.sub(NAME, context)
    for sense in _senses_of(vocabulary.PHRASES.sub(NAME, context)):
        literal = sense.sub(NAME, literal)
        marked = sense.sub(lambda found: NAME + VALUE * (VALUE in found[0]), marked)
    if any(sense.search(marked) for sense in vocabulary.SENSES):
        return False
    if RIVAL in marked or _BOUNDED.search(marked) or _LISTED.search(marked):
        return False
    if not all(_is_copied_doubt(marked, found, literal) for found in DOUBT.finditer(marked)):
        return False
    known = _stems(" ".join([context, *extra])) | _PUNCTUATION

    def fits(token: re.Match[str]) -> bool:
        if _is_numeral(token[0]):
            return _is_copied_numeral(marked, token, context) or token[0] in extra
        stems = _stems(token[0]) or {token[0]}
        return not (stems.isdisjoint(words) and stems.isdisjoint(known))

    return all(map(fits, _TOKEN.finditer(marked)))


def _senses_of(context: str) -> Iterator[re.Pattern[str]]:
    """Words serve one sense, the first: "cancelled" in "not counting cancelled" does not ask for those."""
    for sense in vocabulary.SENSES:
        context, count = sense.subn(NAME, context)
        if count:
            yield sense


def quoted_in(context: str) -> Iterator[tuple[str, str]]:
    """The titles and addresses that an instruction gives, for `mark`. A text may repeat them whole."""
    names = re.findall(
        r'"([^"]+)"|(\S+[@/]\S*\w|\d[\d-]{8,})|\b([A-Z][\w-]*(?: [A-Z][\w-]*)+)', plain(context)
    )
    return ((name, NAME) for groups in names for name in groups if name)


def without_courtesies(text: str, names: Iterable[str]) -> str:
    """Lower-case text less its greetings, thanks and signature, each a clause of its own."""
    return _courtesies(tuple(names)).sub(" ", re.sub(f"[{vocabulary.SMILES}]|:-?\\)", ".", text))


@lru_cache(maxsize=16)
def _courtesies(names: tuple[str, ...]) -> re.Pattern[str]:
    people = [whole(name.lower()) for name in sorted(names, key=len, reverse=True)]
    person = "|".join([*people, NAME, vocabulary.ADDRESSEES])
    everyone = rf"(?:{person})(?:(?: and | & |和)(?:{person}))?"
    polite = rf"(?:{vocabulary.COURTESY})[啦啊呀哦哈]?"
    clause = rf"(?:(?:{person}) ?)?{polite}(?:,? ?{everyone}(?![a-z]))?"
    alone = "|".join([*people, "各位"])
    start, stop = r"(?:^|(?<=[.,!;:\n-]))", r"(?: ?[.,!;:~\n-]+|\s*$)"
    # At either end of the text, a space is enough to set it apart.
    return re.compile(
        rf"{start} ?(?:{clause}|{alone}){stop}|^ ?{clause} | {clause}[.!~]*$|(?<={VALUE}) ?{clause}{stop}"
    )


def _is_copied_doubt(text: str, word: re.Match[str], context: str) -> bool:
    """Whether a word of doubt is followed by what it doubts in the context, as in "not done".

    Right beside the value, it would be read as doubting that.
    """
    after = re.match(rf"[ -]?([a-z]+|{_CHINESE}{{2}})", text[word.end() :])
    if not after or after[1] in FUNCTION_WORDS or after[1].startswith("是"):
        return False
    sides = text[: word.start()].rstrip(" 元")[-1:], text[word.end() + after.end() :].lstrip(" $¥")[:1]
    return VALUE not in sides and bool(re.search(whole(word[0] + after[0]), context))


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
    return bool(re.search(rf"\d|{_NUMERALS}|^(?:one|two|three|four|five|six|seven|eight|nine|ten)$", token))


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    """Each Chinese character, each English word, and what that may be a form of.

    A short stem would make "ass" a form of "as".
    """
    stems = set(re.findall(_CHINESE, text))
    for word in re.findall("[a-z]+", text):
        stems.add(word)
        for ending in _ENDINGS:
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
                stems |= {stem, f"{stem}e"} if ending == "ing" else {stem}
                # As in "shipped" and "setting". But "herring" is no form of "her", nor "hissed" of "his".
                is_doubled = stem[-1] == stem[-2] and len(stem) > (4 if stem[-1] in "rs" else 3)
                if ending in ("ed", "ing") and is_doubled:
                    stems.add(stem[:-1])
    return frozenset(stems)
