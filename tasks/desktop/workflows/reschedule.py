"""Find a free room for a workshop's new date, book it, and correct the invitation and the slides."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Document, Paragraph, Slide, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, IMPRESS, WRITER, day, documents, shuffled
from gui_gym.tasks.desktop.checks import blank_is_filled, holds, typed_into
from gui_gym.tasks.desktop.goods import dated, first_sheet, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow

_ROOMS = (_("Birch"), _("Cedar"), _("Willow"))


def _places(t: Locale) -> Params:
    folder = f"{documents(t)}/{t('Workshop')}"
    return {
        "invitation": f"{folder}/{t('Invitation')}.docx",
        "deck": f"{folder}/{t('Opening')}.pptx",
    }


def _lines(t: Locale, when: object = "[date]", where: object = "[room]") -> list[str]:
    return [t("Date: {when}", when=when), t("Room: {where}", where=where)]


def bookings(home: Home, rng: Random, t: Locale) -> None:
    """One room is free on each day, and never the workshop's own."""
    rooms, own, word = [t(room) for room in _ROOMS], rng.randrange(3), t("Workshop")
    others, rows = [t("Training"), t("Interviews"), t("Board"), t(_("Sales", "reschedule"))], []
    for offset in range(4, 9):
        free = rng.choice([index for index in range(3) if index != own])
        uses = [None if index == free else use for index, use in enumerate(shuffled(rng, others)[:3])]
        rows.append(
            [
                dated(day(offset, t)),
                *(word if (offset, index) == (4, own) else use for index, use in enumerate(uses)),
            ]
        )
    sheet = table("|".join([t("Date"), *rooms]), rows)
    home.write(f"{documents(t)}/{t('Rooms')}.xlsx", Workbook.of({t("Bookings"): sheet}))
    lines, title = _lines(t, day(4, t), rooms[own]), t("Planning workshop")
    home.write(
        _places(t)["invitation"],
        Document.of(Paragraph(title, "title"), *lines, t("Lunch is provided.")),
    )
    home.write(
        _places(t)["deck"],
        Deck.of(Slide.of(title, *lines), Slide.of(t("Agenda"), t("Goals"), t("Budget"))),
    )


def a_new_day(state: Home, rng: Random, t: Locale) -> Params:
    sheet, word, row = first_sheet(state), t("Workshop"), rng.randint(3, 6)
    own, free, when = sheet.records[2].index(word), sheet.records[row].index(None), sheet.records[row][0]
    return {
        **{**the_workbook(state), **_places(t), "word": word, "when": when, "lines": _lines(t)},
        **{"old_cell": f"{'ABCD'[own]}2", "cells": [f"{'ABCD'[free]}{row}"]},
        **{
            "blanks": {"[date]": when, "[room]": sheet.header[free]},
            "changes": {str(day(4, t)): when, sheet.header[own]: sheet.header[free]},
        },
    }


def old_booking_is_cleared(e: Evidence) -> bool:
    cells = e.state.workbook(e.params["path"])[e.params["sheet"]].cells
    return bool(cells) and e.params["old_cell"] not in cells


def free_room_is_booked(e: Evidence) -> bool:
    return holds(e, e.params["path"], e.params["sheet"], {e.params["cells"][0]: e.params["word"]})


def _invitation_has(name: str, index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        paragraph = e.state.document(e.params["invitation"]).paragraphs.get(str(index + 2), Paragraph(""))
        return blank_is_filled(e.params["lines"][index], paragraph.text, e.params["blanks"])

    return Checkpoint(check, name=f"invitation_has_the_{name}")


def _slide_has(name: str, index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        line = e.state.deck(e.params["deck"]).slides.get("1", Slide("")).lines.get(str(index + 1), "")
        return blank_is_filled(e.params["lines"][index], line, e.params["blanks"])

    return Checkpoint(check, name=f"slide_has_the_{name}")


def solve(
    screen: DesktopScreen,
    path: str,
    old_cell: str,
    cells: list[str],
    word: str,
    invitation: str,
    deck: str,
    changes: Params,
) -> Moves:
    yield from moves.open_file(screen, path)
    yield from moves.go_to(old_cell)
    yield actions.key("delete")
    yield from moves.put(cells[0], word)
    yield moves.save()
    for each in (invitation, deck):
        yield from moves.open_file(screen, each)
        yield from moves.fill_blanks(changes)
        yield moves.save()
    yield actions.done()


TASKS = [
    workflow(
        "reschedule",
        _(
            'The workshop moves to {when}. In {path}, clear its booking and enter "{word}" for the room that '
            "is free that day. Correct the date and the room in {invitation} and in {deck}. Save all three."
        ),
        files=[bookings],
        needs=[FILES, CALC, WRITER, IMPRESS],
        params=a_new_day,
        checkpoints=[
            old_booking_is_cleared,
            free_room_is_booked,
            *(
                has(name, index)
                for has in (_invitation_has, _slide_has)
                for index, name in enumerate(("date", "room"))
            ),
        ],
        allowed_side_effects=typed_into(),
        oracle=solve,
        split="test",
    )
]
