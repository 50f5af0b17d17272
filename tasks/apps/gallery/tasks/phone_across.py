"""Tasks that take a photo, or what it shows, to another app."""

import datetime
import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import friends
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.chat import moves as chat
from gui_gym.tasks.apps.chat.evidence import has_sent
from gui_gym.tasks.apps.chat.phone import PHONE as CHAT
from gui_gym.tasks.apps.contacts import moves as contacts
from gui_gym.tasks.apps.contacts.evidence import new_contact
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import discarded
from gui_gym.tasks.apps.files.moves import share
from gui_gym.tasks.apps.files.photos import photo_name, plant_photo, showing
from gui_gym.tasks.apps.gallery import moves
from gui_gym.tasks.apps.gallery.picks import SUBJECTS
from gui_gym.tasks.apps.notes import moves as notes
from gui_gym.tasks.apps.notes.evidence import new_note

Shot = tuple[str, datetime.datetime, list[str]]  # a scene, when it was taken, and its text

_TRADES = (
    ("electrician", "电工"),
    ("piano tuner", "钢琴调音师"),
    ("locksmith", "开锁师傅"),
    ("gardener", "园艺师"),
)
_TRADERS = (
    ("Dana Whitlock", "邓文涛"),
    ("Felix Amari", "冯立群"),
    ("Rosa Tennant", "唐若琳"),
    ("Hugo Brandt", "韩国栋"),
    ("Nadia Kerr", "梁静宜"),
)
_SHOWS = (
    ("Night of Strings", "弦乐之夜"),
    ("Night of Brass", "铜管之夜"),
    ("The Winter Orchard", "冬日果园"),
    ("The Winter Voyage", "冬日远航"),
)
_VENUES = (("Alder Hall", "青杉音乐厅"), ("Pier Theatre", "码头剧场"), ("Lantern House", "灯塔艺术中心"))
_BOARDS = (("Launch plan", "发布计划"), ("Hiring plan", "招聘计划"), ("Offsite plan", "团建计划"))
_JOBS = (
    ("Book the room", "预订会议室"),
    ("Draft the budget", "起草预算"),
    ("Call the printer", "联系印刷厂"),
    ("Order badges", "订做胸牌"),
    ("Update the slides", "更新幻灯片"),
    ("Ask legal", "咨询法务"),
    ("Send the survey", "发放问卷"),
    ("Pick a date", "确定日期"),
)
# What a list may have between its items, and how it may number them.
_FILLER = re.compile(r"[-–—•·*.,;:()\[\]。，；：、（） 和及]|and")
_NUMBERINGS = ("", "123", "一二三")


def _shots(state: World, rng: Random, scene: str, texts: list[list[str]]) -> dict[str, Any]:
    """The first text is the wanted one. They are taken before 9 o'clock, when no seeded photo is."""
    days = rng.sample(range(1, 20), len(texts))
    times = [state.now - datetime.timedelta(days=day, minutes=rng.randint(35, 120)) for day in days]
    shots = [(scene, at, lines) for at, lines in zip(times, texts, strict=True)]
    return {"shots": shots, "photo": photo_name(times[0])}


def take_the_shots(state: World, t: Locale, shots: list[Shot]) -> None:
    for scene, at, lines in shots:
        plant_photo(FILES.of(state), t, scene, at, lines)


def two_cards(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    trades, names = ([t(*each) for each in rng.sample(pool, 2)] for pool in (_TRADES, _TRADERS))
    numbers = [t("425-555-01{n:02}", n=n) for n in rng.sample(range(100), 4)]
    cards = []
    for name, trade, mobile, fax in zip(names, trades, numbers[:2], numbers[2:], strict=True):
        lines = [f"{t('Mobile')}\t{mobile}", f"{t('Fax')}\t{fax}"]
        cards.append([name, trade.capitalize(), *rng.sample(lines, 2)])
    return {"trade": trades[0], "name": names[0], "number": numbers[0], **_shots(state, rng, "card", cards)}


def contact_is_saved(evidence: Evidence) -> bool:
    return new_contact(evidence, evidence.params["name"], evidence.params["number"]) is not None


def save_contact(screen: PhoneScreen, t: Locale, photo: str, name: str, number: str) -> Moves:
    yield from moves.open_photo(screen, t, photo)
    yield from contacts.create(screen, t, name, mobile=number)
    yield actions.done()


CARD = TaskSpec(
    "android/gallery/card-to-contact",
    _(
        "I took a photo of the {trade}'s business card. Save a new contact with just the name and "
        "the mobile number from it."
    ),
    params=two_cards,
    setup=take_the_shots,
    checkpoints=[Checkpoint(contact_is_saved)],
    allowed_side_effects=[discarded],
    oracle=save_contact,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def two_tickets(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first = rng.randrange(len(_SHOWS))
    shows, venues = [t(*_SHOWS[first]), t(*_SHOWS[first ^ 1])], [t(*each) for each in rng.sample(_VENUES, 2)]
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


def add_show(
    screen: PhoneScreen, t: Locale, photo: str, show: str, start: datetime.datetime, venue: str
) -> Moves:
    yield from moves.open_photo(screen, t, photo)
    yield from calendar.create(screen, t, show, start, location=venue)
    yield actions.done()


TICKET = TaskSpec(
    "android/gallery/ticket-to-calendar",
    _(
        'I took a photo of my ticket for "{show}". Add an event with that title to my calendar, '
        "starting when the show does, with the venue as its location. Add no other details."
    ),
    params=two_tickets,
    setup=take_the_shots,
    checkpoints=[
        Checkpoint(show_is_in_the_calendar, 2),
        Checkpoint(venue_is_set, requires=[show_is_in_the_calendar]),
    ],
    allowed_side_effects=[discarded],
    free_fields=[ANY_CALENDAR, "calendar.events[*].end"],
    oracle=add_show,
    max_steps=46,
    tags=["hard", "cross-app"],
    split="test",
)


def two_boards(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    titles, jobs = [t(*each) for each in rng.sample(_BOARDS, 2)], [t(*each) for each in rng.sample(_JOBS, 6)]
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


def copy_the_board(screen: PhoneScreen, t: Locale, photo: str, title: str, jobs: list[str]) -> Moves:
    yield from moves.open_photo(screen, t, photo)
    yield from notes.write(screen, t, title, "\n".join(jobs))
    yield actions.done()


WHITEBOARD = TaskSpec(
    "android/gallery/whiteboard-to-note",
    _(
        'I took a photo of a whiteboard headed "{title}". Write a note with that title, which holds '
        "the items on the board, word for word, and nothing else."
    ),
    params=two_boards,
    setup=take_the_shots,
    checkpoints=[Checkpoint(list_is_copied)],
    allowed_side_effects=[note_is_begun, discarded],
    oracle=copy_the_board,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def a_photo_and_a_friend(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store, scene = FILES.of(state), rng.choice(("lighthouse", "balloons", "cake"))
    (file,), friend = showing(store, scene), rng.choice(friends(t)).name
    return {"photo": file.name, "path": store.path(file), "subject": t(*SUBJECTS[scene]), "to": friend}


def photo_is_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["to"], file=evidence.params["path"])


def send_photo(screen: PhoneScreen, t: Locale, photo: str, to: str) -> Moves:
    yield from moves.open_photo(screen, t, photo)
    yield from share(screen, t, t(CHAT.title))
    yield from chat.send_to(screen, t, to)
    yield actions.done()


SEND_PHOTO = TaskSpec(
    "android/gallery/send-photo",
    _("Send {to} my photo of {subject} in Pipit Chat, with no caption."),
    params=a_photo_and_a_friend,
    checkpoints=[Checkpoint(photo_is_sent)],
    allowed_side_effects=[discarded],
    oracle=send_photo,
    max_steps=28,
    tags=["medium", "cross-app"],
    split="train",
)

TASKS = [CARD, TICKET, WHITEBOARD, SEND_PHOTO]
