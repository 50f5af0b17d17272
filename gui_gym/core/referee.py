"""Ask an outside benchmark's own verifier for its verdict."""

import inspect
from collections.abc import Callable
from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.episode import Episode
from gui_gym.core.errors import BackendError, GuiGymError, TaskError, describe
from gui_gym.core.frames import png_of
from gui_gym.core.outside import Ending, Outside, Ruling
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Evidence, call_with
from gui_gym.core.verifier import UNFINISHED_PROGRESS, Verdict

_FAILURES = {
    "done": "false_claim",
    "ended": "false_claim",
    "fail": "gave_up",
    "out_of_steps": "out_of_steps",
}


class Referee:
    """Asks a benchmark's own verifier about one episode. It keeps the screens only if that wants them."""

    def __init__(
        self, outside: Outside, episode: Episode, backend: Backend, evidence: Callable[[str], Evidence]
    ) -> None:
        assert outside.referee
        self._judge, self.is_repeatable = outside.referee, outside.is_repeatable
        self._episode, self._backend, self._evidence = episode, backend, evidence
        self._wanted = inspect.signature(outside.referee).parameters
        self._frames: list[bytes] = []
        self._outputs: list[tuple[str, bool]] = []

    def watch(self, screenshot: Callable[[], Frame]) -> None:
        """Note what the verifier wants to see. Call it at the start, and after each step."""
        if (episode := self._episode).actions:
            self._outputs.append((episode.output, bool(episode.action_error)))
        if "frames" in self._wanted:
            self._frames.append(png_of(screenshot()))

    def blind_wins(self) -> tuple[str, ...] | None:
        """The endings that would succeed as the first action, or None if asking would change the start."""
        endings: tuple[Ending, ...] = ("done", "fail")
        return tuple(each for each in endings if self.rule(each).success) if self.is_repeatable else None

    def rule(self, ending: Ending, answer: str = "") -> Ruling:
        offered: dict[str, Any] = {"ending": ending, "answer": answer, "backend": self._backend}
        offered |= {"episode": self._episode, "frames": self._frames, "outputs": self._outputs}
        if "evidence" in self._wanted:
            offered["evidence"] = self._evidence(answer)
        try:
            ruling = call_with(self._judge, **offered)
        except GuiGymError:
            raise
        except Exception as error:
            raise BackendError(f"The benchmark's verifier raised {describe(error)}") from error
        if not isinstance(ruling, Ruling):
            raise TaskError(f"A referee returns a Ruling, not {ruling!r:.80}.")
        return ruling

    def end(self, ending: Ending, ruling: Ruling | None = None) -> None:
        episode = self._episode
        ruling = ruling or self.rule(ending, episode.answer)
        # Progress can be a reward, so it keeps to our rules: below 1 without success, and 0 after damage.
        progress = 0.0 if ruling.side_effects else min(ruling.credit, UNFINISHED_PROGRESS)
        episode.verdict = Verdict(ruling.checks, ruling.side_effects, progress)
        episode.credit = 1.0 if ruling.success else ruling.credit
        episode.outcome = "success" if ruling.success else _FAILURES[ending]
