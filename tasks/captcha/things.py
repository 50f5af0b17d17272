"""Everyday things, by the name of their icon. No name fits another's picture."""

from gui_gym.envs.captcha.draw import Draw

KINDS = {
    ("animals", "动物"): ("cat", "dog", "rabbit", "bird", "turtle", "snail", "squirrel", "panda"),
    ("vehicles", "交通工具"): ("car", "bus", "truck", "bike", "plane", "sailboat", "tractor", "helicopter"),
    ("food", "食物"): ("apple", "banana", "cherry", "carrot", "pizza", "hamburger", "ice-cream-cone", "cake"),
    ("tools", "五金工具"): (
        "hammer",
        "wrench",
        "scissors",
        "axe",
        "shovel",
        "drill",
        "paint-roller",
        "pickaxe",
    ),
}
NAMES = {
    **{"umbrella": ("umbrella", "雨伞"), "key-round": ("key", "钥匙"), "bell": ("bell", "铃铛")},
    **{"anchor": ("anchor", "船锚"), "crown": ("crown", "皇冠"), "gift": ("gift", "礼物")},
    **{"glasses": ("glasses", "眼镜"), "house": ("house", "房子"), "camera": ("camera", "相机")},
    **{"heart": ("heart", "爱心"), "star": ("star", "星星"), "moon": ("moon", "月亮")},
    **{"cloud": ("cloud", "云朵"), "flag": ("flag", "旗子"), "trophy": ("trophy", "奖杯")},
    **{"shirt": ("shirt", "上衣"), "lightbulb": ("light bulb", "灯泡"), "lock": ("padlock", "挂锁")},
    **{"snowflake": ("snowflake", "雪花"), "mail": ("envelope", "信封"), "leaf": ("leaf", "叶子")},
    **{"fish": ("fish", "鱼"), "car": ("car", "汽车"), "bike": ("bicycle", "自行车")},
    **{"plane": ("airplane", "飞机"), "apple": ("apple", "苹果"), "scissors": ("scissors", "剪刀")},
    **{"headphones": ("headphones", "耳机"), "rocket": ("rocket", "火箭"), "cat": ("cat", "猫")},
}


def things(draw: Draw, count: int) -> list[str]:
    return draw.rng.sample(list(NAMES), count)


def name_of(draw: Draw, thing: str) -> str:
    return draw.t(*NAMES[thing])
