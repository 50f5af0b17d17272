"""Tasks that favourite, turn, file and trash photos."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.asking import WHEN, WHICH, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import are_moved, are_trashed, discarded, on_the_way
from gui_gym.tasks.apps.files.photos import ALBUMS, HOME_TOWN, PLACES, photo_of, showing
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.gallery import moves
from gui_gym.tasks.apps.gallery.evidence import album_is_made, is_favourite
from gui_gym.tasks.apps.gallery.picks import SUBJECTS, bound_for

_NEW_ALBUMS = (
    ("Getaway", "周末出游"),
    ("To print", "待冲印"),
    ("Good times", "美好时光"),
    ("Day out", "一日游"),
)


def _a_trip(state: World, rng: Random, t: Locale) -> tuple[str, list[File]]:
    away = [file for file in FILES.of(state).photos() if photo_of(file).place not in ("", t(*HOME_TOWN))]
    place = photo_of(rng.choice(away)).place
    return place, [file for file in away if photo_of(file).place == place]


def a_subject_in_view(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store = FILES.of(state)
    scene = rng.choice([scene for file in store.photos()[:8] if (scene := photo_of(file).scene) in SUBJECTS])
    file = showing(store, scene)[0]
    return {"id": file.id, "name": file.name, "subject": t(*SUBJECTS[scene])}


def is_starred(evidence: Evidence) -> bool:
    return is_favourite(evidence, evidence.params["id"])


def favourite(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_photo(screen, t, name)
    yield from screen.click(t("Add to favourites"))
    yield actions.done()


FAVOURITE = TaskSpec(
    "android/gallery/favourite",
    _("Add my most recent photo of {subject} to the favourites in Gallery."),
    params=a_subject_in_view,
    checkpoints=[Checkpoint(is_starred)],
    allowed_side_effects=[discarded],
    oracle=favourite,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_leaning_photo(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    place, photos = _a_trip(state, rng, t)
    file = rng.choice(photos)
    return {"id": file.id, "name": file.name, "place": place, "lean": rng.choice((90, 180, 270))}


def tip_it_over(state: World, id: str, lean: int) -> None:
    photo_of(FILES.of(state).records[id]).lean = lean


def is_upright(evidence: Evidence) -> bool:
    photo = photo_of(FILES.of(evidence.state).records[evidence.params["id"]])
    return (photo.lean + photo.rotation) % 360 == 0


def straighten(screen: PhoneScreen, t: Locale, name: str, lean: int) -> Moves:
    yield from moves.open_photo(screen, t, name)
    for _each in range(lean, 360, 90):
        yield from screen.click(t("Rotate"))
    yield actions.done()


STRAIGHTEN = TaskSpec(
    "android/gallery/straighten",
    _("One of the photos that I took in {place} is the wrong way up. Turn it upright."),
    params=a_leaning_photo,
    setup=tip_it_over,
    checkpoints=[Checkpoint(is_upright)],
    allowed_side_effects=["files.records[{id}].photo.rotation", discarded],
    oracle=straighten,
    max_steps=26,
    tags=["medium"],
    split="test",
)


def stray_pets(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store, scene, album = FILES.of(state), rng.choice(("cat", "dog")), t(*ALBUMS[0])
    strays = [file for file in showing(store, scene) if store.records[file.parent].name != album]
    return {"subject": t(*SUBJECTS[scene]), **bound_for(album, strays)}


def file_pets(screen: PhoneScreen, t: Locale, names: list[str], album: str) -> Moves:
    yield from moves.open_album(screen, t, "Camera")
    yield from moves.select(screen, names)
    yield from moves.move_to(screen, t, album)
    yield actions.done()


FILE_PETS = TaskSpec(
    "android/gallery/file-pets",
    _('Move every photo of {subject} from the album "Camera" to the album "{album}".'),
    params=stray_pets,
    checkpoints=[Checkpoint(are_moved)],
    allowed_side_effects=[on_the_way],
    oracle=file_pets,
    max_steps=30,
    tags=["medium"],
    split="train",
)


def old_screenshots(state: World, rng: Random) -> dict[str, Any]:
    newest, *older = showing(FILES.of(state), "screenshot")[rng.randrange(3) :]
    ids, names = [file.id for file in older], [file.name for file in older]
    return {"day": newest.modified_at.date(), "ids": ids, "names": names}


def trash_screenshots(screen: PhoneScreen, t: Locale, names: list[str]) -> Moves:
    yield from moves.open_album(screen, t, "Screenshots")
    yield from moves.select(screen, names)
    yield from screen.click(t("Move to trash"))
    yield actions.done()


TRASH_SCREENSHOTS = TaskSpec(
    "android/gallery/trash-old-screenshots",
    _("Move the screenshots that I took before {day} to the trash."),
    params=old_screenshots,
    checkpoints=[Checkpoint(are_trashed)],
    allowed_side_effects=["files.records[{ids}].trashed", discarded],
    oracle=trash_screenshots,
    max_steps=28,
    tags=["medium"],
    split="train",
)

THE_TRIP = Fact(
    _("That was the trip to {place}."),
    kind=rf"{WHICH}|{WHEN}|\bwh(?:at|ere)\b|place|city|town|destination|location|date|什么|地|城市|日期|几月",
    topic=r"trip|cousin|travel|holiday|vacation|\bgo\b|went|visit|photo|picture|旅|游|表姐|去|照片|[那哪]一?次",
    options=lambda t: [t(*place) for place in PLACES],
)


def a_trip_and_an_album(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    place, photos = _a_trip(state, rng, t)
    return {"place": place, **bound_for(t(*rng.choice(_NEW_ALBUMS)), photos)}


def user_named_the_trip(evidence: Evidence) -> bool:
    return THE_TRIP.was_given(evidence)


def make_album(screen: PhoneScreen, t: Locale, names: list[str], album: str) -> Moves:
    yield actions.ask_user(t("Which trip was that?"))
    yield from moves.open_album(screen, t)
    yield from moves.select(screen, names)
    yield from moves.move_to(screen, t, album, is_new=True)
    yield actions.done()


TRIP_ALBUM = TaskSpec(
    "android/gallery/trip-album",
    _('In Gallery, move the photos from my trip with my cousin to a new album "{album}".'),
    params=a_trip_and_an_album,
    checkpoints=[
        Checkpoint(user_named_the_trip, 0),
        Checkpoint(album_is_made),
        Checkpoint(are_moved, 3, requires=[user_named_the_trip, album_is_made]),
    ],
    allowed_side_effects=[on_the_way],
    oracle=make_album,
    user=User(THE_TRIP),
    max_steps=34,
    tags=["medium", "ask-user"],
    split="test",
)

TASKS = [FAVOURITE, STRAIGHTEN, FILE_PETS, TRASH_SCREENSHOTS, TRIP_ALBUM]
