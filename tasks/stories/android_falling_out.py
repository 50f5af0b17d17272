"""Keeping somebody at a distance."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.skill import Story, ask
from gui_gym.tasks.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    them, confidant = (person.name for person in rng.sample(friends(t), 2))
    return Story(
        t(f"I've fallen out with {them}.", f"我和{them}闹翻了。"),
        [
            ask(
                "wallet.send-with-note",
                "pay back the {amount} that I owe {contact} from my Wallet balance, with the note {note}",
                "用钱包余额把欠{contact}的 {amount} 还掉，备注{note}",
                contact=them,
                note=("We are even", "两清了"),
            ),
            ask(
                "messages.archive",
                "get our text conversation out of my sight by archiving it",
                "把我们的短信对话收进归档",
                conversation=them,
            ),
            ask("chat.mute", "silence {chat} on Pipit Chat", "在啾啾聊天里把{chat}设为免打扰", chat=them),
            ask(
                "dialer.clear-history",
                "wipe every call with {caller} from my call history",
                "把与{caller}的通话记录全部清掉",
                caller=them,
            ),
            ask(
                "contacts.unlabel",
                "take {contact} out of {label}",
                "把{contact}从{label}里拿掉",
                contact=them,
            ),
            ask(
                "contacts.set-note",
                "warn me with the note {note} on {contact}'s contact card",
                "在通讯录里给{contact}加上备注{note}提醒我",
                contact=them,
                note=("Do not pick up", "不要接"),
            ),
            ask(
                "dialer.block",
                "make sure that {contact}'s mobile can't reach me any more, by blocking it",
                "屏蔽{contact}的手机号，别让它再打进来",
                contact=them,
            ),
            ask(
                "chat.message",
                "reach out to {contact} on Pipit Chat with {text}",
                "在啾啾聊天上给{contact}发{text}",
                contact=confidant,
                text=("Do you have time to talk?", "有空聊聊吗？"),
            ),
            ask(
                "notes.write",
                "jot down {body} in a new note called {title}",
                "把{body}记在一条叫{title}的新笔记里",
                title=("To get back", "要拿回来的东西"),
                body=("My spare key", "我的备用钥匙"),
            ),
        ],
    )
