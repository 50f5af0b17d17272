"""The mail that the phone has besides the site's: friends, threads with several people, and drafts."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import colleagues, friends
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.mail import content
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.state import Mailbox

# Subject and text in English, then in Chinese.
_PERSONAL = (
    ("Photos from the lake", "They came out well. I will bring prints next time.",
     "湖边拍的照片", "照片拍得不错，下次见面我带洗好的给你。"),
    ("That bread recipe", "The trick is to leave the dough in the fridge overnight.",
     "那个面包配方", "诀窍是把面团放在冰箱里冷藏一夜。"),
    ("Your umbrella", "You left it at our place. It is by the door.",
     "你的雨伞", "你把伞落在我们家了，就放在门口。"),
)  # fmt: skip
_RECIPE = (
    ("Bread.txt", "Mix 500 g of flour, 375 g of water, salt and yeast.\nBake for 45 minutes."),
    ("面包配方.txt", "面粉 500 克、水 375 克，加盐和酵母拌匀。\n烤 45 分钟。"),
)
TO_SEVERAL = (
    ("Team lunch next week", "Shall we try the new noodle place? Tell us all if you are in.",
     "下周团队聚餐", "去新开的那家面馆怎么样？参加的话请告诉大家。"),
    ("Team offsite in May", "I would like to book the venue soon. Does the plan suit everyone?",
     "五月团队外出活动", "我想尽快订场地，这个安排大家都方便吗？"),
)  # fmt: skip
_DRAFTS = (
    ("Leave request for April", "I would like to take the second week of April off.",
     "四月休假申请", "我想在四月第二周休假。"),
    ("Leave request for June", "I would like to take the last week of June off.",
     "六月休假申请", "我想在六月最后一周休假。"),
    ("New laptop", "Mine no longer holds a charge. Could we order another?",
     "申请更换电脑", "我的电脑已经充不进电了，能否再订一台？"),
)  # fmt: skip


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Mailbox:
    mailbox = content.populate(rng, t, now)
    owner, texts = mailbox.owner, (*_PERSONAL, *TO_SEVERAL, *_DRAFTS)
    for row, days in zip(texts, rng.sample(range(1, 13), len(texts)), strict=True):
        subject, text = t(row[:2], row[2:])
        person, *others = rng.sample(friends(t) if row in _PERSONAL else colleagues(t), 3)
        author, reader = (owner, person) if row in _DRAFTS else (person, owner)
        at = now - datetime.timedelta(days, minutes=-rng.randrange(600))
        message = mailbox.receive(author, subject, letter(t, reader, text, author), at)
        message.to, message.read = [reader.email], True
        if row is _PERSONAL[1]:
            mailbox.attach(message.id, document(*t(*_RECIPE), at))
        if row in TO_SEVERAL:
            message.cc = sorted(other.email for other in others)
        if row in _DRAFTS:
            message.folder = message.home = "drafts"
    return mailbox


def document(name: str, text: str, at: datetime.datetime) -> File:
    """A file that is not in the phone's storage, for `Mailbox.attach`."""
    overhead = 0 if name.endswith(".txt") else 61_000
    return File("", "", name, at, len(text.encode()) + overhead, text)
