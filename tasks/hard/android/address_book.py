"""Upkeep of the address book, where an address or a number tells who is meant, and a name does not."""

from gui_gym.apps import Params, Step, _, people
from gui_gym.tasks.apps.contacts import CONTACTS, skills
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers, respelled
from gui_gym.tasks.hard.android.cases import Case, for_items, hard_task

_AREAS = (458, 485)  # alike, and no one else's


def _directory(case: Case) -> Params:
    t, rng, clerk = case.t, case.rng, case.rng.choice(people.colleagues(case.t))
    numbers = iter(fictional_numbers(rng, t, _AREAS, 60))
    kinds = [*["changed"] * 5, *["same"] * 3, "kept", "kept", "misprinted", "misprinted change", "overlooked"]
    listed, corrections, items, contacts = [], [], [], []
    for person, kind in zip(
        case.strangers(len(kinds), namesakes=4), rng.sample(kinds, len(kinds)), strict=True
    ):
        contact, old = case.contact(person), next(numbers)
        true = old if kind in ("same", "misprinted") else next(numbers)
        contact.work, contact.note = respelled(rng, old), ""
        printed = next(numbers) if "misprinted" in kind else old if kind == "overlooked" else true
        listed.append(f"{person.email}\t{printed}")
        if "misprinted" in kind or kind == "overlooked":
            corrections.append(f"{person.email}: {true}")
        if kind == "kept":
            contact.note = t("The work number is a private line. Keep it, whatever a directory says.")
        elif true != old:
            items.append({"contact": contact.id, "work": true})
        contacts += [contact] * (kind == "kept" or true == old)
    listed += [f"{box}@partners.example\t{next(numbers)}" for box in ("reception", "post.room")]
    title = t("Partner directory")
    body = t("Attached are our partners' work numbers, by mail address.")
    case.mail(clerk, title, body, 10, (f"{title}.pdf", [title, *rng.sample(listed, len(listed))]))
    head = t("The directory had three misprints. The right numbers are:")
    case.mail(clerk, t("Sorry, misprints"), "\n".join([head, *corrections]), 5)
    for contact in contacts:  # the others are seen when they are changed
        case.see(f"contacts:/contact/{contact.id}", contact.note or contact.work)
    return {"clerk": clerk.name, "items": items}


UPDATE = hard_task(
    "update-work-numbers",
    _(
        "Bring my contacts' work numbers in line with the partner directory that {clerk} mailed me, and "
        "with any corrections to it. Add no contacts, leave a number that is only written differently, and "
        "heed what a contact's note says."
    ),
    _directory,
    for_items(7, "number", skills.SET_WORK),
    max_steps=320,
    split="test",
)


def _imported(case: Case) -> Params:
    t, rng, book = case.t, case.rng, CONTACTS.of(case.world)
    label, numbers = book.add_label(t("Imported")), iter(fictional_numbers(rng, t, _AREAS, 30))
    kinds, items = [*["copy"] * 3, *["richer"] * 3, "namesake", "namesake", "conflicting", "at work"], []
    for person, kind in zip(case.strangers(len(kinds)), rng.sample(kinds, len(kinds)), strict=True):
        original, number = case.contact(person), next(numbers)
        original.mobile = next(numbers) if kind in ("namesake", "at work") else number
        original.work = number if kind == "at work" else original.work
        original.email = "" if kind == "richer" else original.email
        other = f"{person.email.partition('@')[0]}@oldmail.example"
        email = {"richer": person.email, "conflicting": other, "copy": rng.choice((person.email, ""))}.get(
            kind, ""
        )
        name = (
            rng.choice((person.name, people.given_name(person.name))) if kind != "namesake" else person.name
        )
        copy = book.add(name, mobile=respelled(rng, number), email=email, labels=[label.id])
        for contact in (copy, original):
            case.see(f"contacts:/contact/{contact.id}")
        if kind in ("copy", "richer"):
            items.append({"copy": copy.id, "original": original.id, "email": email * (kind == "richer")})
    return {"label": label.name, "items": items}


def _merged(copy: str, original: str, email: str) -> list[Step]:
    return [
        *([skills.SET_EMAIL(contact=original, email=email)] if email else []),
        skills.DELETE(contact=copy),
    ]


MERGE = hard_task(
    "merge-imported-contacts",
    _(
        'Go through my contacts with the label "{label}". One is a duplicate if its mobile number is also '
        "another contact's mobile number, however it is written, unless the two have different email "
        "addresses. Delete each such imported duplicate, but if only it has an email address, first give "
        "that to the other contact. Leave the rest."
    ),
    _imported,
    for_items(6, "duplicate", _merged),
    max_steps=340,
    split="test",
)
