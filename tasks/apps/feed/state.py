"""Posts with several pictures, and the hot list."""

from dataclasses import dataclass, field
from typing import Literal

from gui_gym.tasks.apps.community.state import Community, Posted

Topic = Literal["food", "travel", "cafes", "pets"]


@dataclass
class Post(Posted):
    body: str = ""
    captions: list[str] = field(default_factory=list)  # written on the pictures that follow the first
    saves: int = 0  # without the user's
    is_private: bool = False
    is_sponsored: bool = False

    set_by_app = ("author_id", "scene", "at", "likes", "captions", "saves", "is_sponsored")


@dataclass
class Trend:
    id: str
    name: str
    topic: str
    heat: int
    badge: Literal["", "hot", "new"]


@dataclass
class Feed(Community[Post]):
    trends: dict[str, Trend] = field(default_factory=dict)

    def hot_list(self, topic: str = "") -> list[Trend]:
        listed = (trend for trend in self.trends.values() if topic in ("", trend.topic))
        return sorted(listed, key=lambda trend: -trend.heat)
