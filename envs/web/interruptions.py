"""What sites put in the way as a page loads, in a hard world. The page stays as it is underneath."""

from random import Random

from gui_gym.envs.web.navigator import SiteSession

# Each adds this many steps to the budget. One click gets past any of them.
STEPS_OWED = 3
_RATE, _MOST = 0.05, 3


def maybe_interrupt(session: SiteSession) -> None:
    """After a page has loaded. A site asks about cookies, or offers its newsletter, only once."""
    session.loads += 1
    app, rng = session.place.app, Random(f"interruption:{session.world.t.hard_seed}:{session.loads}")
    if app in session.interruptions or len(session.interrupted) >= _MOST or rng.random() >= _RATE:
        return
    unasked = [kind for kind in ("cookies", "newsletter") if (app, kind) not in session.interrupted]
    session.interruptions[app] = kind = rng.choice(["login", *unasked])
    session.interrupted.append((app, kind))
