"""Seeded documents, downloads and music. In a text, a tab parts a label from its value."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import me
from gui_gym.tasks.apps.files.state import File, Store

FOLDERS = (("Work", "工作"), ("Home", "家庭"), ("Finance", "财务"), ("Recipes", "菜谱"))
# The first line of each scan, whose name says nothing.
SCANS = (
    ("Vaccination record", "疫苗接种记录"),
    ("Parking permit", "停车许可证"),
    ("Gym contract", "健身房合同"),
    ("Eye test", "验光单"),
)

# The folder (an index of FOLDERS, or a standard one), then the name and the text in each language.
_TEXTS: tuple[tuple[int | str, str, str, str, str], ...] = (
    (
        0,
        "Q1 report.pdf",
        "First quarter report\nNew customers\t{n}\nSupport tickets closed\t{m}\n\nThe launch is on schedule.",
        "一季度报告.pdf",
        "第一季度报告\n新增客户\t{n}\n已处理工单\t{m}\n\n产品发布按计划推进。",
    ),
    (
        0,
        "Q1 report draft.pdf",
        "First quarter report (draft)\nNew customers\t{n}\n\nFigures for March are still missing.",
        "一季度报告草稿.pdf",
        "第一季度报告（草稿）\n新增客户\t{n}\n\n三月的数据尚未补齐。",
    ),
    (
        0,
        "Team budget.csv",
        "item,amount\nTravel,{n}0\nTraining,{m}0\nEquipment,4200",
        "团队预算.csv",
        "项目,金额\n差旅,{n}0\n培训,{m}0\n设备,4200",
    ),
    (
        0,
        "Meeting notes.txt",
        "Weekly sync\n- Ship the beta to {n} testers\n- Move the retro to Friday\n- Book a bigger room",
        "会议纪要.txt",
        "周会\n- 向 {n} 名用户推送测试版\n- 复盘改到周五\n- 订一间大一点的会议室",
    ),
    (
        0,
        "Onboarding guide.docx",
        "Welcome to the team\nYour desk is number {n}. Collect your badge at reception on the first day.",
        "入职指南.docx",
        "欢迎加入团队\n你的工位是 {n} 号。入职当天请到前台领取工牌。",
    ),
    (
        1,
        "Home insurance.pdf",
        "Home insurance policy\nPolicy number\tH-{n}{m}\n\nCovers fire, theft and water damage.",
        "家财保险.pdf",
        "家庭财产保险单\n保单号\tH-{n}{m}\n\n保障火灾、盗抢和水渍损失。",
    ),
    (
        1,
        "Car insurance.pdf",
        "Car insurance policy\nPolicy number\tC-{n}{m}\n\nIncludes roadside assistance.",
        "汽车保险.pdf",
        "机动车保险单\n保单号\tC-{n}{m}\n\n含道路救援服务。",
    ),
    (
        1,
        "Fridge warranty.pdf",
        "Warranty card\nSerial number\tF{n}-{m}\n\nParts and labour are covered for three years.",
        "冰箱保修卡.pdf",
        "保修卡\n序列号\tF{n}-{m}\n\n整机保修三年。",
    ),
    (
        2,
        "Tax return 2024.pdf",
        "Tax return 2024\nReference\t{n}-{m}\nStatus\tAccepted",
        "2024年个税申报.pdf",
        "2024 年度个税申报表\n申报编号\t{n}-{m}\n状态\t已受理",
    ),
    (
        3,
        "Banana bread.txt",
        "Mash three bananas. Add two eggs and {n} g of flour.\nBake for an hour.",
        "香蕉蛋糕.txt",
        "三根香蕉压成泥，加两个鸡蛋和 {n} 克面粉。\n烤一小时。",
    ),
    (
        3,
        "Lentil curry.txt",
        "Fry an onion with ginger. Add {n} g of lentils and simmer.",
        "红烧肉.txt",
        "五花肉 {n} 克焯水，炒糖色后小火慢炖。",
    ),
    (
        "documents",
        "To do.txt",
        "Renew the passport\nCall the dentist\nSell the old bike for {n}",
        "待办事项.txt",
        "换护照\n预约牙医\n旧自行车卖 {n} 元",
    ),
    (
        "download",
        "Washer manual.pdf",
        "Washing machine, model W{n}\nClean the filter once a month. Error E4 means that the door is open.",
        "洗衣机说明书.pdf",
        "W{n} 型洗衣机\n每月清洗一次过滤器。显示 E4 表示机门未关好。",
    ),
    (
        "download",
        "Lunch menu.pdf",
        "Lunch menu\nSoup of the day\t6.50\nMushroom risotto\t13.00\nGrilled trout\t16.50",
        "午餐菜单.pdf",
        "午餐菜单\n例汤\t12.00\n香菇焖饭\t26.00\n清蒸鲈鱼\t58.00",
    ),
    (
        "download",
        "Bus timetable.pdf",
        "Route {n}\nFirst bus\t06:10\nLast bus\t23:40\n\nEvery 12 minutes on weekdays.",
        "公交时刻表.pdf",
        "{n} 路\n首班\t06:10\n末班\t23:40\n\n工作日每 12 分钟一班。",
    ),
)
_TRASHED = (
    ("Old CV.docx", "Curriculum vitae", "旧简历.docx", "个人简历"),
    ("Cover letter.docx", "Application for the analyst's post", "求职信.docx", "应聘分析师岗位"),
    ("Guest list.txt", "Linda, Ben, Sofia, Jamal", "宾客名单.txt", "秀兰、晓东、雨桐、凯文"),
    ("Guest list old.txt", "Linda, Ben", "宾客名单旧版.txt", "秀兰、晓东"),
)
_BINARIES = (
    ("download", "Offline maps.zip", "离线地图.zip"),
    ("download", "Font pack.zip", "字体包.zip"),
    ("download", "Course slides.zip", "课程讲义.zip"),
    ("download", "Podcast episode 41.mp3", "播客第41期.mp3"),
    ("music", "Harbour Lights.mp3", "港湾灯火.mp3"),
    ("music", "Harbour Lights (live).mp3", "港湾灯火（现场版）.mp3"),
    ("music", "Paper Kites at Noon.mp3", "正午的纸鸢.mp3"),
    ("music", "Slow Train North.mp3", "北上的慢车.mp3"),
    ("recordings", "Voice 001.m4a", "录音 001.m4a"),
    ("recordings", "Voice 002.m4a", "录音 002.m4a"),
)


def statement_name(t: Locale, year: int, month: int) -> str:
    return t("Statement {year}-{month:02}.pdf", year=year, month=month)


def add_documents(store: Store, rng: Random, t: Locale, now: datetime.datetime) -> None:
    ages = iter(rng.sample(range(20, 2000), 50))

    def earlier() -> datetime.datetime:
        return (now - datetime.timedelta(hours=next(ages))).replace(hour=rng.randint(8, 21))

    download, documents = store.records["download"], store.records["documents"]
    folders = [store.add(documents, t(*name), documents.modified_at, is_folder=True) for name in FOLDERS]
    for where, name, text, chinese_name, chinese_text in _TEXTS:
        folder = folders[where] if isinstance(where, int) else store.records[where]
        filled = t(text, chinese_text).format(n=rng.randint(120, 480), m=rng.randint(500, 990))
        _add(store, rng, folder, t(name, chinese_name), earlier(), filled)
    for name, text, chinese_name, chinese_text in _TRASHED:
        folder = rng.choice((download, documents))
        _add(store, rng, folder, t(name, chinese_name), earlier(), t(text, chinese_text)).trashed = True
    sizes = rng.sample(range(3, 60), len(_BINARIES))
    for (key, name, chinese_name), megabytes in zip(_BINARIES, sizes, strict=True):
        size = megabytes * 10**6 + rng.randrange(800_000)
        store.add(store.records[key], t(name, chinese_name), earlier(), size=size)
    for number, title in enumerate(rng.sample(SCANS, len(SCANS)), 1):
        text = f"{t(*title)}\n{t('Name')}\t{me(t).name}\n{t('No.')}\t{rng.randrange(10**6):06}"
        _add(store, rng, documents, f"Scan_{number:04}.pdf", earlier(), text)
    for year, month in ((2025, 8), (2025, 9), (2025, 10), (2025, 11), (2025, 12), (2026, 1), (2026, 2)):
        balance = t.money(rng.randrange(90_000, 900_000))
        text = t("Bank statement\nClosing balance\t{balance}", balance=balance)
        sent = datetime.datetime(year, month, 28, 19, rng.randrange(60))
        folder = folders[2] if month in (8, 9) else download
        _add(store, rng, folder, statement_name(t, year, month), sent, text)


def _add(store: Store, rng: Random, folder: File, name: str, at: datetime.datetime, text: str) -> File:
    size = rng.randrange(40_000, 900_000)
    return store.add(folder, name, at, text, size=size if name.endswith((".pdf", ".docx")) else 0)
