"""An app as it is installed on the phone."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from gui_gym.core.apps import World
from gui_gym.envs.apps.views import Screens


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


@dataclass(eq=False)
class PhoneApp(Screens):
    """`folder` holds its templates and, if it needs one, `app.css`. `title` is in English, then Chinese."""

    package: str
    title: tuple[str, str]
    icon: str
    hue: int
    _: KW_ONLY
    # It needs the network, has colours of its own, and can show ads or lose its login.
    online: bool = False
    # What it may ask for, and whether that is granted at the start. None means that it has not asked yet.
    permissions: Mapping[str, bool | None] = field(default_factory=dict)
    # Notifications follow from the state, so that reading a message also clears its notification.
    notices: Callable[[World], Iterable[Notice]] = lambda world: ()
    # The share sheet offers the app for these of "text" and "file", and opens its page /share with them.
    receives: Sequence[str] = ()
    # Patterns for what merely using the app changes, which is never a side effect.
    harmless: Sequence[str] = ()
    # Functions of the app that the phone's API leaves out.
    unlisted: Sequence[str] = ()
    # For the shell's `am start`: the address for each action, and for a scheme ("tel:") one with a {}.
    handles: Mapping[str, str] = field(default_factory=dict)
    # For its `content`: each URI's rows, under Android's column names.
    providers: Mapping[str, Callable[[World], Iterable[Mapping[str, object]]]] = field(default_factory=dict)
    # For its `ls` and `cat`: all that is under /sdcard, by absolute path.
    storage: Callable[[World], Mapping[str, Stored]] = lambda world: {}
    # Run once all apps have their content, for what one of them derives from another.
    on_boot: Callable[[World], object] = lambda world: None

    @property
    def name(self) -> str:
        return self.app.name
