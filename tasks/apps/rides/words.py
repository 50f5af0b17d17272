"""The names of roads, places, modes and ride classes."""

from gui_gym.apps import _
from gui_gym.tasks.apps.rides.city import Mode
from gui_gym.tasks.apps.rides.state import Category, ListName, Problem, RideClass, Shortcut, Status

AVENUES = (
    *(_("Union Ave"), _("Crown Ave"), _("Beacon Ave"), _("Grand Ave")),
    *(_("Grant Ave"), _("Summit Ave"), _("Canal Ave"), _("Liberty Ave")),
)
STREETS = (
    *(_("Alder St"), _("Birch St"), _("Elm St"), _("Fern St")),
    *(_("Holly St"), _("Ivy St"), _("Larch St"), _("Olive St")),
    *(_("Pine St"), _("Vine St")),
)
OWNERS = (
    *(_("Amber"), _("Comet"), _("Harbour"), _("Juniper")),
    *(_("Lantern"), _("Marble"), _("Nimbus"), _("Otter")),
    *(_("Pebble"), _("Robin"), _("Saffron"), _("Tulip")),
)
# Each one's icon and hue, its name in the singular and the plural, and what its places are called.
CATEGORIES: dict[Category, tuple[str, int, str, str, str]] = {
    "cafe": ("coffee", 60, _("café"), _("cafés"), _("{owner} Coffee")),
    "restaurant": ("utensils", 25, _("restaurant"), _("restaurants"), _("{owner} Bistro")),
    "pharmacy": ("pill", 150, _("pharmacy"), _("pharmacies"), _("{owner} Pharmacy")),
    "market": ("shopping-basket", 245, _("market"), _("markets"), _("{owner} Market")),
    "hotel": ("bed", 345, _("hotel"), _("hotels"), _("{owner} Hotel")),
    "gym": ("dumbbell", 300, _("gym"), _("gyms"), _("{owner} Fitness")),
    "flats": ("house", 110, _("residence"), _("residences"), _("{owner} Court")),
    "office": ("building-2", 200, _("office"), _("offices"), _("{owner} Tower")),
}
LISTS: dict[ListName, str] = {"favourites": _("Favourites"), "wishes": _("Want to go")}
SHORTCUTS: dict[Shortcut, str] = {"home": _("Home"), "work": _("Work")}
# Each with its icon.
MODES: dict[Mode, tuple[str, str]] = {
    "drive": ("car", _("by car")),
    "transit": ("tram-front", _("by metro")),
    "cycle": ("bike", _("by bike")),
    "walk": ("footprints", _("on foot")),
}
CLASSES: dict[RideClass, str] = {
    "share": _("Share"),
    "standard": _("Standard"),
    "comfort": _("Comfort"),
    "van": _("Van"),
    "lux": _("Lux"),
}
STATUSES: dict[Status, str] = {
    "requested": _("Finding a driver"),
    "scheduled": _("Scheduled"),
    "completed": _("Completed"),
    "cancelled": _("Cancelled"),
}
PROBLEMS: dict[Problem, str] = {
    "toll": _("Wrong toll"),
    "lost": _("Lost item"),
    "driving": _("Unsafe driving"),
}
DRIVERS = (
    *(_("Anton"), _("Bea"), _("Carlos"), _("Dana")),
    *(_("Emeka"), _("Farah"), _("Goran"), _("Hana")),
)
