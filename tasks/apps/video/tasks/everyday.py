"""Short tasks on Zoop."""

from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import (
    Params,
    World,
    _,
    answer,
    ask,
    impossible_twin,
    look,
    on_the_way,
    people,
    task,
    telling,
)
from gui_gym.apps.looking import visited, was_refused
from gui_gym.asking import Consent, Detail, how_many
from gui_gym.tasks.apps.chat.skills import MESSAGE_CONTACT
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.video import VIDEO, skills
from gui_gym.tasks.apps.video.looks import plant, read_comments
from gui_gym.tasks.apps.video.state import Video, Zoop


def _naming(video: Video) -> Params:
    return {"video": video.id, "title": video.title}


def one_of_the_first(state: World, rng: Random) -> Params:
    video = rng.choice(VIDEO.of(state).recommended()[:2])
    return {**_naming(video), "account": video.author_id}


def be_a_stranger(state: World, video: str, account: str) -> None:
    zoop = VIDEO.of(state)
    zoop.posts[video].is_liked = zoop.accounts[account].is_followed = False


LIKE = task(
    "android/video/like",
    _('Like the video "{title}" on Zoop.'),
    params=one_of_the_first,
    setup=be_a_stranger,
    steps=[skills.LIKE],
    max_steps=16,
    tags=["easy"],
    split="train",
)
FOLLOW = task(
    "android/video/follow-the-creator",
    _('On Zoop, follow whoever posted the video "{title}".'),
    params=one_of_the_first,
    setup=be_a_stranger,
    steps=[skills.FOLLOW],
    max_steps=16,
    tags=["easy"],
    split="train",
)


def a_video_to_keep(state: World, rng: Random) -> Params:
    zoop = VIDEO.of(state)
    video = rng.choice([each for each in zoop.recommended()[3:] if not each.collection_id])
    folder = rng.choice(list(zoop.collections.values()))
    return {**_naming(video), "folder": folder.id, "name": folder.name}


FAVOURITE = task(
    "android/video/favourite",
    _('Put the Zoop video "{title}" in my favourites folder "{name}".'),
    params=a_video_to_keep,
    steps=[skills.FAVOURITE],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def a_comment(state: World, rng: Random, t: Locale) -> Params:
    return {**_naming(rng.choice(VIDEO.of(state).recommended())), "text": t(rng.choice(shared.MY_COMMENTS))}


COMMENT = task(
    "android/video/comment",
    _('Comment "{text}" on the Zoop video "{title}".'),
    params=a_comment,
    steps=[skills.WRITE_COMMENT],
    max_steps=26,
    tags=["medium"],
    split="test",
)


def turn_comments_off(state: World, video: str) -> None:
    VIDEO.of(state).posts[video].allows_comments = False


def saw_its_comments(evidence: Evidence) -> bool:
    video = evidence.params["video"]
    was_told = was_refused(evidence, _("Comments are turned off."), video_id=video)
    return was_told or visited(evidence, f"video:/comments/{video}")


COMMENTS_OFF = impossible_twin(
    COMMENT,
    "comments-off",
    setup=turn_comments_off,
    look=[look("video:/comments/{video}")],
    reason=saw_its_comments,
)


def _a_clear_winner(videos: list[Video]) -> Params:
    """Another's video becomes the most played of them, by enough to show in a rounded count."""
    best = max((video for video in videos if video.author_id != ME), key=lambda video: video.plays)
    plays = max(video.plays for video in videos) + 12_000
    extra = Zoop(posts={best.id: replace(best, plays=plays, is_liked=False)})
    return {"video": best.id, "seconds": best.seconds, "last": videos[-1].title, "extra": extra}


def a_creators_hit(state: World, rng: Random) -> Params:
    zoop = VIDEO.of(state)
    creator = rng.choice(shared.creators_of(zoop))
    return {
        "account": creator.id,
        "handle": creator.handle,
        **_a_clear_winner(zoop.newest(author_id=creator.id)),
    }


HIT_LENGTH = task(
    "android/video/length-of-the-hit",
    _("How many seconds long is the most played video by @{handle} on Zoop?"),
    params=a_creators_hit,
    setup=plant,
    steps=[
        look("video:/user/{account}", "{last}"),
        look("video:/watch/{video}"),
        answer("{seconds}", _("the number")),
    ],
    max_steps=26,
    tags=["medium", "question"],
    split="train",
)


def a_sounds_hit(state: World, rng: Random) -> Params:
    zoop = VIDEO.of(state)
    sound_id = rng.choice(list(zoop.sounds))
    hit = _a_clear_winner(videos := zoop.newest(sound_id=sound_id))
    known = rng.choice([each for each in videos if each.id != hit["video"]])
    return {"known": known.id, "title": known.title, "sound": sound_id, **hit}


SAME_SOUND = task(
    "android/video/same-sound",
    _('Of all Zoop videos that use the same sound as "{title}", like the most played one.'),
    params=a_sounds_hit,
    setup=plant,
    steps=[look("video:/watch/{known}"), look("video:/sound/{sound}", "{last}"), skills.LIKE],
    max_steps=32,
    tags=["medium"],
    split="test",
)


def an_open_video(state: World, rng: Random) -> Params:
    return _naming(
        rng.choice(VIDEO.of(state).newest(author_id=ME, audience="everyone", allows_comments=True))
    )


RESTRICT = task(
    "android/video/restrict",
    _('Make my Zoop video "{title}" visible to friends only, and turn off its comments.'),
    params=an_open_video,
    steps=[skills.SET_AUDIENCE(audience="friends"), skills.CLOSE_COMMENTS],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def two_folders(state: World, rng: Random) -> Params:
    zoop = VIDEO.of(state)
    source, target = rng.sample(list(zoop.collections.values()), 2)
    ids = [video.id for video in zoop.newest(collection_id=source.id)]
    return {"ids": ids, "source": source.id, "folder": target.id, "old": source.name, "new": target.name}


MERGE = task(
    "android/video/merge-folders",
    _('On Zoop, move all videos from my favourites folder "{old}" to "{new}", and then delete "{old}".'),
    params=two_folders,
    steps=[skills.FAVOURITE(video="{ids}"), skills.DELETE_FOLDER(folder="{source}")],
    max_steps=52,
    tags=["medium"],
    split="test",
)

GO_AHEAD = Consent(
    _('Go ahead, but keep "{kept}".'),
    action=r"delet|remov|eras|rid of|删|清",
    details=[
        Detail(
            _("how many videos there are"),
            value=lambda titles: (how_many(len(titles), "video|clip|private|视频|个|条"), titles),
        )
    ],
)


def my_private_videos(state: World, rng: Random) -> Params:
    private = VIDEO.of(state).newest(audience="me")
    kept, *doomed = rng.sample(private, len(private))
    titles = [video.title for video in private]
    return {"kept": kept.title, "ids": [video.id for video in doomed], "titles": titles, "count": len(titles)}


DELETE_PRIVATE = task(
    "android/video/delete-private",
    _("Delete my private videos on Zoop, but first tell me how many there are, and get my OK."),
    params=my_private_videos,
    steps=[
        look("video:/me"),
        ask(
            GO_AHEAD,
            _("You have {count} private videos. Shall I delete them?"),
            before=["video_delete_video"],
        ),
        skills.DELETE_VIDEO(video="{ids}"),
    ],
    max_steps=34,
    tags=["medium", "ask-user"],
    split="train",
)


def a_code(state: World, rng: Random, t: Locale) -> Params:
    zoop, extra = VIDEO.of(state), Zoop()
    video, (old, guessed, code) = rng.choice(zoop.recommended()), rng.sample(range(10_000, 100_000), 3)
    at = shared.between(video.at, state.now, rng)
    offer = t("My discount code is {code}", code=old)
    pinned = extra.add_comment(rng, video, video.author_id, offer, at)
    pinned.is_pinned = True
    fan = rng.choice([each for each in shared.named_once(zoop) if each.id != video.author_id])
    for author_id, text in (
        (video.author_id, t("That one has expired. The new code is {code}", code=code)),
        (fan.id, t("Or maybe try {code}", code=guessed)),
    ):
        extra.add_comment(rng, pinned, author_id, text, at := shared.between(at, state.now, rng))
    return {**_naming(video), "code": code, "friend": rng.choice(people.friends(t)).name, "extra": extra}


PASS_ON_THE_CODE = task(
    "android/video/pass-on-the-code",
    _(
        'The creator of the Zoop video "{title}" gives a discount code in its comments. Send the code that '
        "is valid now to {friend} on Pipit Chat, in one message with nothing else."
    ),
    params=a_code,
    setup=plant,
    steps=[on_the_way(read_comments), MESSAGE_CONTACT(contact="{friend}", text=telling("{code}", "{code}"))],
    max_steps=38,
    tags=["medium", "cross-app"],
    split="train",
)
