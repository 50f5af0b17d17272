"""A surprise for a friend."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    guest, first, second = (person.name for person in rng.sample(friends(t), 3))
    day, hour = world.now.date() + datetime.timedelta(rng.choice((2, 9, 16))), rng.choice((17, 18, 19))
    return Story(
        t(
            f"I'm throwing a surprise party for {guest} on {t.date(day)}.",
            f"我要在{t.date(day)}给{guest}办一个惊喜派对。",
        ),
        [
            ask(
                "calendar.create-at-place",
                "keep {start} to {end} on that day free in my calendar as {title}, at {location}",
                "在日历里以{title}为题留出那天{start} 到{end}，地点写{location}",
                title=("Surprise party", "惊喜派对"),
                day=day,
                start=datetime.time(hour),
                end=datetime.time(hour + 4),
                location=("Roof terrace", "楼顶露台"),
            ),
            ask(
                "chat.create-group",
                "get {first} and {second} together in a new Pipit Chat group called {name}",
                "把{first}和{second}拉进一个叫{name}的啾啾聊天新群",
                name=("Top secret", "绝密计划"),
                first=first,
                second=second,
            ),
            ask(
                "messages.text",
                "make sure that {contact} is free by texting {body}",
                "发短信{body}确认{contact}有空",
                contact=guest,
                body=("Keep that evening free for me", "那天晚上给我留出来"),
            ),
            ask(
                "wallet.send-with-note",
                "give {contact} {amount} for the cake from my Wallet balance, with the note {note}",
                "用钱包余额给{contact}转 {amount} 买蛋糕，备注{note}",
                contact=first,
                note=("Cake", "蛋糕"),
            ),
            ask(
                "notes.add-item",
                "make sure that {text} is on the checklist in {note}",
                "确保{note}的清单里有{text}",
                note=("Groceries", "买菜清单"),
                text=rng.choice((("Candles", "蜡烛"), ("Lemonade", "柠檬汽水"), ("Crisps", "薯片"))),
            ),
            ask(
                "shop.wish",
                "keep {product} in mind as a present, on my Juniper wish list",
                "把{product}放进杜松商城的心愿单，留作礼物备选",
            ),
            ask(
                "gallery.favourite",
                "put {photo} among my favourites, for the slide show",
                "收藏{photo}，留着放幻灯片",
            ),
            ask(
                "contacts.create-label",
                "give me a contact label {name} for those who come",
                "给来的人建一个联系人标签{name}",
                name=("Party guests", "派对来宾"),
            ),
            ask(
                "contacts.star",
                "put {contact} among my favourite contacts",
                "把{contact}放进收藏的联系人",
                contact=second,
            ),
        ],
    )
