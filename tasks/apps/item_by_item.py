"""Steps for a task that judges many items in turn, of which only some need anything done."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from gui_gym.apps import Step, World, step
from gui_gym.apps.skills import Do
from gui_gym.apps.values import given


def item_by_item(steps_for: Callable[..., Iterable[Step]], checkpoints: int) -> list[Step]:
    """Take the steps for each of the parameter `items`, in order.

    `steps_for` takes what it names of `world`, `item` and the parameters. At least `checkpoints` items must
    need a call. They are shared out evenly, so that their number may vary with the seed.
    """

    def share(number: int) -> Step:
        def steps(world: World, items: Sequence[Any], **params: Any) -> Iterator[Step]:
            each = [list(given(steps_for, world, {**params, "item": item})) for item in items]
            is_due = [any(isinstance(one, Do) for one in own) for own in each]
            for place, own in enumerate(each):
                if min(sum(is_due[:place]) * checkpoints // sum(is_due), checkpoints - 1) == number:
                    yield from own

        return step(steps, name=f"item_{number + 1}")

    return list(map(share, range(checkpoints)))
