"""What real phones do in the middle of a task. Each covers an app, which is unchanged once it has gone."""

import datetime
from random import Random

from gui_gym.apps.system import NEEDLESS_PERMISSIONS
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import LAUNCHER, Interruption

# Each adds this many steps to the budget. The shortest way past any of them takes two.
STEPS_OWED = 3
SECONDS = 3


def expire(phone: Phone) -> None:
    """A slow load ends by itself."""
    session = phone.session
    session.interruptions = {
        app: each
        for app, each in session.interruptions.items()
        if each.kind != "slow" or phone.world.now < each.until
    }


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
