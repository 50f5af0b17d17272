"""Tasks that take a photo, or what it shows, to another app."""

import datetime
import re
from collections.abc import Iterator
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Step, World, _, do, hinted, step, task
from gui_gym.apps.people import friends
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.calendar import functions as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat import functions as chat
from gui_gym.tasks.apps.chat.evidence import has_sent
from gui_gym.tasks.apps.contacts import skills as contacts
from gui_gym.tasks.apps.contacts.evidence import new_contact
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, is_trashed, partly_moved
from gui_gym.tasks.apps.files.photos import photo_name, photo_of, plant_photo, showing
from gui_gym.tasks.apps.gallery import skills
from gui_gym.tasks.apps.gallery.picks import SUBJECTS, album_is_made, bound_for, view
from gui_gym.tasks.apps.notes import skills as notes
from gui_gym.tasks.apps.notes.evidence import new_note

Shot = tuple[str, datetime.datetime, list[str]]  # a scene, when it was taken, and its text

_TRADES = (_("electrician"), _("piano tuner"), _("locksmith"), _("gardener"))
_TRADERS = (_("Dana Whitlock"), _("Felix Amari"), _("Rosa Tennant"), _("Hugo Brandt"), _("Nadia Kerr"))
_SHOWS = (_("Night of Strings"), _("Night of Brass"), _("The Winter Orchard"), _("The Winter Voyage"))
_VENUES = (_("Alder Hall"), _("Pier Theatre"), _("Lantern House"))
_BOARDS = (_("Launch plan"), _("Hiring plan"), _("Offsite plan"))
_JOBS = (
    _("Book the room"),
    _("Draft the budget"),
    _("Call the printer"),
    _("Order badges"),
    _("Update the slides"),
    _("Ask legal"),
    _("Send the survey"),
    _("Pick a date"),
)
_ALBUMS = (_("Expenses"), _("To claim"), _("Big receipts"))
# What a list may have between its items, and how it may number them.
_FILLER = re.compile(r"[-–—•·*.,;:()\[\]。，；：、（） 和及]|and")
_NUMBERINGS = ("", "123", "一二三")


def _shots(state: World, rng: Random, scene: str, texts: list[list[str]]) -> dict[str, Any]:
    """The first text is the wanted one. They are taken before 9 o'clock, when no seeded photo is."""
    days = rng.sample(range(1, 20), len(texts))
    morning = state.now.replace(hour=9, minute=30)
    times = [morning - datetime.timedelta(days=day, minutes=rng.randint(35, 120)) for day in days]
    shots = [(scene, at, lines) for at, lines in zip(times, texts, strict=True)]
    return {"shots": shots, "photo": photo_name(times[0])}


def take_the_shots(state: World, t: Locale, shots: list[Shot]) -> None:
    for scene, at, lines in shots:
        plant_photo(FILES.of(state), t, scene, at, lines)


def two_cards(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    trades, names = ([t(each) for each in rng.sample(pool, 2)] for pool in (_TRADES, _TRADERS))
    numbers = [t("425-555-01{n:02}", n=n) for n in rng.sample(range(100), 4)]
    cards = []
    for name, trade, mobile, fax in zip(names, trades, numbers[:2], numbers[2:], strict=True):
        lines = [f"{t('Mobile')}\t{mobile}", f"{t('Fax')}\t{fax}"]
        cards.append([name, trade.capitalize(), *rng.sample(lines, 2)])
    return {"trade": trades[0], "name": names[0], "number": numbers[0], **_shots(state, rng, "card", cards)}


def contact_is_saved(evidence: Evidence) -> bool:
    return new_contact(evidence, evidence.params["name"], evidence.params["number"]) is not None


CARD = task(
    "android/gallery/card-to-contact",
    _(
        "I took a photo of the {trade}'s business card. Save a new contact with just the name and "
        "the mobile number from it."
    ),
    params=two_cards,
    setup=take_the_shots,
    steps=[view("{photo}"), step(contacts.ADD(mobile="{number}"), check=contact_is_saved)],
    allowed_side_effects=[discarded],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def two_tickets(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first = rng.randrange(len(_SHOWS))
    shows, venues = [t(_SHOWS[first]), t(_SHOWS[first ^ 1])], [t(each) for each in rng.sample(_VENUES, 2)]
    evening = state.now.replace(hour=18, minute=0)
    starts = [
        evening + datetime.timedelta(days=days, minutes=15 * rng.randrange(11))
        for days in rng.sample(range(4, 40), 2)
    ]
    tickets = [
        [
            show,
            f"{t('Date')}\t{t.date(start.date(), year=True)}",
            f"{t('Starts')}\t{state.system.time(start, t)}",
            f"{t('Venue')}\t{venue}",
            f"{t('Seat')}\t{rng.choice('CDEFG')}{rng.randint(1, 30)}",
        ]
        for show, start, venue in zip(shows, starts, venues, strict=True)
    ]
    return {"show": shows[0], "start": starts[0], "venue": venues[0], **_shots(state, rng, "ticket", tickets)}


def show_is_in_the_calendar(evidence: Evidence) -> bool:
    return new_event(evidence, evidence.params["show"], evidence.params["start"], location=None) is not None


def venue_is_set(evidence: Evidence) -> bool:
    show, start, venue = (evidence.params[name] for name in ("show", "start", "venue"))
    return new_event(evidence, show, start, location=venue) is not None


def add_the_show(show: str, start: datetime.datetime, venue: str) -> Iterator[Step]:
    yield do(calendar.create, title=show, day=start.date(), start=start.time(), location=venue)


TICKET = task(
    "android/gallery/ticket-to-calendar",
    _(
        'I took a photo of my ticket for "{show}". Add an event with that title to my calendar, '
        "starting when the show does, with the venue as its location. Add no other details."
    ),
    params=two_tickets,
    setup=take_the_shots,
    steps=[view("{photo}"), add_the_show],
    checkpoints=[
        Checkpoint(show_is_in_the_calendar, 2),
        Checkpoint(venue_is_set, requires=[show_is_in_the_calendar]),
    ],
    allowed_side_effects=[discarded],
    free_fields=[ANY_CALENDAR, "calendar.events[*].end"],
    max_steps=46,
    tags=["hard", "cross-app"],
    split="test",
)


def two_boards(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    titles, jobs = [t(each) for each in rng.sample(_BOARDS, 2)], [t(each) for each in rng.sample(_JOBS, 6)]
    boards = [[titles[0], *jobs[:3]], [titles[1], *jobs[3:]]]
    return {"title": titles[0], "jobs": jobs[:3], **_shots(state, rng, "whiteboard", boards)}


def list_is_copied(evidence: Evidence) -> bool:
    """As text or as a checklist, in any order, with or without the heading, and with nothing else."""
    note = new_note(evidence, evidence.params["title"])
    if note is None or any(item.done for item in note.items.values()):
        return False
    rest = _squeezed(note.text)
    for job in map(_squeezed, evidence.params["jobs"]):
        if job not in rest:
            return False
        rest = rest.replace(job, " ", 1)
    return _FILLER.sub("", rest.replace(_squeezed(evidence.params["title"]), " ", 1)) in _NUMBERINGS


def note_is_begun(evidence: Evidence) -> list[str]:
    """A checklist is filled after its note is saved."""
    note = new_note(evidence, evidence.params["title"])
    return [f"notes.notes[{note.id}]"] if note else []


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


WHITEBOARD = task(
    "android/gallery/whiteboard-to-note",
    _(
        'I took a photo of a whiteboard headed "{title}". Write a note with that title, which holds '
        "the items on the board, word for word, and nothing else."
    ),
    params=two_boards,
    setup=take_the_shots,
    steps=[view("{photo}"), step(notes.WRITE(body=lambda jobs: "\n".join(jobs)), check=list_is_copied)],
    allowed_side_effects=[note_is_begun, discarded],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def a_photo_and_a_friend(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store, scene = FILES.of(state), rng.choice(("lighthouse", "balloons", "cake"))
    (file,), friend = showing(store, scene), rng.choice(friends(t)).name
    return {"photo": file.name, "path": store.path(file), "subject": t(SUBJECTS[scene]), "to": friend}


def photo_is_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["to"], file=evidence.params["path"])


_SHARE = do(chat.send, chat_id=lambda world, to: CHAT.of(world).named(to).id, file="{path}")
SEND_PHOTO = task(
    "android/gallery/send-photo",
    _("Send {to} my photo of {subject} in Pipit Chat, with no caption."),
    params=a_photo_and_a_friend,
    steps=[view("{photo}"), step(hinted(_SHARE, app="gallery"), check=photo_is_sent)],
    allowed_side_effects=[discarded],
    max_steps=28,
    tags=["medium", "cross-app"],
    split="train",
)


def receipts_and_a_limit(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    receipts = showing(FILES.of(state), "receipt")
    totals = sorted(photo_of(file).total for file in receipts)
    limit = totals[-rng.choice((3, 4))] // 100 + 1
    kept = [file for file in receipts if photo_of(file).total > 100 * limit]
    return {
        **bound_for(t(rng.choice(_ALBUMS)), kept),
        **{"limit": limit, "totals": [photo_of(file).total for file in kept]},
        "receipts": [file.name for file in receipts],
        "small_ids": [file.id for file in receipts if file not in kept],
    }


def small_ones_are_trashed(evidence: Evidence) -> bool:
    return all(is_trashed(evidence, key) for key in evidence.params["small_ids"])


def sum_is_noted(evidence: Evidence) -> bool:
    note, total = new_note(evidence, evidence.params["album"]), Decimal(sum(evidence.params["totals"])) / 100
    words = "grand combined add expense spent claim 总和 总数 加起来 花费 消费 报销"
    return note is not None and tells(evidence, note.text, total, words=words)


def read_and_sort(world: World, ids: list[str]) -> Iterator[Step]:
    for file in showing(FILES.of(world), "receipt"):
        yield view(file.name)
        if file.id == ids[0]:
            yield skills.NEW_ALBUM(photo=file, name="{album}")
        else:
            yield skills.MOVE(photo=file) if file.id in ids else skills.TRASH(photo=file)


SORT_RECEIPTS = task(
    "android/gallery/sort-receipts",
    _(
        "Go through my photos of receipts in Gallery. Move those with a total above ${limit} to "
        'a new album "{album}", and the other receipts to the trash. Then write a note titled "{album}" '
        "that gives the sum of the totals in that album, and nothing else."
    ),
    params=receipts_and_a_limit,
    steps=[read_and_sort, notes.WRITE(title="{album}", body=lambda t, totals: t.money(sum(totals)))],
    checkpoints=[
        Checkpoint(album_is_made),
        Checkpoint(are_moved, 2, requires=[album_is_made]),
        Checkpoint(small_ones_are_trashed, 2),
        Checkpoint(sum_is_noted, 3),
    ],
    allowed_side_effects=[partly_moved, "files.records[{small_ids}].trashed"],
    max_steps=70,
    tags=["hard", "cross-app", "long"],
    split="test",
)
