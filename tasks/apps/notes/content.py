"""Seeded notes."""

import datetime
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.tasks.apps.notes.state import Colour, Notebook, Shelf

# Titles come in look-alike pairs. `{n}` is a number that the seed draws.
_NOTES = (
    ("Bike lock", "The code is {n}.", "自行车锁", "密码是 {n}。"),
    ("Gym locker", "The code is {n}. Bring a towel.", "健身房储物柜", "密码是 {n}。记得带毛巾。"),
    ("Office door", "The code is {n}. Press # after it.", "办公室门禁", "密码是 {n}。输完按 # 键。"),
    ("Storage unit", "The code is {n}. Open until 8 pm.", "迷你仓", "密码是 {n}。晚上八点关门。"),
    ("Gift ideas", "A cookbook for Ben, a scarf for Mom.", "礼物灵感", "给弟弟买食谱，给妈妈买围巾。"),
    ("Gift ideas, work", "Good tea, or a desk plant.", "礼物灵感（同事）", "好茶，或者一盆绿植。"),
    ("Books to read", "Ask Grace about the one on rivers.", "想读的书", "问问佳怡那本讲河流的书。"),
    ("Films to watch", "The one about the lighthouse keeper.", "想看的电影", "那部讲灯塔看守人的。"),
    ("Pancakes", "Two eggs, a cup of flour, a cup of milk.", "松饼做法", "两个鸡蛋，一杯面粉，一杯牛奶。"),
    ("Tomato soup", "Roast the tomatoes first, with garlic.", "番茄汤做法", "先把番茄和大蒜一起烤一下。"),
    ("Car service", "Ask about the noise in the left wheel.", "汽车保养", "问一下左轮异响的问题。"),
    ("Paint colours", "Sage for the hall, white for the doors.", "墙漆颜色", "走廊刷灰绿色，门刷白色。"),
    ("Talk outline", "Start with the customer's story.", "演讲提纲", "从客户的故事讲起。"),
    ("Garden plan", "Sow the beans after the last frost.", "阳台种植计划", "霜期过后再种豆角。"),
)
_LISTS = (
    (
        "Groceries",
        "Milk,Eggs,Spinach,Rice,Apples,Yogurt,Coffee",
        "买菜清单",
        "牛奶,鸡蛋,菠菜,大米,苹果,酸奶,咖啡",
    ),
    (
        "Packing list",
        "Passport,Charger,Socks,Raincoat,Toothbrush,Sunglasses",
        "行李清单",
        "护照,充电器,袜子,雨衣,牙刷,太阳镜",
    ),
    (
        "Weekend jobs",
        "Laundry,Water plants,Fix the tap,Wash the car,Recycling,Vacuum",
        "周末家务",
        "洗衣服,浇花,修水龙头,洗车,扔垃圾,吸尘",
    ),
)
_SHELVES: tuple[Shelf, ...] = ("archive", "archive", "trash", "trash", "trash")


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Notebook:
    notebook, codes = Notebook(), rng.sample(range(1000, 10000), len(_NOTES))
    ages = (
        datetime.timedelta(hours=hours) for hours in rng.sample(range(2, 1500), len(_NOTES) + len(_LISTS))
    )
    for (title, body, chinese_title, chinese_body), code in zip(_NOTES, codes, strict=True):
        notebook.add(t(title, chinese_title), t(body, chinese_body).format(n=code), now - next(ages))
    plain = rng.sample(list(notebook.notes.values()), len(_SHELVES) + 1)
    plain.pop().pinned = True
    for note, shelf in zip(plain, _SHELVES, strict=True):
        note.shelf = shelf
    for title, items, chinese_title, chinese_items in _LISTS:
        note = notebook.add(t(title, chinese_title), "", now - next(ages))
        for text in rng.sample(t(items, chinese_items).split(","), 5):
            note.add_item(text, done=rng.random() < 0.2)
    for note in notebook.notes.values():
        note.colour = rng.choice(get_args(Colour)) if rng.random() < 0.5 else "none"
    return notebook
