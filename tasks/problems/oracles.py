"""A wrong mark is no side effect, so an oracle that takes over midway would not undo it by itself."""

from collections.abc import Callable, Iterable
from typing import Any

from gui_gym import Evidence
from gui_gym.apps import Moves, Step, by_hand, get_device
from gui_gym.apps.oracle import Playthrough
from gui_gym.apps.skills import Do
from gui_gym.tasks.problems.problem import Plan


def clearing(device: str, calls_for: Callable[[Evidence, Plan], Iterable[Do]]) -> Step:
    """The last step of a template on apps: the calls that the state then needs."""

    def moves(screen: Any, solution: Plan) -> Moves:
        evidence = screen.evidence()
        play = Playthrough(get_device(device), screen, evidence.start, evidence.params)
        for call in list(calls_for(evidence, solution)):
            yield from play.take(call)

    return by_hand(moves)
