"""The photos in the phone's storage, by date and by album."""

from gui_gym.apps import App

GALLERY: App[None] = App(
    "gallery",
    version=1,
    populate=lambda rng, t, now: None,  # all of its state is in the storage
    parts=["functions", "phone", "skills", "tasks"],
    requires=["files"],
)
