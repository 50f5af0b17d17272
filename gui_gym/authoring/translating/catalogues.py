"""A catalogue's file for one language: bring it up to date with the code, and measure it."""

import io
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from gui_gym.authoring.translating.extraction import Texts
from gui_gym.core.blanks import wrong_blanks
from gui_gym.core.languages import plugin_packages
from gui_gym.core.translations import read_catalogue, translations_in


@dataclass(frozen=True)
class Progress:
    """The English of the texts that are `done` and `missing`, and of the `unused` entries of the file.

    `mistakes` has a sentence for each translation with a wrong blank.
    """

    done: list[str]
    missing: list[str]
    unused: list[str]
    mistakes: list[str]


def installed_folders() -> list[Path]:
    """Those of gui_gym, whose parts lie apart in a checkout, and of each package that plugs into it."""
    own = (Path(str(files(package))) for package in ("gui_gym", "gui_gym.envs", "gui_gym.tasks"))
    return list(dict.fromkeys((*own, *plugin_packages().values())))


def progress(texts: Texts, file: Path | None) -> Progress:
    """How much of `texts` a file translates. An entry marked fuzzy is not done."""
    translations = translations_in(file) if file else {}
    result = Progress([], [], [english for context, english in translations.keys() - texts], [])
    for (context, english), uses in texts.items():
        if (translation := translations.get((context, english))) is None:
            result.missing.append(english)
        elif problem := wrong_blanks(english, translation, uses.offered):
            result.mistakes.append(f"{file}: the translation of {english!r} is wrong: {problem}.")
        else:
            result.done.append(english)
    return result


def update(texts: Texts, file: Path, language: str, name: str) -> None:
    """Write the catalogue `name` to `file`. Its translations stay, and unused ones become comments."""
    template = Catalog()
    for (context, english), uses in texts.items():
        spare = sorted(f"{{{blank}}}" for blank in uses.offered if f"{{{blank}" not in english)
        hints = [f"The translation may also use {', '.join(spare)}."] if spare else []
        template.add(english, context=context or None, locations=uses.places, auto_comments=hints)
    if file.exists():
        catalog = read_catalogue(file)
    else:
        catalog = Catalog(language.replace("-", "_"), header_comment="", project=name, fuzzy=False)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalog.charset = "utf-8"
    write_po(written := io.BytesIO(), catalog, width=0)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(written.getvalue())
