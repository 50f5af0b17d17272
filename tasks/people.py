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
_DOMAIN = "northwind.example"


def me(t: Locale) -> Person:
    """The user on whose behalf the policy acts."""
    return Person(t("Alex Morgan", "陈晓林"), f"{t('alex.morgan', 'chen.xiaolin')}@{_DOMAIN}")


def colleagues(t: Locale) -> list[Person]:
    return [Person(t(name, chinese), f"{t(box, pinyin)}@{_DOMAIN}") for name, box, chinese, pinyin in _PEOPLE]
