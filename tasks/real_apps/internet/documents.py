"""Downloads, attachments and workbooks."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions, answers
from gui_gym.core.changes import diff
from gui_gym.envs.desktop.files.home import FOLDER, Home, parsed
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, names, shuffled
from gui_gym.tasks.desktop.checks import holds, is_ordinary, typed_into
from gui_gym.tasks.desktop.goods import products, table
from gui_gym.tasks.people import colleagues
from gui_gym.tasks.real_apps.chromium import moves as web
from gui_gym.tasks.real_apps.chromium.intranet import CITIES, browser_of, intranet
from gui_gym.tasks.real_apps.chromium.markup import HOST
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves as mail
from gui_gym.tasks.real_apps.thunderbird.checks import greeted, own_words, replies
from gui_gym.tasks.real_apps.thunderbird.post import ago, mailbox_of, post, receive

_TRIPS, _OPEN_TRIPS = "Documents/Trips.xlsx", 3
_NOTE = "Here is the corrected order."


def supplier_folders(home: Home, rng: Random, t: Locale) -> None:
    for name in home.facts["price lists"]:
        home.write(
            f"Documents/Suppliers/{name}/Terms.txt", f"{name} delivers within {rng.randint(3, 20)} days.\n"
        )


def a_price_list(state: Home, rng: Random) -> Params:
    supplier, path = rng.choice(list(state.facts["price lists"].items()))
    return {
        **{"supplier": supplier, "folder": f"Documents/Suppliers/{supplier}", "file": moves.name_of(path)},
        "prices": browser_of(state).pages[f"{HOST}/{path}"].decode(),
    }


def price_list_is_filed(e: Evidence) -> bool:
    path = f"{e.params['folder']}/{e.params['file']}"
    return bool(e.state.files.get(path) == parsed(path, e.params["prices"].encode()))


def no_copy_is_left(e: Evidence) -> bool:
    return not e.state.under("Downloads")


def file_price_list(screen: DesktopScreen, supplier: str, folder: str, file: str) -> Moves:
    yield from web.follow(screen, "Suppliers", supplier, f"Price list {file.removesuffix('.csv')[-2:]}")
    yield from moves.carry(screen, [f"Downloads/{file}"], folder)
    yield actions.done()


def trips(home: Home, rng: Random, t: Locale) -> None:
    """Those that are filled in are from last year, and have its limits."""
    rows = []
    for index, (name, city) in enumerate(
        zip(shuffled(rng, names(rng, t, 6)), shuffled(rng, CITIES), strict=False)
    ):
        is_open = index >= 6 - _OPEN_TRIPS
        limit = None if is_open else home.facts["limits 2025"][city][0]
        rows.append([name, city, 2026 if is_open else 2025, rng.randint(1, 5), limit])
    home.write(
        _TRIPS, Workbook.of({"Trips": table("Traveler|City|Year|Nights|Hotel limit", shuffled(rng, rows))})
    )


def missing_limits(state: Home) -> Params:
    records = state.workbook(_TRIPS)["Trips"].records
    limits = {
        f"E{row}": state.facts["limits 2026"][city][0]
        for row, (_, city, *_, limit) in records.items()
        if not limit
    }
    return {"path": _TRIPS, "sheet": "Trips", "cells": list(limits), "limits": limits}


def limit_is_entered(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        cell = e.params["cells"][index]
        return holds(e, _TRIPS, "Trips", {cell: e.params["limits"][cell]})

    return Checkpoint(check, name=f"limit_{index + 1}_is_entered")


def enter_limits(screen: DesktopScreen, limits: dict[str, int]) -> Moves:
    yield actions.open("chromium")
    yield from web.follow(screen, "Policies", "Travel policy 2026")
    yield actions.open("calc")
    for cell, limit in limits.items():
        yield from moves.put(cell, limit)
    yield from moves.save_and_finish()


def mailed_orders(home: Home, rng: Random, t: Locale) -> None:
    first, home.facts["orders"] = rng.choice((0, 2, 6)), []
    for person, number in zip(colleagues(t)[first : first + 2], rng.sample(range(300, 900), 2), strict=True):
        items = [*products(t)[:2], *rng.sample(products(t)[2:], 4)]
        rows = shuffled(rng, [[item, rng.randint(2, 30), rng.randint(8, 180)] for item in items])
        row, quantity, file = rng.randrange(len(rows)), rng.randint(31, 90), f"order-{number}.xlsx"
        made = Home()
        made.write(file, Workbook.of({"Order": table("Item|Quantity|Unit price", rows)}))
        text = (
            f'One line of the attached order is wrong. The quantity of "{rows[row][0]}" should be {quantity}.'
        )
        subject = f"Order {number}"
        key = receive(
            home, person, subject, text, ago(rng, 1), attachments={file: made.data(file)}, is_read=False
        )
        order = {
            "name": person.name,
            "key": key,
            "subject": subject,
            "file": file,
            "path": f"Documents/{file}",
        }
        home.facts["orders"].append(order | {"cell": f"B{row + 2}", "quantity": quantity})


def an_order(state: Home, rng: Random) -> Params:
    return dict(rng.choice(state.facts["orders"]))


def order_is_saved(e: Evidence) -> bool:
    """As it came, but for the value of that one cell."""
    path, file = e.params["path"], e.params["file"]
    original = parsed(file, mailbox_of(e.start).mails[e.params["key"]].attachments[file])
    changes = diff(original, e.state.files.get(path, FOLDER).since(original))
    asked = "content.sheets[Order].cells[{cell}].value"
    return is_ordinary(e, path) and all(change.matches(asked, e.params) for change in changes)


def quantity_is_corrected(e: Evidence) -> bool:
    return holds(e, e.params["path"], "Order", {e.params["cell"]: e.params["quantity"]})


def order_is_sent_back(e: Evidence) -> bool:
    asked, file = mailbox_of(e.start).mails[e.params["key"]], e.params["file"]
    saved = parsed(file, e.state.data(e.params["path"]))
    return any(
        list(reply.attachments) == [file]
        and parsed(file, reply.attachments[file]).since(saved) == saved
        and answers.dictated(own_words(reply, asked), _NOTE, greeted(e))
        for reply in replies(e, e.params["key"])
    )


def correct_order(screen: DesktopScreen, subject: str, path: str, cell: str, quantity: int) -> Moves:
    yield from mail.read(screen, subject)
    yield from screen.click("Save", role="button")
    yield actions.key("ctrl+a")
    yield actions.type(f"~/{path}\n")
    yield from moves.open_file(screen, path)
    yield from moves.put(cell, quantity)
    yield moves.save()
    yield actions.open("thunderbird")
    yield from screen.click("Reply", role="button")
    yield actions.type(_NOTE)
    yield actions.key("ctrl+shift+a")
    yield actions.key("ctrl+l")
    yield actions.type(f"~/{path}\n")
    yield from mail.send(screen)
    yield actions.done()


TASKS = [
    task(
        "internet/file-price-list",
        "From the intranet, download the price list of {supplier} that is valid on March 12, 2026. Put it in "
        "{folder} under the name that it comes with, and leave nothing in Downloads.",
        files=[intranet, supplier_folders],
        needs=[CHROMIUM, FILES],
        start="chromium",
        params=a_price_list,
        checkpoints=[
            price_list_is_filed,
            Checkpoint(no_copy_is_left, weight=0, requires=[price_list_is_filed]),
        ],
        oracle=file_price_list,
        max_steps=28,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/hotel-limits",
        "In this workbook, fill in each missing hotel limit (for one night) from the travel policy that "
        "is in force on the intranet, and save it.",
        files=[intranet, trips],
        needs=[CALC, CHROMIUM],
        start="calc {path}",
        params=missing_limits,
        checkpoints=[limit_is_entered(index) for index in range(_OPEN_TRIPS)],
        allowed_side_effects=typed_into(),
        oracle=enter_limits,
        max_steps=30,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/correct-order",
        "{name} has mailed me an order with a mistake. Save the attachment in Documents under its own "
        "name, and make the change that the mail asks for. Then reply with that file attached and the "
        f'words "{_NOTE}"',
        files=[post, mailed_orders],
        needs=[THUNDERBIRD, CALC, FILES],
        start="thunderbird",
        params=an_order,
        checkpoints=[
            order_is_saved,
            Checkpoint(quantity_is_corrected, requires=[order_is_saved]),
            Checkpoint(order_is_sent_back, requires=[quantity_is_corrected]),
        ],
        # They are checked as in any sheet, where Calc may scale them all and the edited column may grow.
        free_fields=["files[{path}].content.sheets[Order].widths"],
        oracle=correct_order,
        max_steps=45,
        tags=["hard"],
        split="test",
    ),
]
