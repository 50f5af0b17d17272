"""The player and its queue."""

from collections.abc import Callable
from functools import partial

from gui_gym.apps import Drawn, Option, World, _, skill
from gui_gym.tasks.apps.music import functions
from gui_gym.tasks.apps.music.functions import get_player
from gui_gym.tasks.apps.music.kinds import ALBUM, LONGEST_ARRANGED, PLAYLIST, QUEUED_SONG, SONG
from gui_gym.tasks.apps.music.state import SLEEP_MINUTES, Song

# Without the fold, new songs could stand in the queue in any order.
queue_skill = partial(skill, folds={"queue": tuple}, in_batches=False)


def _is_new(world: World, song: Song) -> bool:
    return song.id not in (get_player(world).song_id, *get_player(world).queue)


def _player_has(name: str, value: object) -> Callable[[World], bool]:
    return lambda world: getattr(get_player(world), name) == value


PLAY = skill(
    "music.play",
    functions.play,
    _("play just {song}[ in Larkline]"),
    song=SONG,
    when=_is_new,
    effect="ends",
    in_batches=False,
)
PLAY_ALBUM = queue_skill(
    "music.play-album",
    functions.play_album,
    _("play all of {album}[ in Larkline]"),
    album=ALBUM,
    effect="uses",
)
PLAY_PLAYLIST = queue_skill(
    "music.play-playlist",
    functions.play_playlist,
    _("play all of {playlist}[ in Larkline]"),
    playlist=PLAYLIST,
    when=lambda playlist: playlist.song_ids,
    effect="ends",
)
RESUME = skill(
    "music.resume",
    functions.set_playing,
    _("resume the music[ in Larkline]"),
    arguments={"is_playing": True},
    when=_player_has("is_playing", False),
)
SKIP = queue_skill(
    "music.skip",
    functions.skip,
    _("skip to the next song[ in Larkline]"),
    when=lambda world: get_player(world).queue,
)
REPEAT = skill(
    "music.repeat",
    functions.set_repeat,
    _("set the player[ in Larkline] to repeat {repeat}"),
    repeat=Option({"all": _("all songs"), "one": _("one song")}),
    when=_player_has("repeat", "off"),
)
SHUFFLE = skill(
    "music.shuffle",
    functions.set_shuffle,
    _("turn on shuffle[ in Larkline]"),
    arguments={"is_shuffled": True},
    when=_player_has("is_shuffled", False),
)
SLEEP_TIMER = skill(
    "music.sleep-timer",
    functions.set_sleep_timer,
    _("set the sleep timer[ in Larkline] to {minutes} minutes"),
    minutes=Drawn(int, lambda rng: rng.choice(SLEEP_MINUTES)),
    when=_player_has("sleep_minutes", 0),
)
ENQUEUE = queue_skill(
    "music.enqueue",
    functions.enqueue,
    _("add {song} to the end of the queue[ in Larkline]"),
    song=SONG,
    when=_is_new,
)
PLAY_NEXT = queue_skill(
    "music.play-next",
    functions.enqueue,
    _("queue {song} to play next[ in Larkline]"),
    song=SONG,
    arguments={"is_next": True},
    when=_is_new,
)
MOVE_IN_QUEUE = queue_skill(
    "music.move-in-queue",
    functions.move_in_queue,
    _("move {song} to place {position} in the queue[ in Larkline]"),
    song=QUEUED_SONG,
    position=Drawn(int, lambda rng: rng.randint(1, 4)),
    when=lambda world, song, position: (
        position <= len(queue := get_player(world).queue) <= LONGEST_ARRANGED
        and queue[position - 1] != song.id
    ),
    effect="ends",
)
DEQUEUE = queue_skill(
    "music.dequeue",
    functions.dequeue,
    _("take {song} out of the queue[ in Larkline]"),
    song=QUEUED_SONG,
    effect="removes",
)
CLEAR_QUEUE = queue_skill(
    "music.clear-queue",
    functions.clear_queue,
    _("clear the queue[ in Larkline]"),
    when=lambda world: get_player(world).queue,
)
