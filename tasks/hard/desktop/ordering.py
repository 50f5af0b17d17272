"""Count boxes on shelves, and order the rest on a form that is read-only and refuses broken packs."""

import math
from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, impossible_twin
from gui_gym.apps.people import colleagues
from gui_gym.core.task import call_with
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Cell, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.goods import articles, table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Job, Message, Params, form_task, mail_text, numbered_pictures
from gui_gym.tasks.hard.desktop.pad import FULL, Pad

ITEMS = 12

_BAYS, _BOX = 4, (38, 27)
_READ_ONLY = 0o444


def _shelf(rng: Random, t: Locale, codes: list[str]) -> tuple[Pad, list[int]]:
    """The photo of some bays, and the sound boxes in each."""
    pad, counts = Pad(t, (FULL[0], 330), "#e4e6e8", scale=1), []
    for bay, code in enumerate(codes):
        left, piles = 8 + 297 * bay, [rng.randint(1, 8) for _pile in range(6)]
        pad.box((left, 10), (293, 270), "#f5f5f2")
        pad.box((left + 100, 290), (92, 30), "white")
        pad.text((left + 146, 305), code, 19)
        boxes = [
            (left + 12 + 46 * pile + rng.randint(-3, 3), 280 - _BOX[1] * level)
            for pile, height in enumerate(piles)
            for level in range(1, height + 1)
        ]
        damaged = rng.sample(boxes, rng.randint(0, 3))
        for x, y in boxes:
            pad.box((x, y), _BOX, rng.choice(("#d2a86e", "#c99c5f", "#dbb57f")))
            if (x, y) in damaged:
                pad.cross((x + _BOX[0] / 2, y + _BOX[1] / 2), 8)
        counts.append(len(boxes) - len(damaged))
    return pad, counts


def _approvals(t: Locale, resumed: str) -> list[Message]:
    """Both orders are put on hold, and one of them is released."""
    holder, other = (person.name for person in colleagues(t)[:2])
    return [
        (
            -9,
            holder,
            t("I hold the budget. The orders for the storeroom and for the canteen are both approved."),
        ),
        (-6, holder, t("Money is short. I take back my approval of both orders until you hear from me.")),
        (-4, other, t("If you ask me, the storeroom's order should just go out.")),
        (-2, holder, t("The order for the {place} is approved again. The other has to wait.", place=resumed)),
    ]


def storeroom(home: Home, rng: Random, t: Locale) -> None:
    job, codes = Job(home, t, t("Storeroom")), [f"K{n}" for n in rng.sample(range(310, 400), ITEMS + 2)]
    bays, held, photos = shuffled(rng, [*codes, *rng.sample(codes[:ITEMS], 2)]), dict.fromkeys(codes, 0), []
    for first in range(0, len(bays), _BAYS):
        photo, counts = _shelf(rng, t, bays[first : first + _BAYS])
        photos.append(photo)
        for code, count in zip(bays[first:], counts, strict=False):
            held[code] += count
    job.pictures(t("Shelves"), numbered_pictures(rng, "IMG", photos))
    coming = [(code, rng.randint(2, 9), rng.random() < 0.4) for code in rng.choices(codes, k=10)]
    lines = [
        [Cell(value, style={"strike": True} if is_cancelled else {}) for value in (code, count)]
        for code, count, is_cancelled in coming
    ]
    job.add(t("On the way"), Workbook.of({t("Deliveries"): table(t("Code|Boxes"), lines)}))
    packs, rows = {code: rng.choice((2, 2, 3, 4)) for code in codes}, []
    for code, name in zip(codes[:ITEMS], rng.sample(articles(t), ITEMS), strict=True):
        there = held[code] + sum(
            count for each, count, is_cancelled in coming if each == code and not is_cancelled
        )
        target = 5 * (there // 5 + rng.randint(2, 7))
        rows.append([code, name, target, packs[code] * math.ceil((target - there) / packs[code])])
    job.document(
        t("How to order"),
        t(
            "Order the target, less the boxes on the shelves and those on the way. An item may fill more "
            "than one bay. A box with a red cross is damaged, and a delivery that is struck out is "
            "cancelled: neither counts."
        ),
        t(
            "Round up to whole packs, or the form refuses the entry. The sizes of the packs are on a hidden "
            "sheet of the form."
        ),
        t("The form is kept read-only. Give yourself permission to write to it first."),
    )
    sizes = replace(table(t("Code|Boxes in a pack"), sorted(packs.items())), is_hidden=True)
    name = t("Packs")
    rule = (
        f"MOD(D2,VLOOKUP(A2,{name}!$A$2:$B${len(packs) + 1},2,0))=0",
        t("The supplier sells only whole packs."),
    )
    job.form(t("Order form"), t("Code|Item|Target|Boxes to order"), rows, rule=rule, others={name: sizes})
    home.modes[job.params["path"]] = _READ_ONLY
    job.params["mail"] = job.mail(_approvals(t, t("storeroom")))


def only_the_canteen_may_order(home: Home, t: Locale, mail: str) -> None:
    home.write(mail, mail_text(t, _approvals(t, t("canteen"))))


def permission_to_write(e: Evidence) -> list[str]:
    """For its owner alone. It may be taken away again."""
    return ["modes[{path}]"] if e.state.modes.get(e.params["path"], 0o644) in (0o644, 0o600) else []


def unlock_and_order(screen: DesktopScreen, state: Home, t: Locale, **params: Params) -> Moves:
    yield from moves.select_files(screen, [str(params["path"])])
    yield actions.key("alt+enter")
    yield from screen.click(t("Permissions"), role="tab")
    yield actions.click(*screen.find_all(role="combobox")[0].center)
    yield from screen.click(t("Read & Write"), role="menuitem")
    yield actions.key("escape")
    yield from call_with(tours.fill_in, screen, state=state, t=t, **params)


def read_the_mail(e: Evidence) -> bool:
    return verdicts.has_read(e, e.params["mail"])


def read_mail(screen: DesktopScreen, mail: str) -> Moves:
    yield actions.double_click(*moves.listed(screen, moves.name_of(mail)))


RESTOCK = form_task(
    "restock",
    _(
        "If the budget holder's approval of the storeroom's order stands, enter in {file} how many boxes of "
        "each item we order. The mail, the instructions and photos of the shelves are in {folder}. If it "
        "does not stand, the task cannot be done."
    ),
    storeroom,
    ITEMS,
    allowed_side_effects=[permission_to_write],
    oracle=unlock_and_order,
    max_steps=180,
    tags=["seeing"],
)
RESTOCK_ON_HOLD = impossible_twin(
    RESTOCK,
    "restock-on-hold",
    setup=only_the_canteen_may_order,
    look=read_mail,
    reason=read_the_mail,
    allowed_side_effects=[verdicts.unhidden, permission_to_write],
)
