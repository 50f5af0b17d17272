"""Somebody joins the team."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.contacts.android_skills import STRANGERS, an_email
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import colleagues


def story(world: World, rng: Random, t: Locale) -> Story:
    name, mentor = t(*rng.choice(STRANGERS)), rng.choice(colleagues(t)).name
    address = an_email(name, rng)
    return Story(
        t(f"{name} joins my team next week.", f"{name}下周加入我的团队。"),
        [
            ask(
                "mail.add-contact",
                "make sure that my mail contacts have them, with the address {email}",
                "确保邮箱联系人里有这个人，地址是 {email}",
                name=name,
                email=address,
            ),
            ask(
                "mail.send",
                "ask {person} to help, in an email with the subject {subject} and the message {body}",
                "发邮件拜托{person}，主题为{subject}，正文为{body}",
                person=mentor,
                subject=("Our new colleague", "新同事"),
                body=("Would you show them around?", "能带新同事熟悉一下吗？"),
            ),
            ask(
                "mail.create-label",
                "give me a mail label {name} to sort things under",
                "给我建一个邮件标签{name}用来归类",
                name=("Onboarding", "入职"),
            ),
            ask(
                "tracker.create-issue",
                "track the work as a new issue {title} in {project} on Tasklane",
                "在任务通的{project}里用新事项{title}跟进这件事",
                title=(f"Set up accounts for {name}", f"为{name}开通账号"),
            ),
            ask(
                "tracker.unassign",
                "free up {issue} on Tasklane, so that nobody is assigned to it",
                "在任务通里把{issue}空出来，不指派给任何人",
            ),
            ask(
                "tracker.comment",
                "point out {issue} on Tasklane with the comment {text}",
                "在任务通的{issue}下评论{text}",
                text=("A good first task", "适合新人上手"),
            ),
            ask(
                "shop.wish",
                "keep {product} in mind as a welcome present, on my Juniper wish list",
                "把{product}放进杜松商城的心愿单，留作欢迎礼物",
            ),
        ],
    )
