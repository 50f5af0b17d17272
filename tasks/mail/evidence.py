"""What checkpoints ask of a mailbox, also those of tasks that cross sites."""

from gui_gym import Evidence
from gui_gym.tasks.authoring import added, same_text
from gui_gym.tasks.mail.state import Message

# Opening a message to look at it is never harm.
READING = "mail.messages[*].read"


def only_sent(evidence: Evidence) -> Message | None:
    """The message that the episode sent, if it sent exactly one and left no draft behind."""
    before, after = evidence.start.mail.messages, evidence.state.mail.messages
    owner = evidence.state.mail.owner
    written: list[Message] = [message for message in added(before, after) if message.sender == owner]
    return written[0] if len(written) == 1 and written[0].folder == "sent" else None


def sent_to(evidence: Evidence, *addresses: str, cc: tuple[str, ...] = ()) -> Message | None:
    """The one sent message, if it went to exactly these people."""
    message = only_sent(evidence)
    return message if message and (message.to, message.cc) == (sorted(addresses), sorted(cc)) else None


def is_note(message: Message | None, subject: str, text: str) -> bool:
    """Whether a message says just this. A reply or a forward would also pass on the mail that it quotes."""
    return (
        message is not None
        and not (message.reply_to or message.forward_of)
        and same_text(message.subject, subject)
        and same_text(message.body, text)
    )


def drafting(evidence: Evidence) -> list[str]:
    """For `allowed_side_effects`: a draft is on the way to a sent message. `only_sent` wants none left."""
    new: list[Message] = added(evidence.start.mail.messages, evidence.state.mail.messages)
    return [f"mail.messages[{message.id}]" for message in new if message.folder == "drafts"]
