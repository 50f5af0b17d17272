"""The emails that the shop sends, each as a subject and a body."""

from gui_gym import Locale
from gui_gym.tasks.apps.shop.catalogue import one_line, variant
from gui_gym.tasks.apps.shop.state import Coupon, Order, Shop


def confirmation(t: Locale, shop: Shop, order: Order) -> tuple[str, str]:
    items = "\n".join(
        f"{line.quantity} × {shop.products[line.product_id].name} ({variant(t, line)})"
        for line in order.lines.values()
    )
    total, day = t.money(order.bill.total), t.date(order.arrives)
    place = f"{order.address.name}{t(', ')}{one_line(t, order.address)}"
    return t("Order {id} is confirmed", id=order.id), t(
        "Hello,\n\nThank you for your order.\n\n{items}\n\n"
        "Total: {total}\nDeliver to: {place}\nArrives: {day}",
        items=items,
        total=total,
        place=place,
        day=day,
    )


def offer(t: Locale, coupon: Coupon) -> str:
    """The body alone. Its opening is long enough that a list of mail does not preview the terms."""
    day = t.date(coupon.last_day, year=True)
    return t(
        "Hello,\n\nThank you for shopping with us. Here is a little something for your next "
        "order.\n\nEnter {code} in your cart for {percent}% off. Valid through {day}.",
        code=coupon.code,
        percent=coupon.percent,
        day=day,
    )
