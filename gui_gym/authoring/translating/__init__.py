"""Write the catalogues of a language, and say how much of it is done. See docs/translations.md."""

from gui_gym.authoring.translating.catalogues import Progress, installed_folders, progress, update
from gui_gym.authoring.translating.extraction import Texts, texts_in

__all__ = ["Progress", "Texts", "installed_folders", "progress", "texts_in", "update"]
