"""What the tasks in Larkline share."""

import copy
from collections.abc import Sequence
from functools import partial

from gui_gym.apps import Params, World, task
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.state import Library, Playlist, Song

# A tap on a song plays it, which does no harm where the task is about something else.
LISTENING = ("music.player.song_id", "music.player.is_playing")

held_out_task = partial(task, split="test", allowed_side_effects=LISTENING)


def plant(state: World, records: Sequence[Song | Playlist]) -> None:
    """Put in copies of the records that a task has drawn, in place of any with the same ids."""
    library = MUSIC.of(state)
    for record in copy.deepcopy(records):
        if isinstance(record, Song):
            library.songs[record.id] = record
        else:
            library.playlists[record.id] = record


def naming(library: Library, song: Song) -> Params:
    return {"song": song.id, "title": song.title, "artist": library.artist_of(song).name}
