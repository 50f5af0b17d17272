"""Spending less."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    friend, day = rng.choice(friends(t)).name, world.now.date() + datetime.timedelta(rng.randint(10, 19))
    return Story(
        t(
            *rng.choice(
                (
                    ("Money is tight this month.", "这个月手头有点紧。"),
                    ("I'm saving up for a bike.", "我在攒钱买自行车。"),
                )
            )
        ),
        [
            ask(
                "wallet.set-budget",
                "make my monthly {category} budget in Wallet {amount}",
                "把钱包里{category}的每月预算定在 {amount}",
                category=rng.choice(("dining", "shopping", "entertainment")),
            ),
            ask(
                "wallet.freeze-card",
                "stop me using {card} by freezing it in Wallet",
                "在钱包里冻结{card}，免得我再刷",
            ),
            ask(
                "shop.remove-from-cart",
                "take {item} back out of my Juniper cart",
                "把{item}从杜松商城的购物车里拿掉",
            ),
            ask("shop.cancel-order", "call off {order} on Juniper", "把杜松商城的{order}取消掉"),
            ask(
                "calendar.create-all-day",
                "mark {day} in my calendar with an all-day event {title}",
                "在日历里用全天日程{title}标出{day}",
                title=("Check my spending", "核对开支"),
                day=day,
            ),
            ask(
                "messages.text",
                "make a cheaper plan with {contact} by texting {body}",
                "发短信{body}和{contact}商量省钱的安排",
                contact=friend,
                body=("Shall we cook at my place instead?", "要不改在我家做饭？"),
            ),
            ask(
                "notes.write",
                "jot down {body} in a new note called {title}",
                "把{body}记在一条叫{title}的新笔记里",
                title=("Money rules", "省钱守则"),
                body=("No takeaways on weekdays", "工作日不点外卖"),
            ),
            ask(
                "clock.add-repeating-alarm",
                "remind me {days} at {time} with an alarm called {label}",
                "用一个叫{label}的闹钟{days}{time} 提醒我",
                label=("Pack lunch", "带午饭"),
                time=datetime.time(7, rng.choice((5, 20, 35))),
                days="weekdays",
            ),
            ask(
                "settings.mobile-data",
                "save my data allowance by turning mobile data off",
                "关掉移动数据，省点流量",
                on=False,
            ),
        ],
    )
