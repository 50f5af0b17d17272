"""Draw a site's page and note what its controls do. The HTML holds only their numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from gui_gym.apps import SiteFace, View
from gui_gym.apps.people import me
from gui_gym.envs.shared.apps import views
from gui_gym.envs.shared.apps.intents import VERBS, Intent, Intents, listed
from gui_gym.envs.web.paging import Paged

if TYPE_CHECKING:
    from gui_gym.envs.web.navigator import Navigator

SKIN = Path(__file__).with_name("skin")
GESTURES = ("tap", "change", "enter", "drop")
_DIALOG = 'aria-modal="true"'  # a page's text cannot hold this, since its quotes are escaped


@dataclass
class Drawing:
    """A page of the site `app`. Its element with `data-tap="3"` does `wired[3]`, and so for each gesture."""

    app: str
    html: str = ""
    wired: list[list[Intent]] = field(default_factory=list)
    dragged: list[Mapping[str, Any]] = field(default_factory=list)  # by the number in `data-drag`

    def on(self, drag: Mapping[str, Any] | None = None, **gestures: Intents) -> Markup:
        """Attributes that make an element a control.

        Args:
            drag: The element can be dragged, and these join the arguments of the `drop` that it lands on.
            gestures: The intents for a `tap` on a link or a button, a `change` of a field, the `enter` that
                sends a form, and a `drop`. A call on `change` gets the field's value as an argument.
                A `go` that comes first on `change` or `enter` takes the fields into its query.
        """
        attributes = []
        for gesture, intents in gestures.items():
            if gesture not in GESTURES:
                raise TypeError(f"{gesture!r} is not among a site's gestures {GESTURES}")
            if wired := listed(intents):
                is_link = gesture == "tap" and wired[0].verb in ("go", "swap")
                attributes.append('href="#" ' * is_link + f'data-{gesture}="{len(self.wired)}"')
                self.wired.append(wired)
        if drag is not None:
            attributes.append(f'draggable="true" data-drag="{len(self.dragged)}"')
            self.dragged.append(drag)
        return Markup(" ".join(attributes))


def draw(navigator: "Navigator") -> Drawing:
    """The page in front, under the bookmarks bar."""
    session, place = navigator.session, navigator.session.place
    site, drawing = navigator.faces[place.app], Drawing(place.app)
    found, templates = navigator.view(), views.templates(site.folder, SKIN)
    assert isinstance(site, SiteFace)
    view = found or View("not_found.html")
    shared = {
        **VERBS,
        "on": drawing.on,
        "t": session.world.t,
        "world": session.world,
        "site": site,
        "query": place.query,
        "path": place.path,
        "here": lambda **changes: views.url(place.path, **{**place.query, **changes}),
        "paged": lambda items, size: Paged.of(
            items, size if session.world.t.is_hard else None, place.query.get("page", "")
        ),
    }
    with site.naming_its_file():
        context = {**shared, "page_template": view.template, **view.values}
        content = views.render(templates, (found and site.layout) or view.template, context, kit="kit.html")
    place.has_dialog = _DIALOG in content
    frame = {
        "content": content,
        "navigator": navigator,
        "forward": lambda: Intent("forward"),
        "interruption": session.interruptions.get(place.app),
        "dismiss": lambda: Intent("dismiss"),
        "me": me,
    }
    drawing.html = templates.get_template("browser.html").render({**shared, **frame})
    return drawing
