"""What real phones do in the middle of a task. Each covers an app, which is unchanged once it has gone."""

import datetime
from collections.abc import Mapping, Sequence
from random import Random

from gui_gym.apps.system import NEEDLESS_PERMISSIONS
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import LAUNCHER, Banner, Interruption, Page

# Each adds this many steps to the budget. The shortest way past any of them takes two.
STEPS_OWED = 3
SECONDS = 3
# In a hard world: the chance of an interruption after a step, and that an online page is not there at once.
HARD_RATE, _SLOW_PAGES = 0.04, 0.2
LOADING_SECONDS = 1


def expire(phone: Phone) -> None:
    """A slow load ends by itself, and so does a banner."""
    session = phone.session
    if session.banner and phone.world.now >= session.banner.until:
        session.banner = None
    session.interruptions = {
        app: each
        for app, each in session.interruptions.items()
        if each.kind not in ("slow", "loading") or phone.world.now < each.until
    }


def announce(phone: Phone, known: Sequence[str]) -> None:
    """In a hard world, a notification whose key was not `known` comes as a banner."""
    if phone.world.t.is_hard and not phone.system.do_not_disturb:
        keys = (f"{app.name}:{notice.id}" for app, notice in phone.notices())
        if new := next((key for key in keys if key not in known), None):
            phone.session.banner = Banner(new, phone.world.now + datetime.timedelta(seconds=SECONDS))


def maybe_load(phone: Phone, before: Mapping[str, Sequence[Page]]) -> None:
    """In a hard world, after an action that met these back stacks.

    An app that was not running takes a moment to start, and so do some of an online app's new pages.
    """
    session, page = phone.session, phone.session.page
    if not phone.world.t.is_hard or page.app == LAUNCHER or session.overlay or phone.is_covered(page.app):
        return
    is_new = not any(page is other for stack in before.values() for other in stack)
    is_slow = Random(f"loading:{session.seed}:{session.steps}").random() < _SLOW_PAGES
    is_starting = session.front not in before
    if is_starting or (is_new and is_slow and phone.apps[page.app].online):
        until = phone.world.now + datetime.timedelta(seconds=LOADING_SECONDS)
        session.interruptions[page.app] = Interruption("loading", until, is_starting)


def maybe_interrupt(phone: Phone, limit: int) -> None:
    """After an action that no interruption was in the way of. `limit` keeps the budget finite."""
    session = phone.session
    app, rng = phone.apps[session.page.app], Random(f"interruption:{session.seed}:{session.steps}")
    if app.name == LAUNCHER or session.overlay or phone.is_covered(app.name):
        return
    if session.interruption_count >= limit or rng.random() >= session.interruption_rate:
        return
    decided = phone.system.apps[app.name].permissions
    unasked = [index for index, name in enumerate(NEEDLESS_PERMISSIONS) if name not in decided]
    kind = rng.choice(["slow", *["permission"] * bool(unasked), *["ad", "login", "network"] * app.online])
    until = phone.world.now + datetime.timedelta(seconds=SECONDS * (kind in ("slow", "network")))
    variant = rng.choice(unasked) if kind == "permission" else rng.randrange(1000)
    session.interruptions[app.name] = Interruption(kind, until, variant)
    session.interruption_count += 1
