"""How far a success rate, or a difference of two, would move with other templates of the same kind."""

import math
from collections.abc import Sequence

_Z = 1.96
_FIRST_STUDENTS = (12.706, 4.303, 3.182, 2.776)


def template_interval(templates: Sequence[tuple[int, int]]) -> tuple[float, float] | None:
    """A 95% interval, from each template's successes and episodes. One template gives none.

    Seeds of a template tend to pass or fail together, so this is Wilson's interval at the number of
    independent episodes that would vary as much as the templates do, made smaller for having
    estimated that from few templates (as Korn and Graubard do).
    """
    count, total = len(templates), sum(episodes for _, episodes in templates)
    if count < 2:
        return None
    rate = sum(successes for successes, _ in templates) / total
    spread = sum((successes - rate * episodes) ** 2 for successes, episodes in templates)
    variance = count / (count - 1) * spread / total**2
    if rate in (0, 1):
        size: float = count  # nothing shows that further seeds told us anything
    else:
        size = (
            min(total, rate * (1 - rate) / variance if variance else total) * (_Z / _student(count - 1)) ** 2
        )
    centre = rate + _Z**2 / (2 * size)
    margin = _Z * math.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    return max(min((centre - margin) / scale, rate), 0.0), min(max((centre + margin) / scale, rate), 1.0)


def difference_interval(templates: Sequence[tuple[int, int]]) -> tuple[float, float] | None:
    """A 95% interval for a paired difference, from each template's net gain and episodes.

    It is Student's, with half a template more that each run wins (after Agresti and Min), so that runs that
    agree on a few templates do not look proven equal. They win by the largest gap seen, and at least a half.
    """
    count, total = len(templates), sum(episodes for _, episodes in templates)
    if count < 2:
        return None
    difference, half = sum(gain for gain, _ in templates) / total, total / count / 2
    centre = difference * total / (total + 2 * half)
    spread = sum((gain - centre * episodes) ** 2 for gain, episodes in templates)
    gap = max(max(abs(gain) / episodes for gain, episodes in templates) or 1, 0.5)
    spread += 2 * half**2 * ((gap - centre) ** 2 + (gap + centre) ** 2)
    margin = _student(count - 1) * math.sqrt(spread) / (total + 2 * half)
    return max(min(centre - margin, difference), -1.0), min(max(centre + margin, difference), 1.0)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, from its table or the first terms of its series."""
    if freedom <= len(_FIRST_STUDENTS):
        return _FIRST_STUDENTS[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
