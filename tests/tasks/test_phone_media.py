"""The feed, the short videos and the music player: their rules, and their short tasks."""

import pytest

from gui_gym import TaskSpec
from gui_gym.apps import Refused, get_app
from gui_gym.core.task import call_with
from gui_gym.tasks.apps import pictures
from support.services import ServiceEpisode
from support.sweeps import in_turn

TASKS = {app: get_app(app).contents("tasks", TaskSpec) for app in ("feed", "video", "music")}
FEASIBLE = [task.id.removeprefix("android/") for own in TASKS.values() for task in own if task.feasible]


def succeeds(verdict):
    return verdict.solved and not verdict.side_effects


def test_music_is_held_out_and_a_third_of_the_others():
    assert {task.split for task in TASKS["music"]} == {"test"}
    for app in ("feed", "video"):
        assert sum(task.split == "test" for task in TASKS[app]) == 5 and len(TASKS[app]) in (14, 15)


@pytest.mark.parametrize("name", in_turn(FEASIBLE, 6))
def test_the_steps_solve_a_task_and_both_languages_choose_the_same_records(name):
    english, chinese = episodes = [ServiceEpisode(name, 1, locale) for locale in ("en", "zh")]
    for key in ("post", "video", "song", "account", "items", "wanted"):
        assert english.params.get(key) == chinese.params.get(key)
    for episode in episodes:
        assert not episode.verdict().progress
        assert succeeds(episode.play())


def test_a_picture_follows_from_its_seed_and_an_unknown_kind_is_named():
    for draw in (pictures.avatar, pictures.cover, pictures.dish, pictures.scene, pictures.banner):
        assert draw(1) == draw.__wrapped__(1) != draw(2)
    assert len({pictures.scene(0, kind) for kind in pictures.SCENES}) == len(pictures.SCENES)
    with pytest.raises(ValueError, match="'soup'"):
        pictures.dish(0, "soup")


def test_the_feed_refuses_what_is_not_the_users_to_do():
    episode = ServiceEpisode("feed/price-now")
    feed, post = episode.state, episode.p.post
    reply = next(each for each in feed.comments_on(post) if each.parent_id)
    for function, arguments in (
        ("delete_post", {"post_id": post}),
        ("set_private", {"post_id": post}),
        ("delete_comment", {"comment_id": reply.id}),
        ("comment", {"post_id": post, "text": " "}),
        ("comment", {"post_id": post, "text": "Hi", "parent_id": reply.id}),
        (
            "comment",
            {"post_id": feed.newest(author_id="me")[0].id, "text": "Hi", "parent_id": reply.parent_id},
        ),
        ("follow", {"account_id": "me"}),
        ("save", {"post_id": post, "collection_id": "none"}),
        ("name_collection", {"name": "recipes"}),
        ("publish", {"title": "x" * 41, "body": "Hi", "topic": "food"}),
    ):
        with pytest.raises(Refused):
            episode.do(function, **arguments)
    assert feed == episode.start.feed


def test_what_is_deleted_takes_along_what_hangs_on_it():
    episode = ServiceEpisode("video/merge-folders")
    zoop, mine = episode.state, episode.state.newest(author_id="me")[0]
    top = episode.do("comment", video_id=episode.p.ids[0], text="One")
    episode.do("comment", video_id=episode.p.ids[0], text="Two", parent_id=top)
    episode.do("delete_comment", comment_id=top)
    assert zoop == episode.start.video
    episode.do("delete_video", video_id=mine.id)
    episode.do("delete_folder", folder_id=episode.p.source)
    assert not zoop.comments_on(mine.id) and not any(zoop.posts[key].collection_id for key in episode.p.ids)


def test_the_player_refuses_what_makes_no_sense():
    episode = ServiceEpisode("music/move-in-playlist")
    own = {"playlist_id": episode.p.playlist, "song_id": episode.p.song}
    editors = next(each.id for each in episode.state.playlists.values() if not each.is_mine)
    for function, arguments in (
        ("add_to_playlist", own),
        ("move_in_playlist", {**own, "position": 0}),
        ("move_in_playlist", {**own, "position": 99}),
        ("delete_playlist", {"playlist_id": editors}),
        ("name_playlist", {"name": "road trip"}),
        ("dequeue", {"song_id": episode.state.player.song_id}),
        ("set_sleep_timer", {"minutes": 7}),
    ):
        with pytest.raises(Refused):
            episode.do(function, **arguments)
    assert episode.state == episode.start.music


def test_the_order_of_a_queue_counts_and_listening_on_the_way_does_not():
    episode = ServiceEpisode("music/queue-two")
    assert not episode.play(episode.calls()[::-1]).solved
    episode.do("move_in_queue", song_id=episode.p.song, position=1)
    episode.do("play", song_id=episode.p.song)
    assert succeeds(episode.verdict())


@pytest.mark.parametrize(
    ("name", "twin"), [("video/comment", "comments-off"), ("music/download", "download-streaming-only")]
)
def test_the_app_refuses_an_infeasible_request_and_that_shows_the_reason(name, twin):
    episode = ServiceEpisode(name)
    ((function, arguments),), impossible = episode.calls(), ServiceEpisode(f"{episode.app}/{twin}").task
    call_with(impossible.setup, episode.world, **episode.params)
    assert not impossible.reason(episode.evidence())
    with pytest.raises(Refused):
        episode.do(function, **arguments)
    assert impossible.reason(episode.evidence())
