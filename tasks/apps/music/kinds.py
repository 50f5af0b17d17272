"""The records of Larkline that tasks name."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.music import MUSIC, functions

# A drag needs both of its ends on the screen.
LONGEST_ARRANGED = 14


def _groups(world: World, t: Locale) -> Iterator[Group]:
    library = MUSIC.of(world)
    yield t("every song in my Larkline queue"), library.listed(library.player.queue)
    for album in library.albums.values():
        words = t('every song on the album "{title}"', title=album.title)
        yield words, library.tracks(album.id)


_SONG, _THAT_SONG = _('the song "{}"'), _("that song")
SONG = Kind(
    "song",
    lambda world: MUSIC.of(world).songs.values(),
    lambda song: song.title,
    _SONG,
    _THAT_SONG,
    groups=_groups,
)
LISTED_SONG = Kind(
    "song in a playlist",
    lambda world, playlist: MUSIC.of(world).listed(playlist.song_ids),
    lambda song: song.title,
    _SONG,
    _THAT_SONG,
)
QUEUED_SONG = Kind(
    "song in the queue",
    lambda world: MUSIC.of(world).listed(MUSIC.of(world).player.queue),
    lambda song: song.title,
    _SONG,
    _THAT_SONG,
)
ALBUM = Kind(
    "music album",
    lambda world: MUSIC.of(world).albums.values(),
    lambda album: album.title,
    _('the album "{}"'),
    again=_("that album"),
)
ARTIST = Kind(
    "artist",
    lambda world: MUSIC.of(world).artists.values(),
    lambda artist: artist.name,
    _('the band "{}"'),
    again=_("that band"),
)
PLAYLIST = Kind(
    "playlist",
    functions.list_playlists,
    lambda playlist: playlist.name,
    _('the playlist "{}"'),
    again=_("that playlist"),
)
