"""The day before a trip."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import friends
from gui_gym.tasks.travel.cities import CITIES


def story(world: World, rng: Random, t: Locale) -> Story:
    city = t(*rng.choice(list(CITIES.values()))[:2])
    leaves = world.now.date() + datetime.timedelta(1)
    returns, friend = leaves + datetime.timedelta(rng.randint(4, 12)), rng.choice(friends(t)).name
    wakes = datetime.time(rng.choice((4, 5)), rng.choice((10, 25, 40)))
    return Story(
        t(
            f"I leave for {city} tomorrow, and am away until {t.date(returns)}.",
            f"我明天去{city}，一直到{t.date(returns)}都不在。",
        ),
        [
            ask(
                "clock.add-alarm",
                "wake me at {time} with an alarm called {label}",
                "用一个叫{label}的闹钟在{time} 叫醒我",
                label=("Airport", "去机场"),
                time=wakes,
            ),
            ask(
                "clock.add-city",
                "make my world clock show the time there",
                "让世界时钟显示那里的时间",
                city=city,
            ),
            ask(
                "calendar.create-all-day",
                "mark tomorrow in my calendar with an all-day event {title}",
                "在日历里用全天日程{title}标出明天",
                title=("Travel day", "出发日"),
                day=leaves,
            ),
            ask(
                "mail.set-away",
                "have my email answer {message} by itself, with {until} as the last day",
                "让邮箱自动回复{message}，最后一天设为{until}",
                until=returns,
                message=("I am travelling and will reply later", "我在旅途中，稍后回复"),
            ),
            ask(
                "notes.add-item",
                "make sure that {text} is on the checklist in {note}",
                "确保{note}的清单里有{text}",
                note=("Packing list", "行李清单"),
            ),
            ask(
                "notes.pin",
                "keep {note} at the top of my notes",
                "让{note}保持在最上面",
                note=("Packing list", "行李清单"),
            ),
            ask(
                "messages.text",
                "ask {contact} a favour by text: {body}",
                "发短信请{contact}帮忙：{body}",
                contact=friend,
                body=("Could you water my plants?", "能帮我浇一下花吗？"),
            ),
            ask(
                "wallet.set-budget",
                "give me a monthly travel budget of {amount} in Wallet",
                "在钱包里给我留出 {amount} 的每月旅行预算",
                category="travel",
            ),
            ask(
                "wallet.pay-bill",
                "settle {bill} from my Wallet balance before I go",
                "走之前用钱包余额结清{bill}",
            ),
            ask(
                "files.create-folder",
                "make room for the tickets in a new subfolder {name} of {parent}",
                "在{parent}下新建子文件夹{name}来放票据",
                parent="Documents",
                name=city,
            ),
        ],
    )
