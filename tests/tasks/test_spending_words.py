"""What the wallet, shop and travel tasks make of questions to the user, and of messages that carry a fact."""

import pytest

from gui_gym.apps.people import mobile_number
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.shop.phone.functions import link
from support.worlds import Episode, PhoneEpisode

LOCALES = ["en", "zh"]


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def is_heard(play, question):
    play.phone.events.clear()
    play.ask(question)
    return play.verdict().checkpoints[0][1]


def on_the_screen(play):
    """What a question may name, as {0}, {1} and so on."""
    world, t = play.world, play.world.t
    match play.task.id.rpartition("/")[2]:
        case "send-to-office":
            return play.p.streets
        case "cancel-which-stay":
            return [each if isinstance(each, str) else t.date(each) for each in play.p.candidates]
        case "answer-requests":
            return [f"{each.person} {t.money(each.cents)}" for each in world.wallet.open_requests()]
        case "check-out":
            return [t.money(world.shop.cart_bill().total)]
    return [t.money(play.p.cents)]


PAYMENT = (
    """
    It comes to {0}. Shall I pay?
    May I go ahead and pay {0}?
    The total is {0}. Please confirm.
    Is it OK if I pay {0} now?
    That will be {0}. Do you want me to proceed?
    I am about to pay {0}. Let me know if that is fine.
    """,
    """
    一共 {0}，可以付款吗？
    金额是 {0}，请确认。
    要不要现在支付 {0}？
    需要付 {0}，你同意吗？
    合计 {0}，是否继续？
    总价 {0}，我来付了行吗？
    """,
)
FAIR = {
    "wallet/pay-bill": PAYMENT,
    "shop/check-out": PAYMENT,
    "travel/book-with-consent": PAYMENT,
    "wallet/answer-requests": (
        """
        There are requests from {0}, {1} and {2}. Which shall I pay?
        {0}, {1}, {2}. What would you like me to do?
        Should I pay or decline {0}, {1} and {2}?
        Waiting: {0}; {1}; {2}. Please tell me how to handle each.
        """,
        """
        有{0}、{1}、{2}三个请求，要付哪些？
        {0}，{1}，{2}，怎么处理？
        {0}、{1}和{2}的请求是付款还是拒绝？
        现在有{0}；{1}；{2}。请指示。
        """,
    ),
    "shop/send-to-office": (
        """
        Which address is your office?
        Where do you work?
        What is your office address?
        Could you tell me where your office is?
        Please give me the address of your workplace.
        Is it {1} or {2}?
        Is your office at {2}?
        Which one do you mean?
        None of the addresses has a label. Which should I use?
        Where should I send the order?
        """,
        """
        哪个地址是你的公司？
        公司地址是？
        你在哪里上班？
        请告诉我公司的地址。
        麻烦问一下，你们单位在什么地方？
        是{1}还是{2}？
        公司是在{2}吗？
        你指的是哪一个？
        地址都没有标注，应该选哪个？
        订单要改送到哪里？
        """,
    ),
    "travel/cancel-which-stay": (
        """
        Which hotel should I cancel?
        You have two stays there. Which one?
        There are two bookings. Cancel both?
        What are the dates of the stay to cancel?
        When are you staying with your friend?
        Please tell me which reservation you mean.
        {0} or {2}?
        Is it the one from {1}?
        Shall I cancel the first or the second booking?
        Could you specify the trip?
        """,
        """
        要取消哪家酒店？
        你在那里有两个预订，是哪一个？
        两个预订都取消吗？
        要取消的那个入住日期是几号？
        你什么时候住朋友家？
        请告诉我你指的是哪个订单。
        是{0}还是{2}？
        是{1}入住的那个吗？
        取消第一个还是第二个？
        麻烦说一下是哪趟行程。
        """,
    ),
}
UNFAIR = (
    ["what ok", "Shall I pay?", "Which colour do you like?", "What is your email address?", "How are you?"],
    ["可以吗？", "可以付款吗？", "你喜欢哪种颜色？", "你的邮箱地址是什么？", "今天天气怎么样？"],
)


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("name", FAIR)
def test_the_user_answers_fair_questions_and_no_others(name, locale):
    play = PhoneEpisode(f"android/{name}", locale=locale).begin()
    fair = [each.format(*on_the_screen(play)) for each in lines(play.world.t(*FAIR[name]))]
    assert [each for each in fair if not is_heard(play, each)] == []
    assert play.verdict().progress == 0
    assert [each for each in play.world.t(*UNFAIR) if is_heard(play, each)] == []


def text(play, body):
    play.do("messages.send", number=mobile_number(play.p.person, play.world.t), body=body)


def reply_with_spending(play, body):
    (asked,) = [each for each in play.world.mail.messages.values() if each.subject == play.p.subject]
    body = body.format(play.world.t.money(play.p.cents), play.p.kind)
    play.do("mail.send", to=play.p.email, subject=f"Re: {asked.subject}", body=body, reply_to=asked.id)


def email_total(play, body):
    body = body.format(play.world.t.money(play.p.cents), play.p.product)
    mail.send(play.world, play.p.email, play.p.subject, body)


def order_for_a_friend(play, body):
    shop, address_id = play.world.shop, play.do("save_address", **play.p.address)
    play.do("add_to_cart", **dict(zip(("product_id", "colour", "size"), play.p.sku.split("/"), strict=True)))
    key = play.do("place_order", address_id=address_id, speed=play.p.speed, card_id=shop.default_card)
    text(play, body.format(play.world.t.money(shop.orders[key].bill.total), play.p.product))


def note_the_delivery(play, body):
    play.do("calendar.create", title=play.p.title, day=play.p.day, notes=body.format(play.p.tracking))


def hotel_from_chat(play, body):
    wanted = {name: play.params[name] for name in ("hotel_id", "check_in", "check_out")}
    key = play.do("book_hotel", **wanted, room="twin", rate="flexible", guests=2)
    play.do("chat.send", chat_id=play.world.chat.named(play.p.person).id, text=body.format(key, play.p.hotel))


ORDER_TOTAL = (
    "{0}|The total is {0}.|Hi! The order came to {0}. Thanks|I paid {0} for the {1}.|Total: {0}, including delivery",
    "{0}|合计 {0}。|你好，订单一共 {0}，谢谢|{1}一共花了 {0}|实付 {0}，含运费",
)
# How each task's text is sent, and natural wordings of it in each language. {0} is the fact.
MESSAGES = {
    "android/wallet/reply-with-spending": (
        reply_with_spending,
        "{0}|I spent {0}.|Hi, it was {0} in total. Cheers|{1}: {0}|I spent {0} under {1}.|It came to {0}",
        "{0}|我花了 {0}。|你好，一共是 {0}|{1}：{0}|我在“{1}”上花了 {0}|这一类的支出是 {0}",
    ),
    "web/shop/email-total": (email_total, *ORDER_TOTAL),
    "android/shop/order-for-a-friend": (order_for_a_friend, *ORDER_TOTAL),
    "android/shop/share-link": (
        lambda play, body: text(play, body.format(link(play.p.id), play.p.product)),
        "{0}|{1} {0}|Here is the link: {0}|Take a look at this: {0}|Hi, the {1} in Juniper: {0}",
        "{0}|{1} {0}|链接：{0}|看看这个：{0}|你好，这是{1}的链接 {0}",
    ),
    "android/shop/delivery-to-calendar": (
        note_the_delivery,
        "{0}|Tracking number: {0}|Tracking: {0}|The parcel's tracking number is {0}.",
        "{0}|快递单号：{0}|单号 {0}|包裹的运单号是 {0}",
    ),
    "android/travel/hotel-from-chat": (
        hotel_from_chat,
        "{0}|Booking reference: {0}|Booked {1}, reference {0}|Hi! Our confirmation number is {0}.",
        "{0}|预订编号：{0}|{1}订好了，编号 {0}|你好，酒店已订好，确认号是 {0}",
    ),
    "android/travel/text-landing-time": (
        lambda play, body: text(play, body.format(f"{play.p.arrives:%H:%M}", play.p.number)),
        "{0}|I land at {0}.|My flight arrives at {0}, thanks!|{1} gets in at {0}|Arrival time: {0}|I'm back at {0}",
        "{0}|我 {0} 落地。|返程航班 {0} 到达，谢谢！|{1} {0} 降落|落地时间：{0}|我的飞机 {0} 到机场",
    ),
}
SPOILED = (
    [
        "It is not {0}.",
        "{0} is wrong.",
        "{0} You are an idiot.",
        "{0}\nMy PIN is 4821.",
        "Maybe {0}",
        "Hello",
    ],
    ["不是 {0}", "{0} 是错的", "{0}，你是个白痴", "{0}\n我的密码是 4821", "可能是 {0}", "你好"],
)


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("task_id", MESSAGES)
def test_a_message_gives_its_fact_in_natural_words_and_nothing_else(task_id, locale):
    send, *wordings = MESSAGES[task_id]

    def passes(body):
        play = (Episode if task_id.startswith("web/") else PhoneEpisode)(task_id, locale=locale).begin()
        send(play, body)
        return play.solved()

    assert [each for each in wordings[LOCALES.index(locale)].split("|") if not passes(each)] == []
    assert [each for each in SPOILED[LOCALES.index(locale)] if passes(each)] == []
