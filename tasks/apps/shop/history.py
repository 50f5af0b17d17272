"""What a product has cost, week by week. Only a hard world's site shows it, and only as a chart."""

from random import Random

from gui_gym.tasks.apps.shop.state import Product

WEEKS = 25
# Prices move in whole steps, so that each point of the chart lies on one of its lines.
LEVELS = range(-4, 9)


def price_step(product: Product) -> int:
    return 100 if product.price < 6000 else 200 if product.price < 15_000 else 500


def levels(product: Product) -> list[int]:
    """By how many steps it cost more than today: today, a week ago, and so on."""
    rng, usual, found = Random(f"prices:{product.id}"), 0, [0]
    for _week in range(WEEKS - 1):
        usual = min(max(usual + rng.choice((-2, -1, 0, 0, 1, 1, 2)), 1), LEVELS[-1])
        found.append(rng.choice((0, 0, -1, -1, -2, -3, -4)) if rng.random() < 0.09 else usual)
    return found
