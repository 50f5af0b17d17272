"""A catalogue of music, the user's playlists, and the player."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

Repeat = Literal["off", "all", "one"]

SLEEP_MINUTES = (15, 30, 45, 60, 90)


@dataclass
class Artist:
    id: str
    name: str
    is_followed: bool = False


@dataclass
class Album:
    id: str
    artist_id: str
    title: str
    year: int
    is_saved: bool = False


@dataclass
class Song:
    id: str
    album_id: str
    title: str
    seconds: int
    tempo: int  # in beats a minute
    code: str  # of the recording
    plays: int
    last_played: datetime.date
    is_explicit: bool = False
    is_streaming_only: bool = False
    is_liked: bool = False
    is_downloaded: bool = False


@dataclass
class Playlist:
    id: str
    name: str
    description: str = ""
    song_ids: list[str] = field(default_factory=list)
    is_mine: bool = True  # or else the editors', and it cannot be changed


@dataclass
class Player:
    """No time passes in it, so a song never ends by itself."""

    song_id: str = ""
    is_playing: bool = False
    queue: list[str] = field(default_factory=list)
    repeat: Repeat = "off"
    is_shuffled: bool = False
    sleep_minutes: int = 0


@dataclass
class Library:
    artists: dict[str, Artist] = field(default_factory=dict)
    albums: dict[str, Album] = field(default_factory=dict)
    songs: dict[str, Song] = field(default_factory=dict)
    playlists: dict[str, Playlist] = field(default_factory=dict)
    player: Player = field(default_factory=Player)

    def tracks(self, album_id: str) -> list[Song]:
        return [song for song in self.songs.values() if song.album_id == album_id]

    def albums_by(self, artist_id: str) -> list[Album]:
        return [album for album in self.albums.values() if album.artist_id == artist_id]

    def artist_of(self, song: Song) -> Artist:
        return self.artists[self.albums[song.album_id].artist_id]

    def listed(self, song_ids: list[str]) -> list[Song]:
        return [self.songs[key] for key in song_ids]

    def my_playlists(self) -> list[Playlist]:
        return [playlist for playlist in self.playlists.values() if playlist.is_mine]
