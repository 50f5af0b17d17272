"""Downloads, attachments and workbooks."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions, answers
from gui_gym.apps import Moves
from gui_gym.apps.people import colleagues
from gui_gym.core.changes import diff
from gui_gym.envs.desktop.files.home import FOLDER, Home, parsed
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, names, shuffled
from gui_gym.tasks.desktop.checks import holds, is_ordinary, typed_into
from gui_gym.tasks.desktop.goods import products, table
from gui_gym.tasks.real_apps.chromium import moves as web
from gui_gym.tasks.real_apps.chromium.downloads import download, price_list, price_list_is_saved
from gui_gym.tasks.real_apps.chromium.intranet import CITIES, intranet
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves as mail
from gui_gym.tasks.real_apps.thunderbird.checks import greeted, own_words, replies
from gui_gym.tasks.real_apps.thunderbird.post import ago, mailbox_of, post, receive

_TRIPS, _LEDGER = "Documents/Trips.xlsx", "Documents/Invoices.xlsx"
_ROWS, _BLANKS = 6, 3
_NOTE, _PRICES_NOTE = "Here is the corrected order.", "Here is the price list."
_REQUESTS = ("Price list", "A favor", "Prices for my report", "Could you look this up?")
# Some in each of the intranet's `TERMS`.
_MONTHS = (
    ("September 2025", "November 2025"),
    ("February 2026", "May 2026"),
    ("August 2026", "October 2026"),
)


def trips(home: Home, rng: Random, t: Locale) -> None:
    """Those that are filled in are from last year, and have its limits."""
    rows = []
    for index, (name, city) in enumerate(
        zip(shuffled(rng, names(rng, t, _ROWS)), shuffled(rng, CITIES), strict=False)
    ):
        is_open = index >= _ROWS - _BLANKS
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
    return {"path": _TRIPS, "sheet": "Trips", "cells": list(limits), "values": limits}


def is_entered(name: str, index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        cell = e.params["cells"][index]
        return holds(e, e.params["path"], e.params["sheet"], {cell: e.params["values"][cell]})

    return Checkpoint(check, name=f"{name}_{index + 1}_is_entered")


def _enter(values: dict[str, int]) -> Moves:
    yield actions.open("calc")
    for cell, value in values.items():
        yield from moves.put(cell, value)
    yield from moves.save_and_finish()


def enter_limits(screen: DesktopScreen, values: dict[str, int]) -> Moves:
    yield actions.open("chromium")
    yield from web.follow(screen, "Policies", "Travel policy 2026")
    yield from _enter(values)


def ledger(home: Home, rng: Random, t: Locale) -> None:
    invoices = [(supplier, *each) for supplier, listed in home.facts["invoices"].items() for each in listed]
    blanks, rows, home.facts["blanks"] = rng.sample(range(_ROWS), _BLANKS), [], {}
    for index, (supplier, key, amount) in enumerate(rng.sample(invoices, _ROWS)):
        number = int(mailbox_of(home).mails[key].subject.split()[-1])
        rows.append([number, supplier, None if index in blanks else amount])
        if index in blanks:
            home.facts["blanks"][f"C{index + 2}"] = key, amount
    home.write(_LEDGER, Workbook.of({"Invoices": table("Invoice|Supplier|Amount", rows)}))


def missing_amounts(state: Home) -> Params:
    blanks, mails = state.facts["blanks"], mailbox_of(state).mails
    return {
        **{"path": _LEDGER, "sheet": "Invoices", "cells": list(blanks)},
        "values": {cell: amount for cell, (_, amount) in blanks.items()},
        "places": sorted((mails[key].folder, mails[key].subject) for key, _ in blanks.values()),
    }


def enter_amounts(screen: DesktopScreen, places: list[tuple[str, str]], values: dict[str, int]) -> Moves:
    yield actions.open("thunderbird")
    for folder, subject in places:
        yield from mail.open_folder(screen, folder)
        yield from mail.narrow_to(subject)
        yield from mail.read(screen, subject)
    yield from _enter(values)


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
    return _is_sent_back(e, e.state.data(e.params["path"]), _NOTE)


def _is_sent_back(e: Evidence, data: bytes, note: str) -> bool:
    """Whether a reply has these words, and this alone attached, under the name of the parameter `file`."""
    asked, file = mailbox_of(e.start).mails[e.params["key"]], e.params["file"]
    saved = parsed(file, data)
    return any(
        list(reply.attachments) == [file]
        and parsed(file, reply.attachments[file]).since(saved) == saved
        and answers.dictated(own_words(reply, asked), note, greeted(e))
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
    yield from mail.reply_with_file(screen, _NOTE, path)
    yield actions.done()


def requests_for_prices(home: Home, rng: Random, t: Locale) -> None:
    home.facts["requests"] = []
    suppliers = shuffled(rng, list(home.facts["price lists"]))
    for person, subject, supplier in zip(colleagues(t), shuffled(rng, _REQUESTS), suppliers, strict=False):
        term = rng.randrange(len(_MONTHS))
        text = f"Could you send me the price list of {supplier} for {rng.choice(_MONTHS[term])}?"
        key = receive(home, person, subject, text, ago(rng, 1), is_read=False)
        asked = {"name": person.name, "key": key, "subject": subject, "folder": "Downloads"}
        home.facts["requests"].append(asked | price_list(home, supplier, term))


def a_request(state: Home, rng: Random) -> Params:
    return dict(rng.choice(state.facts["requests"]))


def price_list_is_sent(e: Evidence) -> bool:
    return _is_sent_back(e, e.params["prices"].encode(), _PRICES_NOTE)


def send_price_list(screen: DesktopScreen, subject: str, supplier: str, number: int, file: str) -> Moves:
    yield from mail.read(screen, subject)
    yield actions.open("chromium")
    yield from download(screen, supplier, number)
    yield actions.open("thunderbird")
    yield from mail.reply_with_file(screen, _PRICES_NOTE, f"Downloads/{file}")
    yield actions.done()


TASKS = [
    task(
        "internet/hotel-limits",
        "In this workbook, fill in each missing hotel limit (for one night) from the travel policy that "
        "is in force on the intranet, and save it.",
        files=[intranet, trips],
        needs=[CALC, CHROMIUM],
        start="calc {path}",
        params=missing_limits,
        checkpoints=[is_entered("limit", index) for index in range(_BLANKS)],
        allowed_side_effects=typed_into(),
        oracle=enter_limits,
        max_steps=30,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/invoice-amounts",
        "In this workbook, fill in each missing amount from the invoice that was mailed to me, and save it.",
        files=[post, ledger],
        needs=[CALC, THUNDERBIRD],
        start="calc {path}",
        params=missing_amounts,
        checkpoints=[is_entered("amount", index) for index in range(_BLANKS)],
        allowed_side_effects=typed_into(),
        oracle=enter_amounts,
        max_steps=40,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/send-price-list",
        "{name} has mailed me to ask for a price list. Download just that one from the intranet, into "
        f'Downloads. Then reply with that file attached and the words "{_PRICES_NOTE}"',
        files=[intranet, post, requests_for_prices],
        needs=[THUNDERBIRD, CHROMIUM],
        start="thunderbird",
        params=a_request,
        checkpoints=[price_list_is_saved, price_list_is_sent],
        oracle=send_price_list,
        max_steps=32,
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
