"""What the bank calls things."""

from gui_gym.apps import _
from gui_gym.tasks.apps.bank.state import AccountId, BankName, Category, Feature, Reason

NAME = _("Stillwater Bank")
ACCOUNTS: dict[AccountId, str] = {
    "everyday": _("Everyday"),
    "household": _("Household"),
    "savings": _("Savings"),
}
BANKS: dict[BankName, str] = {
    "stillwater": NAME,
    "harbor": _("Harborlight Bank"),
    "meridian": _("Larkmoor Trust"),
    "oakfield": _("Oakfen Savings"),
}
# Each with its icon and its hue.
CATEGORIES: dict[Category, tuple[str, str, int]] = {
    "groceries": (_("Groceries"), "carrot", 145),
    "dining": (_("Dining"), "utensils", 50),
    "transport": (_("Transport"), "bus", 245),
    "shopping": (_("Shopping"), "shopping-bag", 350),
    "leisure": (_("Leisure"), "ticket", 300),
    "health": (_("Health"), "heart-pulse", 190),
    "bills": (_("Bills"), "receipt", 95),
    "transfers": (_("Transfers"), "arrow-left-right", 270),
    "income": (_("Income"), "banknote", 160),
}
REASONS: dict[Reason, str] = {
    "twice": _("Charged twice"),
    "unknown": _("Not my purchase"),
    "amount": _("Wrong amount"),
}
FEATURES: dict[Feature, str] = {
    "online": _("Online payments"),
    "abroad": _("Use abroad"),
    "contactless": _("Contactless"),
}
MERCHANTS: dict[Category, str] = {
    "groceries": _("Fernway Market|Fernway Express|Two Pears|Corner Larder"),
    "dining": _("Ember Noodles|Ember Grill|Cafe Tern|Pico Bakery|Salt Lantern|Little Ladle|Miso Moon"),
    "transport": _("Metroline|Ridelark|Northgate Fuel"),
    "shopping": _("Paper Heron|Tweed & Twine|Brightbolt"),
    "leisure": _("Orbit Cinema|Boulder Barn|Owlet Books"),
    "health": _("Willow Pharmacy|Pearl Dental"),
}
