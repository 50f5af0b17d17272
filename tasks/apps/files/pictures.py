"""Draw photos and file icons, in any app: hand these functions to a template through its `View`.

A picture is hidden from the list of elements. Give the control around it a label, or its text may name it.
"""

from functools import lru_cache
from random import Random

from markupsafe import Markup

from gui_gym.envs.shared.apps.views import icon
from gui_gym.tasks.apps.files.papers import PAPERS
from gui_gym.tasks.apps.files.scenes import SCENES
from gui_gym.tasks.apps.files.state import File, Kind, Photo

_ICONS: dict[Kind, tuple[str, int]] = {
    "folder": ("folder", 250),
    "text": ("file-text", 250),
    "document": ("file-text", 25),
    "audio": ("music", 305),
    "archive": ("file-archive", 75),
    "other": ("file", 200),
}
_TILE = Markup(
    '<span style="display: inline-flex; flex: none; align-items: center; justify-content: center; '
    'width: {0}px; height: {0}px; border-radius: 8px; overflow: hidden; {1}">{2}</span>'
)


def picture(photo: Photo, whole: bool = False) -> Markup:
    """Fills the box that it is put in: cropped, or with `whole` fitted inside."""
    return _drawn(photo.scene, photo.variant, photo.lines, (photo.lean + photo.rotation) % 360, whole)


def thumbnail(file: File, size: int = 40) -> Markup:
    """A square for a list: the photo, or an icon for the kind of file."""
    if file.photo:
        return _TILE.format(size, "", picture(file.photo))
    symbol, hue = _ICONS[file.kind]
    colours = f"color: oklch(0.62 0.15 {hue}); background: oklch(0.62 0.15 {hue} / 0.14)"
    return _TILE.format(size, colours, icon(symbol, size * 3 // 5))


def shape(photo: Photo) -> tuple[int, int]:
    """Its width and height as it is shown, in the drawing's units."""
    width, height = PAPERS[photo.scene][1:] if photo.scene in PAPERS else (400, 300)
    return (height, width) if (photo.lean + photo.rotation) % 180 else (width, height)


@lru_cache(maxsize=1024)
def _drawn(scene: str, variant: int, lines: tuple[str, ...], turn: int, whole: bool) -> Markup:
    rng, (width, height) = Random(variant), shape(Photo(scene))
    body = PAPERS[scene][0](rng, lines) if scene in PAPERS else SCENES[scene](rng, variant)
    across, down = shape(Photo(scene, lean=turn))
    placed = f"translate({across // 2} {down // 2}) rotate({turn}) translate({-width // 2} {-height // 2})"
    fit = f'viewBox="0 0 {across} {down}" preserveAspectRatio="xMidYMid {"meet" if whole else "slice"}"'
    # The inner svg clips what overhangs the photo. `shapes.words` has escaped the text.
    return Markup(
        '<span inert aria-hidden="true" style="display: block; width: 100%; height: 100%">'
        f'<svg width="100%" height="100%" style="display: block" {fit}><g transform="{placed}">'
        f'<svg width="{width}" height="{height}">{body}</svg></g></svg></span>'
    )
