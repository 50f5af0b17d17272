"""Languages and packages that a test makes up."""

import importlib.util
import re

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

PSEUDO = "qps"  # from the range that ISO 639 keeps for private use
_ACCENTS = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")
_BLANK = re.compile(r"(\{[^{}]*\}|%\w)")
_ADDRESS = re.compile(r"\S*[a-z][.@][a-z]\S*")


def accented(english):
    """A text in the pseudo-language. Like a translator, it leaves blanks and addresses alone."""
    if _ADDRESS.fullmatch(english):
        return english
    parts = _BLANK.split(english)
    return "".join(part if index % 2 else part.translate(_ACCENTS) for index, part in enumerate(parts))


def fill_in(file):
    """Translate a catalogue into the pseudo-language, except for its settings."""
    with file.open("rb") as opened:
        catalog = read_po(opened)
    for entry in catalog:
        if entry.id and not (entry.context or "").startswith("setting:"):
            entry.string = accented(entry.id)
    with file.open("wb") as opened:
        write_po(opened, catalog)


def write_catalogue(file, translations):
    """`translations` is keyed by the English, or by its context and the English."""
    catalog = Catalog(fuzzy=False)
    for key, translation in translations.items():
        context, english = key if isinstance(key, tuple) else ("", key)
        catalog.add(english, translation, context=context or None)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as opened:
        write_po(opened, catalog)
    return file


def package(folder, source, **languages):
    """Write a package with a catalogue for each language, and give it imported."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "__init__.py"
    file.write_text(f"from gui_gym import *\nfrom gui_gym.apps import _\n{source}", encoding="utf-8")
    for language, translations in languages.items():
        write_catalogue(folder / "translations" / f"{language}.po", translations)
    spec = importlib.util.spec_from_file_location(folder.name, file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
