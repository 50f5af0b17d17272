"""Photos of crowded shelves, on which a product is known by its shape and its colour."""

from collections import Counter
from itertools import product

from gui_gym.apps import Params, Step, _, do, people
from gui_gym.tasks.apps.bulk import pieces
from gui_gym.tasks.apps.files.shapes import box, fill, group, words
from gui_gym.tasks.apps.files.state import DOCUMENTS, Photo
from gui_gym.tasks.apps.notes.functions import tick_item
from gui_gym.tasks.hard.android.cases import THE_AMOUNT, Case, for_items, hard_task

_PRODUCTS = _(
    "Chilli oil|Sesame oil|Rice vinegar|Soy sauce|Plum sauce|Bean paste|Broth|Honey|Syrup|Mustard|Pickles|"
    "Curry paste"
)
_COLOUR_NAMES, _SHAPE_NAMES = _("red|blue|green|yellow"), _("bottle|jar|carton")
_COLOURS = ("#d23b32", "#2f6fd0", "#2f9a4f", "#e8b90f")
# Each stands on the origin.
_SHAPES = (
    "M-9 0v-30l6 -10v-14h6v14l6 10v30z",
    "M-14 0v-26l4 -4v-6h20v6l4 4v26z",
    "M-12 0v-38l12 -12l12 12v38z",
)
_LOOKS = list(product(range(len(_COLOURS)), range(len(_SHAPES))))
_BOARDS, _PLACES, _FILLED = 7, 10, 54


def _rack(case: Case, number: int) -> tuple[Photo, Counter[int]]:
    """With how many it holds of each of the looks."""
    rng, title = case.rng, case.t("Rack {number}", number=number)
    parts = [box("#f3eee4", 0, 0, 400, 640), words(title, 200, 34, 20, 300, anchor="middle", weight=700)]
    parts += [box("#8a6a48", 6, 122 + 82 * board, 388, 8) for board in range(_BOARDS)]
    looks = [*range(len(_LOOKS)), *rng.choices(range(len(_LOOKS)), k=_FILLED - len(_LOOKS))]
    for look, place in zip(looks, rng.sample(range(_BOARDS * _PLACES), _FILLED), strict=True):
        (board, across), (colour, shape) = divmod(place, _PLACES), _LOOKS[look]
        body = fill(_COLOURS[colour], _SHAPES[shape]) + box("#fff", -6, -20, 12, 10)
        parts.append(group(f"translate({29 + 38 * across + rng.randint(-3, 3)} {122 + 82 * board})", body))
    return Photo("sheet", lines=tuple(parts)), Counter(looks)


def _storeroom(case: Case) -> tuple[Params, list[str], list[str], list[int]]:
    """The products' names, their descriptions, and how many there are of each."""
    t, rng, names = case.t, case.rng, case.words(_PRODUCTS, len(_LOOKS))
    album, (first, in_first), (second, in_second) = t("Storeroom"), _rack(case, 1), _rack(case, 2)
    case.album(album, [second, first], 2)
    case.album(album, [_rack(case, rng.randint(1, 2))[0]], 16)
    counts, (broken, brought, expected) = (
        [in_first[look] + in_second[look] for look in range(len(_LOOKS))],
        rng.sample(range(len(_LOOKS)), 3),
    )
    counts[broken] -= 1
    counts[brought] += (more := rng.randint(2, 4))
    news = t(
        "{broken}: I dropped one after the photos were taken.|{brought}: I put {more} more on the rack "
        "after the photos.|{expected}: 5 are on order, but have not come yet.",
        broken=names[broken],
        brought=names[brought],
        more=more,
        expected=names[expected],
    )
    cook = rng.choice(people.friends(t)[2:])
    case.texts(
        case.contact(cook).mobile,
        [(1, text) for line in rng.sample(news.split("|"), 3) for text in (line, *case.small_talk(1))],
    )
    colours, shapes = pieces(t, _COLOUR_NAMES), pieces(t, _SHAPE_NAMES)
    described = [
        t("{name} ({colour} {shape})", name=name, colour=colours[colour], shape=shapes[shape])
        for name, (colour, shape) in zip(names, _LOOKS, strict=True)
    ]
    return {"album": album, "cook": cook.name}, names, described, counts


def _listed(case: Case, title: str, lines: list[str]) -> str:
    key = case.t("Bottles have a long neck, jars are short and wide, and cartons have a pointed top.")
    return case.document(
        f"{DOCUMENTS}/{title}.pdf", [title, key, *case.rng.sample(lines, len(lines))], 25
    ).name


def _low_stock(case: Case) -> Params:
    t, rng, (params, names, described, counts) = case.t, case.rng, _storeroom(case)
    low = rng.sample(range(len(names)), rng.randint(5, 7))
    lines = [
        f"{text}\t{count + (look in low)}"
        for look, (text, count) in enumerate(zip(described, counts, strict=True))
    ]
    listing, note = _listed(case, t("Minimum stock"), lines), case.note(t("To reorder"), [], 9)
    keys = {look: note.add_item(names[look]).id for look in rng.sample(range(len(names)), len(names))}
    items = [{"note_id": note.id, "item_id": key} for look, key in keys.items() if look in low]
    return {**params, "listing": listing, "note": note.title, "items": items}


def _ticked(note_id: str, item_id: str) -> Step:
    return do(tick_item, note_id=note_id, item_id=item_id, done=True)


REORDER = hard_task(
    "tick-low-stock",
    _(
        'In my note "{note}", tick each product of which we now have fewer than the file "{listing}" asks '
        'for. Count them on the latest photo of each rack in the Gallery album "{album}", and allow for '
        "what {cook} has texted me since."
    ),
    _low_stock,
    for_items(5, "product", _ticked),
    max_steps=100,
    tags=["seeing"],
    split="train",
)


def _worth(case: Case) -> Params:
    t, (params, _names, described, counts) = case.t, _storeroom(case)
    prices = case.rng.sample(range(200, 1400, 25), len(counts))
    lines = [f"{text}\t{t.money(cents)}" for text, cents in zip(described, prices, strict=True)]
    total = sum(count * cents for count, cents in zip(counts, prices, strict=True))
    return {**params, "listing": _listed(case, t("Unit prices"), lines), "total": total}


VALUE = hard_task(
    "value-of-stock",
    _(
        'What is all the stock in the storeroom worth now, at the prices in the file "{listing}"? Count it '
        'on the latest photo of each rack in the Gallery album "{album}", and allow for what {cook} has '
        "texted me since."
    ),
    _worth,
    [THE_AMOUNT],
    max_steps=90,
    tags=["seeing", "question"],
    split="train",
)
