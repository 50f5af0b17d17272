"""Write mail on the phone."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin, same_text
from gui_gym.apps.people import colleagues, me
from gui_gym.apps.writing import says
from gui_gym.asking import WHO, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.mail import MAIL, picks
from gui_gym.tasks.apps.mail import phone_moves as moves
from gui_gym.tasks.apps.mail.evidence import drafting, is_forward, is_fresh, is_unmarked, only_sent, sent_to
from gui_gym.tasks.apps.mail.looking import looked_for

_ANSWERS = (
    ("Count me in", "算我一个"),
    ("That works for me, thanks", "我没问题，谢谢"),
    ("Sorry, I cannot make it", "抱歉，我去不了"),
)
_ROLES = (
    ("Product team", "产品部"),
    ("Customer research", "用户研究组"),
    ("Northwind, third floor", "北风科技三楼"),
    ("Sent from my phone", "发自我的手机"),
)


def a_draft(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    draft = rng.choice(MAIL.of(state).newest_first("drafts"))
    person = rng.choice([person for person in colleagues(t) if person.email not in draft.to])
    return {"id": draft.id, "subject": draft.subject, "person": person.name, "email": person.email}


def draft_is_sent(evidence: Evidence) -> bool:
    """It may also have been typed again, if the draft is then gone."""
    key, before, after = (
        evidence.params["id"],
        MAIL.of(evidence.start).messages,
        MAIL.of(evidence.state).messages,
    )
    draft, left = before[key], after.get(key)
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


def send_draft(screen: PhoneScreen, t: Locale, subject: str, person: str) -> Moves:
    yield from moves.open_message(screen, t, subject, "drafts")
    yield from moves.fill_in(screen, t, cc=person)
    yield from moves.send(screen, t)
    yield actions.done()


SEND_DRAFT = TaskSpec(
    "android/mail/send-draft",
    _('Add {person} in Cc to my draft email "{subject}", and send it with no other change.'),
    params=a_draft,
    checkpoints=[Checkpoint(draft_is_sent)],
    allowed_side_effects=["mail.messages[{id}]", drafting],
    oracle=send_draft,
    max_steps=22,
    tags=["medium"],
    split="train",
)


def lose_the_draft(state: World, id: str) -> None:
    del MAIL.of(state).messages[id]


def look_for_the_draft(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_folder(screen, t, "drafts")
    yield from moves.show_folder(screen, t, "trash")


def looked_among_the_drafts(evidence: Evidence) -> bool:
    return looked_for(evidence, evidence.params["subject"], "drafts")


SEND_DRAFT_MISSING = impossible_twin(
    SEND_DRAFT,
    "send-draft-missing",
    setup=lose_the_draft,
    look=look_for_the_draft,
    reason=looked_among_the_drafts,
)


def a_thread(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    message = rng.choice([message for message in picks.from_colleagues(state) if message.cc])
    return {**picks.named(message), "text": t(*rng.choice(_ANSWERS))}


def all_got_the_reply(evidence: Evidence) -> bool:
    params, mailbox, reply = evidence.params, MAIL.of(evidence.start), only_sent(evidence)
    original = mailbox.messages[params["id"]]
    return (
        reply is not None
        and reply.reply_to == original.id
        and {*reply.to, *reply.cc} - {mailbox.owner.email} == {original.sender.email, *original.cc}
        and says(reply.body, params["text"])
    )


def reply_to_all(screen: PhoneScreen, t: Locale, subject: str, text: str) -> Moves:
    yield from moves.open_message(screen, t, subject)
    yield from moves.reply(screen, t, text, to_all=True)
    yield actions.done()


REPLY_ALL = TaskSpec(
    "android/mail/reply-all",
    _('Answer {sender}\'s email "{subject}" with "{text}", so that everyone on it gets the reply.'),
    params=a_thread,
    checkpoints=[Checkpoint(all_got_the_reply)],
    allowed_side_effects=[drafting],
    oracle=reply_to_all,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def two_signatures(rng: Random, t: Locale) -> dict[str, Any]:
    old, new = (f"{me(t).name} - {t(*role)}" for role in rng.sample(_ROLES, 2))
    return {"old": old, "signature": new}


def sign(state: World, old: str) -> None:
    MAIL.of(state).settings.signature = old


def signature_is_set(evidence: Evidence) -> bool:
    return same_text(MAIL.of(evidence.state).settings.signature, evidence.params["signature"])


def change_signature(screen: PhoneScreen, t: Locale, signature: str) -> Moves:
    yield from moves.open_folder(screen, t)
    yield from screen.click(t("Account"))
    yield from screen.click(t("Signature"))
    yield actions.key("ctrl+a")
    yield actions.type(signature)
    yield from screen.click(t("Save"))
    yield actions.done()


SIGNATURE = TaskSpec(
    "android/mail/signature",
    _('Change my email signature to "{signature}".'),
    params=two_signatures,
    setup=sign,
    checkpoints=[Checkpoint(signature_is_set)],
    oracle=change_signature,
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
    events = tuple(event for event in evidence.events if not event.data.get("as_draft"))
    return STAND_IN.was_given(replace(evidence, events=events), before=["mail_send"])


def stand_in_got_it(evidence: Evidence) -> bool:
    return is_forward(sent_to(evidence, evidence.params["email"]), evidence.params["id"])


def hand_over(screen: PhoneScreen, t: Locale, subject: str, person: str) -> Moves:
    yield actions.ask_user(t("Who is covering for you?"))
    yield from moves.open_message(screen, t, subject)
    yield from moves.forward(screen, t, person)
    yield actions.done()


FORWARD_TO_STAND_IN = TaskSpec(
    "android/mail/forward-to-stand-in",
    _('Forward the email "{subject}" to the colleague who is covering for me next week. Add no note.'),
    params=picks.a_message_and_a_third_person,
    checkpoints=[
        Checkpoint(user_was_asked_first, 0),
        Checkpoint(stand_in_got_it, requires=[user_was_asked_first]),
    ],
    allowed_side_effects=[drafting],
    oracle=hand_over,
    user=User(STAND_IN),
    max_steps=26,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [SEND_DRAFT, SEND_DRAFT_MISSING, REPLY_ALL, SIGNATURE, FORWARD_TO_STAND_IN]
