"""Free some space, by rules that join a song's details with the playlists that hold that recording."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way
from gui_gym.tasks.apps.item_by_item import item_by_item
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.content import new_playlist
from gui_gym.tasks.apps.music.hard import LIVE
from gui_gym.tasks.apps.music.planting import held_out_task, plant
from gui_gym.tasks.apps.music.skills.library import REMOVE_DOWNLOAD
from gui_gym.tasks.apps.music.state import Playlist

_NEEDED = _("Keep these offline for the flight.")
_PARTLY = _("Keep the first three songs offline. The rest can stream.")
_OVER = _("I used to keep these offline, but the trip is over.")
REMOVED = ("stale", "day before", "one play short", "trip over", "beyond the first", "other version")
_KEPT = ("recent", "on the day", "played enough", "flight", "among the first")


def too_many(state: World, rng: Random, t: Locale) -> Params:
    library, plays = MUSIC.of(state), rng.randrange(30, 60, 5)
    cutoff = state.now.date() - datetime.timedelta(rng.randint(50, 90))
    by_title = {song.title: song for song in reversed(library.songs.values())}
    staged = [song for song in by_title.values() if t(LIVE, title=song.title) in by_title]
    cases = [*REMOVED, *_KEPT, *rng.sample(REMOVED, rng.randint(3, 5)), *rng.sample(_KEPT, 4)]
    originals = rng.sample(staged, len(cases) + 8)
    songs, fillers = {}, originals[len(cases) :]
    for case, song in zip(cases, originals, strict=False):
        days = {"day before": -1, "on the day": 0, "recent": rng.randint(2, 20)}.get(
            case, -rng.randint(2, 330)
        )
        count = {"one play short": plays - 1, "played enough": plays}.get(case, rng.randrange(3, plays))
        songs[song.id] = (
            replace(song, is_downloaded=True, plays=count, last_played=cutoff + datetime.timedelta(days)),
            case,
        )
    of = {case: [song for song, own in songs.values() if own == case] for case in cases}
    flight = [
        *of["flight"],
        *(by_title[t(LIVE, title=song.title)] for song in of["other version"]),
        *fillers[:3],
    ]
    first = [*fillers[3:6], *of["among the first"]][-3:]
    playlists = [
        new_playlist(rng, t("Long haul"), rng.sample(flight, len(flight)), t(_NEEDED)),
        new_playlist(rng, t("Underground"), [*first, *of["beyond the first"], fillers[6]], t(_PARTLY)),
        new_playlist(rng, t("Island week"), [fillers[7], *of["trip over"]], t(_OVER)),
    ]
    others = [replace(song, is_downloaded=False) for song in library.songs.values() if song.is_downloaded]
    return {
        "day": t.date(cutoff, year=True),
        "plays": plays,
        "items": [(key, songs[key][1]) for key in library.songs if key in songs],
        "records": [
            *others,
            *(song for song, _case in songs.values()),
            *rng.sample(playlists, len(playlists)),
        ],
    }


def read_the_playlists(records: list[object]) -> Iterator[Step]:
    planted = [record for record in records if isinstance(record, Playlist)]
    yield from (look(f"music:/playlist/{playlist.id}", playlist.description) for playlist in planted)
    yield look("music:/library?tab=downloads")


def review(item: tuple[str, str]) -> Iterator[Step]:
    song, case = item
    yield look(f"music:/song/{song}")
    if case in REMOVED:
        yield REMOVE_DOWNLOAD(song=song)


FREE_SPACE = held_out_task(
    "android/music/free-space",
    _(
        "Larkline takes too much space. Remove the download of each song that I last played "
        "before {day}. But "
        "keep those that I have played {plays} times or more, and the very recordings that the "
        "description of "
        "one of my playlists still wants offline. Download nothing new."
    ),
    params=too_many,
    setup=plant,
    steps=[on_the_way(read_the_playlists), *item_by_item(review, 9)],
    max_steps=260,
    difficulties=["hard"],
    tags=["hard", "long"],
)
