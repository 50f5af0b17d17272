"""What the site and the phone app show alike."""

from gui_gym.apps import World
from gui_gym.tasks.apps.mail import MAIL

FOLDERS = {
    "inbox": ("inbox", "Inbox", "收件箱"),
    "starred": ("star", "Starred", "星标邮件"),
    "sent": ("send", "Sent", "已发送"),
    "drafts": ("file", "Drafts", "草稿箱"),
    "archive": ("archive", "Archive", "归档"),
    "spam": ("shield-alert", "Spam", "垃圾邮件"),
    "trash": ("trash-2", "Trash", "已删除"),
}


def compose_form(world: World, to: str, reply_to: str, forward_of: str, draft_id: str) -> dict[str, str]:
    """What the fields of a new message, a reply, a forward or a draft start with."""
    mailbox, t = MAIL.of(world), world.t
    form = {"to": to, "cc": "", "subject": "", "body": "", "reply_to": reply_to, "forward_of": forward_of}
    if draft_id:
        draft = mailbox.messages[draft_id]
        form = {key: getattr(draft, key) for key in form} | {
            "to": ", ".join(draft.to),
            "cc": ", ".join(draft.cc),
        }
    elif reply_to:
        original = mailbox.messages[reply_to]
        readers = original.to if original.sender == mailbox.owner else [original.sender.email]
        form |= {"to": ", ".join(readers), "subject": t("Re: ") + original.subject}
    elif forward_of:
        form["subject"] = t("Fwd: ") + mailbox.messages[forward_of].subject
    return form
