"""Run a benchmark's own environment in a child process, under the interpreter that has it installed.

An adapter lists its tasks through the driver, and gives each the driver as its screen and its referee:

    bridged = Bridged(python, Path(__file__).with_name("driver.py"), {"folder": data}, paths=[data])
    with bridged.open() as bridge:
        names = bridge.call("list_tasks")
    tasks = [TaskSpec(task_id(...), "{goal}", params={"name": name}, outside=bridged.outside()) for ...]

The driver's file imports the suite and the standard library, its neighbours as `from .keys import ...`, and
nothing of gui_gym. Its class `Driver` has these methods, each plain or async. Values are JSON, bytes, and
arrays of uint8. Points and boxes are in the pixels of the last frame.

    __init__(**arguments)    It should start nothing. If it names `size`, it gets the env's, and `parent`
                             reaches the `callbacks`.
    start(seed, **params)    Begin an episode. Returns the goal, a dict of parameters, or None.
    action_types()           The names that `act` takes, such as ["click", "type"].
    act(action)              `action` has "type", "point", "end", "scroll" in notches, "duration" in seconds,
                             "text", and "keys", a chord in the DOM's names. It may return the step's output.
    observe()                The screen, as an array or as the bytes of a PNG or JPEG, or that and an output.
    verdict(ending, answer)  {"success": bool}, and optionally "credit", "checks" and "side_effects", as in
                             `Ruling`. `ending` is "done", "fail", "out_of_steps" or "ended".

These are optional: `has_ended()`, `location()`, `elements()` (dicts with the fields of `Element`),
`follow_up(action)` (after every step, with its "type" and "text" alone), `versions()` and `close()`.

An exception is a `BackendError`, and a failed import a `SetupError`. To raise `ActionError`, `Breakage`,
`SetupError` or `UsageError`, the driver defines an exception class of that name. docs/benchmarks-bridged.md
has more.
"""

from gui_gym.envs.outside.bridge.backend import Bridged, BridgedBackend, as_frame, referee
from gui_gym.envs.outside.bridge.child import Bridge, find_python

__all__ = ["Bridge", "Bridged", "BridgedBackend", "as_frame", "find_python", "referee"]
