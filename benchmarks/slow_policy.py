"""32 phones under a policy that takes 1 s a call, against the ideal rate and the machine's own limit."""

import time
from statistics import fmean

from measure import conclude
from tapping import Phones, Tapper

PHONES, SECONDS = 32, 32
WARM_UP = 12  # all begin at once, and take a while to fall out of step


class Slow(Tapper):
    seconds = 1.0


class OneBatchAtATime(Slow):
    def act_batch(self, observations: list, infos: list) -> list:
        time.sleep(self.seconds)
        return [info["agent"].tap() for info in infos]


class OverlappingBatches(OneBatchAtATime):
    concurrent_batches = PHONES


def main() -> None:
    phones, shares, ideal = Phones(PHONES), {}, PHONES / Slow.seconds
    with phones.rollouts:
        # The host's speed drifts, so the limit is measured before and after each.
        limits = [phones.rate(Tapper, SECONDS / 2)]
        for agent in (Slow, OverlappingBatches, OneBatchAtATime):
            rate = phones.rate(agent, SECONDS, WARM_UP)
            limits.append(phones.rate(Tapper, SECONDS / 2))
            shares[agent] = rate / min(ideal, limit := fmean(limits[-2:]))
            against = f"the ideal is {ideal:.0f}, and the machine's limit {limit:.1f}"
            print(f"  {agent.__name__}: {rate:.1f} steps a second; {against}: {shares[agent]:.0%}")
    conclude("85% where calls may overlap", min(shares[Slow], shares[OverlappingBatches]) >= 0.85)


if __name__ == "__main__":
    main()
