"""Drag a playlist into the order of its tempos, some of which a note corrects by the recording's code."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, look
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.content import new_playlist
from gui_gym.tasks.apps.music.kinds import LONGEST_ARRANGED
from gui_gym.tasks.apps.music.planting import held_out_task, plant
from gui_gym.tasks.apps.music.skills.library import MOVE
from gui_gym.tasks.apps.music.state import Playlist, Song
from gui_gym.tasks.apps.notes import NOTES

_RULES = _(
    "Order for the class: from the slowest tempo to the fastest. At the same tempo, the "
    "shorter song goes first. "
    'But the slowest song of all goes last, to cool down. The note "{note}" overrules the tempos given here.'
)
_FIX = _("{code} is really {tempo} BPM")
_HALVED = _("{code} is counted double: halve its tempo")
_UNDONE = _("Checked again: Larkline was right about {code}")


def a_class(state: World, rng: Random, t: Locale) -> Params:
    library = MUSIC.of(state)
    by_title = {song.title: song for song in library.songs.values()}
    tempos = rng.sample(range(84, 124), LONGEST_ARRANGED - 2)
    tempos += rng.sample(sorted(tempos)[1:], 2)
    lengths, chosen = (
        rng.sample(range(170, 260), len(tempos)),
        rng.sample(list(by_title.values()), len(tempos) + 2),
    )
    songs = [
        replace(song, tempo=tempo, seconds=seconds)
        for song, tempo, seconds in zip(chosen, tempos, lengths, strict=False)
    ]
    slowest, *faster = sorted(songs, key=lambda song: (song.tempo, song.seconds))
    wanted = [song.id for song in (*faster, slowest)]
    halved, undone, *fixed = rng.sample(songs, 5)
    lines = [t(_HALVED, code=halved.code), *(t(_FIX, code=song.code, tempo=song.tempo) for song in fixed)]
    lines += [
        t(_FIX, code=song.code, tempo=song.tempo + rng.choice((-11, 13))) for song in (undone, *chosen[-2:])
    ]
    body = "\n".join([*rng.sample(lines, len(lines)), t(_UNDONE, code=undone.code)])
    halved.tempo *= 2
    for song in fixed:
        song.tempo += rng.choice((-1, 1)) * rng.randint(9, 16)
    while not set(pairwise(song.id for song in songs)).isdisjoint(pairwise(wanted)):
        rng.shuffle(songs)
    note = t("Tempo fixes")
    playlist = new_playlist(rng, t("Spin class"), songs, t(_RULES, note=note))
    texts = {"name": playlist.name, "note": note, "body": body}
    orders = {"shuffled": playlist.song_ids, "wanted": wanted}
    return {"playlist": playlist.id, **orders, "records": [*songs, playlist], **texts}


def prepare_the_class(state: World, records: list[Song | Playlist], note: str, body: str) -> None:
    plant(state, records)
    NOTES.of(state).add(note, body, state.now - datetime.timedelta(2))


def arrange(world: World, playlist: str, shuffled: list[str], wanted: list[str], note: str) -> Iterator[Step]:
    order = list(shuffled)
    yield look(f"music:/playlist/{playlist}")
    yield from (
        look(f"notes:/note/{each.id}") for each in NOTES.of(world).notes.values() if each.title == note
    )
    yield from (look(f"music:/song/{key}", about=playlist) for key in order)
    for place, key in enumerate(wanted):
        if order[place] != key:
            order.insert(place, order.pop(order.index(key)))
            yield MOVE(song=key, position=place + 1)


def _follows(place: int, evidence: Evidence) -> bool:
    """Whether the song of this place is right after the one before it, and none has come or gone."""
    wanted, playlist = (
        evidence.params["wanted"],
        MUSIC.of(evidence.state).playlists.get(evidence.params["playlist"]),
    )
    order = playlist.song_ids if playlist else []
    return sorted(order) == sorted(wanted) and (wanted[place - 1], wanted[place]) in pairwise(order)


RUNNING_ORDER = held_out_task(
    "android/music/running-order",
    _('Put my Larkline playlist "{name}" in the order that its description asks for.'),
    params=a_class,
    setup=prepare_the_class,
    steps=[arrange],
    checkpoints=[
        Checkpoint(partial(_follows, place), name=f"place_{place + 1}")
        for place in range(1, LONGEST_ARRANGED)
    ],
    max_steps=200,
    difficulties=["hard"],
    tags=["hard", "long", "cross-app"],
)
