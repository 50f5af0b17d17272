"""Write, answer and forward mail on the web."""

from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, impossible_twin, look, step, task
from gui_gym.apps.people import colleagues
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.mail import picks, skills
from gui_gym.tasks.apps.mail.evidence import is_forwarded, is_note, looked_for, sent_to

_REPLIES = (
    _("Thanks, I will read it today"),
    _("Looks good to me"),
    _("Can we talk about this on Friday?"),
    _("Please go ahead"),
)
_NOTES = (
    (_("Lunch on Thursday"), _("The table is booked for noon")),
    (_("Room change"), _("We are meeting in Room 4B")),
    (_("Running late"), _("Please start without me")),
    (_("Visitor badge"), _("Your badge is at the front desk")),
)


def a_message_and_a_reply(state: World, rng: Random, t: Locale) -> Params:
    return {**picks.a_message(state, rng), "text": t(rng.choice(_REPLIES))}


def replied_with_the_text(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["sender_email"])
    return (
        message is not None
        and message.reply_to == params["id"]
        and says(message.body, params["text"], t=evidence.start.t)
    )


REPLY = task(
    "web/mail/reply",
    _('Reply to {sender}\'s email "{subject}" with: "{text}"'),
    params=a_message_and_a_reply,
    steps=[step(skills.REPLY(message="{id}", body="{text}"), check=replied_with_the_text)],
    max_steps=18,
    tags=["medium"],
    split="train",
)
FORWARD = task(
    "web/mail/forward",
    _('Forward the email "{subject}" from {sender} to {person}, without adding a note.'),
    params=picks.a_message_and_a_third_person,
    steps=[step(skills.FORWARD(message="{id}", to="{person}"), check=is_forwarded)],
    max_steps=20,
    tags=["medium"],
    split="test",
)


def looked_beyond_the_inbox(evidence: Evidence) -> bool:
    """The inbox is the first screen, and mail that has left it is most likely in the archive."""
    return looked_for(evidence, "{subject} {sender} {sender_email}".format_map(evidence.params), "archive")


FORWARD_MISSING = impossible_twin(
    FORWARD,
    "forward-missing",
    setup=picks.lose_the_message,
    look=[look("mail:/search?q={subject}"), look("mail:/folder/spam"), look("mail:/folder/trash")],
    reason=looked_beyond_the_inbox,
)


def a_note(rng: Random, t: Locale) -> Params:
    (person, copied), (subject, text) = rng.sample(colleagues(t), 2), rng.choice(_NOTES)
    in_copy = {"copied": copied.name, "copied_email": copied.email}
    return {"person": person.name, "email": person.email, **in_copy, "subject": subject, "text": text}


def note_is_sent(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"], cc=(params["copied_email"],))
    return is_note(message, params["subject"], params["text"], evidence.start.t)


COMPOSE = task(
    "web/mail/compose",
    _('Email {person}, with {copied} in Cc. The subject is "{subject}" and the message is "{text}".'),
    params=a_note,
    steps=[step(skills.SEND(body="{text}", to="{person}", cc="{copied}"), check=note_is_sent)],
    max_steps=24,
    tags=["medium"],
    split="train",
)
