"""Videos and their sounds."""

from dataclasses import dataclass, field
from typing import Literal

from gui_gym.tasks.apps.community.state import ME, Community, Posted

Audience = Literal["everyone", "friends", "me"]

DAYS_CHARTED = 14


@dataclass
class Video(Posted):
    number: int = 0  # by which its statistics know it
    sound_id: str = ""
    seconds: int = 0
    plays: int = 0
    stickers: tuple[str, ...] = ()  # the names of their icons
    audience: Audience = "everyone"
    allows_comments: bool = True
    daily_plays: tuple[int, ...] = ()  # of the user's own videos, up to yesterday


@dataclass
class Sound:
    id: str
    name: str
    author_id: str


@dataclass
class Zoop(Community[Video]):
    sounds: dict[str, Sound] = field(default_factory=dict)

    def recommended(self, is_following: bool = False) -> list[Video]:
        videos = (video for video in self.newest(is_hidden=False) if video.author_id != ME)
        return [video for video in videos if self.accounts[video.author_id].is_followed or not is_following]
