"""Read and write runs: folders of recorded episodes."""

from gui_gym.core.trajectory import FORMAT_VERSION, Decision, Run, Step, Trajectory, encode_action

__all__ = ["FORMAT_VERSION", "Decision", "Run", "Step", "Trajectory", "encode_action"]
