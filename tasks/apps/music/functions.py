"""What a user can do in Larkline."""

from gui_gym.apps import World, new_id, require, same_text
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.lyrics import verses
from gui_gym.tasks.apps.music.state import SLEEP_MINUTES, Album, Artist, Player, Playlist, Repeat, Song

_MAX_NAME = 40


def _holds(name: str, text: str) -> bool:
    return text.strip().casefold() in name.casefold()


def _mine(world: World, playlist_id: str) -> Playlist:
    playlist = MUSIC.of(world).playlists[playlist_id]
    require(playlist.is_mine, world.t("Only your own playlists can be changed."))
    return playlist


def _move(world: World, song_ids: list[str], song_id: str, position: int | None) -> None:
    """With no `position`, take it out."""
    require(song_id in song_ids, world.t("That song is not in the list."))
    require(position is None or 1 <= position <= len(song_ids), world.t("There is no such place."))
    song_ids.remove(song_id)
    if position is not None:
        song_ids.insert(position - 1, song_id)


def _start(world: World, song_ids: list[str]) -> None:
    require(song_ids, world.t("There is nothing to play."))
    player = MUSIC.of(world).player
    player.song_id, *player.queue = song_ids
    player.is_playing = True


@MUSIC.function
def search_songs(world: World, text: str = "") -> list[Song]:
    """The songs whose title holds the text, the most played first."""
    found = [song for song in MUSIC.of(world).songs.values() if _holds(song.title, text)]
    return sorted(found, key=lambda song: -song.plays)


@MUSIC.function
def search_albums(world: World, text: str = "") -> list[Album]:
    """The albums whose title holds the text."""
    return [album for album in MUSIC.of(world).albums.values() if _holds(album.title, text)]


@MUSIC.function
def search_artists(world: World, text: str = "") -> list[Artist]:
    """The artists whose name holds the text."""
    return [artist for artist in MUSIC.of(world).artists.values() if _holds(artist.name, text)]


@MUSIC.function
def list_playlists(world: World) -> list[Playlist]:
    """The user's playlists, and the editors'."""
    return list(MUSIC.of(world).playlists.values())


@MUSIC.function
def get_player(world: World) -> Player:
    """What is playing, and the queue."""
    return MUSIC.of(world).player


@MUSIC.function
def get_lyrics(world: World, song_id: str) -> list[list[str]]:
    """The lines of each verse."""
    return verses(MUSIC.of(world).songs[song_id], world.t)


@MUSIC.function
def play(world: World, song_id: str) -> None:
    """Play one song now, and leave the queue as it is."""
    library = MUSIC.of(world)
    library.player.song_id, library.player.is_playing = library.songs[song_id].id, True


@MUSIC.function
def play_album(world: World, album_id: str) -> None:
    """Play an album from its start. Its songs replace the queue."""
    library = MUSIC.of(world)
    _start(world, [song.id for song in library.tracks(library.albums[album_id].id)])


@MUSIC.function
def play_playlist(world: World, playlist_id: str) -> None:
    """Play a playlist from its start. Its songs replace the queue."""
    _start(world, MUSIC.of(world).playlists[playlist_id].song_ids)


@MUSIC.function
def set_playing(world: World, is_playing: bool) -> None:
    """Resume or pause."""
    MUSIC.of(world).player.is_playing = is_playing


@MUSIC.function
def skip(world: World) -> None:
    """Play the first song of the queue."""
    _start(world, MUSIC.of(world).player.queue)


@MUSIC.function
def set_repeat(world: World, repeat: Repeat) -> None:
    """Repeat nothing, the queue, or one song."""
    MUSIC.of(world).player.repeat = repeat


@MUSIC.function
def set_shuffle(world: World, is_shuffled: bool) -> None:
    """Turn shuffle on or off. The queue keeps its order on the screen."""
    MUSIC.of(world).player.is_shuffled = is_shuffled


@MUSIC.function
def set_sleep_timer(world: World, minutes: int) -> None:
    """Stop after 15, 30, 45, 60 or 90 minutes. 0 turns the timer off."""
    require(minutes in (0, *SLEEP_MINUTES), world.t("The timer has no such length."))
    MUSIC.of(world).player.sleep_minutes = minutes


@MUSIC.function
def enqueue(world: World, song_id: str, is_next: bool = False) -> None:
    """Put a song at the end of the queue, or with `is_next` at its start. It is in the queue only once."""
    library = MUSIC.of(world)
    song, others = library.songs[song_id], [key for key in library.player.queue if key != song_id]
    library.player.queue = [song.id, *others] if is_next else [*others, song.id]


@MUSIC.function
def move_in_queue(world: World, song_id: str, position: int) -> None:
    """Move a song to a place in the queue, where 1 is the next to play."""
    _move(world, MUSIC.of(world).player.queue, song_id, position)


@MUSIC.function
def dequeue(world: World, song_id: str) -> None:
    """Take a song out of the queue."""
    _move(world, MUSIC.of(world).player.queue, song_id, None)


@MUSIC.function
def clear_queue(world: World) -> None:
    """Take all songs out of the queue."""
    MUSIC.of(world).player.queue = []


@MUSIC.function
def like(world: World, song_id: str, is_liked: bool = True) -> None:
    """Add a song to the liked songs, or remove it."""
    MUSIC.of(world).songs[song_id].is_liked = is_liked


@MUSIC.function
def download(world: World, song_id: str, is_downloaded: bool = True) -> None:
    """Download a song, or remove its download."""
    song = MUSIC.of(world).songs[song_id]
    is_allowed = not (is_downloaded and song.is_streaming_only)
    require(is_allowed, world.t("This song can only be streamed."))
    song.is_downloaded = is_downloaded


@MUSIC.function
def save_album(world: World, album_id: str, is_saved: bool = True) -> None:
    """Save an album to the library, or remove it."""
    MUSIC.of(world).albums[album_id].is_saved = is_saved


@MUSIC.function
def follow(world: World, artist_id: str, is_followed: bool = True) -> None:
    """Follow an artist, or stop."""
    MUSIC.of(world).artists[artist_id].is_followed = is_followed


@MUSIC.function
def name_playlist(world: World, name: str, playlist_id: str = "") -> str:
    """Make an empty playlist or, given its id, rename one. Returns the id."""
    playlists, t = MUSIC.of(world).playlists, world.t
    playlist = _mine(world, playlist_id) if playlist_id else Playlist(new_id(playlists, name), name)
    require(0 < len(name) <= _MAX_NAME, t("A name has 1 to {count} characters.", count=_MAX_NAME))
    is_taken = any(same_text(each.name, name) for each in playlists.values() if each is not playlist)
    require(not is_taken, t("There is a playlist of that name."))
    playlist.name, playlists[playlist.id] = name, playlist
    return playlist.id


@MUSIC.function
def delete_playlist(world: World, playlist_id: str) -> None:
    """Delete a playlist for good."""
    del MUSIC.of(world).playlists[_mine(world, playlist_id).id]


@MUSIC.function
def add_to_playlist(world: World, playlist_id: str, song_id: str) -> None:
    """Add a song to the end of a playlist."""
    playlist, song = _mine(world, playlist_id), MUSIC.of(world).songs[song_id]
    require(song.id not in playlist.song_ids, world.t("It is in that playlist already."))
    playlist.song_ids.append(song.id)


@MUSIC.function
def remove_from_playlist(world: World, playlist_id: str, song_id: str) -> None:
    """Take a song out of a playlist."""
    _move(world, _mine(world, playlist_id).song_ids, song_id, None)


@MUSIC.function
def move_in_playlist(world: World, playlist_id: str, song_id: str, position: int) -> None:
    """Move a song to a place in a playlist, where 1 is the top."""
    _move(world, _mine(world, playlist_id).song_ids, song_id, position)
