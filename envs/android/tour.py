"""Walk through an app with no browser: each kind of control is used once, on each kind of screen."""

import pickle
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym.envs.android.canvas import Control
from gui_gym.envs.android.intents import Intent
from gui_gym.envs.android.painter import Picture, paint
from gui_gym.envs.android.phone import Phone

# Records differ in what they offer, so a few screens of each kind are explored.
_SCREENS_OF_A_KIND = 3

Kind = tuple[str, ...]


@dataclass(frozen=True)
class Stop:
    phone: Phone
    picture: Picture

    @classmethod
    def at(cls, phone: Phone) -> "Stop":
        return cls(phone, paint(phone))

    def copy(self) -> "Stop":
        return Stop.at(Phone(self.phone.apps, pickle.loads(pickle.dumps(self.phone.session))))

    @property
    def kind(self) -> Kind:
        """The app, the route, and what is open on top."""
        session = self.phone.session
        page = session.page
        if session.overlay:
            return page.app, "", session.overlay.name
        route = re.sub(r"\(.*?\)", "*", self.phone.apps[page.app].find(page.path)[0].pattern.pattern)
        return page.app, route, page.popup.name if page.popup else ""


@dataclass(frozen=True)
class Move:
    before: Stop
    control: Control
    gesture: str
    after: Stop


def explore(phone: Phone) -> Iterator[Move]:
    """From the screen that the phone shows, without leaving its app."""
    waiting, tried = deque([Stop.at(phone)]), set()
    seen: Counter[Kind] = Counter()
    while waiting:
        stop = waiting.popleft()
        page = stop.phone.session.page
        for index, control in enumerate(stop.picture.canvas.controls):
            is_hidden = control.layer is not stop.phone.session.top
            for gesture, intents in {} if is_hidden else control.gestures.items():
                if (shape := (stop.kind, gesture, *map(_shape, intents))) in tried or gesture == "drop":
                    continue
                tried.add(shape)
                twin = stop.copy()
                canvas = twin.picture.canvas
                twin.phone.session.toast = ""
                twin.phone.perform(canvas.controls[index].gestures[gesture], canvas)
                after = Stop.at(twin.phone)
                yield Move(stop, control, gesture, after)
                arrived = after.phone.session.page
                variant = (*after.kind, *sorted(arrived.query), *sorted(arrived.drafts)[:1])
                seen[variant] += 1
                if arrived.app == page.app and seen[variant] <= _SCREENS_OF_A_KIND:
                    waiting.append(after)


def screens(phone: Phone) -> dict[Kind, Stop]:
    """One of each kind of screen in the app that the phone shows."""
    first = Stop.at(phone)
    found = {first.kind: first}
    for move in explore(phone):
        if move.after.kind[0] == first.kind[0]:
            found.setdefault(move.after.kind, move.after)
    return found


def _shape(intent: Intent) -> tuple[str, ...]:
    """What is left of an intent without the ids and texts of one record."""
    is_text = intent.verb in ("toast", "copy")
    target = "" if is_text else re.sub(r"(?<==)[^&]*|(?<=/)[^/?]*[\d%][^/?]*", "", intent.target)
    return intent.verb, target, *intent.values
