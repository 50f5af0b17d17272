"""Draft tasks for one skill or story, and prove them."""

from random import Random

from gui_gym.apps.devices import default_device
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.validation import validate
from gui_gym.authoring.generation.weights import Rejected, Weights
from support.driver import Driver

# These come from the draw. Any other rejection is a fault of the skill.
_BY_CHANCE = ("nothing fits", "a step is refused")


def drafted(platform, draft, count, favoured=(), worlds=12):
    """Records that `draft(drafter)` gave, each from another world and proved on its state."""
    known, records = default_device(platform), []
    for world in range(worlds):
        weights = Weights(dict.fromkeys(favoured, 1000))
        drafter = Drafter(known, list(known.skills.values()), world, Random(world), weights)
        try:
            record = draft(drafter)
            for start in drafter.worlds.values():
                validate(record, start, Random(0))
        except Rejected as rejection:
            assert rejection.cause in _BY_CHANCE, (str(rejection), rejection.blamed)
            continue
        if len(records := [*records, record]) == count:
            break
    return records


def play(make, record, locale):
    task = spec_of(record)
    with make(f"GUI/{record.platform.title()}-v0", task=task, locale=locale) as env:
        info = Driver(env).reset(7).solve().info
    assert info["success"], (
        record.instruction,
        record.world,
        info["outcome"],
        info["checkpoints"],
        info["side_effects"],
    )
