"""The world clock's cities, with their offsets from UTC in mid-March, which is the phone's date."""

from gui_gym import Locale
from gui_gym.tasks.apps.clock.state import City

_CITIES = (
    ("Amsterdam", "阿姆斯特丹", 1),
    ("Athens", "雅典", 2),
    ("Auckland", "奥克兰", 13),
    ("Bangkok", "曼谷", 7),
    ("Beijing", "北京", 8),
    ("Berlin", "柏林", 1),
    ("Bern", "伯尔尼", 1),
    ("Bucharest", "布加勒斯特", 2),
    ("Budapest", "布达佩斯", 1),
    ("Buenos Aires", "布宜诺斯艾利斯", -3),
    ("Cairo", "开罗", 2),
    ("Cape Town", "开普敦", 2),
    ("Chicago", "芝加哥", -5),
    ("Denver", "丹佛", -6),
    ("Dubai", "迪拜", 4),
    ("Dublin", "都柏林", 0),
    ("Honolulu", "檀香山", -10),
    ("Istanbul", "伊斯坦布尔", 3),
    ("Lima", "利马", -5),
    ("Lisbon", "里斯本", 0),
    ("London", "伦敦", 0),
    ("Madrid", "马德里", 1),
    ("Melbourne", "墨尔本", 11),
    ("Mexico City", "墨西哥城", -6),
    ("Nairobi", "内罗毕", 3),
    ("New Delhi", "新德里", 5.5),
    ("New York", "纽约", -4),
    ("Paris", "巴黎", 1),
    ("Rome", "罗马", 1),
    ("Seattle", "西雅图", -7),
    ("Seoul", "首尔", 9),
    ("Singapore", "新加坡", 8),
    ("Sydney", "悉尼", 11),
    ("Tokyo", "东京", 9),
    ("Toronto", "多伦多", -4),
    ("Vancouver", "温哥华", -7),
)
_HOMES = ("seattle", "beijing")


def all_cities(t: Locale) -> dict[str, City]:
    cities = (
        City(name.lower().replace(" ", "-"), t(name, chinese), round(hours * 60))
        for name, chinese, hours in _CITIES
    )
    return {city.id: city for city in cities}


def cities_abroad(t: Locale) -> list[City]:
    """Those that are home in neither language, so that a draw from them is the same in both."""
    return [city for city in all_cities(t).values() if city.id not in _HOMES]


def home(t: Locale) -> City:
    """Where the phone is."""
    return all_cities(t)[t(*_HOMES)]
