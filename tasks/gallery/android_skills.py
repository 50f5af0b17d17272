"""What generated tasks may ask of Gallery."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.files.android_skills import is_unused
from gui_gym.tasks.files.app import FILES
from gui_gym.tasks.files.moves import erase
from gui_gym.tasks.files.photos import ALBUMS, HOME_TOWN, photo_of
from gui_gym.tasks.files.state import File, Photo
from gui_gym.tasks.gallery import moves
from gui_gym.tasks.gallery.app import Album, list_albums
from gui_gym.tasks.gallery.picks import SUBJECTS
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Group, Kind, Option, Words, say_time

ALBUM_NAMES = (
    *(("To share", "待分享"), ("Keepers", "珍藏"), ("Highlights", "精选")),
    *(("For later", "以后再看"), ("Odds and ends", "杂七杂八")),
)
# The trash shows no times, and these two are told apart at a glance. On a trip, landscapes are too alike.
_VIEWS = {"forest": ("a forest", "森林"), "city": ("a city skyline", "城市高楼")}
_TURNS = {
    90: ("clockwise by 90 degrees", "顺时针旋转 90 度"),
    180: ("by 180 degrees", "旋转 180 度"),
    270: ("counterclockwise by 90 degrees", "逆时针旋转 90 度"),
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
        return t(f"screenshot taken on {day}", f"{day}的截图")
    if photo.scene == "receipt":
        return t(f"photo of the receipt from {photo.lines[0]}", f"{photo.lines[0]}的小票照片")
    subjects = {**SUBJECTS, "whiteboard": ("a whiteboard", "白板"), **({} if _is_away(photo, t) else _VIEWS)}
    if photo.scene not in subjects:
        return ""
    subject = t(*subjects[photo.scene])
    return t(f"photo of {subject} taken on {day}", f"{day}拍的{subject}的照片")


def _timed(world: World, file: File) -> str:
    day, time = _day(world, file), say_time(file.modified_at.time(), world.t)
    return world.t(f"photo taken on {day} at {time}", f"{day}{time} 拍的照片")


def _is_away(photo: Photo, t: Locale) -> bool:
    return photo.place not in ("", t(*HOME_TOWN))


def _albums(world: World) -> list[Album]:
    order = list(FILES.of(world).records)
    return sorted(list_albums(world), key=lambda album: order.index(album.id))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    # A member in the trash rules its group out, for all but the skills of the trash.
    every = shots(world)
    for scene, subject in {**SUBJECTS, "receipt": ("a receipt", "小票")}.items():
        showing = [shot for shot in every if shot.photo.scene == scene]
        yield t(f"every photo of {subject[0]}", f"每张{subject[1]}的照片"), showing
    yield t("every screenshot", "每张截图"), [shot for shot in every if shot.photo.scene == "screenshot"]
    yield t("every starred photo", "每张带星标的照片"), [shot for shot in every if shot.photo.favourite]
    for place in dict.fromkeys(shot.photo.place for shot in every if _is_away(shot.photo, t)):
        taken = [shot for shot in every if shot.photo.place == place]
        yield t(f"every photo taken in {place}", f"在{place}拍的每张照片"), taken
    for album in _albums(world):
        held = [shot for shot in every if shot.id in album.photo_ids]
        yield t(f'every photo in the album "{album.name}"', f"相册“{album.name}”里的每张照片"), held
    # Only skills whose clauses say "from the trash" apply to these.
    yield t("every photo", "每张照片"), [shot for shot in every if shot.file.trashed]


def _open_photo(screen: PhoneScreen, t: Locale, shot: Shot) -> Moves:
    """One in the trash is selected instead."""
    return moves.open_photo(screen, t, shot.file.name, t("Trash", "回收站") if shot.file.trashed else "")


PHOTO = Kind(
    "photo",
    shots,
    lambda shot: shot.title,
    ("the {}", "{}"),
    again=("that photo", "这张照片"),
    open=_open_photo,
    groups=_groups,
)
ALBUM = Kind(
    "photo album",
    _albums,
    lambda album: album.name,
    ('the album "{}"', "相册“{}”"),
    again=("that album", "这个相册"),
)


def _is_out(photo: Shot) -> bool:
    return not photo.file.trashed


def _stands_out_in_trash(world: World, photo: Shot) -> bool:
    alike = [file for file in FILES.of(world).trash() if file.photo and file.photo.scene == photo.photo.scene]
    return alike == [photo.file]


def _may_take(t: Locale, photo: Shot, album: Album) -> bool:
    pets, trips, family = (t(*name) for name in ALBUMS)
    scene = photo.photo.scene
    suits = {
        "Camera": False,
        "Screenshots": scene == "screenshot",
        pets: scene in ("cat", "dog"),
        trips: _is_away(photo.photo, t),
        family: scene in SUBJECTS or _is_away(photo.photo, t),
    }
    return _is_out(photo) and photo.file.parent != album.id and suits.get(album.name, True)


def _add_to_album(screen: PhoneScreen, t: Locale, album: Album, photo: Shot) -> Moves:
    yield from _open_photo(screen, t, photo)
    yield from moves.move_to(screen, t, album.name)


def _empty_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_album(screen, t, t("Trash", "回收站"))
    yield from erase(screen, t, everything=True)


def _trashed_ids(world: World) -> list[str]:
    return [file.id for file in FILES.of(world).trash() if file.photo]


SKILLS = [
    Skill(
        "gallery.favourite",
        "gallery_set_favourite",
        {"photo": PHOTO},
        [
            ("add {photo} to my favourites[ in Gallery]", "[在图库里]收藏{photo}"),
            ("mark {photo} as a favourite", "把{photo}加入收藏"),
        ],
        lambda screen, t: screen.click(t("Add to favourites", "收藏")),
        when=lambda photo: _is_out(photo) and not photo.photo.favourite,
        stays=True,
        budget=24,
    ),
    Skill(
        "gallery.unfavourite",
        "gallery_set_favourite",
        {"photo": PHOTO},
        [("remove {photo} from my favourites[ in Gallery]", "[在图库里]取消收藏{photo}")],
        lambda screen, t: screen.click(t("Remove from favourites", "取消收藏")),
        arguments={"favourite": False},
        when=lambda photo: _is_out(photo) and photo.photo.favourite,
        stays=True,
        budget=24,
    ),
    Skill(
        "gallery.rotate",
        "gallery_rotate",
        {"photo": PHOTO, "degrees": Option(_TURNS)},
        [("rotate {photo} {degrees}", "把{photo}{degrees}")],
        lambda screen, t, degrees: (
            action for _ in range(degrees // 90) for action in screen.click(t("Rotate", "旋转"))
        ),
        when=_is_out,
        stays=True,
        budget=26,
    ),
    Skill(
        "gallery.move",
        "gallery_move_to_album",
        {"photo": PHOTO, "album": ALBUM},
        [("move {photo} to {album}", "把{photo}移到{album}")],
        lambda screen, t, album: moves.move_to(screen, t, album.name),
        when=_may_take,
        effect="ends",  # it may follow a step on another photo, and "that photo" would then be unclear
        budget=26,
    ),
    Skill(
        "gallery.add-to-album",
        "gallery_move_to_album",
        {"album": ALBUM, "photo": PHOTO},
        [("move {photo} into {album}", "将{photo}移入{album}")],
        _add_to_album,
        when=_may_take,
        budget=26,
    ),
    Skill(
        "gallery.new-album",
        "gallery_move_to_new_album",
        {"photo": PHOTO, "name": Words(ALBUM_NAMES)},
        [
            ("move {photo} to a new album called {name}", "把{photo}移到名为{name}的新相册"),
            ("start a new album {name} with {photo}", "新建相册{name}，把{photo}移进去"),
        ],
        lambda screen, t, name: moves.move_to(screen, t, name, is_new=True),
        when=lambda world, photo, name: _is_out(photo) and is_unused(world, name),
        makes=ALBUM,
        names="name",
        budget=28,
    ),
    Skill(
        "gallery.trash",
        "files_trash",
        {"photo": PHOTO},
        [("move {photo} to the trash", "把{photo}移到回收站")],
        lambda screen, t: screen.click(t("Move to trash", "移到回收站")),
        arguments=lambda photo: {"files": [photo.id]},
        when=_is_out,
        effect="removes",
        budget=24,
    ),
    Skill(
        "gallery.restore",
        "files_restore",
        {"photo": PHOTO},
        [("restore {photo} from the trash[ in Gallery]", "从[图库的]回收站恢复{photo}")],
        lambda screen, t: screen.click(t("Restore", "恢复")),
        arguments=lambda photo: {"file_ids": [photo.id]},
        when=_stands_out_in_trash,
    ),
    Skill(
        "gallery.erase",
        "files_delete_forever",
        {"photo": PHOTO},
        [("permanently delete {photo} from the trash[ in Gallery]", "从[图库的]回收站里彻底删除{photo}")],
        lambda screen, t: erase(screen, t),
        arguments=lambda photo: {"file_ids": [photo.id]},
        when=_stands_out_in_trash,
        effect="removes",
    ),
    Skill(
        "gallery.empty-trash",
        "files_delete_forever",
        {},
        [("empty the trash in Gallery", "清空图库的回收站")],
        _empty_trash,
        arguments=lambda world: {"file_ids": _trashed_ids(world)},
        when=_trashed_ids,
    ),
]
