"""Hours of undisturbed work."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import colleagues

_WORKS = (("report", "报告"), ("proposal", "方案"), ("presentation", "演示文稿"))


def story(world: World, rng: Random, t: Locale) -> Story:
    work, (colleague, helper) = t(*rng.choice(_WORKS)), (p.name for p in rng.sample(colleagues(t), 2))
    hour, tomorrow = rng.choice((13, 14, 15)), world.now.date() + datetime.timedelta(1)
    return Story(
        t(f"I have to finish my {work} by tomorrow night.", f"我明晚之前必须写完{work}。"),
        [
            ask(
                "calendar.create",
                "keep {start} to {end} tomorrow free in my calendar as {title}",
                "在日历里以{title}为题留出明天{start} 到{end}",
                title=("Writing time", "专心写作"),
                day=tomorrow,
                start=datetime.time(hour),
                end=datetime.time(hour + 3),
            ),
            ask(
                "clock.add-labelled-timer",
                "time my first {minutes} minutes with a timer called {label}",
                "用一个叫{label}的计时器为头 {minutes} 分钟计时",
                minutes=rng.choice((20, 25, 40, 45)),
                label=("First draft", "初稿"),
            ),
            ask(
                "chat.message",
                "let {contact} know on Pipit Chat, with the message {text}",
                "在啾啾聊天上给{contact}发{text}打个招呼",
                contact=colleague,
                text=("I will be slow to reply today", "我今天回复会比较慢"),
            ),
            ask(
                "mail.send",
                "ask {person} for a review in an email with the subject {subject} and the message {body}",
                "发邮件请{person}帮忙审阅，主题为{subject}，正文为{body}",
                person=helper,
                subject=("A favour", "请帮个忙"),
                body=("Could you read my draft tomorrow?", "明天能看看我的初稿吗？"),
            ),
            ask(
                "mail.create-label",
                "give me a mail label {name} to sort things under",
                "给我建一个邮件标签{name}用来归类",
                name=("After the deadline", "交稿后处理"),
            ),
            ask(
                "files.create-folder",
                "make room for my drafts in a new subfolder {name} of {parent}",
                "在{parent}下新建子文件夹{name}来存放",
                parent="Documents",
                name=("Drafts", "草稿"),
            ),
            ask(
                "notes.write",
                "jot down {body} in a new note called {title}",
                "把{body}记在一条叫{title}的新笔记里",
                title=("Still to do", "还没做的"),
                body=("Check the figures", "核对数据"),
            ),
            ask(
                "settings.screen-timeout",
                "keep the screen from turning off until {seconds} have passed",
                "让屏幕过 {seconds}才自动熄灭",
                seconds=rng.choice((600, 1800)),
            ),
            ask("settings.block-notifications", "stop {app} from sending notifications", "别让{app}再发通知"),
            ask(
                "settings.do-not-disturb",
                "spare me interruptions with Do Not Disturb",
                "打开勿扰模式别让人打扰我",
                on=True,
            ),
        ],
    )
