"""Tasks in Gallery: sorting photos, and questions that only a look at one answers."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, answer, ask, do, hinted, impossible_twin, look, step, task
from gui_gym.apps.looking import visited
from gui_gym.asking import WHEN, WHICH, Fact
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files import functions as files
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, partly_moved
from gui_gym.tasks.apps.files.old_photos import FURTHER_PLACES
from gui_gym.tasks.apps.files.photos import ALBUMS, HOME_TOWN, PLACES, photo_of, showing
from gui_gym.tasks.apps.files.scenes import count_in
from gui_gym.tasks.apps.files.state import CAMERA, PICTURES, File
from gui_gym.tasks.apps.gallery import functions, skills
from gui_gym.tasks.apps.gallery.picks import SUBJECTS, album_is_made, bound_for, view

_NEW_ALBUMS = (_("Getaway"), _("To print"), _("Good times"), _("Day out"))
_COUNTED = {"cake": _("candles are on the cake"), "balloons": _("hot-air balloons are in the sky")}


def _album(path: str) -> Step:
    return look(lambda world: f"gallery:/album/{FILES.of(world).find(path).id}")


def _a_trip(state: World, rng: Random, t: Locale) -> tuple[str, list[File]]:
    away = [file for file in FILES.of(state).photos() if photo_of(file).place not in ("", t(HOME_TOWN))]
    place = photo_of(rng.choice(away)).place
    return place, [file for file in away if photo_of(file).place == place]


def a_subject_in_view(state: World, rng: Random, t: Locale) -> Params:
    store = FILES.of(state)
    scenes = [scene for file in store.photos()[:8] if (scene := photo_of(file).scene) in SUBJECTS]
    if t.is_hard:
        scenes = [scene for scene in SUBJECTS if not photo_of(showing(store, scene)[0]).favourite]
    scene = rng.choice(scenes)
    file = showing(store, scene)[0]
    return {"id": file.id, "name": file.name, "subject": t(SUBJECTS[scene])}


FAVOURITE = task(
    "android/gallery/favourite",
    _("Add my most recent photo of {subject} to the favourites in Gallery."),
    params=a_subject_in_view,
    steps=[skills.FAVOURITE(photo="{id}")],
    allowed_side_effects=[discarded],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_leaning_photo(state: World, rng: Random, t: Locale) -> Params:
    place, photos = _a_trip(state, rng, t)
    file = rng.choice(photos)
    return {"id": file.id, "name": file.name, "place": place, "lean": rng.choice((90, 180, 270))}


def tip_it_over(state: World, id: str, lean: int) -> None:
    photo_of(FILES.of(state).records[id]).lean = lean


def turn_upright(id: str, lean: int) -> list[Step]:
    return [do(functions.rotate, photo_id=id) for _quarter in range(lean, 360, 90)]


STRAIGHTEN = task(
    "android/gallery/straighten",
    _("One of the photos that I took in {place} is the wrong way up. Turn it upright."),
    params=a_leaning_photo,
    setup=tip_it_over,
    steps=[turn_upright],
    allowed_side_effects=["files.records[{id}].photo.rotation", discarded],
    max_steps=26,
    tags=["medium"],
    split="test",
)


def stray_pets(state: World, rng: Random, t: Locale) -> Params:
    store, scene, album = FILES.of(state), rng.choice(("cat", "dog")), t(ALBUMS[0])
    strays = [file for file in showing(store, scene) if store.records[file.parent].name != album]
    return {"subject": t(SUBJECTS[scene]), **bound_for(album, strays)}


_FILE_THEM = do(
    functions.move_to_album,
    photo_ids="{ids}",
    album_id=lambda world, album: skills.ALBUM.read(album, world, {}).id,
)
FILE_PETS = task(
    "android/gallery/file-pets",
    _('Move every photo of {subject} from the album "Camera" to the album "{album}".'),
    params=stray_pets,
    steps=[_album(CAMERA), step(_FILE_THEM, check=are_moved)],
    allowed_side_effects=[partly_moved],
    max_steps=30,
    tags=["medium"],
    split="train",
)


def old_screenshots(state: World, rng: Random) -> Params:
    first = -rng.randint(6, 11) if state.t.is_hard else rng.randrange(3)
    newest, *older = showing(FILES.of(state), "screenshot")[first:]
    ids, names = [file.id for file in older], [file.name for file in older]
    return {"day": newest.modified_at.date(), "ids": ids, "names": names}


TRASH_SCREENSHOTS = task(
    "android/gallery/trash-old-screenshots",
    _("Move the screenshots that I took before {day} to the trash."),
    params=old_screenshots,
    steps=[_album(f"{PICTURES}/Screenshots"), hinted(do(files.trash, files="{ids}"), app="gallery")],
    allowed_side_effects=["files.records[{ids}].trashed", discarded],
    max_steps=28,
    tags=["medium"],
    split="train",
)

THE_TRIP = Fact(
    _("That was the trip to {place}."),
    kind=rf"{WHICH}|{WHEN}|\bwh(?:at|ere)\b|place|city|town|destination|location|date|什么|地|城市|日期|几月",
    topic=r"trip|cousin|travel|holiday|vacation|\bgo\b|went|visit|photo|picture|旅|游|表姐|去|照片|[那哪]一?次",
    options=lambda t: [t(place) for place in (*PLACES, *FURTHER_PLACES * t.is_hard)],
)


def a_trip_and_an_album(state: World, rng: Random, t: Locale) -> Params:
    place, photos = _a_trip(state, rng, t)
    return {"place": place, **bound_for(t(rng.choice(_NEW_ALBUMS)), photos)}


def user_named_the_trip(evidence: Evidence) -> bool:
    return THE_TRIP.was_given(evidence)


TRIP_ALBUM = task(
    "android/gallery/trip-album",
    _('In Gallery, move the photos from my trip with my cousin to a new album "{album}".'),
    params=a_trip_and_an_album,
    steps=[
        ask(THE_TRIP, _("Which trip was that?")),
        do(functions.move_to_new_album, photo_ids="{ids}", name="{album}"),
    ],
    checkpoints=[
        Checkpoint(user_named_the_trip, 0),
        Checkpoint(album_is_made),
        Checkpoint(are_moved, 3, requires=[user_named_the_trip, album_is_made]),
    ],
    allowed_side_effects=[partly_moved],
    max_steps=34,
    tags=["medium", "ask-user"],
    split="test",
)


def a_receipt(state: World, rng: Random) -> Params:
    file = rng.choice(showing(FILES.of(state), "receipt"))
    photo = photo_of(file)
    return {"id": file.id, "name": file.name, "shop": photo.lines[0], "cents": photo.total}


RECEIPT = task(
    "android/gallery/receipt-total",
    _("What is the total on the receipt from {shop} that I took a photo of?"),
    params=a_receipt,
    steps=[
        view("{name}"),
        answer(lambda cents: cents / 100, _("the amount"), says=lambda t, cents: t.money(cents)),
    ],
    allowed_side_effects=[discarded],
    max_steps=26,
    tags=["medium", "question"],
    split="train",
)


def another_shops_receipt(state: World, t: Locale, id: str) -> None:
    """There are as many receipts as ever, so that counting them tells nothing."""
    photo = photo_of(FILES.of(state).records[id])
    photo.lines = (t("Riverside Market"), *photo.lines[1:])


def saw_all_the_receipts(evidence: Evidence) -> bool:
    """It opened each, or scrolled past them in Gallery, whose tiles can be read. No tool tells a shop."""
    store = FILES.of(evidence.start)
    receipts = showing(store, "receipt")
    if all(visited(evidence, f"gallery:/photo?*id={f.id}*", f"files:/file/{f.id}") for f in receipts):
        return True
    if evidence.url not in ("gallery:/", f"gallery:/album/{store.find(CAMERA).id}"):
        return False
    older = {
        file.name for file in store.photos() if file.modified_at.date() < receipts[-1].modified_at.date()
    }
    return not older.isdisjoint(evidence.shown().splitlines())


RECEIPT_MISSING = impossible_twin(
    RECEIPT,
    "receipt-total-missing",
    setup=another_shops_receipt,
    # The place of the oldest photo heads the end of the grid.
    look=[look("gallery:/", lambda world: photo_of(FILES.of(world).photos()[-1]).place)],
    reason=saw_all_the_receipts,
)


def a_sight(state: World, rng: Random, t: Locale) -> Params:
    scene = rng.choice(("lighthouse", "balloons"))
    (file,) = showing(FILES.of(state), scene)
    return {"name": file.name, "subject": t(SUBJECTS[scene]), "place": photo_of(file).place}


WHERE = task(
    "android/gallery/where-taken",
    _("In which town did I take the photo of {subject}?"),
    params=a_sight,
    steps=[view("{name}", "{place}"), answer("{place}", _("the town's name"), rivals=[*PLACES, HOME_TOWN])],
    allowed_side_effects=[discarded],
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)


def things_to_count(state: World, rng: Random, t: Locale) -> Params:
    scene = rng.choice(list(_COUNTED))
    (file,) = showing(FILES.of(state), scene)
    count, subject = count_in(photo_of(file).variant), t(SUBJECTS[scene])
    return {"name": file.name, "subject": subject, "things": t(_COUNTED[scene]), "count": count}


COUNT = task(
    "android/gallery/count-in-photo",
    _("Find my photo of {subject}. How many {things}?"),
    params=things_to_count,
    steps=[view("{name}"), answer("{count}", _("the number"))],
    allowed_side_effects=[discarded],
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)
