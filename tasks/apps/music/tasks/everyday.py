"""Short tasks in Larkline."""

from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, answer, ask, impossible_twin, look, people, refused, step
from gui_gym.apps.looking import visited, was_refused
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.lyrics import platform_line, platforms
from gui_gym.tasks.apps.music.planting import LISTENING, held_out_task, naming
from gui_gym.tasks.apps.music.skills import library as keeping
from gui_gym.tasks.apps.music.skills import listening
from gui_gym.tasks.apps.music.state import SLEEP_MINUTES, Library, Song


def _untouched(library: Library) -> list[Song]:
    """Those in none of the user's playlists, and not in the player."""
    lists = (
        *(each.song_ids for each in library.my_playlists()),
        library.player.queue,
        [library.player.song_id],
    )
    used = {key for song_ids in lists for key in song_ids}
    return [
        song
        for song in library.songs.values()
        if not (song.id in used or song.is_liked or song.is_downloaded)
    ]


LIKE_CURRENT = held_out_task(
    "android/music/like-current",
    _("Like the song that is paused in Larkline."),
    params=lambda state: {"song": MUSIC.of(state).player.song_id},
    steps=[keeping.LIKE],
    max_steps=12,
    tags=["easy"],
)


def an_album_in_view(state: World, rng: Random) -> Params:
    album = rng.choice([album for album in MUSIC.of(state).albums.values() if album.is_saved][:2])
    return {"album": album.id, "title": album.title}


PLAY_ALBUM = held_out_task(
    "android/music/play-album",
    _('Play all of the album "{title}" in Larkline, from its start.'),
    params=an_album_in_view,
    steps=[listening.PLAY_ALBUM],
    allowed_side_effects=(),
    max_steps=14,
    tags=["easy"],
)


def a_song_and_a_playlist(state: World, rng: Random) -> Params:
    library = MUSIC.of(state)
    playlist, names = rng.choice(library.my_playlists()), [each.name for each in library.my_playlists()]
    song = naming(library, rng.choice(_untouched(library)))
    return {**song, "playlist": playlist.id, "name": playlist.name, "names": names}


ADD = held_out_task(
    "android/music/add-to-playlist",
    _('In Larkline, add "{title}" by {artist} to my playlist "{name}".'),
    params=a_song_and_a_playlist,
    steps=[keeping.ADD],
    max_steps=24,
    tags=["medium"],
)
THE_PLAYLIST = Fact(
    _('It is "{name}".'),
    kind=rf"{WHICH}|\bwhat playlist|什么歌单",
    topic=r"playlist|\blist\b|\bone\b|歌单|列表|哪个",
    options=lambda names: names,
)
ADD_TO_UNNAMED = held_out_task(
    "android/music/add-to-which-playlist",
    _('In Larkline, add "{title}" by {artist} to the playlist that I will put on tomorrow.'),
    params=a_song_and_a_playlist,
    steps=[ask(THE_PLAYLIST, _("Which playlist will you put on?")), keeping.ADD],
    max_steps=26,
    tags=["medium", "ask-user"],
)


def two_songs(state: World, rng: Random, t: Locale) -> Params:
    library = MUSIC.of(state)
    first, second = (naming(library, song) for song in rng.sample(_untouched(library), 2))
    other = {f"other_{key}": value for key, value in second.items()}
    return {**first, **other, "name": t(rng.choice(keeping.NEW_PLAYLISTS))}


NEW_PLAYLIST = held_out_task(
    "android/music/new-playlist",
    _(
        'Make a Larkline playlist called "{name}" with two songs: "{title}" by {artist}, and '
        '"{other_title}" by '
        "{other_artist}."
    ),
    params=two_songs,
    steps=[
        step(
            keeping.NEW_PLAYLIST,
            keeping.ADD(playlist="{name}"),
            keeping.ADD(song="{other_song}", playlist="{name}"),
        )
    ],
    max_steps=48,
    tags=["medium"],
)
QUEUE_TWO = held_out_task(
    "android/music/queue-two",
    _(
        'In Larkline, queue "{title}" by {artist} to play next, with "{other_title}" by {other_artist} right '
        "after it. The rest of the queue stays behind them as it is."
    ),
    params=two_songs,
    steps=[step(listening.PLAY_NEXT(song="{other_song}"), listening.PLAY_NEXT)],
    max_steps=36,
    tags=["medium"],
)


def two_places(state: World, rng: Random) -> Params:
    library = MUSIC.of(state)
    playlist = rng.choice(library.my_playlists())
    songs = library.listed(playlist.song_ids)
    titles = [song.title for song in songs]
    upper, lower = sorted(rng.sample([n for n, title in enumerate(titles) if titles.count(title) == 1], 2))
    names = {"name": playlist.name, "title": titles[lower], "other": titles[upper]}
    return {"playlist": playlist.id, "song": songs[lower].id, "position": upper + 1, **names}


MOVE = held_out_task(
    "android/music/move-in-playlist",
    _('In my Larkline playlist "{name}", move "{title}" to just before "{other}".'),
    params=two_places,
    steps=[keeping.MOVE],
    max_steps=22,
    tags=["medium"],
)


def a_song(state: World, rng: Random, t: Locale) -> Params:
    library = MUSIC.of(state)
    song = rng.choice(_untouched(library))
    return {
        **naming(library, song),
        "number": platforms(song)[-1],
        "line": platform_line(platforms(song)[-1], t),
    }


DOWNLOAD = held_out_task(
    "android/music/download",
    _('Download "{title}" by {artist} in Larkline.'),
    params=a_song,
    steps=[keeping.DOWNLOAD],
    max_steps=22,
    tags=["medium"],
)


def allow_streaming_only(state: World, song: str) -> None:
    MUSIC.of(state).songs[song].is_streaming_only = True


def saw_that_it_only_streams(evidence: Evidence) -> bool:
    song = evidence.params["song"]
    was_told = was_refused(evidence, _("This song can only be streamed."), song_id=song)
    return was_told or visited(evidence, f"music:/song/{song}")


STREAMING_ONLY = impossible_twin(
    DOWNLOAD,
    "download-streaming-only",
    setup=allow_streaming_only,
    look=[refused(keeping.DOWNLOAD())],
    reason=saw_that_it_only_streams,
    allowed_side_effects=LISTENING,
)
LAST_VERSE = held_out_task(
    "android/music/last-verse",
    _('Which platform number is in the last verse of "{title}" by {artist} in Larkline?'),
    params=a_song,
    steps=[look("music:/song/{song}", "{line}"), answer("{number}", _("the number"))],
    max_steps=24,
    tags=["medium", "question"],
)


def an_album(state: World, rng: Random) -> Params:
    library = MUSIC.of(state)
    tracks = {album.id: library.tracks(album.id) for album in library.albums.values()}
    ranked = {key: sorted(songs, key=lambda song: -song.seconds) for key, songs in tracks.items()}
    key = rng.choice(
        [key for key, songs in ranked.items() if songs[4:] and songs[0].seconds > songs[1].seconds]
    )
    longest = ranked[key][0]
    return {"album": key, "title": library.albums[key].title, "song": longest.id, "tempo": longest.tempo}


TEMPO = held_out_task(
    "android/music/tempo-of-the-longest",
    _('What is the tempo, in BPM, of the longest song on the album "{title}" in Larkline?'),
    params=an_album,
    steps=[look("music:/album/{album}"), look("music:/song/{song}"), answer("{tempo}", _("the number"))],
    max_steps=26,
    tags=["medium", "question"],
)
BEDTIME = held_out_task(
    "android/music/bedtime",
    _("Set Larkline to repeat one song, with a sleep timer of {minutes} minutes."),
    params={"minutes": list(SLEEP_MINUTES)},
    steps=[listening.REPEAT(repeat="one"), listening.SLEEP_TIMER],
    max_steps=22,
    tags=["medium"],
)


def a_tip(state: World, rng: Random, t: Locale) -> Params:
    library = MUSIC.of(state)
    song = rng.choice([song for song in _untouched(library) if library.tracks(song.album_id)[1:]])
    tracks = library.tracks(song.album_id)
    number, album = tracks.index(song) + 1, library.albums[song.album_id].title
    wrong = rng.choice([place for place in range(1, len(tracks) + 1) if place != number])
    lines = [
        t('You would love track {number} of "{album}"', number=wrong, album=album),
        t("No wait, it is track {number}", number=number),
    ]
    return {
        "song": song.id,
        "album": song.album_id,
        "friend": rng.choice(people.friends(t)).name,
        "lines": lines,
    }


LIKE_THE_TIP = held_out_task(
    "android/music/like-from-chat",
    _("{friend} has just recommended a song on Pipit Chat. Like it in Larkline."),
    params=a_tip,
    setup=lambda state, friend, lines: CHAT.of(state).receive(
        friend, [(friend, line) for line in lines], state.now
    ),
    steps=[read_chat("{friend}"), look("music:/album/{album}"), keeping.LIKE],
    max_steps=30,
    tags=["medium", "cross-app"],
)
