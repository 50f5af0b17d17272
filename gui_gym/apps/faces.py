"""An app's faces: its pages on the phone, and its pages as a site."""

import datetime
import inspect
import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal
from urllib.parse import unquote

from jinja2 import TemplateNotFound

from gui_gym.apps.app import App, AppBroke, AppError, Populate, defining_module
from gui_gym.apps.functions import Function, Handler, Refused, check_signature, tool_name
from gui_gym.apps.values import given
from gui_gym.apps.world import World
from gui_gym.core.errors import GuiGymError, describe

_BLANK = re.compile(r"\{(\w+)\}")


class View:
    """What a page's function returns: the name of a `template`, and the `values` that it shows."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


@dataclass(frozen=True)
class Route:
    pattern: re.Pattern[str]
    view: Function
    on_visit: str  # the name of a function of the app, or ""


@dataclass(eq=False)
class Face:
    """The pages of an app on one platform. Their templates are in the folder of the module that makes it.

    Args:
        app: The manifest.
        title: What the user calls the app.
        icon: The name of a Lucide icon.
        requires: Apps that only this face needs.
        populate: Builds the state in place of the app's own, where this face has more content.
        unlisted: Functions of the app that the API leaves out here.
        shared: Gives the values that every page has, besides its own.
    """

    kind: ClassVar[Literal["phone", "site"]]

    app: App[Any]
    title: str
    icon: str
    _: KW_ONLY
    requires: Sequence[str] = ()
    populate: Populate[Any] | None = None
    unlisted: Sequence[str] = ()
    shared: Callable[[World], Mapping[str, Any]] = lambda world: {}
    routes: list[Route] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        self.file = defining_module()[1]
        self.folder = self.file.parent
        if self.app.faces.setdefault(self.kind, self) is not self:
            raise AppError.at(self.file, f"the app {self.name!r} already has a {self.kind} face.")

    @property
    def name(self) -> str:
        return self.app.name

    @cached_property
    def functions(self) -> dict[str, Function]:
        """The app's, with those that it has on this face alone in place of any of the same name."""
        self.app.load("functions")
        return self.app.declared | self.app.on(self.kind).declared

    def page(self, path: str, on_visit: Callable[..., Any] | None = None) -> Callable[[Handler], Handler]:
        """Declare a page at `path`, in which `{name}` stands for an argument.

        Its function takes the `World`, then typed parts of the path and the query, and only reads.
        `on_visit` is a function of the app to run on arrival, such as marking as read.
        """

        def declare(view: Handler) -> Handler:
            check_signature(view)
            pattern = re.compile(_BLANK.sub(r"(?P<\1>[^/]+)", path))
            visit = tool_name(on_visit).partition("_")[2] if on_visit else ""
            self.routes.append(Route(pattern, Function(view.__name__, view), visit))
            return view

        return declare

    def show(self, path: str, template: str, /, **values: Callable[..., Any]) -> None:
        """Declare a page that only looks its `values` up, and draws a `template` with them.

        Each is a function that takes by name what it needs of `world` and the parts of the `path`.
        """

        def view(world: World, **parts: str) -> View:
            return View(template, **{name: given(value, world, parts) for name, value in values.items()})

        view.__annotations__ = {"world": World, **dict.fromkeys(_BLANK.findall(path), str)}
        vars(view)["__signature__"] = inspect.Signature(
            [
                inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=hint)
                for name, hint in view.__annotations__.items()
            ]
        )
        self.page(path)(view)

    @contextmanager
    def naming_its_file(self) -> Iterator[None]:
        """An error in a page, a template or a function comes out with its line in the app's own files."""
        try:
            yield
        except (Refused, GuiGymError, OSError, MemoryError) as error:
            if not isinstance(error, TemplateNotFound):
                raise
            raise AppBroke.at(self.file, f"there is no template {error.name!r} beside it.") from error
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if Path(each.filename).is_relative_to(self.app.file.parent)]
            place = f"{own[-1].filename}, line {own[-1].lineno}" if own else self.file
            raise AppBroke.at(place, describe(error)) from error

    def find(self, path: str) -> tuple[Route, dict[str, str]]:
        """The page at a path, with the arguments in that path. Raises `Refused` if there is none."""
        for route in self.routes:
            if match := route.pattern.fullmatch(path.rstrip("/") or "/"):
                return route, {name: unquote(part) for name, part in match.groupdict().items()}
        raise Refused(path)


@dataclass(frozen=True)
class Notice:
    """A notification. `address` is the page of its app that a tap opens."""

    id: str
    title: str
    text: str
    at: datetime.datetime
    address: str = "/"


@dataclass(frozen=True)
class Stored:
    """A file or a folder. `text` is None for what is not a text file."""

    is_folder: bool
    size: int
    modified_at: datetime.datetime
    text: str | None = None


@dataclass(eq=False, kw_only=True)
class PhoneFace(Face):
    """An app on the phone. A file `app.css` beside its templates adds to the phone's styles.

    Args:
        hue: Of its icon, from 0 to 360.
        package: Its Android package, by default `com.example.NAME`.
        online: It needs the network, has colours of its own, and can show ads or lose its login.
        permissions: What it may ask for, and whether that is granted at the start. None is undecided.
        notices: Its notifications. They follow from the state, so reading a message also clears its own.
        receives: The share sheet offers the app for these of "text" and "file", and opens its page /share.
        handles: For the shell's `am start`: the address for each action. That for a scheme, such as
            "tel:", has a {}.
        providers: For the shell's `content`: each URI's rows, under Android's column names.
        storage: For the shell's `ls` and `cat`: all that is under /sdcard, by absolute path.
        on_boot: Run once all apps have their content, for what one of them derives from another.
        opens_sites: It is a browser. Its controls may call the functions of the sites of the device's apps.
        styles: Gives further style sheets for its pages, by name.
    """

    kind = "phone"

    hue: int
    package: str = ""
    online: bool = False
    permissions: Mapping[str, bool | None] = field(default_factory=dict)
    notices: Callable[[World], Iterable[Notice]] = lambda world: ()
    receives: Sequence[str] = ()
    handles: Mapping[str, str] = field(default_factory=dict)
    providers: Mapping[str, Callable[[World], Iterable[Mapping[str, object]]]] = field(default_factory=dict)
    storage: Callable[[World], Mapping[str, Stored]] = lambda world: {}
    on_boot: Callable[[World], object] = lambda world: None
    opens_sites: bool = False
    styles: Callable[[World], Mapping[str, str]] = lambda world: {}

    def __post_init__(self) -> None:
        super().__post_init__()
        self.package = self.package or f"com.example.{self.name}"


@dataclass(eq=False, kw_only=True)
class SiteFace(Face):
    """An app as a web site. A file `site.css` beside its templates adds to the shared styles.

    Args:
        host: What the address bar shows, such as "notes.example".
        colour: Of its brand, in CSS.
        layout: A template that frames every page, and draws it with `{% include page_template %}`.
        notices: What has arrived. In a hard world the bookmarks bar shows the last of them.
    """

    kind = "site"

    host: str
    colour: str
    layout: str = ""
    notices: Callable[[World], Iterable[Notice]] = lambda world: ()
