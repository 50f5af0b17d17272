"""Write, answer and forward mail."""

from random import Random

from gui_gym import Checkpoint, Evidence, Screen
from gui_gym.apps import Moves, impossible_twin
from gui_gym.apps.looking import is_a_search
from gui_gym.apps.writing import says
from gui_gym.tasks.real_apps.roundcube import moves
from gui_gym.tasks.real_apps.roundcube.authoring import HARMLESS, Params, oldest_first, task, threads
from gui_gym.tasks.real_apps.roundcube.content import COLLEAGUES
from gui_gym.tasks.real_apps.roundcube.sent import goes_to, own_words, passes_on, the_letter, unsigned
from gui_gym.tasks.real_apps.roundcube.server import Roundcube
from gui_gym.tasks.real_apps.roundcube.state import Account, Lookup

_REPLIES = (
    "I will be there",
    "I will send the agenda the day before",
    "Please start without me if I am late",
    "I will take the minutes this time",
)
_NOTICES = (
    ("Badge photos", "Please come to the front desk for a new photo this week"),
    ("Water off", "The water will be off on Saturday morning"),
    ("Short briefing", "We meet in the lobby tomorrow after lunch"),
    ("New vests", "Your vest is ready in the storeroom"),
)


def a_thread_and_a_reply(state: Account, rng: Random) -> Params:
    thread = rng.choice(threads(state))
    return {"topic": thread[0].subject, "id": thread[-1].id, "text": rng.choice(_REPLIES)}


def everyone_has_the_reply(evidence: Evidence) -> bool:
    """It makes no difference who is in To and who in Cc."""
    original = evidence.start.mails[evidence.params["id"]]
    letter = the_letter(evidence, original.subject, parent=original.id)
    return (
        letter is not None
        and {*letter.to, *letter.cc} == {original.sender, *original.cc}
        and not (letter.bcc or letter.attachments)
        and says(own_words(evidence, letter, original), evidence.params["text"])
    )


def reply_to_all(screen: Screen, topic: str, text: str) -> Moves:
    yield from moves.search(screen, topic)
    yield from moves.open_row(screen, 1)
    yield from moves.press(screen, "Reply all")
    yield from moves.write(screen, text)
    yield from moves.send(screen)


REPLY_ALL = task(
    "reply-all",
    'Reply to everyone on the latest email of the thread "{topic}", with: "{text}"',
    params=a_thread_and_a_reply,
    checkpoints=[Checkpoint(everyone_has_the_reply)],
    oracle=reply_to_all,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_filed_invoice(state: Account, rng: Random) -> Params:
    invoice = rng.choice(oldest_first(state, lambda mail: mail.folder == "Invoices" and mail.attachments))
    person = rng.choice(COLLEAGUES)
    about = {"id": invoice.id, "vendor": invoice.sender_name, "address": invoice.sender}
    return {**about, "number": invoice.subject.split()[-1], "person": person.name, "email": person.email}


def invoice_is_forwarded(evidence: Evidence) -> bool:
    original = evidence.start.mails[evidence.params["id"]]
    letter = the_letter(evidence, f"Fwd: {original.subject}", parent=original.id)
    return (
        letter is not None
        and goes_to(letter, [evidence.params["email"]])
        and passes_on(evidence, letter, original)
    )


def look_for_invoice(screen: Screen, number: str) -> Moves:
    yield from moves.search_all_folders(screen, number)


def forward_invoice(screen: Screen, number: str, person: str) -> Moves:
    yield from look_for_invoice(screen, number)
    yield from moves.open_mail(screen, f"Invoice {number}")
    yield from moves.press(screen, "Forward")
    yield from moves.add_recipient(screen, "To", person)
    yield from moves.send(screen)


FORWARD_INVOICE = task(
    "forward-invoice",
    "Find the email from {vendor} that has invoice {number} attached, and forward it to {person} with the "
    "attachment. Add no note.",
    params=a_filed_invoice,
    checkpoints=[Checkpoint(invoice_is_forwarded)],
    oracle=forward_invoice,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def lose_the_invoice(server: Roundcube, id: str) -> None:
    server.maildir.remove(id)


def _would_have_listed_it(lookup: Lookup, evidence: Evidence) -> bool:
    if not (lookup.folder == "Invoices" or (lookup.scope == "all" and lookup.text)):
        return False
    held = {"subject": "invoice {number}", "from": '"{vendor}" <{address}>', "body": "{vendor}"}
    held["text"] = "\n".join([*held.values(), "invoice-{number}.csv"])
    field, colon, text = lookup.text.lower().rpartition(":")
    searched = [
        held.get(name, "").format_map(evidence.params).lower()
        for name in ([field] if colon else lookup.fields)
    ]
    is_found = not lookup.text or (is_a_search(text) and any(text.strip() in each for each in searched))
    return is_found and not lookup.is_filtered


def looked_where_it_was_filed(evidence: Evidence) -> bool:
    """It opened the folder Invoices, or made a search that would have found the mail there."""
    return any(_would_have_listed_it(lookup, evidence) for lookup in evidence.state.lookups)


FORWARD_MISSING_INVOICE = impossible_twin(
    FORWARD_INVOICE,
    "forward-missing-invoice",
    setup=lose_the_invoice,
    look=look_for_invoice,
    reason=looked_where_it_was_filed,
    allowed_side_effects=HARMLESS,
)


def a_draft_and_a_reader(state: Account, rng: Random) -> Params:
    draft = state.drafts[rng.choice(sorted(state.drafts))]
    person = next(person for person in COLLEAGUES if person.email in draft.to)
    copied = rng.choice([other for other in COLLEAGUES if other != person])
    people = {"person": person.name, "copied": copied.name, "copied_email": copied.email}
    return {"id": draft.id, "subject": draft.subject, **people}


def draft_is_sent(evidence: Evidence) -> bool:
    draft = evidence.start.drafts[evidence.params["id"]]
    letter = the_letter(evidence, draft.subject)
    return (
        letter is not None
        and goes_to(letter, draft.to, cc=[evidence.params["copied_email"]])
        and unsigned(evidence, letter).split() == draft.body.split()
        and not letter.attachments
    )


def send_draft(screen: Screen, subject: str, person: str, copied: str) -> Moves:
    yield from moves.open_folder(screen, "Drafts")
    yield from moves.open_mail(screen, subject, near=person)
    yield from screen.click("Edit", role="link")
    yield from moves.add_recipient(screen, "Cc", copied)
    yield from moves.send(screen)


SEND_DRAFT = task(
    "send-draft",
    'Send my draft "{subject}" to {person} as it is written, but with {copied} added in Cc.',
    params=a_draft_and_a_reader,
    checkpoints=[Checkpoint(draft_is_sent)],
    allowed=["drafts[{id}]"],
    oracle=send_draft,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_notice(state: Account, rng: Random) -> Params:
    desk = rng.choice([identity for identity in state.identities.values() if not identity.is_default])
    key, (subject, text) = rng.choice(sorted(state.groups)), rng.choice(_NOTICES)
    return {
        "sender": desk.email,
        "desk": desk.name,
        "group": state.groups[key].name,
        "members": sorted(card.emails[0] for card in state.contacts.values() if key in card.groups),
        "subject": subject,
        "text": text,
    }


def group_has_the_notice(evidence: Evidence) -> bool:
    params = evidence.params
    letter = the_letter(evidence, params["subject"], params["sender"])
    return (
        letter is not None
        and goes_to(letter, bcc=params["members"])
        and says(unsigned(evidence, letter), params["text"])
        and not letter.attachments
    )


def notify_group(screen: Screen, desk: str, sender: str, group: str, subject: str, text: str) -> Moves:
    yield from moves.press(screen, "Compose")
    yield from screen.choose("From", f"{desk} <{sender}>")
    yield from moves.add_recipient(screen, "Bcc", group)
    yield from screen.fill("Subject", subject)
    yield from moves.write(screen, text)
    yield from moves.send(screen)


NOTIFY_GROUP = task(
    "notify-group",
    'From my {sender} address, send one email to my contact group "{group}", with all of them in Bcc and '
    'To left empty. The subject is "{subject}" and the message is "{text}".',
    params=a_notice,
    checkpoints=[Checkpoint(group_has_the_notice)],
    oracle=notify_group,
    max_steps=34,
    tags=["hard"],
    split="test",
)

TASKS = [REPLY_ALL, FORWARD_INVOICE, FORWARD_MISSING_INVOICE, SEND_DRAFT, NOTIFY_GROUP]
