"""The people in every app, so that a name means the same person everywhere. All are fictional."""

from dataclasses import dataclass

from gui_gym.core.locale import Locale


@dataclass(frozen=True)
class Person:
    name: str
    email: str


# Several share a first name or a surname, so that a policy has to read the whole name.
_PEOPLE = (
    ("Maya Patel", "maya.patel", "王思雨", "wang.siyu"),
    ("Maya Peters", "maya.peters", "王思宇", "wang.siyu2"),
    ("Daniel Okafor", "daniel.okafor", "李明轩", "li.mingxuan"),
    ("Daniela Ortiz", "daniela.ortiz", "李明萱", "mingxuan.li"),
    ("Tom Lindqvist", "tom.lindqvist", "赵子涵", "zhao.zihan"),
    ("Priya Raman", "priya.raman", "刘雅婷", "liu.yating"),
    ("Grace Kim", "grace.kim", "周佳怡", "zhou.jiayi"),
    ("Noah Kim", "noah.kim", "周俊杰", "zhou.junjie"),
    ("Elena Rossi", "elena.rossi", "黄诗涵", "huang.shihan"),
    ("Marcus Webb", "marcus.webb", "吴浩然", "wu.haoran"),
    ("Hannah Fischer", "hannah.fischer", "徐梦琪", "xu.mengqi"),
    ("Omar Haddad", "omar.haddad", "孙志远", "sun.zhiyuan"),
)
_FRIENDS = (
    ("Linda Morgan", "linda.morgan", "陈秀兰", "chen.xiulan"),
    ("Ben Morgan", "ben.morgan", "陈晓东", "chen.xiaodong"),
    ("Sofia Alvarez", "sofia.alvarez", "林雨桐", "lin.yutong"),
    ("Sophie Allen", "sophie.allen", "林雨彤", "yutong.lin"),
    ("Jamal Carter", "jamal.carter", "郑凯文", "zheng.kaiwen"),
    ("Chloe Dubois", "chloe.dubois", "何欣然", "he.xinran"),
    ("Victor Nguyen", "victor.nguyen", "高文博", "gao.wenbo"),
    ("Isla Brennan", "isla.brennan", "罗静怡", "luo.jingyi"),
)
_DOMAIN = "northwind.example"


def me(t: Locale) -> Person:
    """The user on whose behalf the policy acts."""
    return Person(t("Alex Morgan"), f"{t('alex.morgan')}@{_DOMAIN}")


def mobile_number(name: str, t: Locale) -> str:
    """The number of one of `everyone`, from the ranges kept for fiction."""
    index = [person.name for person in everyone(t)].index(name)
    area, line = (206, 312, 415, 503, 617)[index % 5], (index * 37 + 11) % 100
    return t("{area}-555-01{line:02}", area=area, line=line, area2=area % 100)


def everyone(t: Locale) -> list[Person]:
    """Those in the phone's address book."""
    return [*colleagues(t), *friends(t)]


def friends(t: Locale) -> list[Person]:
    return [
        Person(t(name, chinese), f"{t(box, pinyin)}@post.example") for name, box, chinese, pinyin in _FRIENDS
    ]


def colleagues(t: Locale) -> list[Person]:
    return [Person(t(name, chinese), f"{t(box, pinyin)}@{_DOMAIN}") for name, box, chinese, pinyin in _PEOPLE]


def given_name(name: str) -> str:
    """A Chinese name has no space, and starts with a surname of one character."""
    return name.split()[0] if " " in name else name[1:]
