"""Whether an episode has looked where a lost message would be."""

from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

from gui_gym import Evidence
from gui_gym.apps.looking import is_a_search, visited
from gui_gym.tasks.apps.mail.functions import holds_every_word


def looked_for(evidence: Evidence, known: str, folder: str) -> bool:
    """Whether it opened the folder, or searched it for words of `known`, which would have found the mail."""
    return visited(evidence, f"mail:/folder/{folder}") or any(
        (not text or is_a_search(text)) and holds_every_word(known, text)
        for text in _searches(evidence, folder)
    )


def _searches(evidence: Evidence, folder: str) -> Iterator[str]:
    for event in evidence.events:
        if event.kind == "visit" and event.name.startswith("mail:/search?"):
            yield from parse_qs(urlsplit(event.name).query).get("q", ())
        if event.kind == "call" and event.name == "mail_search" and event.data["folder"] in (None, folder):
            yield event.data["text"]
    if evidence.url == "mail:/search":  # the phone searches as one types, so the words are only on its screen
        yield from filter(str.strip, evidence.typed())
