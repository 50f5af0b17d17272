"""Turn a group's wishes into a playlist. Few of them name a song outright, and some are changed later."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, look, people
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.chat.state import ME
from gui_gym.tasks.apps.music import MUSIC
from gui_gym.tasks.apps.music.content import new_playlist
from gui_gym.tasks.apps.music.hard import CLEAN, LIVE
from gui_gym.tasks.apps.music.planting import held_out_task, plant
from gui_gym.tasks.apps.music.skills.library import ADD
from gui_gym.tasks.apps.music.state import Library, Playlist, Song

_CHECKPOINTS = 10
_RULES = _(
    "One song each, so only your latest wish counts. Children are coming, so no songs that are marked E."
)
_AMENDMENT = _(
    "Change of rule: if a song marked E has a Clean version by the same band, I will take that in its place."
)
_WISHES = {
    "named": _('"{title}" by {artist}, please'),
    "track": _('Track {number} of "{album}" for me'),
    "longest": _('The longest song on "{album}"'),
    "live": _('The live version of "{title}"'),
}
# How a wish is worded, and what its song is like.
_CASES = (
    *(("named", "covered"), ("named", "covered"), ("live", "staged"), ("live", "staged")),
    *(("track", "plain"), ("track", "plain"), ("longest", "longest"), ("longest", "longest")),
    *(("track", "cleaned"), ("named", "cleaned"), ("named", "rude"), ("track", "rude")),
)


def _pools(library: Library, t: Locale) -> dict[str, list[tuple[Song, Song | None]]]:
    """By what it is like, each song that can be wished for, with the one that is then to be added."""
    titled: dict[str, list[Song]] = {}
    for song in library.songs.values():
        titled.setdefault(song.title, []).append(song)
    pools: dict[str, list[tuple[Song, Song | None]]] = {kind: [] for _wording, kind in _CASES}
    for original, *covers in titled.values():
        live, clean = (titled.get(t(version, title=original.title)) for version in (LIVE, CLEAN))
        if original.is_explicit:
            pools["cleaned" if clean else "rude"].append((original, clean[0] if clean else None))
        elif live:
            pools["staged"].append((original, live[0]))
        elif covers:
            pools["covered"].append((covers[0], covers[0]))
        else:
            rivals = [each.seconds for each in library.tracks(original.album_id) if each is not original]
            is_longest = len(rivals) > 3 and original.seconds > max(rivals)
            pools["longest" if is_longest else "plain"].append((original, original))
    # A version that is wished for by its track must not also stand in for another wish.
    results = {added.id for kind in ("cleaned", "staged") for _song, added in pools[kind] if added}
    return pools | {
        kind: [pair for pair in pools[kind] if pair[0].id not in results] for kind in ("plain", "longest")
    }


def wishes(state: World, rng: Random, t: Locale) -> Params:
    library = MUSIC.of(state)
    pools = {kind: rng.sample(pool, len(pool)) for kind, pool in _pools(library, t).items()}
    cases = [*_CASES, *rng.sample(_CASES, rng.randint(2, 3))]
    rng.shuffle(cases)
    guests = [person.name for person in rng.sample(people.everyone(t), len(cases) + 2)]

    def wish(wording: str, kind: str) -> tuple[str, Song, Song | None]:
        if not pools[kind]:  # by chance, the catalogue has no more of these
            return wish("track", "plain")
        song, added = pools[kind].pop()
        album, artist = library.albums[song.album_id], library.artist_of(song).name
        number, words = library.tracks(album.id).index(song) + 1, _WISHES[wording]
        return t(words, title=song.title, artist=artist, album=album.title, number=number), song, added

    final = [wish(*case) for case in cases]
    early = [(guest, words) for guest, (words, _song, _added) in zip(guests, final, strict=False)]
    late = [(ME, t(_AMENDMENT))]
    for place in rng.sample(range(len(cases)), 4):
        guest, words = early[place]
        early[place] = guest, wish("named", "plain")[0]
        late.append((guest, t("I changed my mind. {wish}", wish=words)))
    for guest in guests[len(cases) :]:
        early.insert(rng.randrange(len(early)), (guest, wish("named", "plain")[0]))
        late.append((guest, t("I cannot come after all, so drop my song")))
    playlist = new_playlist(rng, t("Garden party"), [pools["plain"].pop()[0] for _song in range(2)])
    return {
        "group": t("Party songs"),
        "lines": [(ME, t(_RULES)), *early, *rng.sample(late, len(late))],
        "name": playlist.name,
        "party": playlist,
        "found": [(song.album_id, added and added.id) for _words, song, added in final],
        "wanted": [added.id for _words, _song, added in final if added],
    }


def open_the_group(state: World, group: str, lines: list[tuple[str, str]], party: Playlist) -> None:
    plant(state, [party])
    guests = [name for name, _text in lines if name != ME]
    CHAT.of(state).add_chat(group, guests, state.now - datetime.timedelta(3))
    CHAT.of(state).receive(group, lines, state.now)


def grant_the_wishes(party: Playlist, found: list[tuple[str, str | None]]) -> Iterator[Step]:
    for album_id, song_id in found:
        yield look(f"music:/album/{album_id}")
        if song_id:
            yield ADD(song=song_id, playlist=party.id)


def _songs(evidence: Evidence) -> list[str]:
    playlist = MUSIC.of(evidence.state).playlists.get(evidence.params["party"].id)
    return playlist.song_ids if playlist else []


def _has_share(number: int, evidence: Evidence) -> bool:
    """A wrong song among them earns nothing, so adding all that was named is no way to progress."""
    old, wanted = evidence.params["party"].song_ids, evidence.params["wanted"]
    songs = _songs(evidence)
    is_clean = [key for key in songs if key not in wanted] == old and len(set(songs)) == len(songs)
    return is_clean and set(wanted[number::_CHECKPOINTS]) <= set(songs)


PARTY = held_out_task(
    "android/music/party-wishes",
    _(
        'Add the songs that my guests wished for in the Pipit Chat group "{group}" to my Larkline playlist '
        '"{name}", by the rules that I gave there. Their order does not matter.'
    ),
    params=wishes,
    setup=open_the_group,
    steps=[read_chat("{group}", _AMENDMENT, _RULES), grant_the_wishes],
    checkpoints=[
        Checkpoint(partial(_has_share, number), name=f"wish_{number + 1}") for number in range(_CHECKPOINTS)
    ],
    max_steps=320,
    difficulties=["hard"],
    tags=["hard", "long", "cross-app"],
)
