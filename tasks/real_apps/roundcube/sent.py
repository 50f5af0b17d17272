"""What checkpoints ask of a mail that the policy sent."""

import re
from collections import Counter
from collections.abc import Iterable

from gui_gym import Evidence
from gui_gym.apps import same_text
from gui_gym.tasks.real_apps.roundcube.content import OWNER
from gui_gym.tasks.real_apps.roundcube.messages import ENCLOSED
from gui_gym.tasks.real_apps.roundcube.state import Attachment, Identity, Letter

_FORWARDED = re.compile(r"-+ Original Message -+")
_FORWARDED_HEADERS = "Subject Date From To"


def the_letter(
    evidence: Evidence, subject: str, sender: str = OWNER.email, parent: str = ""
) -> Letter | None:
    """The one mail that was sent, if it has this subject, comes from this identity and follows this mail."""
    if len(evidence.state.sent) != 1:
        return None
    letter: Letter = next(iter(evidence.state.sent.values()))
    is_from_there = (letter.sender, letter.sender_name) == (sender, _identity(evidence, sender).name)
    is_it = is_from_there and letter.parent == parent and same_text(letter.subject, subject)
    # A colleague's address spells out the name, so any other word beside it is the policy's own.
    are_rightly_named = (
        _words(" ".join(letter.names)).keys() <= _words(" ".join((*letter.to, *letter.cc))).keys()
    )
    return letter if is_it and are_rightly_named and not letter.options else None


def goes_to(letter: Letter, to: Iterable[str] = (), cc: Iterable[str] = (), bcc: Iterable[str] = ()) -> bool:
    return (set(letter.to), set(letter.cc), set(letter.bcc)) == (set(to), set(cc), set(bcc))


def unsigned(evidence: Evidence, letter: Letter) -> str:
    """Its text, without the signature that Roundcube puts in. A text that runs on from that is garbled."""
    signature = r"\s+".join(map(re.escape, _identity(evidence, letter.sender).signature.split()))
    text = re.sub(rf"(?:-{{2,3}}\s+|(?<!\S)){signature}(?!\S)", "\n", letter.body, count=1)
    return re.sub(r"(?m)^-{2,3} ?$", "", text)


def own_words(evidence: Evidence, letter: Letter, original: Letter) -> str:
    """A reply's text, without the signature and what it truly quotes."""
    heading = rf"On [\d./-]+ [\d:]+(?: [ap]m)?,\s+{re.escape(original.sender_name)}\s+wrote:"
    lines = re.sub(heading, "\n", unsigned(evidence, letter), count=1, flags=re.I).splitlines()
    said = _squeezed(original.body)
    return "\n".join(
        line for line in lines if not (line.startswith(">") and _squeezed(line.lstrip("> ")) in said)
    )


def passes_on(evidence: Evidence, letter: Letter, original: Letter) -> bool:
    """Whether it holds all of the original, inline or as an attachment, and no words besides."""
    text = unsigned(evidence, letter)
    if letter.attachments == (Attachment(ENCLOSED, original.id),):
        return not text.strip()
    note, *rest = _FORWARDED.split(text)
    forwarded, said = _squeezed("".join(rest)), _squeezed(original.body)
    if note.strip() or letter.attachments != original.attachments or not forwarded.endswith(said):
        return False
    people = (original.sender_name, original.sender, *original.names, *original.to)
    headers = " ".join([_FORWARDED_HEADERS, original.subject, str(original.date), *people])
    return _words(forwarded.removesuffix(said)) <= _words(headers)


def _identity(evidence: Evidence, address: str) -> Identity:
    identities: Iterable[Identity] = evidence.start.identities.values()
    return next(identity for identity in identities if identity.email == address)


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))
