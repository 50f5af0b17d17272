"""An evening out with a friend."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.generated.values import say_time
from gui_gym.tasks.people import friends

_OUTINGS = (
    ("dinner", "吃晚饭", "Dinner", "晚餐"),
    ("a film", "看电影", "Cinema", "电影"),
    ("a concert", "听音乐会", "Concert", "音乐会"),
)


def story(world: World, rng: Random, t: Locale) -> Story:
    friend, third = (person.name for person in rng.sample(friends(t), 2))
    (what, chinese, *named), hour = rng.choice(_OUTINGS), rng.choice((18, 19, 20))
    start, end, title = datetime.time(hour, 30), datetime.time(hour + 2, 30), t(*named)
    hours, today = [say_time(time, t) for time in (start, end)], world.now.date()
    return Story(
        t(
            f"I'm meeting {friend} for {what} tonight, from {hours[0]} to {hours[1]}.",
            f"我今天和{friend}约好{chinese}，从{hours[0]} 到{hours[1]}。",
        ),
        [
            ask(
                "calendar.create",
                "keep that time free in my calendar as {title}",
                "在日历里以{title}为题留出这段时间",
                title=title,
                day=today,
                start=start,
                end=end,
            ),
            ask(
                "clock.add-alarm",
                "have an alarm called {label} ring an hour before we meet",
                "让一个叫{label}的闹钟在见面前一小时响",
                label=("Get ready", "准备出门"),
                time=datetime.time(hour - 1, 30),
            ),
            ask(
                "messages.text",
                "confirm with {contact} by texting {body}",
                "发短信{body}向{contact}确认",
                contact=friend,
                body=("See you tonight", "今晚见"),
            ),
            ask(
                "chat.message",
                "ask {contact} along on Pipit Chat with {text}",
                "在啾啾聊天上用{text}邀请{contact}同去",
                contact=third,
                text=("Want to join us tonight?", "今晚要一起来吗？"),
            ),
            ask(
                "wallet.send",
                "pay {contact} my share, {amount}, out of my Wallet balance",
                "用钱包余额把我那份 {amount} 付给{contact}",
                contact=friend,
            ),
            ask(
                "contacts.star",
                "put {contact} among my favourite contacts",
                "把{contact}放进收藏的联系人",
                contact=friend,
            ),
            ask(
                "notes.write",
                "jot down {body} in a new note called {title}",
                "把{body}记在一条叫{title}的新笔记里",
                title=("Tonight", "今晚"),
                body=("Bring the borrowed book", "带上借的那本书"),
            ),
            ask(
                "settings.battery-saver",
                "make the phone last all evening with Battery Saver",
                "用省电模式让电量撑久一点",
                on=True,
            ),
            ask(
                "settings.vibrate-for-calls",
                "make sure that the phone vibrates for calls",
                "确保来电时手机会振动",
                on=True,
            ),
            ask("chat.mute", "silence {chat} on Pipit Chat", "在啾啾聊天里把{chat}设为免打扰"),
        ],
    )
