"""Larkline on the phone."""

from functools import partial
from typing import Literal

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.music import MUSIC, functions
from gui_gym.tasks.apps.music.lyrics import verses
from gui_gym.tasks.apps.music.state import SLEEP_MINUTES

PHONE = PhoneFace(
    MUSIC,
    _("Larkline"),
    "disc-3",
    hue=90,
    online=True,
    shared=lambda world: {
        "library": MUSIC.of(world),
        "player": MUSIC.of(world).player,
        "pictures": pictures,
        "verses": partial(verses, t=world.t),
        "length": lambda seconds: f"{seconds // 60}:{seconds % 60:02}",
        "SLEEP_MINUTES": SLEEP_MINUTES,
    },
)
PHONE.show("/", "home.html")
PHONE.show("/player", "player.html")
PHONE.show("/lyrics", "lyrics.html")
PHONE.show("/queue", "queue.html")
PHONE.show("/song/{key}", "song.html", song=lambda world, key: MUSIC.of(world).songs[key])
PHONE.show("/album/{key}", "album.html", album=lambda world, key: MUSIC.of(world).albums[key])
PHONE.show("/artist/{key}", "artist.html", artist=lambda world, key: MUSIC.of(world).artists[key])
PHONE.show("/playlist/{key}", "playlist.html", playlist=lambda world, key: MUSIC.of(world).playlists[key])
PHONE.show("/arrange/{key}", "arrange.html", playlist=lambda world, key: MUSIC.of(world).playlists[key])


@PHONE.page("/library")
def library_page(
    world: World, tab: Literal["playlists", "albums", "artists", "liked", "downloads"] = "playlists"
) -> View:
    return View("library.html", tab=tab)


@PHONE.page("/search")
def search_page(world: World) -> View:
    searches = (functions.search_artists, functions.search_albums, functions.search_songs)
    return View("search.html", matching=lambda text: [search(world, text) for search in searches])
