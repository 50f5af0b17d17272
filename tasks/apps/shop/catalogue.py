"""What the shop sells and the words for it, in English and then Chinese. All brands are fictional."""

from typing import NamedTuple

from gui_gym import Locale
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.shop.state import Category, Line, Reason, Speed, Status

Words = tuple[str, str]

NAME = ("Juniper", "杜松商城")
CATEGORIES: dict[Category, Words] = {
    "clothing": ("Clothing", "服饰鞋履"),
    "electronics": ("Electronics", "数码影音"),
    "home": ("Home & Living", "家居生活"),
    "kitchen": ("Kitchen", "厨房餐具"),
    "outdoors": ("Outdoors", "户外装备"),
}
COLOURS = {
    "black": ("Black", "黑色"),
    "grey": ("Grey", "灰色"),
    "navy": ("Navy", "藏青色"),
    "sky": ("Sky blue", "天蓝色"),
    "green": ("Green", "绿色"),
    "red": ("Red", "红色"),
    "orange": ("Orange", "橙色"),
    "purple": ("Purple", "紫色"),
}
SPEEDS: dict[Speed, Words] = {
    "standard": ("Standard", "标准配送"),
    "express": ("Express", "加急配送"),
    "overnight": ("Overnight", "次日达"),
}
STATUSES: dict[Status, Words] = {
    "processing": ("Processing", "待发货"),
    "shipped": ("Shipped", "已发货"),
    "delivered": ("Delivered", "已签收"),
    "cancelled": ("Cancelled", "已取消"),
}
REASONS: dict[Reason, Words] = {
    "damaged": ("Arrived damaged", "商品破损"),
    "wrong_item": ("Wrong item sent", "发错商品"),
    "not_as_described": ("Not as described", "与描述不符"),
    "not_needed": ("No longer needed", "不再需要"),
}
BRANDS = (
    ("Norvik", "诺维"),
    ("Halden", "海登"),
    ("Okapi", "欧卡"),
    ("Tessel", "泰思"),
    ("Brisa", "贝莎"),
    ("Lumo", "朗木"),
)
MODELS = (
    ("Ridge", "山脊"),
    ("Harbor", "港湾"),
    ("Drift", "漫游"),
    ("Aspen", "白杨"),
    ("Nova", "新星"),
    ("Meadow", "原野"),
    ("Orbit", "星环"),
    ("Dune", "沙丘"),
    ("Pebble", "卵石"),
    ("Coast", "海岸"),
    ("Willow", "垂柳"),
    ("Echo", "回声"),
)


class Kind(NamedTuple):
    category: Category
    icon: str
    name: Words
    prices: tuple[int, int]
    sizes: tuple[str, ...]
    description: Words


KINDS = (
    Kind("clothing", "shirt", ("T-Shirt", "T恤"), (16, 48), ("S", "M", "L", "XL"),
         ("Soft combed cotton in a relaxed cut that keeps its shape.",
          "精梳棉面料，版型宽松，久洗不变形。")),
    Kind("clothing", "footprints", ("Sneakers", "运动鞋"), (49, 140), ("39", "40", "41", "42", "43"),
         ("A breathable knit upper on a cushioned sole for all-day wear.",
          "透气针织鞋面搭配缓震鞋底，久走不累。")),
    Kind("clothing", "glasses", ("Sunglasses", "太阳镜"), (22, 95), (),
         ("Polarised lenses in a light frame, with a hard case.",
          "偏光镜片，轻量镜架，附赠硬质眼镜盒。")),
    Kind("electronics", "headphones", ("Headphones", "耳机"), (45, 220), (),
         ("Wireless, with noise cancelling and a battery that lasts a week.",
          "无线连接，主动降噪，充电后可用整周。")),
    Kind("electronics", "speaker", ("Speaker", "音箱"), (29, 160), (),
         ("Room-filling sound from a splash-proof body.",
          "机身防泼溅，声音饱满有层次。")),
    Kind("electronics", "keyboard", ("Keyboard", "键盘"), (35, 130), (),
         ("Quiet low-profile keys. Pairs with a laptop and a tablet at once.",
          "静音矮轴，可同时连接电脑和平板。")),
    Kind("home", "lamp-desk", ("Desk Lamp", "台灯"), (24, 90), (),
         ("Dimmable, flicker-free light on an adjustable arm.",
          "无频闪，可调光，灯臂角度随心调节。")),
    Kind("home", "alarm-clock", ("Alarm Clock", "闹钟"), (14, 55), (),
         ("A silent movement and a gentle alarm that builds slowly.",
          "静音机芯，铃声渐强，轻柔唤醒。")),
    Kind("home", "armchair", ("Armchair", "扶手椅"), (120, 340), (),
         ("A solid beech frame with a washable cover.",
          "榉木实木框架，椅套可拆洗。")),
    Kind("kitchen", "coffee", ("Mug", "马克杯"), (9, 32), ("250 ml", "350 ml", "450 ml"),
         ("Glazed stoneware that is safe in the dishwasher.",
          "釉面炻瓷，可用洗碗机清洗。")),
    Kind("kitchen", "cooking-pot", ("Stockpot", "汤锅"), (38, 150), ("20 cm", "24 cm", "28 cm"),
         ("Enamelled cast iron for every hob and the oven.",
          "珐琅铸铁，适用于各种炉灶和烤箱。")),
    Kind("kitchen", "cup-soda", ("Tumbler", "吸管杯"), (12, 42), (),
         ("Double-walled steel keeps drinks cold until the evening.",
          "双层不锈钢，从早到晚持久保冷。")),
    Kind("outdoors", "backpack", ("Backpack", "双肩包"), (39, 135), ("20 L", "28 L", "35 L"),
         ("Water-repellent fabric, padded straps and a laptop sleeve.",
          "防泼水面料，加厚肩带，带电脑隔层。")),
    Kind("outdoors", "tent", ("Tent", "帐篷"), (85, 290), (),
         ("Goes up in minutes and stays dry in a downpour.",
          "几分钟即可搭好，大雨天也不渗水。")),
    Kind("outdoors", "flashlight", ("Flashlight", "手电筒"), (13, 60), (),
         ("A rechargeable aluminium light with a wide and a narrow beam.",
          "铝合金机身，可充电，远近光自由切换。")),
)  # fmt: skip


def sender(t: Locale) -> Person:
    """Who the shop's emails are from."""
    return Person(t(*NAME), "hello@juniper.example")


def variant(t: Locale, line: Line) -> str:
    return " · ".join(filter(None, (t(*COLOURS[line.colour]), line.size)))
