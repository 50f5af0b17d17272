"""Seeded expenses, budgets, requests and bills."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import friends
from gui_gym.tasks.apps.wallet.state import BALANCE, Category, Wallet

# For each category: the least and the most that a visit costs in dollars, then merchants. Some look alike.
MERCHANTS: dict[Category, tuple[int, int, tuple[tuple[str, str], ...]]] = {
    "groceries": (14, 85, (
        ("Fernhill Market", "蕨山生鲜超市"), ("Fernhill Bakery", "蕨山面包坊"),
        ("Canal Road Grocer", "运河路菜场"))),
    "dining": (6, 48, (
        ("Olive Street Pizza", "橄榄街披萨"), ("Olive Street Cafe", "橄榄街咖啡"),
        ("Lantern Noodles", "灯笼面馆"))),
    "transport": (3, 42, (("Lakemont Transit", "湖山公交"), ("Lakemont Taxi", "湖山出租车"))),
    "shopping": (9, 70, (("Quill & Page Books", "羽页书店"), ("Granite Hardware", "青石五金店"))),
    "entertainment": (9, 45, (("Starling Cinema", "椋鸟影城"), ("Starling Bowling", "椋鸟保龄球馆"))),
    "health": (8, 60, (("Elm Corner Pharmacy", "榆树街药房"), ("Westbrook Pool", "西溪游泳馆"))),
}  # fmt: skip
REASONS = (
    *(("Concert ticket", "演唱会门票"), ("Taxi home", "回家的车费"), ("Birthday present", "生日礼物")),
    *(("Brunch", "早午餐"), ("Badminton court", "羽毛球场地费"), ("Picnic food", "野餐食材")),
)
_BILLERS = (
    *(("Westbrook Electric", "西溪电力"), ("Westbrook Water", "西溪水务")),
    *(("Larchline Internet", "落松宽带"), ("Larchline Mobile", "落松通信")),
)


def an_amount(rng: Random, t: Locale, least: int, most: int) -> int:
    """Cents in the language's currency, worth between so many dollars."""
    return rng.randrange(least * 100, most * 100, 2) * t(1, 5)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Wallet:
    wallet, today = Wallet(), now.date()
    for category, (least, most, merchants) in MERCHANTS.items():
        # One visit in each stretch of days, so that every month has each category.
        stretch = 6 if category in ("groceries", "dining") else 10
        for start in range(1, 71 - stretch + 1, stretch):
            day = today - datetime.timedelta(start + rng.randrange(stretch))
            wallet.add_expense(t(*rng.choice(merchants)), an_amount(rng, t, least, most), category, day)
        if category != "shopping":
            wallet.budgets[category] = (least + most) * rng.randint(13, 16) // stretch // 10 * t(1000, 5000)
    people, reasons = rng.sample(friends(t), 6), rng.sample(REASONS, 6)
    for index, (person, reason) in enumerate(zip(people, reasons, strict=True)):
        at = now - datetime.timedelta(index**2 + 1, minutes=-rng.randrange(600))
        cents = an_amount(rng, t, 8, 60)
        if index < 3:
            wallet.add_request(person.name, cents, t(*reason), at)
        else:
            wallet.pay(person.name, cents, BALANCE, at, t(*reason))
    for biller, days in zip(_BILLERS, rng.sample(range(2, 19), len(_BILLERS)), strict=True):
        due = now + datetime.timedelta(days)
        wallet.add_bill(t(*biller), an_amount(rng, t, 25, 95), due.date())
        last = wallet.add_bill(t(*biller), an_amount(rng, t, 25, 95), due.date() - datetime.timedelta(28))
        wallet.pay(last.biller, last.cents, BALANCE, due - datetime.timedelta(30), settles=last.id)
    wallet.deposited = an_amount(rng, t, 700, 1400) - wallet.balance
    return wallet
