"""Moderate comments by a manager's rules, which grow while the work is under way."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, meanwhile, people, task
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.community.state import ME
from gui_gym.tasks.apps.item_by_item import item_by_item
from gui_gym.tasks.apps.video import VIDEO, skills
from gui_gym.tasks.apps.video.content import add_video
from gui_gym.tasks.apps.video.looks import plant
from gui_gym.tasks.apps.video.state import Zoop

_ADVERTS = (
    _("Nice one! Cheap ring lights in my shop, link in bio"),
    _("I sell followers, 1000 at a time, just message me"),
    _("Love this. My editing course is half price today"),
    _("Order gift boxes like this one from me"),
    _("So tense! By the way, book my photo studio this week"),
    _("Use my code for ten percent off at my store"),
)
_HARMLESS = (
    _("Where did you buy that box? I want one"),
    _("So many people selling things in here, sigh"),
    _("I paid far too much for one of those boxes"),
    _("I watched it in my lunch break at the shop"),
    _("Do not click the links that strangers post"),
    _("I know what is inside, and I am not telling"),
)
_THINGS = (_("a teapot"), _("a telescope"), _("a ukulele"), _("a kite"))
_GUESSES = (_("It is {thing}, I am sure"), _("My money is on {thing}"))
_RULES = (
    _(
        'Under your three "Mystery box" videos on Zoop, delete each comment or reply in which '
        "someone advertises "
        "what they sell. Keep all else."
    ),
    _("But keep the adverts by our sponsor, @{handle}. Beware of lookalikes."),
    _("And keep an advert if your own last reply to it allows it."),
)
_LATE_RULE = _("One more: also delete each comment or reply there that guesses right. The box holds {thing}.")
_ALLOWED = _("That is fine by me, you may leave it up")
_REVOKED = _("On second thought, no adverts here")
# A comment, its replies, and which of them is to go. Each is who writes, and what.
THREADS: tuple[tuple[tuple[str, ...], int | None], ...] = (
    (("fan advert",), 0),
    (("impostor advert",), 0),
    (("fan harmless", "fan advert"), 1),
    (("fan harmless", "fan harmless", "impostor advert"), 2),
    (("fan advert", "fan allowed"), 0),
    (("fan advert", "me allowed", "me revoked"), 0),
    (("fan right",), 0),
    (("fan wrong", "fan right"), 1),
    (("sponsor advert",), None),
    (("fan harmless", "sponsor advert"), None),
    (("fan advert", "me allowed"), None),
    (("fan wrong", "fan wrong"), None),
    (("fan harmless",), None),
)


def a_mess(state: World, rng: Random, t: Locale) -> Params:
    zoop, extra, items = VIDEO.of(state), Zoop(), []
    sponsor, (thing, *others) = (
        rng.choice(shared.creators_of(zoop)),
        map(t, rng.sample(_THINGS, len(_THINGS))),
    )
    authors = {"sponsor": sponsor.id, "impostor": shared.namesake_of(zoop, sponsor).id, "me": ME}
    fans = shared.named_once(zoop)
    texts = {
        "advert": [t(each) for each in _ADVERTS],
        "harmless": [t(each) for each in _HARMLESS],
        "right": [t(each, thing=thing) for each in _GUESSES],
        "wrong": [t(each, thing=other) for each in _GUESSES for other in others],
        "allowed": [t(_ALLOWED)],
        "revoked": [t(_REVOKED)],
    }
    drawn = [*THREADS[1:], *rng.sample(THREADS, 8)]
    # The first is a plain advert, so that the work begins under the first rules.
    threads = [THREADS[0], *rng.sample(drawn, len(drawn))]
    for part in range(3):
        title = t("Mystery box, part {number}", number=3 - part)
        posted = state.now - datetime.timedelta(15 + part)
        video = add_video(extra, rng, ME, (title, "pets", "cat"), posted, rng.choice(list(zoop.sounds)))
        for place, (lines, doomed) in enumerate(threads[part::3]):
            made: list[str] = []
            for line in lines:
                who, what = line.split()
                at = posted + datetime.timedelta(10 - place, hours=len(made))
                on = extra.comments[made[0]] if made else video
                by = authors.get(who) or rng.choice(fans).id
                made.append(extra.add_comment(rng, on, by, rng.choice(texts[what]), at).id)
            items.append((made, "" if doomed is None else made[doomed]))
    rules = [t(rule, handle=sponsor.handle) for rule in _RULES]
    names = {"manager": rng.choice(people.colleagues(t)).name, "sponsor": sponsor.name}
    return {"rules": rules, "late_rule": t(_LATE_RULE, thing=thing), "items": items, "extra": extra, **names}


def send_the_rules(state: World, extra: Zoop, manager: str, rules: list[str]) -> None:
    plant(state, extra)
    CHAT.of(state).receive(
        manager, [(manager, rule) for rule in rules], state.now - datetime.timedelta(minutes=2)
    )


def add_a_rule(world: World, manager: str, late_rule: str) -> None:
    CHAT.of(world).receive(manager, [(manager, late_rule)], world.now)


def moderate(world: World, sponsor: str, item: tuple[list[str], str]) -> Iterator[Step]:
    zoop, (thread, doomed) = VIDEO.of(world), item
    top, *replies = comments = [zoop.comments[key] for key in thread]
    unfolded = {"open": top.id} if replies else {}
    yield look(f"video:/comments/{top.post_id}", comments[-1].text, **unfolded)
    for comment in comments:
        if zoop.accounts[comment.author_id].name == sponsor:
            yield look(f"video:/user/{comment.author_id}")
    if doomed:
        yield skills.DELETE_COMMENT(video=top.post_id, comment=doomed)


_FIRST, *_REST = item_by_item(moderate, 8)
MODERATE = task(
    "android/video/moderate",
    _(
        "{manager} has written on Pipit Chat which comments to delete under my Zoop videos. Do that. More "
        "may follow while you work, so look at the chat again before you finish."
    ),
    params=a_mess,
    setup=send_the_rules,
    steps=[
        read_chat("{manager}"),
        _FIRST,
        meanwhile(add_a_rule),
        read_chat("{manager}", "{late_rule}"),
        *_REST,
    ],
    max_steps=220,
    difficulties=["hard"],
    tags=["hard", "long", "cross-app"],
    split="train",
)
