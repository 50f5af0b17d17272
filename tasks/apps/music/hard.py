"""A large catalogue, with live and clean versions of songs, and covers that have the very same titles."""

from random import Random

from gui_gym.apps import World, _
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.content import add_album, add_artists

MISHAPS = {
    "add_to_playlist": _("The playlist could not be updated. Try again."),
    "download": _("The storage is busy. Try again."),
}
LIVE = _("{title} (Live)")
CLEAN = _("{title} (Clean)")


def harden(world: World, rng: Random) -> None:
    library, t, today = MUSIC.of(world), world.t, world.now.date()
    add_artists(library, rng, t, 8, range(9, 12), today)
    originals = list(library.songs.values())
    for artist in library.artists.values():
        own = [song for song in originals if library.artist_of(song) is artist]
        others = [song for song in originals if song not in own]
        live = [t(LIVE, title=song.title) for song in rng.sample(own, 8)]
        clean = [t(CLEAN, title=song.title) for song in own if song.is_explicit][::2]
        covers = [song.title for song in rng.sample(others, 6)]
        for title, songs in (
            (t("{artist} on Stage", artist=artist.name), live),
            (t("{artist}: Radio Edits", artist=artist.name), clean),
            (t("{artist} Play Favourites", artist=artist.name), covers),
        ):
            if songs:
                add_album(library, rng, artist.id, title, songs, today)
    added = list(library.songs.values())[len(originals) :]
    for song in rng.sample(added, 50):
        song.is_liked = True
    for playlist in library.playlists.values():
        playlist.song_ids += [song.id for song in rng.sample(added, 1 if playlist.is_mine else 50)]
