"""Texts in other languages, from gettext catalogues. See docs/translations.md.

A text belongs to the catalogue of the file that it is written in: the nearest `translations/` folder above
that file, which holds one `LANGUAGE.po` for each language. So two apps can translate one word differently,
and installing an app changes no other app's words.
"""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gui_gym.core.blanks import wrong_blanks
from gui_gym.core.errors import UsageError

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = "translations"
# It names a folder of further languages, as `LANGUAGE/CATALOGUE.po`. None replaces a package's own file.
MORE_LANGUAGES = "GUI_GYM_TRANSLATIONS"
# Babel takes any first and last character for the quotes, so it would cut a text that lacks one.
_LINE = re.compile(rb'|#.*|(msg\S+\s*)?".*"')


@dataclass(frozen=True)
class Catalogue:
    """The translations of one app or package. `owner` is the folder that holds, or would hold, its own."""

    owner: Path

    @property
    def name(self) -> str:
        """Its package's dotted name. Ours leave out "gui_gym.", which a checkout's folders do not show."""
        names = [self.owner.name]
        for folder in self.owner.parents:
            if not _is_package(folder):
                break
            names.insert(0, folder.name)
        return ".".join(names).removeprefix("gui_gym.")

    def files(self) -> dict[str, Path]:
        """The `.po` file of each language."""
        return _files(self, os.environ.get(MORE_LANGUAGES, ""))

    def translate(self, english: str, context: str, language: str, offered: Iterable[str] = ()) -> str:
        """A text that has no translation stays English. `offered` names the values that will fill it."""
        file = self.files().get(language)
        translation = _messages(file).get((context, english)) if file else None
        if translation is None:
            return english
        if problem := wrong_blanks(english, translation, frozenset(offered)):
            raise UsageError(f"{file}: the translation of {english!r} is wrong: {problem}.")
        return translation


class Text(str):
    """English that is marked for translation, and translated later by `t(text)`. `_` makes one."""

    catalogue: Catalogue | None = None
    context = ""

    def in_language(self, language: str, offered: Iterable[str] = ()) -> str:
        english = str(self)
        if language == ENGLISH or not self.catalogue:
            return english
        return self.catalogue.translate(english, self.context, language, offered)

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

    `frame` is a sentence to put it in, at `{text}`, and `parts` fill that sentence's other blanks: each is
    a marked text, or a dict by language. It lists the languages of the text's catalogue, and gives
    English for any other.
    """

    def __init__(self, text: str, frame: str = "{text}", **parts: str | Mapping[str, str]) -> None:
        self._text, self._frame, self._parts = text, frame, parts

    def __getitem__(self, language: str) -> str:
        parts = {
            name: in_language(part, language) if isinstance(part, str) else part.get(language, part[ENGLISH])
            for name, part in self._parts.items()
        }
        return in_language(self._frame, language).format(text=in_language(self._text, language), **parts)

    def __contains__(self, language: object) -> bool:
        return language in self._languages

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
    """That of the nearest folder with `translations/`, and failing that, of the package that has the file."""
    for folder in Path(file).absolute().parents:
        if (folder / FOLDER).is_dir() or (_is_package(folder) and not _is_package(folder.parent)):
            return Catalogue(folder)
    return None


def added_files(pattern: str) -> list[Path]:
    """The files with such a name in the folder that GUI_GYM_TRANSLATIONS names."""
    if not (folder := os.environ.get(MORE_LANGUAGES)):
        return []
    if not Path(folder).expanduser().is_dir():
        raise UsageError(f"{MORE_LANGUAGES} names {folder!r}, which is no folder.")
    return sorted(Path(folder).expanduser().absolute().glob(f"*/{pattern}"))


def read_catalogue(file: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # English needs none of it

    lines = file.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line.strip()):
            raise UsageError(
                f"{file}, line {number}: a text goes in straight double quotes, in a UTF-8 file."
            )
    try:
        return read_po(lines, abort_invalid=True)
    except UnicodeError:
        raise UsageError(f"{file} is not in the encoding that its header names. Save it as UTF-8.") from None
    except (PoFileError, ValueError, LookupError) as error:
        raise UsageError(f"{file} is no gettext catalogue: {error}") from None


def translations_in(file: Path) -> dict[tuple[str, str], str]:
    """Each finished translation, by its context and its English."""
    done = (entry for entry in read_catalogue(file) if entry.id and entry.string and not entry.fuzzy)
    return {(entry.context or "", str(entry.id)): str(entry.string) for entry in done}


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


@cache
def _files(catalogue: Catalogue, more: str) -> dict[str, Path]:
    """`more` is the value of GUI_GYM_TRANSLATIONS, so that the cache follows it."""
    added = {path.parent.name: path for path in added_files(f"{catalogue.name}.po")}
    own = {path.stem: path for path in (catalogue.owner / FOLDER).glob("[!.]*.po")}
    return {language: path for language, path in sorted((added | own).items()) if language != ENGLISH}


_messages = cache(translations_in)
