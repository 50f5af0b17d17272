"""The failures of a server that works, and will not answer what a policy put before it."""

from gui_gym.client.failures import Overflow, Rejected

__all__ = ["Overflow", "Rejected"]
