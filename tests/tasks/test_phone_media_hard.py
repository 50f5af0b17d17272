"""Each hard template of the feed, the videos and the player is solved anew, from what its screens say."""

import datetime
import re
from decimal import Decimal

import pytest

from support.services import ServiceEpisode
from support.sweeps import in_turn


def day_in(text, world):
    return datetime.datetime.strptime(
        f"{re.search(r'[A-Z][a-z]{2} [0-9]+', text)[0]} {world.now.year}", "%b %d %Y"
    ).date()


def amounts(text):
    return [Decimal(each) for each in re.findall(r"\$([\d.]*\d)", text)]


def note(world, title):
    return max(
        (each for each in world.notes.notes.values() if each.title == title), key=lambda n: n.edited_at
    ).body


def named(records, name):
    (found,) = (
        each for each in records.values() if name in (vars(each).get("name"), vars(each).get("title"))
    )
    return found


def chat_lines(world, name):
    return [(each.sender, each.text) for each in world.chat.history(world.chat.named(name).id)]


def by_author(site, post):
    return [
        each.text
        for each in sorted(site.comments_on(post.id), key=lambda c: c.at)
        if each.author_id == post.author_id
    ]


def judge_giveaway(world, p):
    feed = world.feed
    rules = " ".join(by_author(feed, feed.posts[p.post]))
    closed = set(re.search(r"says (\w+) or (\w+)", rules).groups()) - {
        re.search(r"so (\w+) can enter", rules)[1]
    }
    for entry, replies in feed.threads(p.post):
        account = feed.accounts[entry.author_id]
        last = [entry, *(each for each in replies if each.author_id == account.id)][-1].text
        cards = re.findall("lighthouse|forest|beach", last)
        is_eligible = (
            account.follows_me and account.city not in closed and entry.at.date() <= day_in(rules, world)
        )
        if is_eligible and cards and f"The {cards[-1]} cards got wet" not in rules:
            yield "like_comment", {"comment_id": entry.id}


def sort_cafes(world, p):
    feed, (limit, higher) = world.feed, amounts(note(world, "Café rules"))
    for post in feed.newest(collection_id=named(feed.collections, p.name).id):
        news = " ".join(by_author(feed, post))
        has_sunday = "now open on Sundays" in news or (
            "no longer" not in news and re.search("Sun|Mondays only", post.captions[1])
        )
        if "closed for good" in news:
            yield "save", {"post_id": post.id, "collection_id": ""}
        elif has_sunday and amounts(f"{post.captions[0]} {news}")[-1] <= (
            higher if "may come inside" in post.body else limit
        ):
            yield "save", {"post_id": post.id, "collection_id": named(feed.collections, "Sunday cafés").id}


def moderate(world, p):
    zoop, thing = world.video, re.search(r"holds (.*)\.", p.late_rule)[1]
    sponsor = re.search(r"@(\w+)", " ".join(text for _, text in chat_lines(world, p.manager)))[1]
    for video in (each for each in zoop.posts.values() if each.title.startswith("Mystery box")):
        for top, replies in zoop.threads(video.id):
            mine = [each.text for each in replies if each.author_id == "me"]
            for each in (top, *replies):
                is_advert = re.search(r"(my|My) (shop|editing|photo|code)|I sell|from me", each.text)
                is_spared = zoop.accounts[each.author_id].handle == sponsor or (
                    mine and "fine by me" in mine[-1]
                )
                if thing in each.text or (is_advert and not is_spared):
                    yield "delete_comment", {"comment_id": each.id}


def channel_routine(world, p):
    for video in world.video.newest(author_id="me", audience="everyone"):
        *earlier, last = bars = video.daily_plays
        deal = [line for line in note(world, "Sponsor deals").splitlines() if str(video.number) in line][-1:]
        is_running = deal and "cancelled" not in deal[0] and day_in(deal[0], world) >= world.now.date()
        if bars[-4] > bars[-3] > bars[-2] > last and not is_running:
            yield "set_audience", {"video_id": video.id, "audience": "friends"}
        if last > max(earlier):
            yield (
                "favourite",
                {"video_id": video.id, "folder_id": named(world.video.collections, "To promote").id},
            )


def pick_finalists(world, p):
    zoop, call = world.video, named(world.video.posts, p.title)
    rules = " ".join(by_author(zoop, call))
    seconds, stars = int(re.search(r"up to (\d+)", rules)[1]), int(re.search(r"exactly (\d+)", rules)[1])
    for video in {each.author_id: each for each in zoop.newest(sound_id=call.sound_id)[::-1]}.values():
        if video.seconds <= seconds and video.stickers.count("star") == stars:
            yield "favourite", {"video_id": video.id, "folder_id": named(zoop.collections, p.name).id}


def party_wishes(world, p):
    library = world.music

    def by(artist, title):
        return [
            each
            for each in library.songs.values()
            if each.title == title and library.artist_of(each).name == artist
        ]

    for wish in {sender: text for sender, text in chat_lines(world, p.group) if sender}.values():
        if not (quoted := re.search('"(.*)"', wish)):
            continue
        if "live version" in wish:
            song = named(library.songs, f"{quoted[1]} (Live)")
        elif artist := re.search('" by (.*), please', wish):
            (song,) = by(artist[1], quoted[1])
        else:
            tracks, number = (
                library.tracks(named(library.albums, quoted[1]).id),
                re.search(r"Track (\d+)", wish),
            )
            song = tracks[int(number[1]) - 1] if number else max(tracks, key=lambda each: each.seconds)
        for each in by(library.artist_of(song).name, f"{song.title} (Clean)") if song.is_explicit else [song]:
            yield "add_to_playlist", {"playlist_id": named(library.playlists, p.name).id, "song_id": each.id}


def running_order(world, p):
    def tempo(song):
        fix = ["", *(line for line in note(world, "Tempo fixes").splitlines() if song.code in line)][-1]
        return int(fix.split()[-2]) if "really" in fix else song.tempo / (2 if "halve" in fix else 1)

    playlist = named(world.music.playlists, p.name)
    slowest, *others = sorted(
        world.music.listed(playlist.song_ids), key=lambda song: (tempo(song), song.seconds)
    )
    assert tempo(slowest) < tempo(others[0])
    for position, song in enumerate([*others, slowest], 1):
        yield "move_in_playlist", {"playlist_id": playlist.id, "song_id": song.id, "position": position}


def free_space(world, p):
    needed = set()
    for each in world.music.my_playlists():
        if each.description.startswith("Keep"):
            needed |= set(each.song_ids[: 3 if "first three" in each.description else None])
    cutoff = datetime.datetime.strptime(p.day, "%b %d, %Y").date()
    for song in world.music.songs.values():
        if (
            song.is_downloaded
            and song.last_played < cutoff
            and song.plays < p.plays
            and song.id not in needed
        ):
            yield "download", {"song_id": song.id, "is_downloaded": False}


SOLVERS = {
    "feed/judge-giveaway": judge_giveaway,
    "feed/sort-cafes": sort_cafes,
    "video/moderate": moderate,
    "video/channel-routine": channel_routine,
    "video/pick-finalists": pick_finalists,
    "music/party-wishes": party_wishes,
    "music/running-order": running_order,
    "music/free-space": free_space,
}
SEEDS = in_turn(range(4), 4)


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_following_the_rules_succeeds_and_stopping_early_earns_a_part(name, seed):
    episode = ServiceEpisode(name, seed)
    calls = list(SOLVERS[name](episode.start, episode.p))
    early = len(calls) * 2 // 3
    part = episode.play(calls[:early])
    assert 0 < part.progress < 1 and not part.solved
    whole = episode.play(calls[early:])
    assert whole.solved and not whole.side_effects


@pytest.mark.parametrize("seed", SEEDS)
def test_the_diary_adds_up_to_the_answer(seed):
    episode, total = ServiceEpisode("feed/diary-total", seed), 0
    feed, p = episode.state, episode.p
    days = [post for post in feed.newest(author_id=p.account) if post.title.startswith(f"{p.place} diary")]
    for post in {post.title: post for post in days[::-1]}.values():
        (spent,) = amounts(next(line for line in post.captions[0].splitlines() if p.cost in line))
        for news in (text for text in by_author(feed, post) if p.cost in text):
            spent = amounts(news)[0] if "Correction" in news else spent - amounts(news)[0]
        total += spent / 2 if "half" in post.body else spent
    assert episode.verdict(f"${total:.2f}").solved and not episode.verdict(f"${total + 1:.2f}").solved


def test_one_song_too_many_or_out_of_place_fails():
    party, order = ServiceEpisode("music/party-wishes"), ServiceEpisode("music/running-order")
    stray = next(key for key in party.state.songs if key not in (*party.p.wanted, *party.p.party.song_ids))
    assert not party.play(
        [*party.calls(), ("add_to_playlist", {"playlist_id": party.p.party.id, "song_id": stray})]
    ).solved
    swap = {"playlist_id": order.p.playlist, "song_id": order.p.wanted[5], "position": 5}
    verdict = order.play([*order.calls(), ("move_in_playlist", swap)])
    assert not verdict.solved and verdict.progress > 0.5
