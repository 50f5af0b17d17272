"""Texts in other languages, from gettext catalogues. See docs/translations.md.

A text belongs to the catalogue of the file that it is written in: the nearest `translations/` folder above
that file, which holds one `LANGUAGE.po` for each language. So two apps can translate one word differently,
and installing an app changes no other app's words.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gui_gym.core.errors import UsageError

ENGLISH = "en"
FOLDER = "translations"
# A folder of further languages, as `LANGUAGE/CATALOGUE.po`. It never replaces one that a package has.
MORE_LANGUAGES = "GUI_GYM_TRANSLATIONS"


@dataclass(frozen=True)
class Catalogue:
    """The translations of one app or package. `owner` is the folder that holds its `translations/`."""

    owner: Path

    @property
    def name(self) -> str:
        return self.owner.name

    def files(self) -> dict[str, Path]:
        """The `.po` file of each language."""
        return _files(self.owner, os.environ.get(MORE_LANGUAGES, ""))

    def translate(self, english: str, context: str, language: str) -> str:
        """A text that has no translation stays English."""
        file = self.files().get(language)
        return _messages(file).get((context, english), english) if file else english


class Text(str):
    """English that is marked for translation, and translated later by `t(text)`. `_` makes one."""

    catalogue: Catalogue | None = None
    context = ""

    def in_language(self, language: str) -> str:
        english = str(self)
        if language == ENGLISH or not self.catalogue:
            return english
        return self.catalogue.translate(english, self.context, language)

    @property
    def languages(self) -> tuple[str, ...]:
        """English, and those that its catalogue has."""
        return ENGLISH, *(self.catalogue.files() if self.catalogue else ())


def _(english: str, context: str = "") -> Text:
    """Mark a text for translation where no language is known yet, as in a table or a task's instruction.

    `context` tells apart two uses of the same English that need different translations.
    """
    text = Text(english)
    text.catalogue, text.context = callers_catalogue(), context
    return text


class Translated(Mapping[str, str]):
    """A marked text by language, translated when it is asked for.

    `frame` is a sentence to put it in, at `{text}`, and `parts` fill that sentence's other blanks.
    """

    def __init__(self, text: str, frame: str = "{text}", **parts: str) -> None:
        self._text, self._frame, self._parts = text, frame, parts

    def __getitem__(self, language: str) -> str:
        if language != ENGLISH and language not in self._languages:
            raise KeyError(language)
        parts = {name: in_language(part, language) for name, part in self._parts.items()}
        return in_language(self._frame, language).format(text=in_language(self._text, language), **parts)

    def __iter__(self) -> Iterator[str]:
        return iter(self._languages)

    def __len__(self) -> int:
        return len(self._languages)

    def __eq__(self, other: object) -> bool:
        """Comparing the English reads no catalogue."""
        return self[ENGLISH] == other[ENGLISH] if isinstance(other, Translated) else super().__eq__(other)

    def __repr__(self) -> str:
        return repr(dict(self))

    @property
    def _languages(self) -> tuple[str, ...]:
        return self._text.languages if isinstance(self._text, Text) else (ENGLISH,)


def in_language(text: str, language: str) -> str:
    """A marked text in this language, and any other as it is."""
    return text.in_language(language) if isinstance(text, Text) else text


def spellings(text: str) -> list[str]:
    """A text in each language that it has."""
    return [text.in_language(each) for each in text.languages] if isinstance(text, Text) else [text]


def callers_catalogue() -> Catalogue | None:
    """That of the Python file or the template which called the function that calls this."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") == "jinja2.runtime":
        frame = frame.f_back
    return catalogue_of(frame.f_code.co_filename)


@cache
def catalogue_of(file: str) -> Catalogue | None:
    owners = (folder for folder in Path(file).absolute().parents if (folder / FOLDER).is_dir())
    return next(map(Catalogue, owners), None)


@cache
def _files(owner: Path, more: str) -> dict[str, Path]:
    added = {path.parent.name: path for path in Path(more).glob(f"*/{owner.name}.po")} if more else {}
    return dict(sorted((added | {path.stem: path for path in (owner / FOLDER).glob("*.po")}).items()))


@cache
def _messages(file: Path) -> dict[tuple[str, str], str]:
    from babel.messages.pofile import PoFileError, read_po  # English needs none of it

    try:
        with file.open("rb") as opened:
            entries = list(read_po(opened, abort_invalid=True))
    except (PoFileError, ValueError) as error:
        raise UsageError(f"{file} is no gettext catalogue: {error}") from None
    translated = (entry for entry in entries if entry.id and entry.string and not entry.fuzzy)
    return {(entry.context or "", str(entry.id)): str(entry.string) for entry in translated}
