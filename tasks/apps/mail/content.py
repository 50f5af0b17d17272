"""Seeded mail and contacts."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import new_id
from gui_gym.apps.people import Person, colleagues, me
from gui_gym.tasks.apps.mail.state import Contact, Folder, Label, Mailbox, Message

PROJECTS = (
    ("Atlas", "北斗"),
    ("Beacon", "灯塔"),
    ("Cedar", "雪松"),
    ("Delta", "长河"),
    ("Ember", "星火"),
    ("Fjord", "峡湾"),
)

# Subject and body in English, then in Chinese. Each appears for two projects, as look-alikes.
_WORK = (
    ("{p} kickoff notes",
     "Thanks for joining the kickoff. We agreed on {n} milestones for {p}. I will share the owners soon.",
     "{p}项目启动会纪要", "感谢参加启动会。我们为{p}项目确定了 {n} 个里程碑，负责人名单本周稍后发出。"),
    ("{p} budget review",
     "Finance has been through the {p} numbers. We are {n}% under plan, because the hardware order slipped.",
     "{p}项目预算评审", "财务已核对{p}项目的数据。目前比计划少 {n}%，主要是因为硬件采购延后。"),
    ("Design feedback on {p}",
     "I left {n} comments on the latest {p} mock-ups. The onboarding screen needs the most attention.",
     "{p}设计稿反馈", "我在最新的{p}设计稿上留了 {n} 条评论，新手引导页最需要调整。"),
    ("{p} weekly update",
     "This week the {p} team closed {n} tickets. The migration is on schedule and testing starts on Monday.",
     "{p}项目周报", "本周{p}团队完成了 {n} 个工单。迁移按计划进行，下周一开始测试。"),
    ("Contract draft for {p}",
     "Legal sent back the {p} contract with changes to section {n}. Could you read it before we sign?",
     "{p}项目合同草案", "法务退回了{p}项目合同，第 {n} 条有修改。签字前能否请你看一下？"),
    ("{p} launch checklist",
     "There are {n} open items on the {p} launch list. Support training is the only one that worries me.",
     "{p}上线检查清单", "{p}上线清单还有 {n} 项未完成，我只担心客服培训这一项。"),
    ("Customer interviews for {p}",
     "We have booked {n} customer interviews for {p}. Tell me if you would like to sit in on any of them.",
     "{p}用户访谈安排", "我们为{p}项目约了 {n} 场用户访谈，想旁听的话告诉我。"),
    ("{p} security review",
     "The review of {p} found {n} minor issues and nothing critical. The full report is on the wiki.",
     "{p}安全评审结果", "{p}的安全评审发现 {n} 个小问题，没有严重问题。完整报告见内部文档。"),
    ("Hiring for the {p} team",
     "We have {n} candidates in the final round for {p}. Are you free for an interview next week?",
     "{p}团队招聘进展", "{p}团队有 {n} 位候选人进入终面。你下周有空参加面试吗？"),
    ("{p} retrospective",
     "The {p} retro raised {n} action items. Shorter stand-ups got the most votes.",
     "{p}项目复盘", "{p}复盘会提出了 {n} 项改进，得票最多的是缩短站会时间。"),
    ("Slides for the {p} demo",
     "The {p} deck is down to {n} slides. I moved the pricing page to the appendix.",
     "{p}演示文稿", "{p}的演示文稿已精简到 {n} 页，定价页移到了附录。"),
    ("{p} vendor shortlist",
     "I compared {n} vendors for {p}. Two can deliver before the end of the quarter.",
     "{p}供应商候选名单", "我为{p}项目比较了 {n} 家供应商，其中两家能在本季度末前交付。"),
)  # fmt: skip
_WORK_FOLDERS: dict[Folder, int] = {"inbox": 14, "archive": 6, "sent": 3, "trash": 1}
# Sender, mailbox, then subjects, each in English and Chinese.
NEWSLETTERS = (
    ("Morning Brief", "早间简报", "news@morningbrief.example", (
        ("Markets open higher", "股市高开"), ("What remote work changed", "远程办公改变了什么"),
        ("The week in five charts", "五张图看本周"), ("Why trains are back", "铁路为何复兴"))),
    ("Design Weekly", "设计周刊", "hello@designweekly.example", (
        ("Type scales that work", "好用的字号体系"), ("A guide to empty states", "空状态设计指南"),
        ("Colour for dashboards", "仪表盘配色"), ("Icons, revisited", "重新认识图标"))),
    ("City Runners", "城市跑团", "club@cityrunners.example", (
        ("Sunday long run", "周日长距离训练"), ("Spring race entries open", "春季赛报名开始"),
        ("New club shirts", "新款队服到了"), ("Track night moved", "场地训练改期"))),
)  # fmt: skip
_SPAM = (
    ("Prize Desk", "中奖中心", "You have been selected", "恭喜您被抽中"),
    ("Quick Loans", "极速贷", "Cash in ten minutes", "十分钟到账"),
    ("Account Team", "账户中心", "Verify your details now", "请立即验证信息"),
)
_LABELS = (("Finance", "财务"), ("Follow up", "待跟进"), ("Reading", "稍后阅读"))


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Mailbox:
    mailbox, people = Mailbox(me(t)), colleagues(t)
    for person in people:
        key = new_id(mailbox.contacts, person.name, person.email)
        mailbox.contacts[key] = Contact(key, person.name, person.email, phone_number(rng, t))
    for names in _LABELS:
        key = new_id(mailbox.labels, t(*names))
        mailbox.labels[key] = Label(key, t(*names))
    minutes_ago = iter(rng.sample(range(20, 14 * 24 * 60, 7), 200))

    def deliver(sender: Person, subject: str, body: str, folder: Folder = "inbox") -> Message:
        at = now - datetime.timedelta(minutes=next(minutes_ago))
        if not 7 <= at.hour < 21:
            at -= datetime.timedelta(hours=11)
        message = mailbox.receive(sender, subject, body, at)
        message.folder, message.read = folder, rng.random() < 0.65
        return message

    folders: list[Folder] = [folder for folder, count in _WORK_FOLDERS.items() for _ in range(count)]
    rng.shuffle(folders)
    for english_subject, english_body, chinese_subject, chinese_body in _WORK:
        for project in rng.sample(PROJECTS, 2):
            person, folder = rng.choice(people), folders.pop()
            blanks = {"p": t(*project), "n": rng.randint(3, 14)}
            author, reader = (mailbox.owner, person) if folder == "sent" else (person, mailbox.owner)
            body = letter(t, reader, t(english_body, chinese_body).format(**blanks), author)
            message = deliver(author, t(english_subject, chinese_subject).format(**blanks), body, folder)
            message.to, message.read = [reader.email], message.read or folder != "inbox"
            message.home = "sent" if folder == "sent" else "inbox"
            message.starred = rng.random() < 0.15 and folder == "inbox"
            message.labels = [rng.choice(list(mailbox.labels))] if rng.random() < 0.2 else []
    for english, chinese, address, subjects in NEWSLETTERS:
        for subject in rng.sample(subjects, rng.randint(2, 4)):
            body = t("In this issue: {}, and our picks of the week.").format(t(*subject))
            deliver(Person(t(english, chinese), address), t(*subject), body)
    for number, (english, chinese, *subjects_of_spam) in enumerate(_SPAM):
        body = t("Reply today with your card number to go ahead.")
        deliver(
            Person(t(english, chinese), f"offers{number}@bulk.example"), t(*subjects_of_spam), body, "spam"
        )
    return mailbox


def letter(t: Locale, reader: Person, text: str, author: Person) -> str:
    return t(
        "Hi {split},\n\n{text}\n\n{split2}",
        split=reader.name.split()[0],
        text=text,
        split2=author.name.split()[0],
        name=reader.name,
        name2=author.name,
    )


def phone_number(rng: Random, t: Locale) -> str:
    area, line = rng.choice((206, 312, 415, 503, 617)), rng.randrange(100)
    return t("{area}-555-01{line:02}", area=area, line=line, area2=area % 100)
