"""Which skill, story and kind of task to try next."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

KINDS = {"single": 0.3, "composite": 0.3, "batch": 0.2, "scenario": 0.2}
# Those of a given length. An infeasible task brings a feasible twin with it.
LONG_KINDS = {"workflow": 0.5, "question": 0.2, "infeasible": 0.1, "detour": 0.08, "ask": 0.12}


class Rejected(Exception):
    """`cause` is one of a few phrases, and `blamed` the skills or stories that it is counted against."""

    def __init__(self, cause: str, blamed: Iterable[str], detail: object = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause, self.blamed = cause, list(blamed)


class Weights:
    """What was rejected is tried less, and so is what has many tasks already. `aim` multiplies a weight.

    Each kind of task has its own counts, since a skill that fits no batch may be fine by itself.
    """

    def __init__(self, aim: Mapping[str, float]) -> None:
        self._aim = aim
        self._accepted, self._rejected = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    def of(self, kind: str, name: str) -> float:
        accepted, rejected = self._accepted[kind, name], self._rejected[kind, name]
        return self._aim.get(name, 1) * (accepted + 1) / (accepted + rejected + 2) / math.sqrt(1 + accepted)

    def choose(self, rng: Random, kind: str, names: Sequence[str]) -> str:
        if not names:
            raise Rejected("nothing fits", ())
        return rng.choices(names, [self.of(kind, name) for name in names])[0]

    def choose_kind(self, rng: Random, kinds: Sequence[str]) -> str:
        return rng.choices(kinds, [(KINDS | LONG_KINDS)[kind] * self._aim.get(kind, 1) for kind in kinds])[0]

    def note(self, kind: str, names: Iterable[str], is_accepted: bool) -> None:
        (self._accepted if is_accepted else self._rejected).update({(kind, name) for name in names})
