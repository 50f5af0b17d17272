"""What generated tasks may ask of Gallery."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gui_gym import Locale
from gui_gym.apps import Kind, Moves, Option, Words, World, _, skill
from gui_gym.apps.values import Group, say_time
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files import functions as files_functions
from gui_gym.tasks.apps.files.photos import ALBUMS, HOME_TOWN, photo_of
from gui_gym.tasks.apps.files.skills import is_unused
from gui_gym.tasks.apps.files.state import File, Photo
from gui_gym.tasks.apps.gallery import functions
from gui_gym.tasks.apps.gallery.functions import Album, list_albums
from gui_gym.tasks.apps.gallery.picks import SUBJECTS

ALBUM_NAMES = (_("To share"), _("Keepers"), _("Highlights"), _("For later"), _("Odds and ends"))
# The trash shows no times, and these two are told apart at a glance. On a trip, landscapes are too alike.
_VIEWS = {"forest": _("a forest"), "city": _("a city skyline")}
_TURNS = {
    90: _("clockwise by 90 degrees"),
    180: _("by 180 degrees"),
    270: _("counterclockwise by 90 degrees"),
}


@dataclass(frozen=True)
class Shot:
    """A photo with the words that single it out, since the grid shows no names."""

    title: str
    file: File

    @property
    def id(self) -> str:
        return self.file.id

    @property
    def photo(self) -> Photo:
        return photo_of(self.file)


def shots(world: World) -> list[Shot]:
    """Also those in the trash. One whose description fits another goes by its time."""
    store = FILES.of(world)
    files = [file for file in store.records.values() if file.photo and (file.trashed or store.is_live(file))]
    titles = [_described(world, file) for file in files]
    counts = Counter(titles)
    return [
        Shot(title if title and counts[title] == 1 else _timed(world, file), file)
        for title, file in zip(titles, files, strict=True)
    ]


def _day(world: World, file: File) -> str:
    return world.t.date(file.modified_at.date(), year=file.modified_at.year != world.now.year)


def _described(world: World, file: File) -> str:
    t, photo, day = world.t, photo_of(file), _day(world, file)
    if photo.scene == "screenshot":
        return t("screenshot taken on {day}", day=day)
    if photo.scene == "receipt":
        return t("photo of the receipt from {lines}", lines=photo.lines[0])
    subjects = {**SUBJECTS, "whiteboard": _("a whiteboard"), **({} if _is_away(photo, t) else _VIEWS)}
    if photo.scene not in subjects:
        return ""
    subject = t(subjects[photo.scene])
    return t("photo of {subject} taken on {day}", subject=subject, day=day)


def _timed(world: World, file: File) -> str:
    day, time = _day(world, file), say_time(file.modified_at.time(), world.t)
    return world.t("photo taken on {day} at {time}", day=day, time=time)


def _is_away(photo: Photo, t: Locale) -> bool:
    return photo.place not in ("", t(HOME_TOWN))


def _albums(world: World) -> list[Album]:
    order = list(FILES.of(world).records)
    return sorted(list_albums(world), key=lambda album: order.index(album.id))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    # A member in the trash rules its group out, for all but the skills of the trash.
    every = shots(world)
    for scene, subject in {**SUBJECTS, "receipt": _("a receipt")}.items():
        showing = [shot for shot in every if shot.photo.scene == scene]
        yield t("every photo of {subject}", subject=t(subject)), showing
    yield t("every screenshot"), [shot for shot in every if shot.photo.scene == "screenshot"]
    yield t("every starred photo"), [shot for shot in every if shot.photo.favourite]
    for place in dict.fromkeys(shot.photo.place for shot in every if _is_away(shot.photo, t)):
        taken = [shot for shot in every if shot.photo.place == place]
        yield t("every photo taken in {place}", place=place), taken
    for album in _albums(world):
        held = [shot for shot in every if shot.id in album.photo_ids]
        yield t('every photo in the album "{name}"', name=album.name), held
    # Only skills whose clauses say "from the trash" apply to these.
    yield t("every photo"), [shot for shot in every if shot.file.trashed]


PHOTO = Kind("photo", shots, lambda shot: shot.title, _("the {}"), again=_("that photo"), groups=_groups)
ALBUM = Kind("photo album", _albums, lambda album: album.name, _('the album "{}"'), again=_("that album"))
photo_skill = partial(skill, photo=PHOTO)


def _is_out(photo: Shot) -> bool:
    return not photo.file.trashed


def _stands_out_in_trash(world: World, photo: Shot) -> bool:
    alike = [file for file in FILES.of(world).trash() if file.photo and file.photo.scene == photo.photo.scene]
    return alike == [photo.file]


def _may_take(t: Locale, photo: Shot, album: Album) -> bool:
    pets, trips, family = (t(name) for name in ALBUMS)
    scene = photo.photo.scene
    suits = {
        "Camera": False,
        "Screenshots": scene == "screenshot",
        pets: scene in ("cat", "dog"),
        trips: _is_away(photo.photo, t),
        family: scene in SUBJECTS or _is_away(photo.photo, t),
    }
    return _is_out(photo) and photo.file.parent != album.id and suits.get(album.name, True)


def _turn(screen: PhoneScreen, t: Locale, photo: Shot, degrees: int) -> Moves:
    """The button makes a quarter turn, and the planner looks for one control that does all."""
    yield from screen.go_to(f"gallery:/photo?id={photo.id}")
    for _quarter in range(degrees // 90):
        yield from screen.click(t("Rotate"))


def _trashed_ids(world: World) -> list[str]:
    return [file.id for file in FILES.of(world).trash() if file.photo]


FAVOURITE = photo_skill(
    "gallery.favourite",
    functions.set_favourite,
    _("add {photo} to my favourites[ in Gallery]"),
    _("mark {photo} as a favourite"),
    when=lambda photo: _is_out(photo) and not photo.photo.favourite,
    budget=24,
)
UNFAVOURITE = photo_skill(
    "gallery.unfavourite",
    functions.set_favourite,
    _("remove {photo} from my favourites[ in Gallery]"),
    arguments={"favourite": False},
    when=lambda photo: _is_out(photo) and photo.photo.favourite,
    budget=24,
)
ROTATE = photo_skill(
    "gallery.rotate",
    functions.rotate,
    _("rotate {photo} {degrees}"),
    degrees=Option(_TURNS),
    when=_is_out,
    budget=26,
    moves=_turn,
)
MOVE = photo_skill(
    "gallery.move",
    functions.move_to_album,
    _("move {photo} to {album}"),
    album=ALBUM,
    when=_may_take,
    effect="ends",
    budget=26,
)
ADD_TO_ALBUM = skill(
    "gallery.add-to-album",
    functions.move_to_album,
    _("move {photo} into {album}"),
    album=ALBUM,
    photo=PHOTO,
    when=_may_take,
    budget=26,
)
NEW_ALBUM = photo_skill(
    "gallery.new-album",
    functions.move_to_new_album,
    _("move {photo} to a new album called {name}"),
    _("start a new album {name} with {photo}"),
    name=Words(ALBUM_NAMES),
    when=lambda world, photo, name: _is_out(photo) and is_unused(world, name),
    makes=ALBUM,
    names="name",
    budget=28,
)
TRASH = photo_skill(
    "gallery.trash",
    files_functions.trash,
    _("move {photo} to the trash"),
    arguments=lambda photo: {"files": [photo.id]},
    when=_is_out,
    effect="removes",
    budget=24,
)
RESTORE = photo_skill(
    "gallery.restore",
    files_functions.restore,
    _("restore {photo} from the trash[ in Gallery]"),
    arguments=lambda photo: {"file_ids": [photo.id]},
    when=_stands_out_in_trash,
)
ERASE = photo_skill(
    "gallery.erase",
    files_functions.delete_forever,
    _("permanently delete {photo} from the trash[ in Gallery]"),
    arguments=lambda photo: {"file_ids": [photo.id]},
    when=_stands_out_in_trash,
    effect="removes",
)
EMPTY_TRASH = skill(
    "gallery.empty-trash",
    files_functions.delete_forever,
    _("empty the trash in Gallery"),
    arguments=lambda world: {"file_ids": _trashed_ids(world)},
    when=_trashed_ids,
)
