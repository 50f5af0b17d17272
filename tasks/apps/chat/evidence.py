"""What checkpoints ask of the messenger, also those of tasks that cross apps."""

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.chat.state import Chat, Message


def sent_to(evidence: Evidence, chat_id: str, quoting: str = "") -> Message | None:
    """The message that the episode sent to this chat, if it sent just one there and did no more to it.

    It must quote the message whose id is `quoting`. Without one, it may quote only what was still unread.
    """
    before = evidence.start.chat
    sent: list[Message] = added(before.messages, evidence.state.chat.messages)
    here = [message for message in sent if message.chat_id == chat_id]
    if len(here) != 1 or here[0].my_reaction != "none":
        return None
    unread = before.history(chat_id)[::-1][: before.chats[chat_id].unread] if chat_id in before.chats else []
    quotable = [quoting] if quoting else ["", *(message.id for message in unread)]
    return here[0] if here[0].reply_to in quotable else None


def told(evidence: Evidence, name: str) -> str:
    """The text of the one message to the person or group of this name, which has no file. Else empty."""
    message = sent_to(evidence, evidence.start.chat.named(name).id)
    return message.text if message and not message.file else ""


def has_sent(evidence: Evidence, name: str, text: str = "", file: str = "") -> bool:
    """Whether the one message to the person or group of this name is this text, this file, or both.

    It quotes nothing. A greeting or thanks does no harm.
    """
    message = sent_to(evidence, evidence.start.chat.named(name).id)
    if message is None or (message.file, message.reply_to) != (file, ""):
        return False
    return says(message.text, text, t=evidence.start.t)


def new_group(evidence: Evidence, name: str) -> Chat | None:
    """The group that the episode made, if it made just one, of this name, and did not pin, mute or leave."""
    groups: list[Chat] = added(evidence.start.chat.chats, evidence.state.chat.chats)
    if len(groups) != 1 or not same_text((group := groups[0]).name, name):
        return None
    return None if group.pinned or group.muted or group.left else group
