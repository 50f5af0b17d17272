"""Walk through an app with no browser: each kind of control is used once, on each kind of screen."""

import pickle
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym.envs.android.canvas import Control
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
class TourStep:
    before: Stop
    control: Control
    gesture: str
    after: Stop


def explore(phone: Phone) -> Iterator[TourStep]:
    """From the screen that the phone shows, without leaving its app."""
    waiting = deque([Stop.at(phone)])
    tried: set[object] = set()
    seen: Counter[Kind] = Counter()
    while waiting:
        stop = waiting.popleft()
        for index, gesture in _untried(stop, tried):
            twin = stop.copy()
            canvas = twin.picture.canvas
            twin.phone.session.toast = ""
            twin.phone.perform(canvas.controls[index].gestures[gesture], canvas)
            after = Stop.at(twin.phone)
            yield TourStep(stop, stop.picture.canvas.controls[index], gesture, after)
            arrived = after.phone.session.page
            variant = (*after.kind, *sorted(arrived.query), *sorted(arrived.drafts)[:1])
            seen[variant] += 1
            if arrived.app == stop.phone.session.page.app and seen[variant] <= _SCREENS_OF_A_KIND:
                waiting.append(after)


def screens(phone: Phone) -> dict[Kind, Stop]:
    """One of each kind of screen in the app that the phone shows."""
    first = Stop.at(phone)
    found = {first.kind: first}
    for move in explore(phone):
        if move.after.kind[0] == first.kind[0]:
            found.setdefault(move.after.kind, move.after)
    return found


def _untried(stop: Stop, tried: set[object]) -> Iterator[tuple[int, str]]:
    """The first control of each new shape, and the last link too: old records offer other things."""
    alike: dict[object, list[tuple[int, str]]] = defaultdict(list)
    controls = stop.picture.canvas.controls
    for index, control in enumerate(controls):
        for gesture, intents in control.gestures.items():
            if control.layer is stop.phone.session.top and gesture != "drop":
                alike[stop.kind, gesture, tuple(intent.shape for intent in intents)].append((index, gesture))
    for shape, uses in alike.items():
        if shape not in tried:
            tried.add(shape)
            yield uses[0]
            index, gesture = uses[-1]
            if len(uses) > 1 and any(intent.verb == "go" for intent in controls[index].gestures[gesture]):
                yield uses[-1]
