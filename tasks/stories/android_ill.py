"""A day in bed."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import colleagues, friends


def story(world: World, rng: Random, t: Locale) -> Story:
    colleague, friend = rng.choice(colleagues(t)).name, rng.choice(friends(t)).name
    today, pills = world.now.date(), datetime.time(rng.choice((13, 14, 16)), rng.choice((10, 20, 40)))
    return Story(
        t(
            *rng.choice(
                (
                    ("I've got the flu and am staying home today.", "我得了流感，今天在家休息。"),
                    ("I'm off sick today.", "我今天请病假。"),
                )
            )
        ),
        [
            ask(
                "mail.send",
                "let {person} know in an email with the subject {subject} and the message {body}",
                "发邮件告诉{person}，主题为{subject}，正文为{body}",
                person=colleague,
                subject=("Off sick", "请病假"),
                body=("I will not be in today", "我今天不去公司了"),
            ),
            ask(
                "mail.set-away",
                "have my email answer {message} by itself, with tomorrow as the last day",
                "让邮箱自动回复{message}，最后一天设为明天",
                until=today + datetime.timedelta(1),
                message=("I am off sick", "我在休病假"),
            ),
            ask(
                "calendar.create-all-day",
                "block the whole day in my calendar with an all-day event {title}",
                "在日历里用全天日程{title}占住今天",
                title=("Sick day", "病假"),
                day=today,
            ),
            ask(
                "clock.add-alarm",
                "remind me of my tablets with an alarm at {time} called {label}",
                "用一个{time} 的闹钟{label}提醒我吃药",
                label=("Tablets", "吃药"),
                time=pills,
            ),
            ask(
                "clock.alarm-off",
                "stop {alarm} from ringing, without deleting it",
                "别让{alarm}再响，但不要删除",
            ),
            ask(
                "messages.text",
                "ask {contact} for help with the text {body}",
                "发短信{body}向{contact}求助",
                contact=friend,
                body=("Could you bring me some soup?", "能给我带点粥吗？"),
            ),
            ask(
                "notes.add-item",
                "make sure that {text} is on the checklist in {note}",
                "确保{note}的清单里有{text}",
                note=("Groceries", "买菜清单"),
                text=rng.choice((("Honey", "蜂蜜"), ("Lemons", "柠檬"), ("Ginger", "生姜"))),
            ),
            ask("chat.mute", "silence {chat} on Pipit Chat", "在啾啾聊天里把{chat}设为免打扰"),
            ask(
                "wallet.log-expense",
                "note in Wallet, under Health, the {amount} that I spent at {merchant} today",
                "把今天在{merchant}花的 {amount} 记到钱包的医疗健康分类下",
                category="health",
                merchant=("Corner Chemist", "街角药房"),
                day=today,
            ),
            ask(
                "settings.do-not-disturb",
                "let me sleep, with Do Not Disturb on",
                "打开勿扰模式让我好好睡觉",
                on=True,
            ),
        ],
    )
