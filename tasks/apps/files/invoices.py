"""Invoices for tasks to plant. Only their text says who sent them, and whether they are paid."""

import datetime
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import World, _, new_id
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.state import DOWNLOAD

_SUPPLIERS = (
    _("Alder Plumbing"),
    _("Alder Roofing"),
    _("Brightwell Dental"),
    _("Cobalt Movers"),
    _("Fernhill Garage"),
)
# Any two come to more than any one, so that no single amount is also the sum.
_HALF_DOLLARS = range(460, 900)


@dataclass(frozen=True)
class Invoice:
    name: str
    number: int
    supplier: str
    cents: int
    is_paid: bool

    @property
    def file_id(self) -> str:
        """The id that it gets when it is planted."""
        return new_id((), "download", self.name)


def draw_invoices(rng: Random, t: Locale, unpaid: int) -> list[Invoice]:
    """One from each supplier, in the order of their names."""
    count = len(_SUPPLIERS)
    numbers, amounts = sorted(rng.sample(range(10_000, 99_999), count)), rng.sample(_HALF_DOLLARS, count)
    suppliers, owed = rng.sample(_SUPPLIERS, count), rng.sample(range(count), unpaid)
    return [
        Invoice(t("Invoice {number}.pdf", number=number), number, t(supplier), 50 * amount, n not in owed)
        for n, (number, supplier, amount) in enumerate(zip(numbers, suppliers, amounts, strict=True))
    ]


def plant_invoices(state: World, rng: Random, t: Locale, invoices: list[Invoice]) -> None:
    for invoice in invoices:
        status = t("Paid") if invoice.is_paid else t("Unpaid")
        lines = [
            invoice.supplier,
            f"{t('Invoice number')}\t{invoice.number}",
            f"{t('Amount')}\t{t.money(invoice.cents)}",
            f"{t('Status')}\t{status}",
        ]
        at = state.now - datetime.timedelta(days=rng.randint(2, 40))
        FILES.of(state).save(
            f"{DOWNLOAD}/{invoice.name}", at, "\n".join(lines), size=rng.randrange(60_000, 400_000)
        )
