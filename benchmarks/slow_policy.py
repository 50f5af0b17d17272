"""32 phones under a policy that takes 1 s a call, against the ideal rate and the machine's own limit."""

import time

from measure import conclude
from tapping import Phones, Tapper

PHONES, SECONDS = 32, 32


class Slow(Tapper):
    seconds = 1.0


class OneBatchAtATime(Slow):
    def act_batch(self, observations: list, infos: list) -> list:
        time.sleep(self.seconds)
        return [info["agent"].tap() for info in infos]


class OverlappingBatches(OneBatchAtATime):
    concurrent_batches = PHONES


def main() -> None:
    phones = Phones(PHONES)
    with phones.rollouts:
        limit = phones.rate(Tapper, SECONDS / 2)
        bar = min(limit, PHONES / Slow.seconds)
        print(f"  ideal: {PHONES / Slow.seconds:.0f} steps a second; the machine alone does {limit:.1f}")
        shares = {}
        for agent in (Slow, OverlappingBatches, OneBatchAtATime):
            shares[agent] = (rate := phones.rate(agent, SECONDS)) / bar
            print(f"  {agent.__name__}: {rate:.1f} steps a second, {shares[agent]:.0%} of the lower")
    conclude("85% where calls may overlap", min(shares[Slow], shares[OverlappingBatches]) >= 0.85)


if __name__ == "__main__":
    main()
