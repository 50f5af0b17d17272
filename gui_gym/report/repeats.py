"""How a template does over several of its seeds."""

from collections.abc import Sequence
from math import comb
from statistics import fmean

_TRIES = (1, 2, 3, 5, 10, 20, 50, 100)


def repeat_rates(templates: Sequence[tuple[int, int]]) -> dict[str, dict[str, float]]:
    """From each template's successes and episodes: the chance that one of k passes, and that all k do.

    Each is the mean, over the templates that have k episodes, of all ways to choose k of them.
    """
    most = max((episodes for _, episodes in templates), default=0)
    enough = {k: [counts for counts in templates if counts[1] >= k] for k in _TRIES if k < most}
    enough |= {most: [counts for counts in templates if counts[1] == most]} if 0 < most <= _TRIES[-1] else {}
    return {
        "pass_at_k": {
            str(k): fmean(1 - comb(n - c, k) / comb(n, k) for c, n in some) for k, some in enough.items()
        },
        "pass_hat_k": {str(k): fmean(comb(c, k) / comb(n, k) for c, n in some) for k, some in enough.items()},
    }
