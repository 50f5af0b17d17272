"""Flag, move and throw away mail."""

from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves, same_text
from gui_gym.tasks.real_apps.roundcube import moves
from gui_gym.tasks.real_apps.roundcube.authoring import Params, by_sender, task
from gui_gym.tasks.real_apps.roundcube.content import OWNER
from gui_gym.tasks.real_apps.roundcube.state import Account

_FOLDER_NAMES = ("Trade press", "For the train", "Back issues", "Weekend", "Industry news", "To skim")


def a_first_mail(state: Account, rng: Random) -> Params:
    """If any has left the inbox, one of those."""
    firsts = [mails[0] for mails in by_sender(state, "@northwind.") if mails[0].sender != OWNER.email]
    firsts = [mail for mail in firsts if not mail.flagged and mail.folder != "Trash"]
    mail = rng.choice([mail for mail in firsts if mail.folder != "INBOX"] or firsts)
    return {"id": mail.id, "person": mail.sender_name, "subject": mail.subject}


def is_flagged(evidence: Evidence) -> bool:
    return bool(evidence.state.mails[evidence.params["id"]].flagged)


def flag(screen: Screen, person: str, subject: str) -> Moves:
    yield from moves.search_all_folders(screen, person)
    yield from moves.open_mail(screen, subject)
    yield from moves.press(screen, "Mark")
    yield from moves.pick(screen, "As flagged")
    yield actions.done()


FLAG_OLDEST = task(
    "flag-oldest",
    "Flag the oldest email that I have from {person}, whichever folder it is in.",
    params=a_first_mail,
    checkpoints=[Checkpoint(is_flagged)],
    oracle=flag,
    max_steps=22,
    tags=["easy"],
    split="train",
)


def a_newsletter(state: Account, rng: Random) -> Params:
    issues = rng.choice(by_sender(state, "news@"))
    return {"title": issues[0].sender_name, "ids": [m.id for m in issues], "name": rng.choice(_FOLDER_NAMES)}


def _new_folder(evidence: Evidence) -> str | None:
    wanted = f"Reading.{evidence.params['name']}"
    shown = (name for name, folder in evidence.state.folders.items() if folder.subscribed)
    return next((name for name in shown if name.startswith("Reading.") and same_text(name, wanted)), None)


def folder_is_made(evidence: Evidence) -> bool:
    return _new_folder(evidence) is not None


def issues_are_in_it(evidence: Evidence) -> bool:
    return {evidence.state.mails[key].folder for key in evidence.params["ids"]} == {_new_folder(evidence)}


def issues_filed_so_far(evidence: Evidence) -> Iterator[str]:
    if folder := _new_folder(evidence):
        yield f"mails[{{ids}}].folder -> {folder}"


def file_newsletter(screen: Screen, title: str, name: str) -> Moves:
    yield from moves.press(screen, "Settings")
    yield from moves.press(screen, "Folders")
    yield from moves.press(screen, "Create")
    yield from screen.fill("Folder name", name)
    yield from screen.choose("Parent folder", "Reading")
    yield from moves.press(screen, "Save")
    yield from moves.press(screen, "Mail")
    yield from moves.search(screen, f"from:{title}")
    yield from moves.select_page(screen)
    yield from moves.press(screen, "More")
    yield from moves.pick(screen, "Move to...")
    yield from moves.pick(screen, name)
    yield actions.done()


FILE_NEWSLETTER = task(
    "file-newsletter",
    'Make a folder called "{name}" inside Reading, and move every email that {title} sent me into it.',
    params=a_newsletter,
    checkpoints=[
        Checkpoint(folder_is_made),
        Checkpoint(issues_are_in_it, weight=2, requires=[folder_is_made]),
    ],
    allowed=[issues_filed_so_far],
    oracle=file_newsletter,
    max_steps=45,
    tags=["hard"],
    split="train",
)


def old_alerts(state: Account, rng: Random) -> Params:
    """One alert is from the day itself, and stays."""
    alerts, count = rng.choice(by_sender(state, "@alerts.")), rng.randint(4, 6)
    old = [alert for alert in alerts[:count] if not alert.flagged]
    return {
        "system": alerts[0].sender_name,
        "day": alerts[count].date.date(),
        "ids": [alert.id for alert in old],
        "subjects": [alert.subject for alert in old],
    }


def alerts_are_in_the_trash(evidence: Evidence) -> bool:
    return all(evidence.state.mails[key].folder == "Trash" for key in evidence.params["ids"])


def trash_alerts(screen: Screen, system: str, subjects: list[str]) -> Moves:
    yield from moves.search(screen, system)
    yield from moves.select_mails(screen, subjects)
    yield from moves.press(screen, "Delete")
    yield actions.done()


TRASH_OLD_ALERTS = task(
    "trash-old-alerts",
    "Move the emails that {system} sent before {day} to Trash, but keep any that are flagged.",
    params=old_alerts,
    checkpoints=[Checkpoint(alerts_are_in_the_trash)],
    allowed=["mails[{ids}].folder -> Trash"],
    oracle=trash_alerts,
    max_steps=30,
    tags=["medium"],
    split="test",
)

TASKS = [FLAG_OLDEST, FILE_NEWSLETTER, TRASH_OLD_ALERTS]
