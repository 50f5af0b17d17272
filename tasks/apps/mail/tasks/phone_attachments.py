"""Read, save and send attachments on the phone."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, added, question
from gui_gym.apps.people import Person, colleagues
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files import moves as files_moves
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import discarded, new_file
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD, File
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import phone_moves as moves
from gui_gym.tasks.apps.mail.evidence import (
    FROM_ANY_FOLDER,
    drafting,
    has_attached,
    is_note,
    same_file,
    sent_to,
)
from gui_gym.tasks.apps.mail.phone_content import document

# The name, the mail domain and the job. Two firms of a pair quote for the same one.
_FIRMS = (
    (("Oakline Floors", "橡线地板", "oakline"), ("Oakleaf Floors", "橡叶地板", "oakleaf"), ("floor", "地板")),
    (
        ("Clearpane Glass", "清窗玻璃", "clearpane"),
        ("Clearway Glass", "清路玻璃", "clearway"),
        ("windows", "窗户"),
    ),
    (
        ("Stonegate Kitchens", "石门厨房", "stonegate"),
        ("Stonewell Kitchens", "石泉厨房", "stonewell"),
        ("kitchen", "厨房"),
    ),
)
_SUBJECTS = (("For your records", "请存档"), ("As promised", "答应给你的文件"), ("Please check", "请查收"))


def two_quotes(rng: Random, t: Locale) -> dict[str, Any]:
    *pair, job = rng.choice(_FIRMS)
    numbers, deposits = rng.sample(range(1000, 10_000), 2), rng.sample(range(150, 900, 5), 2)
    quotes: list[dict[str, Any]] = [
        {
            "firm": t(*firm[:2]),
            "address": f"office@{firm[2]}.example",
            "name": t("Quote {number}.pdf", number=number),
            "terms": t("Terms {number}.pdf", number=number),
            "deposit": deposit * t(1, 4),
            "total": rng.randrange(2000, 6000, 10) * t(1, 4),
        }
        for firm, number, deposit in zip(rng.sample(pair, 2), numbers, deposits, strict=True)
    ]
    return {**quotes[0], "quotes": quotes, "subject": t(f"Quote for your {job[0]}", f"{job[1]}翻新报价")}


def deliver_quotes(state: World, rng: Random, t: Locale, subject: str, quotes: list[dict[str, Any]]) -> None:
    mailbox = MAIL.of(state)
    body = t("Hello,\n\nThank you for showing us round. Our quote and our terms are attached.")
    for quote, days in zip(quotes, rng.sample(range(1, 9), 2), strict=True):
        at = state.now - datetime.timedelta(days, minutes=-rng.randrange(400))
        message = mailbox.receive(Person(quote["firm"], quote["address"]), subject, body, at)
        total, deposit = quote["total"] * 100, quote["deposit"] * 100
        rows = (
            (t("Materials"), total * 3 // 5),
            (t("Labour"), total * 2 // 5),
            (t("Total"), total),
            (t("Deposit"), deposit),
            (t("On completion"), total - deposit),
        )
        priced = "\n".join([quote["firm"], *(f"{label}\t{t.money(cents)}" for label, cents in rows)])
        terms = t("\nWork begins once the deposit is paid.")
        files = [document(quote["name"], priced, at), document(quote["terms"], quote["firm"] + terms, at)]
        for file in rng.sample(files, 2):
            mailbox.attach(message.id, file)


def _open_quote(screen: PhoneScreen, t: Locale, subject: str, firm: str) -> Moves:
    yield from moves.open_message(screen, t, subject, near=firm)


def deposit_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["deposit"], ignore=[evidence.params["name"][:-4]])


def read_deposit(screen: PhoneScreen, t: Locale, subject: str, firm: str, name: str, deposit: int) -> Moves:
    yield from _open_quote(screen, t, subject, firm)
    yield from screen.click(name)
    yield actions.done(t.money(deposit * 100))


def _saved(evidence: Evidence) -> list[File]:
    """The copies of the quote that the episode made."""
    store, attachments = FILES.of(evidence.state), MAIL.of(evidence.start).attachments.values()
    quote = next(each.file for each in attachments if each.file.name == evidence.params["name"])
    made = added(FILES.of(evidence.start).records, store.records)
    return [file for file in made if store.is_live(file) and same_file(replace(file, name=quote.name), quote)]


def copies_of_the_quote(evidence: Evidence) -> list[str]:
    """Saving an attachment is a way to read it, and a step towards filing it."""
    return [f"files.records[{file.id}]" for file in _saved(evidence)]


DEPOSIT = TaskSpec(
    "android/mail/quoted-deposit",
    question(_("{firm} emailed me a quote. How much is the deposit?"), _("the amount")),
    params=two_quotes,
    setup=deliver_quotes,
    checkpoints=[Checkpoint(deposit_is_told)],
    allowed_side_effects=[copies_of_the_quote, discarded],
    oracle=read_deposit,
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)


def a_quote_to_file(rng: Random, t: Locale) -> dict[str, Any]:
    return {**two_quotes(rng, t), "folder": t(*rng.choice(FOLDERS[1:3]))}


def quote_is_saved(evidence: Evidence) -> bool:
    return bool(_saved(evidence))


def quote_is_filed(evidence: Evidence) -> bool:
    return new_file(evidence, "{0}/{folder}/{name}".format(DOCUMENTS, **evidence.params)) is not None


def file_quote(screen: PhoneScreen, t: Locale, subject: str, firm: str, name: str, folder: str) -> Moves:
    yield from _open_quote(screen, t, subject, firm)
    yield from moves.save_attachment(screen, t, name)
    yield from files_moves.open_path(screen, t, f"{DOWNLOAD}/{name}")
    yield from files_moves.send_to(screen, t, f"{DOCUMENTS}/{folder}")
    yield actions.done()


FILE_ATTACHMENT = TaskSpec(
    "android/mail/file-attachment",
    _(
        "Put the quote that {firm} emailed me, but not their terms, in the folder Documents/{folder}. "
        "Keep its name, and leave no other copy in Files."
    ),
    params=a_quote_to_file,
    setup=deliver_quotes,
    checkpoints=[Checkpoint(quote_is_saved), Checkpoint(quote_is_filed, 2, requires=[quote_is_saved])],
    allowed_side_effects=[copies_of_the_quote, discarded],
    oracle=file_quote,
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def a_document(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store, folder, person = FILES.of(state), t(*rng.choice(FOLDERS[:2])), rng.choice(colleagues(t))
    file = rng.choice(store.children(store.find(f"{DOCUMENTS}/{folder}")))
    where = {"id": file.id, "name": file.name, "folder": folder}
    return {**where, "person": person.name, "email": person.email, "subject": t(*rng.choice(_SUBJECTS))}


def file_is_sent(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"])
    return is_note(message, params["subject"], "") and has_attached(evidence, message, params["id"])


def send_file(screen: PhoneScreen, t: Locale, person: str, subject: str, folder: str, name: str) -> Moves:
    yield from moves.start_message(screen, t)
    yield from moves.fill_in(screen, t, person, subject)
    yield from moves.attach(screen, t, f"{DOCUMENTS}/{folder}/{name}")
    yield from moves.send(screen, t)
    yield actions.done()


ATTACH = TaskSpec(
    "android/mail/attach-file",
    _('Email {person} the file "{name}" from Documents/{folder}, with the subject "{subject}" and no text.'),
    params=a_document,
    checkpoints=[Checkpoint(file_is_sent)],
    allowed_side_effects=[drafting],
    free_fields=[FROM_ANY_FOLDER],
    oracle=send_file,
    max_steps=30,
    tags=["medium"],
    split="train",
)

TASKS = [DEPOSIT, FILE_ATTACHMENT, ATTACH]
