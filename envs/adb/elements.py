"""Read the tree that `uiautomator dump` writes."""

import re
from typing import Any

from lxml import etree

from gui_gym.core.backend import Element
from gui_gym.core.letterbox import Size

_ROLES = {
    "EditText": "textbox",
    "AutoCompleteTextView": "textbox",
    "Switch": "switch",
    "SwitchCompat": "switch",
    "ToggleButton": "switch",
    "CheckBox": "checkbox",
    "RadioButton": "radio",
    "SeekBar": "slider",
    "Spinner": "combobox",
    "Button": "button",
}
_MAX_NAME = 200


def parse_tree(xml: bytes) -> Any:
    """Old versions write characters that XML forbids, so it recovers. None if there is no tree."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, huge_tree=True)
    start = xml.find(b"<hierarchy")
    return etree.fromstring(xml[start:], parser) if start >= 0 and b"</hierarchy>" in xml else None


def elements_of(tree: Any, size: Size) -> list[Element]:
    """The controls and texts in view."""
    return [element for node in tree.iter("node") if (element := _element(node, size))]


def _element(node: Any, size: Size) -> Element | None:
    def flag(name: str) -> bool:
        return bool(node.get(name) == "true")

    if not (bounds := re.fullmatch(r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]", node.get("bounds", ""))):
        return None
    left, top, right, bottom = (min(max(int(n) / size[i % 2], 0), 1) for i, n in enumerate(bounds.groups()))
    kind, text = node.get("class", ""), node.get("text", "")
    role = next((role for ending, role in _ROLES.items() if kind.endswith(ending)), "")
    is_control = bool(role) or flag("clickable") or flag("long-clickable") or flag("checkable")
    if role == "textbox":
        name = node.get("content-desc") or node.get("hint") or node.get("resource-id", "").rpartition("/")[2]
    else:  # a row takes the touch, and its children hold the words
        name = _words(node) or (" ".join(filter(None, map(_words, node.iter()))) if is_control else "")
    if left >= right or top >= bottom or not (name or is_control):
        return None
    return Element(
        role or ("button" if is_control else "text" if text else "image"),
        name[:_MAX_NAME],
        (left, top, right, bottom),
        text if role == "textbox" and not flag("password") and text != node.get("hint") else "",
        flag("checked") if flag("checkable") else None,
        is_control and flag("enabled"),
    )


def _words(node: Any) -> str:
    return str(node.get("text") or node.get("content-desc") or "")
