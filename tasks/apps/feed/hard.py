"""A crowded Posy: sequels with nearly the same titles, and accounts that pose as creators."""

from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.community import content as shared
from gui_gym.tasks.apps.feed import FEED
from gui_gym.tasks.apps.feed.content import PATTERNS, add_post

MISHAPS = {
    "comment": _("Your comment was not sent. Try again."),
    "publish": _("The upload failed. Try again."),
    "save": _("Could not save. Try again."),
}

_SEQUELS = (
    "{title}",
    _("{title} (part 2)"),
    _("{title} (revisited)"),
)


def harden(world: World, rng: Random) -> None:
    feed, t = FEED.of(world), world.t
    creators, crowd = shared.creators_of(feed), people.crowd(t)
    authors = shared.add_people(feed, rng, t, [*crowd[:60], *crowd[-10:]])
    authors += [shared.add_impostor(feed, rng, t, creator) for creator in creators]
    taken = {post.title for post in feed.posts.values()}
    for title, topic, scene in shared.titles(PATTERNS, t):
        for sequel in _SEQUELS:
            if (full := t(sequel, title=title)) not in taken:
                author = rng.choice(rng.choice((creators, authors)))
                post = add_post(
                    feed, rng, t, author.id, (full, topic, scene), shared.before(world.now, rng, 200)
                )
                shared.add_chatter(feed, rng, t, post, rng.randrange(2), world.now)
