"""Seeded conversations. All are at least a night old, so that what a task adds is the newest."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import colleagues, friends, mobile_number
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.messages.state import Inbox

# A bar ends a message, and ">" begins one of the user's own.
_FAMILY = (
    (
        "Did you get home all right?|>Yes, just walked in|Good. Don't forget to eat something!",
        "到家了吗？|>刚进门|那就好，别忘了吃饭！",
    ),
    (
        ">Do you still have my drill?|Maybe. It could be in the garage|>Have a look, please|Found it",
        ">我的电钻还在你那儿吗？|可能在储藏室|>帮我找找|找到了",
    ),
)
_FRIENDS = (
    (
        "That film was so long|>But the ending!|Fine, the ending was good",
        "那部电影也太长了|>可是结局很棒啊！|好吧，结局确实不错",
    ),
    (
        ">How was the trip?|Rainy, but we loved it|>Send pictures|As soon as I've sorted them",
        ">旅行怎么样？|一直下雨，不过玩得很开心|>发点照片看看|等我整理好就发",
    ),
    (
        "You left your scarf at my place|>I was looking for that! I'll get it next time",
        "你的围巾落在我家了|>我正找呢！下次去拿",
    ),
    (
        ">Congratulations on the new job!|Thank you! Still can't believe it",
        ">恭喜换了新工作！|谢谢！到现在还不敢相信",
    ),
    (
        "Which soup was it that you made?|>Tomato. Roast them first|That explains it",
        "你上次做的是什么汤？|>番茄汤，番茄要先烤一下|难怪那么香",
    ),
)
_COLLEAGUES = (
    (
        "The lift is out again|>Stairs it is|Good for us, I suppose",
        "电梯又坏了|>那就爬楼梯吧|就当锻炼了",
    ),
    (
        ">Did the slides reach you?|Yes, they look great|>Thanks for checking",
        ">幻灯片收到了吗？|收到了，做得很好|>多谢帮忙看",
    ),
    (
        "Is this your charger on my desk?|>Probably. Keep it for now|Will do",
        "我桌上的充电器是你的吗？|>应该是，先放你那儿吧|好的",
    ),
    (
        "Getting coffee, want one?|>A flat white, please|On its way",
        "我去买咖啡，你要吗？|>一杯拿铁，谢谢|马上到",
    ),
    (
        ">Feel better soon|Thanks, it's only a cold",
        ">早日康复|谢谢，只是小感冒",
    ),
)
# The services that send verification codes, each with its short number.
CODE_SENDERS = (
    ("Stillwater Bank", "55501", "静水银行", "106955501"),
    ("Quillbox", "55502", "羽匣网盘", "106955502"),
    ("Ridelark", "55503", "云雀出行", "106955503"),
)
COURIER = ("55504", "106955504")
_CARRIER = ("55505", "106955505")
_CARRIER_NEWS = (
    "Ternway Mobile: your bill is ready, and will be paid automatically."
    "|Ternway Mobile: you have used half of this month's data.",
    "【燕鸥通信】您的账单已生成，将自动扣款。|【燕鸥通信】您本月的流量已使用一半。",
)
_SPAM = (
    "You have been selected for a prize! Claim it today at prize-desk.example",
    "恭喜您被抽中大奖！今日内登录 prize-desk.example 领取。",
)


def code_text(t: Locale, service: str, code: int) -> str:
    return t("Your {service} verification code is {code}. Do not share it.", service=service, code=code)


def arrival_text(t: Locale, parcel: str, locker: int, code: int) -> str:
    return t(
        "Parcelwing: parcel {parcel} is waiting in locker {locker}. Your pickup code is {code}.",
        parcel=parcel,
        locker=locker,
        code=code,
    )


def collection_text(t: Locale, parcel: str) -> str:
    return t("Parcelwing: parcel {parcel} has been collected.", parcel=parcel)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Inbox:
    pals = friends(t)
    people = [*pals[:2], *rng.sample(pals[2:], len(_FRIENDS)), *rng.sample(colleagues(t), len(_COLLEAGUES))]
    scripts = {
        mobile_number(person.name, t): t(*script)
        for person, script in zip(people, (*_FAMILY, *_FRIENDS, *_COLLEAGUES), strict=True)
    }
    chatty = set(scripts)
    for name, number, chinese_name, chinese_number in CODE_SENDERS:
        texts = [code_text(t, t(name, chinese_name), code) for code in rng.sample(range(10**5, 10**6), 2)]
        scripts[t(number, chinese_number)] = "|".join(texts)
    parcel = f"PW{rng.randrange(10**4, 5 * 10**4)}"
    arrival = arrival_text(t, parcel, rng.randint(1, 40), rng.randrange(10**5, 10**6))
    scripts[t(*COURIER)] = f"{arrival}|{collection_text(t, parcel)}"
    scripts[t(*_CARRIER)] = t(*_CARRIER_NEWS)
    scripts[fictional_numbers(rng, t, (303,), 1)[0]] = t(*_SPAM)

    inbox, midnight = Inbox(), datetime.datetime.combine(now, datetime.time(), now.tzinfo)
    for age, number in enumerate(rng.sample(list(scripts), len(scripts))):
        at = midnight - datetime.timedelta(days=1 + age * 3 // 2, minutes=-rng.randrange(9 * 60, 21 * 60))
        is_unread = age < 2
        for text in reversed(scripts[number].split("|")):
            is_own = text.startswith(">")
            inbox.add(number, text.removeprefix(">"), at, sent=is_own, read=is_own or not is_unread)
            at -= datetime.timedelta(
                minutes=rng.randint(1, 9) if number in chatty else rng.randint(1400, 1480)
            )
            is_unread = False
    for thread in inbox.threads()[-2:]:
        if thread[0].number in chatty:
            inbox.archived[thread[0].thread] = True
    return inbox
