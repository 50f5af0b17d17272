"""The surroundings of a hard world's phone: many more networks and devices, with names that look alike."""

from random import Random

from gui_gym.apps import World, _, new_id
from gui_gym.tasks.apps.bulk import pairs, pieces
from gui_gym.tasks.apps.settings import SETTINGS
from gui_gym.tasks.apps.settings.content import a_password
from gui_gym.tasks.apps.settings.state import Device, Kind

MISHAPS = {
    "join_network": _("Couldn't connect: the network did not respond. Try again."),
    "pair_device": _("Couldn't pair: the device did not respond. Try again."),
}

_HOSTS = _(
    "Larch Hotel|Larch Hostel|Pier Library|Pier Ferry|Summit Lodge|Summit Labs|Copper Diner|Cooper Dental"
)
_ENDINGS = ("2.4G", "5G", "EXT", "B1", "B2")
_NEARBY, _SAVED = 10, 22
_MAKES: tuple[tuple[str, Kind], ...] = (
    ("Tidewell Dock", "speaker"),
    ("Tidewell Bar", "speaker"),
    ("Stridon Band", "watch"),
    ("Keyvane Slim", "keyboard"),
    ("Orrin Air", "laptop"),
    ("Quillon Sport", "headphones"),
)


def harden(world: World, rng: Random) -> None:
    settings = SETTINGS.of(world)
    for place, (host, ending) in enumerate(pairs(rng, _NEARBY + _SAVED, pieces(world.t, _HOSTS), _ENDINGS)):
        signal = rng.randint(1, 3) if place < _NEARBY else 0
        settings.add_network(f"{host} {ending}", a_password(rng), signal, saved=not signal)
    for place, ((make, kind), number) in enumerate(pairs(rng, 14, _MAKES, (20, 21, 120, 210))):
        device = Device(new_id(settings.devices, make, number), f"{make} {number}", kind, paired=place < 5)
        settings.devices[device.id] = device
