"""An app as a web site."""

from dataclasses import dataclass

from gui_gym.envs.apps.views import Screens, View

__all__ = ["Site", "View"]


@dataclass(eq=False)
class Site(Screens):
    """`folder` holds its templates and `site.css`. `title` is in English, then Chinese."""

    host: str
    title: tuple[str, str]
    icon: str
    colour: str
