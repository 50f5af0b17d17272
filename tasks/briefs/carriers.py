"""How a mail, a note, a document, a text, a chat message and an issue carry rules and facts."""

from collections import Counter
from urllib.parse import quote

from gui_gym.apps import World, _, new_id
from gui_gym.apps.people import colleagues
from gui_gym.apps.task_file.sources import Carrier, Writing
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.state import DOCUMENTS
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.state import Issue

Found = list[tuple[str, Writing]]

_UPDATE = _("{title} (update {number})")


def _oldest_first(found: Found) -> Found:
    return sorted(found, key=lambda each: each[1].at)


def _next_title(world: World, title: str, earlier: Found) -> str:
    """For an app that has no replies."""
    return world.t(_UPDATE, title=title, number=len(earlier)) if earlier else title


def _is_under(world: World, name: str, title: str) -> bool:
    return name.startswith(title) and (
        name == title or name.startswith(world.t(_UPDATE, title=title, number="\0").partition("\0")[0])
    )


def _colleagues(world: World) -> list[str]:
    return [person.name for person in colleagues(world.t)]


def _reply_to(world: World, title: str) -> str:
    return world.t("Re: {title}", title=title)


def _plant_mail(world: World, writing: Writing) -> str:
    mailbox = MAIL.of(world)
    sender = next((each for each in colleagues(world.t) if each.name == writing.author), mailbox.owner)
    subject = _reply_to(world, writing.title) if _read_mail(world, writing.title) else writing.title
    message = mailbox.receive(sender, subject, writing.text, writing.at)
    message.read, message.folder = True, "archive" if writing.is_archived else "inbox"
    return f"mail:/message/{message.id}"


def _read_mail(world: World, title: str) -> Found:
    mailbox, subjects, found = MAIL.of(world), (title, _reply_to(world, title)), Found()
    for each in mailbox.messages.values():
        if each.subject in subjects:
            author = "" if each.sender == mailbox.owner else each.sender.name
            writing = Writing(author, title, each.body, each.at, each.folder == "archive")
            found.append((f"mail:/message/{each.id}", writing))
    return _oldest_first(found)


def _plant_note(world: World, writing: Writing) -> str:
    title = _next_title(world, writing.title, _read_notes(world, writing.title))
    note = NOTES.of(world).add(title, writing.text, writing.at)
    note.shelf = "archive" if writing.is_archived else "notes"
    return f"notes:/note/{note.id}"


def _read_notes(world: World, title: str) -> Found:
    return _oldest_first(
        [
            (f"notes:/note/{note.id}", Writing("", title, note.body, note.edited_at, note.shelf == "archive"))
            for note in NOTES.of(world).notes.values()
            if _is_under(world, note.title, title)
        ]
    )


def _plant_document(world: World, writing: Writing) -> str:
    title = _next_title(world, writing.title, _read_documents(world, writing.title))
    path = f"{DOCUMENTS}/{title.replace('/', '-')}.pdf"
    file = FILES.of(world).save(path, writing.at, f"{title}\n{writing.text}")
    return f"files:/file/{file.id}"


def _read_documents(world: World, title: str) -> Found:
    return _oldest_first(
        [
            (f"files:/file/{file.id}", Writing("", title, file.text.partition("\n")[2], file.modified_at))
            for file in FILES.of(world).records.values()
            if file.text and _is_under(world, file.name.removesuffix(".pdf"), title)
        ]
    )


def _in_the_address_book(world: World) -> list[str]:
    """Those whose texts can be told by their name."""
    contacts = CONTACTS.of(world).contacts.values()
    counts, reachable = Counter(each.name for each in contacts), {e.name for e in contacts if e.mobile}
    return [name for name in _colleagues(world) if counts[name] == 1 and name in reachable]


def _plant_text(world: World, writing: Writing) -> str:
    number = CONTACTS.of(world).named(writing.author).mobile
    MESSAGES.of(world).add(number, f"{writing.title}\n{writing.text}", writing.at)
    return f"messages:/chat/{quote(number)}"


def _read_texts(world: World, title: str) -> Found:
    found = Found()
    for each in MESSAGES.of(world).messages.values():
        if each.body.startswith(f"{title}\n") and not each.deleted:
            author = CONTACTS.of(world).name_for(each.number)
            writing = Writing(author, title, each.body.partition("\n")[2], each.at)
            found.append((f"messages:/chat/{quote(each.number)}", writing))
    return _oldest_first(found)


def _with_a_chat(world: World) -> list[str]:
    counts = Counter(chat.name for chat in CHAT.of(world).chats.values())
    return [name for name in _colleagues(world) if counts[name] == 1]


def _plant_chat_message(world: World, writing: Writing) -> str:
    chat = CHAT.of(world).named(writing.author)
    CHAT.of(world).add(chat.id, writing.author, f"{writing.title}\n{writing.text}", writing.at)
    return f"chat:/chat/{chat.id}"


def _read_chat_messages(world: World, title: str) -> Found:
    return _oldest_first(
        [
            (f"chat:/chat/{each.chat_id}", Writing(each.sender, title, each.text.partition("\n")[2], each.at))
            for each in CHAT.of(world).messages.values()
            if each.text.startswith(f"{title}\n")
        ]
    )


def _members(world: World) -> list[str]:
    workspace, names = TRACKER.of(world), _colleagues(world)
    return ["", *(each.name for each in workspace.members.values() if each.active and each.name in names)]


def _plant_issue(world: World, writing: Writing) -> str:
    """An update is a comment."""
    workspace = TRACKER.of(world)
    author = next((m.id for m in workspace.members.values() if m.name == writing.author), workspace.user)
    issue = next((each for each in workspace.issues.values() if each.title == writing.title), None)
    if issue:
        issue.add_comment(writing.text, author, writing.at)
    else:
        project = list(workspace.projects)[int(new_id((), writing.at), 16) % len(workspace.projects)]
        numbers = (each.number for each in workspace.issues.values() if each.project == project)
        key = f"{project}-{max(numbers, default=100) + 1}"
        issue = Issue(key, writing.title, project, author, writing.at.date(), writing.text)
        workspace.issues[key] = issue
    return f"tracker:/issue/{issue.id}"


def _read_issue(world: World, title: str) -> Found:
    workspace, found = TRACKER.of(world), Found()

    def name(member: str) -> str:
        return "" if member == workspace.user else workspace.members[member].name

    for issue in (each for each in workspace.issues.values() if each.title == title):
        created = world.now.combine(issue.created, world.now.min.time())
        own = [Writing(name(issue.reporter), title, issue.description, created)]
        own += [Writing(name(each.author), title, each.text, each.at) for each in issue.comments.values()]
        found += [(f"tracker:/issue/{issue.id}", writing) for writing in own]
    return _oldest_first(found)


CARRIERS = [
    Carrier(
        "mail",
        _('the email "{title}"'),
        _plant_mail,
        _read_mail,
        lambda world: ["", *_colleagues(world)],
        has_archive=True,
    ),
    Carrier("notes", _('the note "{title}"'), _plant_note, _read_notes, has_archive=True),
    Carrier("files", _('the document "{title}" in Files'), _plant_document, _read_documents),
    Carrier(
        "messages",
        _('the text message "{title}" from {author}'),
        _plant_text,
        _read_texts,
        _in_the_address_book,
        is_short=True,
    ),
    Carrier(
        "chat",
        _('the message "{title}" from {author} on Pipit Chat'),
        _plant_chat_message,
        _read_chat_messages,
        _with_a_chat,
        is_short=True,
    ),
    Carrier(
        "tracker",
        _('the Tasklane issue "{title}"'),
        _plant_issue,
        _read_issue,
        _members,
    ),
]
