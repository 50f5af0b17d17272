"""A long task: sort the receipts by what they say, and add some up."""

from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import are_moved, is_trashed, on_the_way
from gui_gym.tasks.apps.files.photos import photo_of, showing
from gui_gym.tasks.apps.gallery import moves
from gui_gym.tasks.apps.gallery.evidence import album_is_made
from gui_gym.tasks.apps.gallery.picks import bound_for
from gui_gym.tasks.apps.notes import moves as notes
from gui_gym.tasks.apps.notes.evidence import new_note

_ALBUMS = (("Expenses", "报销"), ("To claim", "待报销"), ("Big receipts", "大额小票"))


def receipts_and_a_limit(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    receipts = showing(FILES.of(state), "receipt")
    totals = sorted(photo_of(file).total for file in receipts)
    limit = totals[-rng.choice((3, 4))] // 100 + 1
    kept = [file for file in receipts if photo_of(file).total > 100 * limit]
    return {
        **bound_for(t(*rng.choice(_ALBUMS)), kept),
        **{"limit": limit, "totals": [photo_of(file).total for file in kept]},
        "receipts": [file.name for file in receipts],
        "small_ids": [file.id for file in receipts if file not in kept],
    }


def small_ones_are_trashed(evidence: Evidence) -> bool:
    return all(is_trashed(evidence, key) for key in evidence.params["small_ids"])


def sum_is_noted(evidence: Evidence) -> bool:
    note, total = new_note(evidence, evidence.params["album"]), Decimal(sum(evidence.params["totals"])) / 100
    words = "grand combined add expense spent claim 总和 总数 加起来 花费 消费 报销"
    return note is not None and tells(evidence, note.text, total, words=words)


def sort_receipts(
    screen: PhoneScreen, t: Locale, receipts: list[str], names: list[str], album: str, totals: list[int]
) -> Moves:
    yield from moves.open_album(screen, t)
    for name in receipts:
        yield from screen.click(name)
        if name in names:
            yield from moves.move_to(screen, t, album, is_new=name == names[0])
        else:
            yield from screen.click(t("Move to trash"))
        if name != receipts[-1]:
            yield actions.back()
    yield from notes.write(screen, t, album, t.money(sum(totals)))
    yield actions.done()


SORT_RECEIPTS = TaskSpec(
    "android/gallery/sort-receipts",
    _(
        "Go through my photos of receipts in Gallery. Move those with a total above ${limit} to "
        'a new album "{album}", and the other receipts to the trash. Then write a note titled "{album}" '
        "that gives the sum of the totals in that album, and nothing else."
    ),
    params=receipts_and_a_limit,
    checkpoints=[
        Checkpoint(album_is_made),
        Checkpoint(are_moved, 2, requires=[album_is_made]),
        Checkpoint(small_ones_are_trashed, 2),
        Checkpoint(sum_is_noted, 3),
    ],
    allowed_side_effects=[on_the_way, "files.records[{small_ids}].trashed"],
    oracle=sort_receipts,
    max_steps=70,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [SORT_RECEIPTS]
