"""Steps that read comments."""

from collections.abc import Iterator
from typing import Any

from gui_gym.apps import Step, look
from gui_gym.tasks.apps.community.state import Community


def read_threads(site: Community[Any], post_id: str, place: str) -> Iterator[Step]:
    """Bring each comment at that `place` into view, and unfold its replies."""
    for comment, replies in site.threads(post_id):
        yield look(place, replies[-1].text, open=comment.id) if replies else look(place, comment.text)
