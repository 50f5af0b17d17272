"""Label what a browser tab shows. `browser/scripts/survey.js` has the tests that need no pixels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gui_gym.core.spaces import Frame
from gui_gym.envs.shared.browser.screenshots import decode_screenshot
from gui_gym.envs.shared.browser.tab import Tab, gym_call

_LEAST_CHANGE = 16  # of 255, in some channel of some pixel
_MOST_OVERLAP = 0.3  # of the smaller box


@dataclass
class Item:
    """A control, a text or a picture. One with no `rejection` is a target. Boxes are in pixels.

    `caption` is the text that names it on screen, and `words` all the text that it may show.
    Generated pages also say what its icons look like, and what it is for.
    """

    role: str
    name: str = ""
    box: Sequence[float] = (0, 0, 0, 0)
    rejection: str = ""
    caption: str = ""
    caption_box: Sequence[float] = (0, 0, 0, 0)
    parts: Sequence[Sequence[float]] = ()
    words: str = ""
    looks: Sequence[str] = ()
    purpose: str = ""
    checked: bool | None = None
    is_icon: bool = False


@dataclass
class Scene:
    """`decoys` are things that could be on such a screen. Those that are not make the absent requests.

    `text` is all the text in view as one, since a phrase may be spread over several items.
    """

    frame: Frame
    items: list[Item]
    text: str
    decoys: list[Item] = field(default_factory=list)


def text_decoys(texts: Sequence[str]) -> list[Item]:
    return [Item("text", text, caption=text) for text in texts]


def label(tab: Tab) -> Scene:
    """Two screenshots serve all targets: one as it is, and one with all of them hidden."""
    surveys = {frame: json.loads(found) for frame, found in tab.in_frames("survey").items() if found}
    main = surveys.pop(tab.target)
    items = [Item(**item) for item in main["items"]]
    # What is in a frame is no target, but its words are on the screen too.
    framed = [item for survey in surveys.values() for item in survey["items"]]
    items += [
        Item(item["role"], item["name"], rejection="in a frame", words=item["words"]) for item in framed
    ]
    _reject_overlapping([item for item in items if not item.rejection])
    frame = decode_screenshot(tab.finish(tab.start_screenshot()))
    tab.evaluate(gym_call("hide", [index for index, item in enumerate(items) if not item.rejection]))
    bare = decode_screenshot(tab.finish(tab.start_screenshot()))
    tab.evaluate(gym_call("hide", []))
    _reject_unpainted([item for item in items if not item.rejection], frame, bare)
    text = "".join(survey["text"] for survey in (main, *surveys.values()))
    return Scene(frame, items, text, text_decoys(main["outside"]))


def _reject_overlapping(targets: list[Item]) -> None:
    """Of two that share an area, the smaller is kept."""
    boxes = np.array([target.box for target in targets]).reshape(-1, 4)
    areas = np.prod(boxes[:, 2:] - boxes[:, :2], axis=1)
    for index, box in enumerate(boxes):
        sides = np.minimum(boxes[:, 2:], box[2:]) - np.maximum(boxes[:, :2], box[:2])
        shared = np.maximum(sides[:, 0], 0) * np.maximum(sides[:, 1], 0)
        if np.count_nonzero((shared > _MOST_OVERLAP * areas) & (areas <= areas[index])) > 1:
            targets[index].rejection = "overlaps another"


def _reject_unpainted(targets: list[Item], frame: Frame, bare: Frame) -> None:
    areas = [np.s_[round(t.box[1]) : round(t.box[3]), round(t.box[0]) : round(t.box[2])] for t in targets]
    claims = np.zeros(frame.shape[:2], np.uint8)
    for area in areas:
        claims[area] += 1
    for target, area in zip(targets, areas, strict=True):
        change = np.maximum(frame[area], bare[area]) - np.minimum(frame[area], bare[area])
        change[claims[area] > 1] = 0  # it may be a neighbour's
        if change.max(initial=0) < _LEAST_CHANGE:
            target.rejection = "not painted"
