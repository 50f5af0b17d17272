"""The elements of a tab, gathered from all of its frames."""

import contextlib
import time
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from gui_gym.core.action import Point
from gui_gym.core.backend import Box, Element, Match, Query
from gui_gym.envs.shared.browser.channel import CommandFailed
from gui_gym.envs.shared.browser.connection import Message
from gui_gym.envs.shared.browser.tab import GYM, Tab, Viewport, gym_call

PIXELS_PER_NOTCH = 100


class Placement(NamedTuple):
    """Where a frame lies in its tab, and how many of the tab's pixels each of its own covers."""

    origin: Point
    area: Box  # what is in view
    scale: Point = (1, 1)

    def to_tab(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.scale[0], self.origin[1] + y * self.scale[1]

    def to_frame(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.scale[0], (y - self.origin[1]) / self.scale[1]


def find_elements(tab: Tab, viewport: Viewport, query: Query | None, as_seen: bool = False) -> list[Match]:
    """What is in view or, for a query, also what scrolling would bring into view."""
    tab.await_navigation(time.monotonic() + tab.channel.seconds_left)  # one that a timer began
    items: list[Message] = []
    for frame in list(tab.contexts):
        if placement := frame_placement(tab, frame, viewport):
            area = (*placement.to_frame(*placement.area[:2]), *placement.to_frame(*placement.area[2:]))
        elif query:
            area = (0, 0, 0, 0)
        else:
            continue
        with contextlib.suppress(CommandFailed):  # the frame has gone
            found = tab.evaluate(gym_call("elements", query and asdict(query), as_seen, area), frame)
            items += _in_tab(tab, frame, found or [], query is not None)
    return [_match(item, viewport) for item in items if item["spots"]]


def select_option(tab: Tab, viewport: Viewport, point: Point, text: str, as_date: str) -> str | None:
    """Set the list or date field at a point, else the open or focused one.

    Returns "" when done, what is wrong with the text, or None if there is no such field.
    """
    for under_point in (True, False):
        for frame in reversed(list(tab.contexts)):
            if not (placement := frame_placement(tab, frame, viewport)):
                continue
            local = placement.to_frame(*point) if under_point else None
            if local and not _in_tab(tab, frame, [{"spots": [local], "box": local * 2}], is_query=False):
                continue
            problem: str | None = tab.evaluate(gym_call("select", local, text, as_date), frame)
            if problem is not None:
                return problem
    return None


def frame_placement(tab: Tab, frame: str, viewport: Viewport) -> Placement | None:
    """Where a frame lies in its tab, or None if it is hidden or covered."""
    parent = tab.frames.get(frame)
    if parent is None:
        return Placement((0, 0), (0, 0, viewport.width, viewport.height))
    inner = _ask_parent(tab, frame, "placement")
    if not inner or not (outer := frame_placement(tab, parent, viewport)):
        return None
    left, top, right, bottom = outer.area
    (x1, y1), (x2, y2) = outer.to_tab(*inner["box"][:2]), outer.to_tab(*inner["box"][2:])
    area = max(left, x1), max(top, y1), min(right, x2), min(bottom, y2)
    scale = outer.scale[0] * inner["scale"][0], outer.scale[1] * inner["scale"][1]
    return Placement(outer.to_tab(*inner["origin"]), area, scale)


def _in_tab(tab: Tab, frame: str, items: list[Message], is_query: bool) -> list[Message]:
    """A frame's items in the tab's pixels, less those that a frame around it covers."""
    while items and (parent := tab.frames.get(frame)):
        items, frame = _ask_parent(tab, frame, "fromFrame", items, is_query) or [], parent
    return items


def _ask_parent(tab: Tab, frame: str, function: str, *arguments: Any) -> Any:
    """Call our script in the document around a frame, with the frame's element first. None if it has gone."""
    call = partial(tab.call_in, tab.frames.get(frame) or tab.target)
    try:
        owner = call("DOM.getFrameOwner", frameId=frame)["backendNodeId"]
        handle = call("DOM.resolveNode", backendNodeId=owner)["object"]["objectId"]
        reply = call(
            "Runtime.callFunctionOn",
            objectId=handle,
            functionDeclaration=f"function (...rest) {{ return {GYM}.{function}(this, ...rest); }}",
            arguments=[{"value": argument} for argument in arguments],
            returnByValue=True,
        )
        call("Runtime.releaseObject", objectId=handle)
    except CommandFailed:
        return None
    return reply["result"].get("value")


def _match(item: Message, viewport: Viewport) -> Match:
    width, height = viewport.width, viewport.height
    (left, top, right, bottom), (x, y), scroll = item["box"], item["spots"][0], item["scroll"]
    box = left / width, top / height, right / width, bottom / height
    element = Element(item["role"], item["name"], box, item["value"], item["checked"], item["interactive"])
    notches = scroll and (scroll[0] / PIXELS_PER_NOTCH, scroll[1] / PIXELS_PER_NOTCH)
    return Match(element, (x / width, y / height), notches)
