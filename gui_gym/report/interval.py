"""How far a success rate would move with other templates of the same kind."""

import math
from collections.abc import Sequence

_Z = 1.96


def template_interval(templates: Sequence[tuple[int, int]]) -> tuple[float, float] | None:
    """A 95% interval, from each template's successes and episodes. One template gives none.

    Seeds of a template tend to pass or fail together, so this is Wilson's interval at the number of
    independent episodes that would vary as much as the templates do.
    """
    count, total = len(templates), sum(episodes for _, episodes in templates)
    if count < 2:
        return None
    rate = sum(successes for successes, _ in templates) / total
    spread = sum((successes - rate * episodes) ** 2 for successes, episodes in templates)
    variance = count / (count - 1) * spread / total**2
    # With all passed or all failed, nothing shows that further seeds told us anything.
    size = count if rate in (0, 1) else min(total, rate * (1 - rate) / variance) if variance else total
    centre = rate + _Z**2 / (2 * size)
    margin = _Z * math.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    return max(min((centre - margin) / scale, rate), 0.0), min(max((centre + margin) / scale, rate), 1.0)
