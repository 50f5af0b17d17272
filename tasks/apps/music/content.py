"""Seeded artists, albums, songs and playlists. Names are made of short lists of words."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, new_id
from gui_gym.tasks.apps.music.state import Album, Artist, Library, Player, Playlist, Song

_QUALITIES = (
    *(_("Paper"), _("Golden"), _("Midnight"), _("Electric")),
    *(_("Winter"), _("Borrowed"), _("Hollow"), _("Velvet")),
    *(_("Distant"), _("Silver"), _("Restless"), _("Last")),
    *(_("Secret"), _("Crooked"), _("Neon"), _("Gentle")),
)
_THINGS = (
    *(_("Lanterns"), _("Highway"), _("Letters"), _("Harbour")),
    *(_("Waltz"), _("Satellite"), _("Garden"), _("Thunder")),
    *(_("Mirror"), _("Parade"), _("Compass"), _("Carousel")),
    *(_("Kites"), _("Radio"), _("Tide"), _("Staircase")),
)
_BAND_COLOURS = (_("Copper"), _("Indigo"), _("Saffron"), _("Slate"))
_BAND_ANIMALS = (_("Herons"), _("Moths"), _("Badgers"), _("Newts"))
_ALBUM_FORMS = (
    *(_("Songs for {time}"), _("Notes on {time}")),
    *(_("Before {time}"), _("Maps of {time}")),
)
_ALBUM_TIMES = (
    *(_("Dawn"), _("Dusk"), _("Autumn"), _("the Thaw")),
    *(_("the Harvest"), _("the Storm"), _("the Holidays")),
)
_PLAYLISTS = (
    *(_("Morning run"), _("Morning calm"), _("Road trip")),
    *(_("Cooking"), _("Deep work")),
)
_EDITORS = (_("Fresh this week"), _("Late night mix"), _("Sunny side"))


def _combined(t: Locale, pattern: str, first: Iterable[str], second: Iterable[str]) -> list[str]:
    return [t(pattern, first=t(one), second=t(other)) for one, other in product(first, second)]


def _unused(rng: Random, names: Sequence[str], taken: Iterable[str]) -> list[str]:
    used = set(taken)
    return [name for name in rng.sample(names, len(names)) if name not in used]


def add_album(
    library: Library, rng: Random, artist_id: str, title: str, songs: Iterable[str], today: datetime.date
) -> list[Song]:
    """Returns its songs."""
    album = Album(new_id(library.albums, rng.random()), artist_id, title, today.year - rng.randint(1, 18))
    library.albums[album.id], added = album, []
    for name in songs:
        key, code = new_id(library.songs, rng.random()), f"LK-{40_000 + len(library.songs) * 137 % 1000}"
        heard = rng.randint(1, 80), today - datetime.timedelta(rng.randint(1, 200))
        library.songs[key] = Song(
            key, album.id, name, rng.randint(140, 330), rng.randint(68, 168), code, *heard
        )
        added.append(library.songs[key])
    return added


def add_artists(
    library: Library, rng: Random, t: Locale, count: int, tracks: range, today: datetime.date
) -> None:
    """Each with two albums. No two of all these names and titles are the same."""
    bands = _combined(t, _("The {first} {second}"), _BAND_COLOURS, _BAND_ANIMALS)
    albums = [t(form, time=t(time)) for form, time in product(_ALBUM_FORMS, _ALBUM_TIMES)]
    songs = _combined(t, _("{first} {second}"), _QUALITIES, _THINGS)
    albums = _unused(rng, albums, (album.title for album in library.albums.values()))
    songs = _unused(rng, songs, (song.title for song in library.songs.values()))
    for name in _unused(rng, bands, (artist.name for artist in library.artists.values()))[:count]:
        artist = Artist(new_id(library.artists, rng.random()), name)
        library.artists[artist.id] = artist
        for _album in range(2):
            titles = [songs.pop() for _track in range(rng.choice(tracks))]
            added = add_album(library, rng, artist.id, albums.pop(), titles, today)
            for song, seconds in zip(added, rng.sample(range(140, 330), len(added)), strict=True):
                song.seconds, song.is_explicit = seconds, rng.random() < 0.2


def new_playlist(rng: Random, name: str, songs: Iterable[Song], description: str = "") -> Playlist:
    return Playlist(new_id((), rng.random()), name, description, [song.id for song in songs])


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Library:
    library = Library()
    add_artists(library, rng, t, 6, range(5, 8), now.date())
    songs = list(library.songs.values())
    for name in (*_PLAYLISTS, *_EDITORS):
        playlist = new_playlist(
            rng, t(name), rng.sample(songs, rng.randint(6, 9) if name in _PLAYLISTS else 14)
        )
        playlist.is_mine = name in _PLAYLISTS
        library.playlists[playlist.id] = playlist
    for artist in rng.sample(list(library.artists.values()), 3):
        artist.is_followed = True
    for album in rng.sample(list(library.albums.values()), 5):
        album.is_saved = True
    current, *others = rng.sample(songs, 19)
    library.player = Player(current.id, queue=[song.id for song in others[:4]])
    for song in others[4:]:
        song.is_liked = True
    for song in rng.sample(songs, 8):
        song.is_downloaded = True
    return library
