"""What a grounding task shows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gui_gym.envs.grounding.sample import Sample
from gui_gym.envs.grounding.studio import Source, Studio


class GroundingStage(ABC):
    """The `stage` of a `grounding/` task."""

    @abstractmethod
    def sample(self, studio: Studio, seed: int) -> Sample:
        """The screen, the request and the target that a seed gives, at the studio's size and language."""


@dataclass(frozen=True)
class Requests(GroundingStage):
    """Requests of one kind, on the screens that a source draws."""

    source: Source
    kind: str

    def sample(self, studio: Studio, seed: int) -> Sample:
        return studio.sample(self.source, self.kind, seed)
