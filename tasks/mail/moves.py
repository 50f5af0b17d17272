"""Steps through Postbox that oracles share, also those of tasks that cross sites."""

from gui_gym import Locale, Screen, actions
from gui_gym.tasks.authoring import Moves


def search(screen: Screen, t: Locale, text: str) -> Moves:
    yield from screen.fill(t("Search mail", "搜索邮件"), f"{text}\n")


def open_message(screen: Screen, subject: str) -> Moves:
    """Open a message of the list on screen."""
    yield from screen.click(subject, role="link")


def tick(screen: Screen, t: Locale, subject: str) -> Moves:
    yield from screen.click(t("Select", "选择"), near=subject)


def write(screen: Screen, t: Locale, body: str) -> Moves:
    """Write the text of the open message, and send it."""
    yield from screen.fill(t("Message", "正文"), body)
    yield from screen.click(t("Send", "发送"))


def compose(screen: Screen, t: Locale, to: str, subject: str, body: str, cc: str = "") -> Moves:
    yield from screen.click(t("Compose", "写邮件"))
    yield actions.type(to)
    if cc:
        yield from screen.fill(t("Cc", "抄送"), cc)
    yield from screen.fill(t("Subject", "主题"), subject)
    yield from write(screen, t, body)


def reply(screen: Screen, t: Locale, body: str) -> Moves:
    """Reply to the open message."""
    yield from screen.click(t("Reply", "回复"))
    yield from write(screen, t, body)


def forward(screen: Screen, t: Locale, to: str) -> Moves:
    """Forward the open message."""
    yield from screen.click(t("Forward", "转发"))
    yield actions.type(to)
    yield from screen.click(t("Send", "发送"))
