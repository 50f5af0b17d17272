"""The elements of a tab, gathered from all of its frames."""

import contextlib
from dataclasses import asdict

from gui_gym.core.action import Point
from gui_gym.core.backend import Element, Match, Query
from gui_gym.envs.browser.channel import CommandFailed
from gui_gym.envs.browser.tab import Tab, Viewport, gym_call

PIXELS_PER_NOTCH = 100

_FRAME_PLACEMENT = (
    "function () { return this.ownerDocument.defaultView[Symbol.for('gui-gym')].placement(this); }"
)


def find_elements(tab: Tab, viewport: Viewport, query: Query | None, as_seen: bool = False) -> list[Match]:
    """What is in view or, for a query, also what scrolling would bring into view."""
    matches, whole = [], as_seen and (0, 0, viewport.width, viewport.height)
    for frame, found in tab.in_frames("elements", query and asdict(query), whole).items():
        if not found or not (placement := frame_placement(tab, frame, viewport)):
            continue
        (x, y), (left, top, right, bottom) = placement
        if as_seen and tab.frames.get(frame):  # a frame cannot tell how much of it is in view
            with contextlib.suppress(CommandFailed):
                area, found = (left - x, top - y, right - x, bottom - y), []
                found = tab.evaluate(gym_call("elements", None, area), frame) or []
        for item in found:
            px, py = item["point"][0] + x, item["point"][1] + y
            if not (left <= px < right and top <= py < bottom):
                continue
            x1, y1, x2, y2 = (edge + shift for edge, shift in zip(item["box"], (x, y, x, y), strict=True))
            if not query:
                x1, y1, x2, y2 = max(x1, left), max(y1, top), min(x2, right), min(y2, bottom)
            box = (x1 / viewport.width, y1 / viewport.height, x2 / viewport.width, y2 / viewport.height)
            element = Element(
                item["role"], item["name"], box, item["value"], item["checked"], item["interactive"]
            )
            scroll = item["scroll"] and (
                item["scroll"][0] / PIXELS_PER_NOTCH,
                item["scroll"][1] / PIXELS_PER_NOTCH,
            )
            matches.append(Match(element, (px / viewport.width, py / viewport.height), scroll))
    return matches


def select_option(tab: Tab, viewport: Viewport, point: Point, text: str, as_date: str) -> str | None:
    """Set the list or date field at a point, else the open or focused one.

    Returns "" when done, what is wrong with the text, or None if there is no such field.
    """
    for under_point in (True, False):
        for frame in reversed(list(tab.contexts)):
            if placement := frame_placement(tab, frame, viewport):
                local = (point[0] - placement[0][0], point[1] - placement[0][1]) if under_point else None
                problem: str | None = tab.evaluate(gym_call("select", local, text, as_date), frame)
                if problem is not None:
                    return problem
    return None


def frame_placement(tab: Tab, frame: str, viewport: Viewport) -> tuple[Point, tuple[float, ...]] | None:
    """A frame's origin and visible area in the tab, or None if it is hidden or covered."""
    parent = tab.frames.get(frame)
    if parent is None:
        return (0, 0), (0, 0, viewport.width, viewport.height)
    try:
        owner = tab.call("DOM.getFrameOwner", frameId=frame)["backendNodeId"]
        handle = tab.call("DOM.resolveNode", backendNodeId=owner)["object"]["objectId"]
        reply = tab.call(
            "Runtime.callFunctionOn",
            objectId=handle,
            functionDeclaration=_FRAME_PLACEMENT,
            returnByValue=True,
        )
        tab.post("Runtime.releaseObject", objectId=handle)
    except CommandFailed:
        return None
    inner, outer = reply["result"].get("value"), frame_placement(tab, parent, viewport)
    if not inner or not outer:
        return None
    (x, y), (left, top, right, bottom) = outer
    x1, y1, x2, y2 = inner["box"]
    area = max(left, x1 + x), max(top, y1 + y), min(right, x2 + x), min(bottom, y2 + y)
    return (x + inner["origin"][0], y + inner["origin"][1]), area
