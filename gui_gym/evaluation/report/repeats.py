"""How a template does over several of its seeds."""

from collections.abc import Sequence
from math import comb
from statistics import fmean, median_low

_TRIES = (1, 2, 3, 5, 10, 20, 50, 100)


def repeat_rates(templates: Sequence[tuple[int, int]]) -> dict[str, dict[str, float]]:
    """From each template's successes and episodes: the chance that one of k passes, and that all k do.

    Each is the mean over all ways to choose k. Every k takes the same templates: those with at least the
    median number of episodes.
    """
    usual = median_low([episodes for _, episodes in templates] or [0])
    kept = [(c, n) for c, n in templates if n >= usual]
    tries = sorted({k for k in (*_TRIES, usual) if 0 < k <= min(usual, _TRIES[-1])})
    return {
        "pass_at_k": {str(k): fmean(1 - comb(n - c, k) / comb(n, k) for c, n in kept) for k in tries},
        "pass_hat_k": {str(k): fmean(comb(c, k) / comb(n, k) for c, n in kept) for k in tries},
    }
