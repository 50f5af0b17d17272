"""Models as judges, where there is no state to check. See docs/judges.md."""

from gui_gym.judges.model import Model

__all__ = ["Model"]
