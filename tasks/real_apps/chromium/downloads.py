"""Downloading a supplier's price list."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home, parsed
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import FILES
from gui_gym.tasks.desktop.moves import carry, name_of
from gui_gym.tasks.real_apps.chromium import moves
from gui_gym.tasks.real_apps.chromium.intranet import browser_of, intranet, price_list_path
from gui_gym.tasks.real_apps.chromium.markup import HOST
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, Params, task


def price_list(home: Home, supplier: str, term: int) -> Params:
    """The one for that of the intranet's `TERMS`."""
    path = price_list_path(supplier, number := home.facts["price lists"][supplier][term])
    prices = browser_of(home).pages[f"{HOST}/{path}"].decode()
    return {"supplier": supplier, "number": number, "file": name_of(path), "prices": prices}


def price_list_is_saved(e: Evidence) -> bool:
    path = f"{e.params['folder']}/{e.params['file']}"
    return bool(e.state.files.get(path) == parsed(path, e.params["prices"].encode()))


def download(screen: DesktopScreen, supplier: str, number: int) -> Moves:
    yield from moves.follow(screen, "Suppliers", supplier, f"Price list {number}")


def supplier_folders(home: Home, rng: Random, t: Locale) -> None:
    for name in home.facts["price lists"]:
        home.write(
            f"Documents/Suppliers/{name}/Terms.txt", f"{name} delivers within {rng.randint(3, 20)} days.\n"
        )


def a_current_list(state: Home, rng: Random) -> Params:
    supplier = rng.choice(list(state.facts["price lists"]))
    return {**price_list(state, supplier, 1), "folder": f"Documents/Suppliers/{supplier}"}


def no_copy_is_left(e: Evidence) -> bool:
    return not e.state.under("Downloads")


def file_price_list(screen: DesktopScreen, supplier: str, number: int, folder: str, file: str) -> Moves:
    yield from download(screen, supplier, number)
    yield from carry(screen, [f"Downloads/{file}"], folder)
    yield actions.done()


TASKS = [
    task(
        "chromium/file-price-list",
        "From the intranet, download the price list of {supplier} that is valid on March 12, 2026. Put it in "
        "{folder} under the name that it comes with, and leave nothing in Downloads.",
        files=[intranet, supplier_folders],
        needs=[CHROMIUM, FILES],
        start="chromium",
        params=a_current_list,
        checkpoints=[
            price_list_is_saved,
            Checkpoint(no_copy_is_left, weight=0, requires=[price_list_is_saved]),
        ],
        oracle=file_price_list,
        max_steps=28,
        tags=["medium"],
        split="train",
    )
]
