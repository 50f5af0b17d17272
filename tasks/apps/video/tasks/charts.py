"""Act on charts that have no figures, but spare the videos that a list names by their numbers."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, task
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.item_by_item import item_by_item
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.video import VIDEO, skills
from gui_gym.tasks.apps.video.content import add_video
from gui_gym.tasks.apps.video.looks import plant
from gui_gym.tasks.apps.video.state import DAYS_CHARTED, Zoop

_ROUTINE = _(
    'For each of my Zoop videos that everyone can watch, look at "Plays per day".\n'
    "1. If each of the last three bars is lower than the bar before it, make it visible to friends only.\n"
    '2. If the last bar is the tallest of all, put it in the favourites folder "{folder}".\n'
    'Rule 1 does not apply while a deal runs: see the note "{deals}".'
)
_DEAL = _("Video no. {number}: until {day}")
_EXTENDED = _("Later: no. {number} was extended to {day}")
_CANCELLED = _("Later: the deal for no. {number} was cancelled")
# The shape of a chart, and the deal for its video.
_LIMITED = ("falls none", "falls ended", "falls cancelled", "falls lookalike")
_PROMOTED = ("peaks none", "peaks running")
_LEFT = ("falls running", "falls extended", "rises first none", "rises between none", "nearly peaks none")
_TALLEST = 30


def _chart(shape: str, rng: Random) -> tuple[int, ...]:
    """Bars that are compared differ by a thirtieth of the chart's height, or more."""
    levels = [rng.randint(6, _TALLEST - 3) for _day in range(DAYS_CHARTED)]
    rival = rng.randrange(DAYS_CHARTED - 6)
    if shape.endswith("peaks"):
        levels[-1], levels[rival] = (_TALLEST, _TALLEST - 1) if shape == "peaks" else (_TALLEST - 1, _TALLEST)
    else:
        levels[rival], levels[-4] = _TALLEST, rng.randint(14, 24)
        rising = {"rises first": -3, "rises between": -2}.get(shape)
        for day in (-3, -2, -1):
            levels[day] = levels[day - 1] + (1 if day == rising else -rng.choice((1, 1, 2, 3)))
    scale = rng.randint(3, 9)
    return tuple(level * scale for level in levels)


def a_channel(state: World, rng: Random, t: Locale) -> Params:
    zoop, extra, fates = VIDEO.of(state), Zoop(), {}
    folder = extra.add_collection(rng, t("To promote"))
    kinds = (*_LIMITED, *_PROMOTED, *_LEFT)
    cases = rng.sample([*kinds, *rng.sample(kinds, 4)], len(kinds) + 4)
    public = zoop.newest(author_id=ME, audience="everyone")
    extra.posts |= {video.id: replace(video) for video in public}
    patterns = {"travel": (_("Postcard from {it}"), _("A windy day at {it}"))}
    for about in rng.sample(shared.titles(patterns, t), len(cases) - len(public)):
        at = shared.before(state.now, rng, 60) - datetime.timedelta(DAYS_CHARTED + 1)
        add_video(extra, rng, ME, about, at, rng.choice(list(zoop.sounds)))
    # Even numbers, so that a lookalike in the list is no video's.
    numbers, deals, later = rng.sample(range(904_000, 904_400, 2), len(cases)), [], []
    for video, case, number in zip(extra.newest(), cases, numbers, strict=True):
        shape, _space, deal = case.rpartition(" ")
        video.number, video.daily_plays, fates[video.id] = number, _chart(shape, rng), case
        past, coming = (t.date(state.now + datetime.timedelta(way * rng.randint(2, 12))) for way in (-1, 1))
        if deal != "none":
            until = past if deal in ("ended", "extended") else coming
            deals.append(t(_DEAL, number=number + (deal == "lookalike"), day=until))
        if deal in ("extended", "cancelled"):
            later.append(t(_EXTENDED if deal == "extended" else _CANCELLED, number=number, day=coming))
    titles = t("Channel routine"), t("Sponsor deals")
    bodies = (
        t(_ROUTINE, folder=folder.name, deals=titles[1]),
        "\n".join(rng.sample(deals, len(deals)) + later),
    )
    notes = dict(zip(titles, bodies, strict=True))
    return {
        "note": titles[0],
        "notes": notes,
        "folder": folder.id,
        "items": list(fates.items()),
        "extra": extra,
    }


def write_the_notes(state: World, extra: Zoop, notes: dict[str, str]) -> None:
    plant(state, extra)
    for days, (title, body) in enumerate(notes.items(), 1):
        NOTES.of(state).add(title, body, state.now - datetime.timedelta(days))


def read_the_notes(world: World, notes: dict[str, str]) -> list[Step]:
    return [look(f"notes:/note/{note.id}") for note in NOTES.of(world).notes.values() if note.title in notes]


def review(item: tuple[str, str]) -> Iterator[Step]:
    video, case = item
    yield look(f"video:/manage/{video}")
    if case in _LIMITED:
        yield skills.SET_AUDIENCE(video=video, audience="friends")
    elif case in _PROMOTED:
        yield skills.FAVOURITE(video=video)


ROUTINE = task(
    "android/video/channel-routine",
    _('Do for my Zoop videos what the note "{note}" in Notes says.'),
    params=a_channel,
    setup=write_the_notes,
    steps=[on_the_way(read_the_notes), look("video:/me"), *item_by_item(review, 6)],
    max_steps=200,
    difficulties=["hard"],
    tags=["hard", "long", "cross-app"],
    split="test",
)
