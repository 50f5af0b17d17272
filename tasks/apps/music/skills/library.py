"""Songs, albums, artists and playlists."""

from functools import partial

from gui_gym.apps import Drawn, Words, World, _, same_text, skill
from gui_gym.tasks.apps.music import functions
from gui_gym.tasks.apps.music.kinds import ALBUM, ARTIST, LISTED_SONG, LONGEST_ARRANGED, PLAYLIST, SONG

NEW_PLAYLISTS = (
    *(_("Picnic"), _("Long bath")),
    *(_("Tidying up"), _("Train window")),
)

song_skill, playlist_skill = partial(skill, song=SONG), partial(skill, playlist=PLAYLIST)


def _is_free(world: World, name: str) -> bool:
    return not any(same_text(playlist.name, name) for playlist in functions.list_playlists(world))


LIKE = song_skill(
    "music.like",
    functions.like,
    _("like {song}[ in Larkline]"),
    when=lambda song: not song.is_liked,
)
UNLIKE = song_skill(
    "music.unlike",
    functions.like,
    _("remove {song} from my liked songs[ in Larkline]"),
    arguments={"is_liked": False},
    when=lambda song: song.is_liked,
    effect="removes",
)
DOWNLOAD = song_skill(
    "music.download",
    functions.download,
    _("download {song}[ in Larkline]"),
    when=lambda song: not (song.is_downloaded or song.is_streaming_only),
)
REMOVE_DOWNLOAD = song_skill(
    "music.remove-download",
    functions.download,
    _("remove the download of {song}[ in Larkline]"),
    arguments={"is_downloaded": False},
    when=lambda song: song.is_downloaded,
    effect="removes",
)
SAVE_ALBUM = skill(
    "music.save-album",
    functions.save_album,
    _("save {album} to my library[ in Larkline]"),
    album=ALBUM,
    when=lambda album: not album.is_saved,
)
UNSAVE_ALBUM = skill(
    "music.unsave-album",
    functions.save_album,
    _("remove {album} from my library[ in Larkline]"),
    album=ALBUM,
    arguments={"is_saved": False},
    when=lambda album: album.is_saved,
    effect="removes",
)
FOLLOW = skill(
    "music.follow",
    functions.follow,
    _("follow {artist}[ in Larkline]"),
    artist=ARTIST,
    when=lambda artist: not artist.is_followed,
)
UNFOLLOW = skill(
    "music.unfollow",
    functions.follow,
    _("unfollow {artist}[ in Larkline]"),
    artist=ARTIST,
    arguments={"is_followed": False},
    when=lambda artist: artist.is_followed,
)
NEW_PLAYLIST = skill(
    "music.new-playlist",
    functions.name_playlist,
    _("make a playlist called {name}[ in Larkline]"),
    name=Words(NEW_PLAYLISTS),
    when=_is_free,
    makes=PLAYLIST,
    names="name",
)
RENAME_PLAYLIST = playlist_skill(
    "music.rename-playlist",
    functions.name_playlist,
    _("rename {playlist} to {name}[ in Larkline]"),
    name=Words(NEW_PLAYLISTS),
    when=lambda world, playlist, name: playlist.is_mine and _is_free(world, name),
    names="name",
)
DELETE_PLAYLIST = playlist_skill(
    "music.delete-playlist",
    functions.delete_playlist,
    _("delete {playlist}[ in Larkline]"),
    when=lambda playlist: playlist.is_mine,
    effect="removes",
)
ADD = song_skill(
    "music.add-to-playlist",
    functions.add_to_playlist,
    _("add {song} to {playlist}[ in Larkline]"),
    playlist=PLAYLIST,
    when=lambda song, playlist: playlist.is_mine and song.id not in playlist.song_ids,
)
REMOVE = playlist_skill(
    "music.remove-from-playlist",
    functions.remove_from_playlist,
    _("take {song} out of {playlist}[ in Larkline]"),
    song=LISTED_SONG,
    when=lambda playlist: playlist.is_mine,
    in_batches=False,
)
MOVE = playlist_skill(
    "music.move-in-playlist",
    functions.move_in_playlist,
    _("move {song} to place {position} in {playlist}[ in Larkline]"),
    song=LISTED_SONG,
    position=Drawn(int, lambda rng: rng.randint(1, 6)),
    when=lambda playlist, song, position: (
        playlist.is_mine
        and position <= len(playlist.song_ids) <= LONGEST_ARRANGED
        and playlist.song_ids[position - 1] != song.id
    ),
    effect="ends",
    in_batches=False,
)
