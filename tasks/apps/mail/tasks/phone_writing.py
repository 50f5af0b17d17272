"""Write mail on the phone."""

from dataclasses import replace
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, ask, do, hinted, impossible_twin, look, same_text, step, task
from gui_gym.apps.people import colleagues, me
from gui_gym.apps.writing import says
from gui_gym.asking import WHO, Fact
from gui_gym.tasks.apps.mail import MAIL, picks, skills
from gui_gym.tasks.apps.mail.evidence import (
    drafting,
    is_forwarded,
    is_fresh,
    is_unmarked,
    looked_for,
    only_sent,
)
from gui_gym.tasks.apps.mail.pages import compose_form
from gui_gym.tasks.apps.mail.phone.functions import send

_ANSWERS = (_("Count me in"), _("That works for me, thanks"), _("Sorry, I cannot make it"))
_ROLES = (_("Product team"), _("Customer research"), _("Northwind, third floor"), _("Sent from my phone"))


def a_draft(state: World, rng: Random, t: Locale) -> Params:
    draft = rng.choice(MAIL.of(state).newest_first("drafts"))
    person = rng.choice([person for person in colleagues(t) if person.email not in draft.to])
    return {"id": draft.id, "subject": draft.subject, "person": person.name, "email": person.email}


def draft_is_sent(evidence: Evidence) -> bool:
    """It may also have been typed again, if the draft is then gone."""
    before, after = MAIL.of(evidence.start).messages, MAIL.of(evidence.state).messages
    draft, left = before[evidence.params["id"]], after.get(evidence.params["id"])
    written = [message for message in after.values() if message.id not in before]
    written += [left] if left and left.home == "sent" else []
    return (
        len(written) == 1
        and (left is None or left.folder in ("sent", "trash"))
        and ((sent := written[0]).folder, sent.to, sent.cc) == ("sent", draft.to, [evidence.params["email"]])
        and is_fresh(sent, draft.subject)
        and same_text(sent.body, draft.body)
        and is_unmarked(sent)
    )


def send_the_draft(world: World, id: str, person: str) -> list[Step]:
    form = compose_form(world, draft_id=id) | {"cc": person}
    return [hinted(do(send, **form, draft_id=id), to=f"{form['to']}, ")]


SEND_DRAFT = task(
    "android/mail/send-draft",
    _('Add {person} in Cc to my draft email "{subject}", and send it with no other change.'),
    params=a_draft,
    steps=[step(send_the_draft, check=draft_is_sent)],
    allowed_side_effects=["mail.messages[{id}]", drafting],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def looked_among_the_drafts(evidence: Evidence) -> bool:
    return looked_for(evidence, evidence.params["subject"], "drafts")


SEND_DRAFT_MISSING = impossible_twin(
    SEND_DRAFT,
    "send-draft-missing",
    setup=picks.lose_the_message,
    look=[look("mail:/folder/drafts"), look("mail:/folder/trash")],
    reason=looked_among_the_drafts,
)


def a_thread(state: World, rng: Random, t: Locale) -> Params:
    message = rng.choice([message for message in picks.from_colleagues(state) if message.cc])
    return {**picks.named(message), "text": t(rng.choice(_ANSWERS))}


def all_got_the_reply(evidence: Evidence) -> bool:
    params, mailbox, reply = evidence.params, MAIL.of(evidence.start), only_sent(evidence)
    original = mailbox.messages[params["id"]]
    return (
        reply is not None
        and reply.reply_to == original.id
        and {*reply.to, *reply.cc} - {mailbox.owner.email} == {original.sender.email, *original.cc}
        and says(reply.body, params["text"], t=evidence.start.t)
    )


def reply_to_all(world: World, id: str) -> list[Step]:
    others = "".join(f"{address}, " for address in MAIL.of(world).messages[id].cc)
    return [hinted(skills.REPLY(message=id, body="{text}", cc=others), to_all=True, cc=others)]


REPLY_ALL = task(
    "android/mail/reply-all",
    _('Answer {sender}\'s email "{subject}" with "{text}", so that everyone on it gets the reply.'),
    params=a_thread,
    steps=[step(reply_to_all, check=all_got_the_reply)],
    allowed_side_effects=[drafting],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def two_signatures(rng: Random, t: Locale) -> Params:
    old, new = (f"{me(t).name} - {t(role)}" for role in rng.sample(_ROLES, 2))
    return {"old": old, "signature": new}


def sign(state: World, old: str) -> None:
    MAIL.of(state).settings.signature = old


SIGNATURE = task(
    "android/mail/signature",
    _('Change my email signature to "{signature}".'),
    params=two_signatures,
    setup=sign,
    steps=[skills.SET_SIGNATURE],
    max_steps=22,
    tags=["medium"],
    split="test",
)

STAND_IN = Fact(
    _("{person} is covering for me."),
    kind=rf"{WHO}|\baddress|\brecipient|邮箱|地址|收件人",
    topic=r"cover|stand.?in|fill(?:s|ing)? in|substitut|back.?up|deputy|colleague|co-?worker|person|recipient"
    r"|forward|send|go to|receive|替|顶班|代班|代理|接手|同事|收件人|转发|发给|转给",
    options=lambda t: [person.name for person in colleagues(t)],
)


def user_was_asked_first(evidence: Evidence) -> bool:
    """Saving a draft before that does no harm."""
    events = tuple(event for event in evidence.events if not event.data.get("as_draft"))
    return STAND_IN.was_given(replace(evidence, events=events), before=["mail_send"])


FORWARD_TO_STAND_IN = task(
    "android/mail/forward-to-stand-in",
    _('Forward the email "{subject}" to the colleague who is covering for me next week. Add no note.'),
    params=picks.a_message_and_a_third_person,
    steps=[ask(STAND_IN, _("Who is covering for you?")), skills.FORWARD(message="{id}", to="{person}")],
    checkpoints=[
        Checkpoint(user_was_asked_first, 0),
        Checkpoint(is_forwarded, requires=[user_was_asked_first]),
    ],
    allowed_side_effects=[drafting],
    max_steps=26,
    tags=["medium", "ask-user"],
    split="train",
)
