"""Steps a second of 16 phones on a local Ray, against the same in this process. They take turns."""

import time
from statistics import fmean

from measure import conclude
from tapping import Phones, Tapper

PHONES, TURNS, SECONDS = 16, 4, 10


def main() -> None:
    local, on_ray = Phones(PHONES), Phones(PHONES, ray="local")
    rates, spent = {local: [], on_ray: []}, {local: 0.0, on_ray: 0.0}
    with local.rollouts, on_ray.rollouts:
        for phones in rates:
            phones.steps.clear()
        for phones in [local, on_ray, on_ray, local] * (TURNS // 2):
            before = time.process_time()
            rates[phones].append(phones.rate(Tapper, SECONDS, warm_up=2))
            spent[phones] += time.process_time() - before
    here, there = fmean(rates[local]), fmean(rates[on_ray])
    print(f"  {here:.1f} steps a second here and {there:.1f} on Ray: {here / there:.2f} times the cost")
    print(f"  on Ray, the driver spends {1000 * spent[on_ray] / len(on_ray.steps):.1f} ms of CPU on a step")
    conclude("under 20% more", here / there < 1.2)


if __name__ == "__main__":
    main()
