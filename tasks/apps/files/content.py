"""Seeded storage."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.tasks.apps.files.documents import add_documents
from gui_gym.tasks.apps.files.photos import add_photos
from gui_gym.tasks.apps.files.state import ROOT_ID, STANDARD, File, Store

_SET_UP = datetime.datetime(2025, 6, 14, 18, 5)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Store:
    store = Store({ROOT_ID: File(ROOT_ID, "", ROOT_ID, _SET_UP, is_folder=True)})
    for key, name in STANDARD.items():
        store.records[key] = File(key, ROOT_ID, name, _SET_UP, is_folder=True)
    add_documents(store, rng, t, now)
    add_photos(store, rng, t, now)
    return store
