"""Seeded notes."""

import datetime
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.bulk import with_names
from gui_gym.tasks.apps.notes.state import Colour, Notebook, Shelf

# Titles come in look-alike pairs. `{n}` is a number that the seed draws.
_NOTES = (
    (_("Bike lock"), _("The code is {n}.")),
    (_("Gym locker"), _("The code is {n}. Bring a towel.")),
    (_("Office door"), _("The code is {n}. Press # after it.")),
    (_("Storage unit"), _("The code is {n}. Open until 8 pm.")),
    (_("Gift ideas"), _("A cookbook for {brother}, a scarf for Mom.")),
    (_("Gift ideas, work"), _("Good tea, or a desk plant.")),
    (_("Books to read"), _("Ask {colleague} about the one on rivers.")),
    (_("Films to watch"), _("The one about the lighthouse keeper.")),
    (_("Pancakes"), _("Two eggs, a cup of flour, a cup of milk.")),
    (_("Tomato soup"), _("Roast the tomatoes first, with garlic.")),
    (_("Car service"), _("Ask about the noise in the left wheel.")),
    (_("Paint colours"), _("Sage for the hall, white for the doors.")),
    (_("Talk outline"), _("Start with the customer's story.")),
    (_("Garden plan"), _("Sow the beans after the last frost.")),
)
_LISTS = (
    (_("Groceries"), _("Milk,Eggs,Spinach,Rice,Apples,Yogurt,Coffee")),
    (_("Packing list"), _("Passport,Charger,Socks,Raincoat,Toothbrush,Sunglasses")),
    (_("Weekend jobs"), _("Laundry,Water plants,Fix the tap,Wash the car,Recycling,Vacuum")),
)
_SHELVES: tuple[Shelf, ...] = ("archive", "archive", "trash", "trash", "trash")


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Notebook:
    notebook, codes = Notebook(), rng.sample(range(1000, 10000), len(_NOTES))
    ages = (
        datetime.timedelta(hours=hours) for hours in rng.sample(range(2, 1500), len(_NOTES) + len(_LISTS))
    )
    for (title, body), code in zip(_NOTES, codes, strict=True):
        notebook.add(t(title), with_names(t, body, n=code), now - next(ages))
    plain = rng.sample(list(notebook.notes.values()), len(_SHELVES) + 1)
    plain.pop().pinned = True
    for note, shelf in zip(plain, _SHELVES, strict=True):
        note.shelf = shelf
    for title, items in _LISTS:
        note = notebook.add(t(title), "", now - next(ages))
        for text in rng.sample(t(items).split(","), 5):
            note.add_item(text, done=rng.random() < 0.2)
    for note in notebook.notes.values():
        note.colour = rng.choice(get_args(Colour)) if rng.random() < 0.5 else "none"
    return notebook
