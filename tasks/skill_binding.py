"""Skills that a site and its phone app share. `skills.py` holds the requests, and each platform the moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Kind, Pair, Value


def request(name: str, function: str, values: Mapping[str, Value], *says: Pair, **fields: Any) -> Skill:
    """A skill that has no moves until it is `bound`."""
    return Skill(name, function, values, says, lambda screen: iter(()), **fields)


def bound(
    requests: Sequence[Skill], kinds: Sequence[Kind], moves: Mapping[str, Callable[..., Moves]]
) -> list[Skill]:
    """The requests that `moves` names. Each of `kinds` takes the place of the shared kind of its name."""
    shared, own = {skill.name: skill for skill in requests}, {kind.name: kind for kind in kinds}

    def on_platform(value: Any) -> Any:
        return own.get(value.name, value) if isinstance(value, Kind) else value

    return [
        replace(
            shared[name],
            values={key: on_platform(value) for key, value in shared[name].values.items()},
            makes=on_platform(shared[name].makes),
            moves=oracle,
        )
        for name, oracle in moves.items()
    ]
