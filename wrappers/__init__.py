"""Wrappers for any gui_gym env. `gym.make` applies `StepBudget` and `VerifierReward` itself."""

from gui_gym.wrappers.action_batch import ActionBatch
from gui_gym.wrappers.end_on_success import EndOnSuccess
from gui_gym.wrappers.flat_spaces import FlatSpaces
from gui_gym.wrappers.follow_workflow import FollowWorkflow
from gui_gym.wrappers.frame_history import FrameHistory
from gui_gym.wrappers.judge_reward import JudgeReward
from gui_gym.wrappers.model_user import ModelUser
from gui_gym.wrappers.record_trajectory import RecordTrajectory
from gui_gym.wrappers.resize_screenshot import ResizeScreenshot
from gui_gym.wrappers.set_of_marks import SetOfMarks
from gui_gym.wrappers.step_budget import StepBudget
from gui_gym.wrappers.step_judge_reward import StepJudgeReward
from gui_gym.wrappers.text_actions import TextActions
from gui_gym.wrappers.verifier_reward import VerifierReward

__all__ = [
    "ActionBatch",
    "EndOnSuccess",
    "FlatSpaces",
    "FollowWorkflow",
    "FrameHistory",
    "JudgeReward",
    "ModelUser",
    "RecordTrajectory",
    "ResizeScreenshot",
    "SetOfMarks",
    "StepBudget",
    "StepJudgeReward",
    "TextActions",
    "VerifierReward",
]
