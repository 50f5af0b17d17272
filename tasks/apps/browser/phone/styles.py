"""A site's own style sheets, made to work inside the phone's page."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gui_gym.apps import SiteFace
from gui_gym.envs.shared.apps import views
from gui_gym.envs.web.wiring import SKIN

# The phone has classes of the same names as the sites', such as "row".
CLASS_PREFIX = "w-"

_REWRITES = (
    (r"(?s)/\*.*?\*/", ""),
    (r"\.(?=[A-Za-z])", f".{CLASS_PREFIX}"),
    (r"(?m)^(:root|body)\b", "&"),
    (r"(?<![\w-])input\b", ":is(input, x-input)"),
    (r"(?<![\w-])textarea\b", "x-textarea"),
    (r":focus\b(?!-)", "[data-focused]"),
    (r"\b100vh\b", "100cqh"),
    (r"(font(?:-size)?: )([\d.]+)px", r"\1calc(\2rem / 16)"),  # so that text follows the font scale
)
_SCROLLING = re.compile(r"([^{}]+)\{[^{}]*overflow(?:-[xy])?: auto")


@dataclass(frozen=True)
class Sheet:
    """`scrolling` has the tags and the classes of the boxes that may scroll."""

    css: str
    scrolling: frozenset[str]


@cache
def sheet_of(site: SiteFace) -> Sheet:
    """A site with no `narrow.css` is laid out as on a desktop, and scrolls sideways."""
    own = views.style(site.folder / "narrow.css") or ".site { min-width: 1200px; }"
    shared = views.source(Path(__file__).with_name("sites.css"))
    css = "\n".join([views.source(SKIN / "base.css"), views.style(site.folder / "site.css"), shared, own])
    for pattern, replacement in _REWRITES:
        css = re.sub(pattern, replacement, css)
    selectors = (each for rule in _SCROLLING.findall(css) for each in rule.split(","))
    scrolling = frozenset(name for each in selectors for name in re.findall(r"[\w-]+", each)[-1:])
    return Sheet(f".app-browser .site-{site.name} {{ {css} }}", scrolling)
