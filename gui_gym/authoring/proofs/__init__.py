"""Prove that a task's reward is right: what `gui-gym tasks check` runs."""

from gui_gym.authoring.proofs.checks import PROOFS, Finding, prove

__all__ = ["PROOFS", "Finding", "prove"]
