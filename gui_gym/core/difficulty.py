"""Read `difficulty=`: on some platforms a level from 0 to 1, and on others the medium or the hard world."""

from numbers import Real

from gui_gym.core.errors import UsageError

LEVELS = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
WORLDS = ("medium", "hard")


def level_of(difficulty: object) -> float:
    level = LEVELS.get(difficulty.lower()) if isinstance(difficulty, str) else difficulty
    if not (isinstance(level, Real) and 0 <= float(level) <= 1):
        raise UsageError(
            f"difficulty is 'easy', 'medium', 'hard' or a number from 0 to 1, not {difficulty!r}."
        )
    return float(level)


def world_of(difficulty: object) -> str:
    """The world for a run on several platforms. The levels that only some have leave it medium."""
    return "hard" if difficulty is not None and level_of(difficulty) == LEVELS["hard"] else "medium"


def checked_world(difficulty: object) -> str:
    """For an env, which has no world for the other levels."""
    name = difficulty.lower() if isinstance(difficulty, str) else difficulty
    if not any(name in (world, LEVELS[world]) for world in WORLDS):
        raise UsageError(f"difficulty is 'medium' or 'hard', not {difficulty!r:.80}.")
    return world_of(name)
