"""What to tell a policy whose input reached the page and came to nothing."""

from gui_gym.core.action import Action, ActionType
from gui_gym.envs.shared.browser.uptake import Uptake

MAY_MISS = frozenset(
    {
        *(ActionType.TYPE, ActionType.RIGHT_CLICK, ActionType.MIDDLE_CLICK),
        *(ActionType.SCROLL, ActionType.SWIPE, ActionType.PINCH),
    }
)


def describe_miss(action: Action, uptake: Uptake) -> str:
    """Empty unless it is sure: a frame that runs no scripts, or that has gone, tells nothing."""
    is_ignored = not (uptake.prevented or uptake.changed or uptake.scrolled)
    match action.type:
        case ActionType.TYPE if uptake.typed and uptake.dropped > 0:
            return "The field did not take all of the text."
        case ActionType.TYPE if action.text.strip() and "keydown" in uptake.heard:
            if not (uptake.typed or uptake.prevented):
                return "No text field took the text, so the page got only key presses. Click a field first."
        case ActionType.RIGHT_CLICK if "contextmenu" in uptake.heard and is_ignored:
            return "No menu opened: the page has none here, and this browser has no context menu."
        case ActionType.MIDDLE_CLICK if "auxclick" in uptake.heard and not uptake.changed:
            return "The middle click opened no tab."
        case ActionType.PINCH if "wheel" in uptake.heard and not (uptake.prevented or uptake.changed):
            return "Nothing was zoomed: the page takes no pinch here, and this browser has no page zoom."
        case ActionType.SCROLL | ActionType.SWIPE if uptake.heard & {"wheel", "touchmove"} and is_ignored:
            return "Nothing scrolled: what is at that point cannot move any further that way."
    return ""
