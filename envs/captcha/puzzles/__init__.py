"""The ways of answering a puzzle, one a file. A type picks one, and gives it a picture and a key."""

from gui_gym.envs.captcha.puzzles.base import BOARD, Puzzle
from gui_gym.envs.captcha.puzzles.clicks import Clicks
from gui_gym.envs.captcha.puzzles.grid import Grid
from gui_gym.envs.captcha.puzzles.hold import Hold
from gui_gym.envs.captcha.puzzles.pieces import Piece, Pieces
from gui_gym.envs.captcha.puzzles.presses import Presses
from gui_gym.envs.captcha.puzzles.slider import SHORT_TRAVEL, TRAVEL, Slider
from gui_gym.envs.captcha.puzzles.stepper import Stepper
from gui_gym.envs.captcha.puzzles.swaps import Swaps
from gui_gym.envs.captcha.puzzles.trace import Trace
from gui_gym.envs.captcha.puzzles.turns import Turns
from gui_gym.envs.captcha.puzzles.typed import Typed

__all__ = [
    "BOARD",
    "SHORT_TRAVEL",
    "TRAVEL",
    "Clicks",
    "Grid",
    "Hold",
    "Piece",
    "Pieces",
    "Presses",
    "Puzzle",
    "Slider",
    "Stepper",
    "Swaps",
    "Trace",
    "Turns",
    "Typed",
]
