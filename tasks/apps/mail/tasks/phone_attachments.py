"""Read, save and send attachments on the phone."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, added, answer, do, hinted, look, step, task
from gui_gym.apps.people import Person, colleagues
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import discarded, new_file
from gui_gym.tasks.apps.files.skills import MOVE
from gui_gym.tasks.apps.files.state import DOCUMENTS, File
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.evidence import (
    FROM_ANY_FOLDER,
    drafting,
    has_attached,
    is_note,
    same_file,
    sent_to,
)
from gui_gym.tasks.apps.mail.phone.content import document
from gui_gym.tasks.apps.mail.phone.functions import save_attachment, send
from gui_gym.tasks.apps.mail.state import Attachment

# Two firms, each with its mail domain, and the job that both quote for.
_FIRMS = (
    ((_("Oakline Floors"), "oakline"), (_("Oakleaf Floors"), "oakleaf"), _("floor")),
    ((_("Clearpane Glass"), "clearpane"), (_("Clearway Glass"), "clearway"), _("windows")),
    ((_("Stonegate Kitchens"), "stonegate"), (_("Stonewell Kitchens"), "stonewell"), _("kitchen")),
)
_SUBJECTS = (_("For your records"), _("As promised"), _("Please check"))


def two_quotes(rng: Random, t: Locale) -> Params:
    *pair, job = rng.choice(_FIRMS)
    numbers, deposits = rng.sample(range(1000, 10_000), 2), rng.sample(range(150, 900, 5), 2)
    quotes: list[dict[str, Any]] = [
        {
            "firm": t(firm),
            "address": f"office@{domain}.example",
            "name": t("Quote {number}.pdf", number=number),
            "terms": t("Terms {number}.pdf", number=number),
            "deposit": deposit * t(1, 4),
            "total": rng.randrange(2000, 6000, 10) * t(1, 4),
        }
        for (firm, domain), number, deposit in zip(rng.sample(pair, 2), numbers, deposits, strict=True)
    ]
    return {**quotes[0], "quotes": quotes, "subject": t("Quote for your {job}", job=t(job))}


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


def _quote(world: World, name: str) -> Attachment:
    return next(each for each in MAIL.of(world).attachments.values() if each.file.name == name)


def _saved(evidence: Evidence) -> list[File]:
    """The copies of the quote that the episode made."""
    store, quote = FILES.of(evidence.state), _quote(evidence.start, evidence.params["name"]).file
    made = added(FILES.of(evidence.start).records, store.records)
    return [file for file in made if store.is_live(file) and same_file(replace(file, name=quote.name), quote)]


def copies_of_the_quote(evidence: Evidence) -> list[str]:
    """Saving an attachment is a way to read it, and a step towards filing it."""
    return [f"files.records[{file.id}]" for file in _saved(evidence)]


DEPOSIT = task(
    "android/mail/quoted-deposit",
    _("{firm} emailed me a quote. How much is the deposit?"),
    params=two_quotes,
    setup=deliver_quotes,
    steps=[
        look(lambda world, name: f"mail:/attachment/{_quote(world, name).id}"),
        answer(
            "{deposit}",
            _("the amount"),
            says=lambda t, deposit: t.money(deposit * 100),
            ignore=lambda name: [name.removesuffix(".pdf")],
        ),
    ],
    allowed_side_effects=[copies_of_the_quote, discarded],
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)


def a_quote_to_file(rng: Random, t: Locale) -> Params:
    return {**two_quotes(rng, t), "folder": t(rng.choice(FOLDERS[1:3]))}


def quote_is_saved(evidence: Evidence) -> bool:
    return bool(_saved(evidence))


def quote_is_filed(evidence: Evidence) -> bool:
    return new_file(evidence, "{0}/{folder}/{name}".format(DOCUMENTS, **evidence.params)) is not None


FILE_ATTACHMENT = task(
    "android/mail/file-attachment",
    _(
        "Put the quote that {firm} emailed me, but not their terms, in the folder Documents/{folder}. "
        "Keep its name, and leave no other copy in Files."
    ),
    params=a_quote_to_file,
    setup=deliver_quotes,
    steps=[
        do(save_attachment, attachment_id=lambda world, name: _quote(world, name).id),
        MOVE(file="{name}"),
    ],
    checkpoints=[Checkpoint(quote_is_saved), Checkpoint(quote_is_filed, 2, requires=[quote_is_saved])],
    allowed_side_effects=[copies_of_the_quote, discarded],
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def a_document(state: World, rng: Random, t: Locale) -> Params:
    store, folder, person = FILES.of(state), t(rng.choice(FOLDERS[:2])), rng.choice(colleagues(t))
    file = rng.choice(store.children(store.find(f"{DOCUMENTS}/{folder}")))
    where = {"id": file.id, "name": file.name, "folder": folder}
    return {**where, "person": person.name, "email": person.email, "subject": t(rng.choice(_SUBJECTS))}


def file_is_sent(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"])
    return is_note(message, params["subject"], "", evidence.start.t) and has_attached(
        evidence, message, params["id"]
    )


def send_the_file(world: World, id: str) -> list[Step]:
    store = FILES.of(world)
    file = store.records[id]
    sending = do(send, to="{person}", subject="{subject}", files=[store.path(file)])
    return [hinted(sending, folders=[store.find(DOCUMENTS).id, file.parent])]


ATTACH = task(
    "android/mail/attach-file",
    _('Email {person} the file "{name}" from Documents/{folder}, with the subject "{subject}" and no text.'),
    params=a_document,
    steps=[step(send_the_file, check=file_is_sent)],
    allowed_side_effects=[drafting],
    free_fields=[FROM_ANY_FOLDER],
    max_steps=30,
    tags=["medium"],
    split="train",
)
