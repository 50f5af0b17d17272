"""Handing work over before a holiday."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import colleagues
from gui_gym.tasks.tracker.app import TRACKER
from gui_gym.tasks.tracker.kinds import ISSUE


def story(world: World, rng: Random, t: Locale) -> Story:
    returns = world.now.date() + datetime.timedelta(rng.randint(5, 14))
    deputy = rng.choice(colleagues(t)[:6]).name
    unfinished = [issue for issue in TRACKER.of(world).issues.values() if issue.status != "done"]
    passed, delayed, parked = map(ISSUE.title, rng.sample(unfinished, 3))
    return Story(
        t(
            f"I'm on holiday from tomorrow until {t.date(returns)}.",
            f"我从明天起休假，一直到{t.date(returns)}。",
        ),
        [
            ask(
                "mail.set-away",
                "have my email answer {message} by itself, with {until} as the last day",
                "让邮箱自动回复{message}，最后一天设为{until}",
                until=returns,
                message=("I am on holiday", "我正在休假"),
            ),
            ask(
                "mail.send",
                "brief {person} in an email with the subject {subject} and the message {body}",
                "发邮件跟{person}交接，主题为{subject}，正文为{body}",
                person=deputy,
                subject=("While I am away", "休假期间"),
                body=("Please cover for me", "请帮我照应一下"),
            ),
            ask(
                "mail.create-label",
                "give me a mail label {name} to sort things under",
                "给我建一个邮件标签{name}用来归类",
                name=("After the holiday", "假期后处理"),
            ),
            ask(
                "mail.star",
                "flag {message} with a star for when I'm back",
                "给{message}加上星标，等我回来再看",
            ),
            ask(
                "tracker.assign",
                "leave {issue} in the hands of {member} on Tasklane",
                "在任务通里把{issue}交给{member}负责",
                issue=passed,
                member=deputy,
            ),
            ask(
                "tracker.set-due",
                "push the due date of {issue} on Tasklane to {due}, when I'm back",
                "把任务通里{issue}的截止日期改到{due}，等我回来",
                issue=delayed,
                due=returns + datetime.timedelta(3),
            ),
            ask(
                "tracker.comment",
                "explain with the comment {text} on {issue} in Tasklane",
                "在任务通的{issue}下评论{text}说明情况",
                issue=parked,
                text=("I will pick this up after my holiday", "我休假回来再处理"),
            ),
            ask(
                "travel.add-bags",
                "let {passenger} bring {count} on {flight} with Farwing",
                "让{passenger}在远翼旅行的{flight}上多带{count}",
            ),
            ask(
                "shop.cancel-order",
                "call off {order} on Juniper, since nobody will be home",
                "家里没人收货，把杜松商城的{order}取消掉",
            ),
        ],
    )
