"""Which languages there are: English, and each that has a catalogue."""

import re
from collections.abc import Collection
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from gui_gym.core.errors import UsageError
from gui_gym.core.plugins import is_bundled
from gui_gym.core.translations import ENGLISH, FOLDER, MORE_LANGUAGES, Catalogue, added_files

_CODE = re.compile(r"[a-z]{2,3}([_-][A-Za-z0-9]{2,8})*")
_OWN = Catalogue(Path(__file__).parents[1])


def is_language_code(text: object) -> bool:
    """Whether it has the form of one, as "de" and "pt_BR" do."""
    return isinstance(text, str) and bool(_CODE.fullmatch(text))


def own_languages() -> tuple[str, ...]:
    """Those that gui_gym's own texts, such as dates and people's names, are in."""
    return ENGLISH, *_OWN.files()


def all_languages() -> tuple[str, ...]:
    """Also those that only some package has. It is slow the first time, since it looks through them all."""
    added = {file.parent.name for file in added_files("*.po")}
    others = {*own_languages(), *added, *_in_packages()} - {ENGLISH}
    return ENGLISH, *sorted(filter(is_language_code, others))


def check_language(name: str, code: object, also: Collection[str] = ()) -> None:
    """Refuse a language that has no catalogue and is not in `also`. `name` is the argument that gave it."""
    if code not in (*own_languages(), *also) and code not in all_languages():
        known = ", ".join(map(repr, dict.fromkeys((*all_languages(), *also))))
        raise UsageError(
            f"{name} is one of {known}, not {code!r}. For another language, fill in the catalogues that "
            f"`gui-gym translations` writes, and name their folder in {MORE_LANGUAGES}."
        )


def english_name(code: str) -> str:
    """Such as "German" for "de", or else the code itself."""
    if code == ENGLISH:
        return "English"
    import babel  # English needs none of it

    return str(babel.Locale(ENGLISH).languages.get(re.split("[_-]", code)[0], code))


@cache
def plugin_packages() -> dict[str, Path]:
    """The folder of each installed package that has one of our entry points. None of them is imported."""
    points = entry_points()
    entries = (
        e for group in points.groups if group.startswith("gui_gym.") for e in points.select(group=group)
    )
    names = {".".join(entry.module.split(".")[: 2 if is_bundled(entry) else 1]) for entry in entries}
    specs = {name: find_spec(name) for name in sorted(names)}
    return {
        name: Path(next(iter(spec.submodule_search_locations)))
        for name, spec in specs.items()
        if spec and spec.submodule_search_locations
    }


@cache
def _in_packages() -> frozenset[str]:
    files = (file for folder in plugin_packages().values() for file in folder.rglob(f"{FOLDER}/*.po"))
    return frozenset(file.stem for file in files)
