"""What checkpoints ask of the messenger, also those of tasks that cross apps."""

from gui_gym import Evidence
from gui_gym.tasks.authoring import added, same_text
from gui_gym.tasks.chat.state import Chat, Message


def sent_to(evidence: Evidence, chat_id: str) -> Message | None:
    """The message that the episode sent to this chat, if it sent just one there and did no more to it."""
    sent: list[Message] = added(evidence.start.chat.messages, evidence.state.chat.messages)
    here = [message for message in sent if message.chat_id == chat_id]
    return here[0] if len(here) == 1 and here[0].my_reaction == "none" else None


def told(evidence: Evidence, name: str) -> str:
    """The text of the one message to the person or group of this name, which has no file. Else empty."""
    message = sent_to(evidence, evidence.start.chat.named(name).id)
    return message.text if message and not message.file else ""


def has_sent(evidence: Evidence, name: str, text: str = "", file: str = "") -> bool:
    """Whether the one message to the person or group of this name is this text, this file, or both."""
    message = sent_to(evidence, evidence.start.chat.named(name).id)
    return message is not None and same_text(message.text, text) and message.file == file


def new_group(evidence: Evidence, name: str) -> Chat | None:
    """The group that the episode made, if it made just one, of this name, and did not pin, mute or leave."""
    groups: list[Chat] = added(evidence.start.chat.chats, evidence.state.chat.chats)
    if len(groups) != 1 or not same_text((group := groups[0]).name, name):
        return None
    return None if group.pinned or group.muted or group.left else group
