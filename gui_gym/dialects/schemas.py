"""The verbs of the native dialect as function tools, whose points are pixels."""

from typing import Any

from gui_gym.dialects.meanings import meaning
from gui_gym.dialects.verbs import Verb

_PIXEL = {"type": "number", "description": "Pixels of the screenshot, from its top left."}
_PARAMETERS = {
    **dict.fromkeys(("x", "y", "x2", "y2"), _PIXEL),
    **{name: {"type": "number"} for name in ("dx", "dy", "zoom", "seconds")},
    "current_subtask_idx": {"type": "integer"},
    "arguments": {"type": "object"},
}


def tool_of(verb: Verb) -> tuple[str, str, dict[str, Any]]:
    """A verb's name, its description, and the JSON schema of its arguments."""
    parameters = verb.parameters.split()
    names = [name.rstrip("?") for name in parameters]
    schema = {
        "type": "object",
        "properties": {name: _PARAMETERS.get(name, {"type": "string"}) for name in names},
        "required": [name for name in parameters if not name.endswith("?")],
    }
    said = meaning(verb)
    return verb.name, f"{said[0].upper()}{said[1:]}.", schema
