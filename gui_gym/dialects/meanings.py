"""What each type of action does, as a model is told."""

from gui_gym.core.action import ActionType
from gui_gym.dialects.verbs import Verb

_MEANINGS = {
    ActionType.WAIT: "wait",
    ActionType.CLICK: "click or tap",
    ActionType.DOUBLE_CLICK: "click twice",
    ActionType.TRIPLE_CLICK: "click three times",
    ActionType.RIGHT_CLICK: "click the right button",
    ActionType.MIDDLE_CLICK: "click the middle button",
    ActionType.LONG_PRESS: "press and hold",
    ActionType.MOVE: "move the pointer",
    ActionType.MOUSE_DOWN: "press the left button and keep it down",
    ActionType.MOUSE_UP: "let go of the left button",
    ActionType.DRAG: "drag",
    ActionType.SWIPE: "swipe, where upwards shows what is below",
    ActionType.PINCH: "pinch",
    ActionType.SCROLL: "scroll",
    ActionType.TYPE: "type into the focused field, where a newline is Enter",
    ActionType.KEY: "press keys together",
    ActionType.KEY_DOWN: "keep keys down",
    ActionType.KEY_UP: "let go of keys",
    ActionType.BACK: "go back",
    ActionType.FORWARD: "go forward",
    ActionType.HOME: "go to the home screen or the start page",
    ActionType.RECENTS: "show recent apps",
    ActionType.OPEN: "open an app by its name, or a URL",
    ActionType.SELECT: "choose an option of a drop-down list",
    ActionType.ZOOM: "see an area enlarged, while points still refer to the whole screen",
    ActionType.SWITCH_DEVICE: "turn to another device",
    ActionType.CLI: "run a shell command",
    ActionType.API: "call a function of the API",
    ActionType.ASK_USER: "ask the user a question",
    ActionType.ANSWER: "give the answer to the task's question, and nothing else",
    ActionType.DONE: "end, because the task is done; any text is only the answer to its question",
    ActionType.FAIL: "end, because the task cannot be done",
}


def meaning(verb: Verb, with_elements: bool = False) -> str:
    """What the prompt says that a verb does. With several types, or none, its note says it all."""
    of_type = _MEANINGS[verb.types[0]] if len(verb.types) == 1 and not verb.is_all_in_note else ""
    return "; ".join(filter(None, [of_type, verb.note, verb.note_with_elements * with_elements]))
