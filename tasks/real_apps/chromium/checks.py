"""What checkpoints on Chromium share."""

from collections.abc import Mapping

from gui_gym import Evidence
from gui_gym.apps import same_text
from gui_gym.tasks.real_apps.chromium.intranet import browser_of
from gui_gym.tasks.real_apps.chromium.markup import HOST


def was_sent(e: Evidence, action: str, wanted: Mapping[str, str]) -> bool:
    """Whether this form was sent, with just these fields."""
    return any(
        form.action == f"{HOST}/{action}"
        and form.fields.keys() == wanted.keys()
        and all(same_text(form.fields[name], value) for name, value in wanted.items())
        for form in browser_of(e.state).forms.values()
    )
