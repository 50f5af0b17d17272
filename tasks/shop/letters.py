"""The emails that the shop sends, each as a subject and a body."""

from gui_gym import Locale
from gui_gym.tasks.shop.catalogue import variant
from gui_gym.tasks.shop.state import Address, Coupon, Order, Shop


def one_line(t: Locale, address: Address) -> str:
    return t(
        f"{address.street}, {address.city} {address.postcode}",
        f"{address.city} {address.street} {address.postcode}",
    )


def confirmation(t: Locale, shop: Shop, order: Order) -> tuple[str, str]:
    items = "\n".join(
        f"{line.quantity} × {shop.products[line.product_id].name} ({variant(t, line)})"
        for line in order.lines.values()
    )
    total, day = t.money(order.bill.total), t.date(order.arrives)
    place = f"{order.address.name}{t(', ', '，')}{one_line(t, order.address)}"
    return t(f"Order {order.id} is confirmed", f"订单 {order.id} 已确认"), t(
        f"Hello,\n\nThank you for your order.\n\n{items}\n\n"
        f"Total: {total}\nDeliver to: {place}\nArrives: {day}",
        f"您好：\n\n感谢您的订购。\n\n{items}\n\n实付金额：{total}\n收货信息：{place}\n预计送达：{day}",
    )


def offer(t: Locale, coupon: Coupon) -> str:
    """The body alone. Its opening is long enough that a list of mail does not preview the terms."""
    day = t.date(coupon.last_day, year=True)
    return t(
        "Hello,\n\nThank you for shopping with us. Here is a little something for your next order.\n\n"
        f"Enter {coupon.code} in your cart for {coupon.percent}% off. Valid through {day}.",
        "您好：\n\n感谢您一直以来对我们的支持与信任。新品已陆续上架，我们特意为您的下一笔订单准备了一份小小的心意，欢迎前来选购。\n\n"
        f"在购物车输入优惠码 {coupon.code}，商品金额立减 {coupon.percent}%。有效期至{day}。",
    )
