"""`gui-gym translations`."""

from pathlib import Path
from typing import Annotated

import typer

from gui_gym.cli.options import optional
from gui_gym.cli.output import console
from gui_gym.core.errors import UsageError
from gui_gym.core.languages import is_language_code
from gui_gym.core.translations import ENGLISH, FOLDER, MORE_LANGUAGES, Catalogue


def translations(
    language: Annotated[str, typer.Argument(help="Its code, such as de or pt_BR.", show_default=False)],
    out: Annotated[Path | None, optional("Write the catalogues to OUT/LANGUAGE/, to fill in.")] = None,
    package: Annotated[Path | None, optional("Only the package in this folder.", "all installed")] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Write into that package itself.")] = False,
) -> None:
    """Say how much of a language is translated, and write or update its catalogues."""
    from gui_gym.authoring import translating  # the other commands start without Babel

    _check(language, out, package, in_place)
    found = translating.texts_in([package.resolve()] if package else translating.installed_folders())
    if not found:
        raise UsageError(f'{package} has no package with a text in t("...") or _("...").')
    width, done = max(len(catalogue.name) for catalogue in found), 0
    mistakes: list[str] = []
    for catalogue, texts in found.items():
        file = catalogue.files().get(language)
        if target := _target(catalogue, language, out, in_place):
            translating.update(texts, file := target, language, catalogue.name)
        progress = translating.progress(texts, file)
        done, mistakes = done + len(progress.done), mistakes + progress.mistakes
        unused = f" ({len(progress.unused)} unused)" * bool(progress.unused)
        console.print(
            f"{catalogue.name:{width}} {len(progress.done):5} of {len(texts):<5} {file or ''}{unused}"
        )
    for mistake in mistakes:
        console.print(mistake, style="red")
    total = sum(map(len, found.values()))
    console.print(f"{language}: {done:,} of {total:,} texts are translated ({100 * done // total}%).")
    if out:
        console.print(f"To use them, set {MORE_LANGUAGES}={out.absolute()}")
    raise typer.Exit(1 if mistakes else 0)


def _check(language: str, out: Path | None, package: Path | None, in_place: bool) -> None:
    if not is_language_code(language):
        raise UsageError(f"A language is a code such as de or pt_BR, not {language!r}.")
    if language == ENGLISH:
        raise UsageError("The texts are written in English, so it has no catalogues.")
    if package and not package.is_dir():
        raise UsageError(f"--package takes the folder of a package, and {package} is no folder.")
    if in_place and (out or not package):
        raise UsageError("--in-place goes with --package, and without --out.")


def _target(catalogue: Catalogue, language: str, out: Path | None, in_place: bool) -> Path | None:
    """The file to write. A package's own would be used in place of one in `out`, so that gets none."""
    own = catalogue.owner / FOLDER / f"{language}.po"
    if in_place:
        return own
    return out / language / f"{catalogue.name}.po" if out and not own.exists() else None
