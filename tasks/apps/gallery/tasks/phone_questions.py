"""Questions that only a look at a photo answers."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question
from gui_gym.apps.looking import visited
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import discarded
from gui_gym.tasks.apps.files.photos import HOME_TOWN, PLACES, photo_of, showing
from gui_gym.tasks.apps.files.scenes import count_in
from gui_gym.tasks.apps.files.state import CAMERA
from gui_gym.tasks.apps.gallery import moves
from gui_gym.tasks.apps.gallery.picks import SUBJECTS

_COUNTED = {
    "cake": ("candles are on the cake", "蛋糕上有几根蜡烛"),
    "balloons": ("hot-air balloons are in the sky", "天上有几个热气球"),
}


def a_receipt(state: World, rng: Random) -> dict[str, Any]:
    file = rng.choice(showing(FILES.of(state), "receipt"))
    photo = photo_of(file)
    return {"id": file.id, "name": file.name, "shop": photo.lines[0], "cents": photo.total}


def total_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["cents"] / 100)


def read_receipt(screen: PhoneScreen, t: Locale, name: str, cents: int) -> Moves:
    yield from moves.open_photo(screen, t, name)
    yield actions.done(t.money(cents))


RECEIPT = TaskSpec(
    "android/gallery/receipt-total",
    question(_("What is the total on the receipt from {shop} that I took a photo of?"), _("the amount")),
    params=a_receipt,
    checkpoints=[Checkpoint(total_is_told)],
    allowed_side_effects=[discarded],
    oracle=read_receipt,
    max_steps=26,
    tags=["medium", "question"],
    split="train",
)


def another_shops_receipt(state: World, t: Locale, id: str) -> None:
    """There are as many receipts as ever, so that counting them tells nothing."""
    photo = photo_of(FILES.of(state).records[id])
    photo.lines = (t("Riverside Market"), *photo.lines[1:])


def look_through_the_photos(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_album(screen, t)
    yield from screen.reveal(screen.find_all(css=".shot")[-1].name)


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
    look=look_through_the_photos,
    reason=saw_all_the_receipts,
)


def a_sight(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    scene = rng.choice(("lighthouse", "balloons"))
    (file,) = showing(FILES.of(state), scene)
    return {"name": file.name, "subject": t(*SUBJECTS[scene]), "place": photo_of(file).place}


def place_is_told(evidence: Evidence) -> bool:
    rivals = [evidence.start.t(*place) for place in (*PLACES, HOME_TOWN)]
    return answers.text(evidence.answer, evidence.params["place"], rivals)


def read_place(screen: PhoneScreen, t: Locale, name: str, place: str) -> Moves:
    yield from moves.open_photo(screen, t, name)
    yield from screen.click(t("Details"))
    yield actions.done(place)


WHERE = TaskSpec(
    "android/gallery/where-taken",
    question(_("In which town did I take the photo of {subject}?"), _("the town's name")),
    params=a_sight,
    checkpoints=[Checkpoint(place_is_told)],
    allowed_side_effects=[discarded],
    oracle=read_place,
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)


def things_to_count(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    scene = rng.choice(list(_COUNTED))
    (file,) = showing(FILES.of(state), scene)
    count, subject = count_in(photo_of(file).variant), t(*SUBJECTS[scene])
    return {"name": file.name, "subject": subject, "things": t(*_COUNTED[scene]), "count": count}


def count_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["count"])


def look_and_count(screen: PhoneScreen, t: Locale, name: str, count: int) -> Moves:
    yield from moves.open_photo(screen, t, name)
    yield actions.done(str(count))


COUNT = TaskSpec(
    "android/gallery/count-in-photo",
    question(_("Find my photo of {subject}. How many {things}?"), _("the number")),
    params=things_to_count,
    checkpoints=[Checkpoint(count_is_told)],
    allowed_side_effects=[discarded],
    oracle=look_and_count,
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)

TASKS = [RECEIPT, RECEIPT_MISSING, WHERE, COUNT]
