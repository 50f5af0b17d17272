"""Pick the finalists of a challenge, by counting the stickers on each frame."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, task
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME, drawn_id
from gui_gym.tasks.apps.item_by_item import item_by_item
from gui_gym.tasks.apps.video import VIDEO, skills
from gui_gym.tasks.apps.video.content import add_video
from gui_gym.tasks.apps.video.looks import plant, read_comments
from gui_gym.tasks.apps.video.state import Sound, Zoop

_RULES = _(
    "To enter, post a video with the very sound of this one, at most {seconds} s long, with "
    "exactly {stars} star "
    "stickers on it. Other stickers do not matter. If you post several, only your latest is judged."
)
VALID = ("plain", "at the limit", "longer")
_INVALID = ("one more", "one fewer", "too long")


def _add_rules(extra: Zoop, rng: Random, t: Locale, fan_id: str, seconds: int, stars: int) -> None:
    (call,) = extra.posts.values()
    rules = extra.add_comment(rng, call, ME, t(_RULES, seconds=seconds - 5, stars=stars), call.at)
    rules.is_pinned = True
    plea = t("Could we have a little more time?")
    asked = extra.add_comment(rng, call, fan_id, plea, call.at + datetime.timedelta(hours=2))
    grant = _("All right, up to {seconds} s")
    guess = _("I am sure that {seconds} s is fine too")
    for hours, (by, words, longest) in enumerate(((ME, grant, seconds), (fan_id, guess, seconds + 5)), 3):
        extra.add_comment(
            rng, asked, by, t(words, seconds=longest), call.at + datetime.timedelta(hours=hours)
        )


def entries(state: World, rng: Random, t: Locale) -> Params:
    extra, stars, seconds = Zoop(), rng.randint(7, 10), rng.choice((20, 25, 30, 35))
    cases = [
        *VALID * 3,
        *_INVALID * 2,
        *rng.sample(VALID, rng.randint(0, 3)),
        *rng.choices(_INVALID[:2], k=4),
    ]
    rng.shuffle(cases)
    fan, *entrants = rng.sample(shared.named_once(VIDEO.of(state)), len(cases) + 4)
    name, title = t("Star Snack Beat"), t("The star snack challenge")
    sound = Sound(drawn_id(rng), name, ME)
    remix = Sound(drawn_id(rng), t("{name} (remix)", name=name), fan.id)
    extra.sounds = {each.id: each for each in (sound, remix)}
    began = state.now - datetime.timedelta(rng.randint(40, 50))
    call = add_video(extra, rng, ME, (title, "food", "cake"), began, sound.id)
    call.seconds = 15
    _add_rules(extra, rng, t, fan.id, seconds, stars)
    # In the order of posting. The first three are superseded by their authors' later entries.
    posted = [(entrants[place], "superseded") for place in rng.sample(range(4, len(cases)), 3)]
    posted += zip(entrants, cases, strict=False)
    for account in entrants[len(cases) :]:
        posted.insert(rng.randrange(len(posted)), (account, "remix"))
    judged = {}
    for day, (account, case) in enumerate(posted, 2):
        dish, scene = rng.choice(list(shared.SUBJECTS["food"].items()))
        about = t("My star snack: {dish}", dish=t(dish)), "food", scene
        at, used = began + datetime.timedelta(day), remix if case == "remix" else sound
        video = add_video(extra, rng, account.id, about, at, used.id)
        lengths = {
            "at the limit": seconds,
            "longer": seconds - rng.randint(1, 4),
            "too long": seconds + rng.randint(1, 4),
        }
        video.seconds = lengths.get(case, rng.randint(9, seconds - 5))
        count = stars + {"one more": 1, "one fewer": -1}.get(case, 0)
        video.stickers = (*["star"] * count, *rng.choices(("heart", "moon", "cloud"), k=rng.randint(7, 12)))
        judged[video.id] = case
    folder = extra.add_collection(rng, t("Finalists"))
    items = [(key, case) for key, case in reversed(judged.items()) if case != "remix"]
    ids = {"video": call.id, "sound": sound.id, "folder": folder.id}
    return {"title": title, "name": folder.name, "items": items, "extra": extra, **ids}


def post_the_entries(state: World, extra: Zoop) -> None:
    plant(state, extra)
    VIDEO.of(state).sounds |= extra.sounds


def judge(item: tuple[str, str]) -> Iterator[Step]:
    video, case = item
    yield look(f"video:/watch/{video}")
    if case in VALID:
        yield skills.FAVOURITE(video=video)


FINALISTS = task(
    "android/video/pick-finalists",
    _(
        'I ran a challenge with my Zoop video "{title}", and gave the rules in its comments and replies. Put '
        'each valid entry in my favourites folder "{name}", and no other video.'
    ),
    params=entries,
    setup=post_the_entries,
    steps=[on_the_way(read_comments), look("video:/sound/{sound}"), *item_by_item(judge, 9)],
    max_steps=190,
    difficulties=["hard"],
    tags=["hard", "long"],
    split="train",
)
