"""What long generated tasks need to know of the bundled apps. See docs/generation.md."""

import json
from pathlib import Path

from gui_gym.apps.task_file.sources import Manner

MEASURED_STEPS = Path(__file__).with_name("steps.json")

MANNER = Manner(
    alone=[
        # The phone may be offline afterwards.
        *("settings.wifi", "settings.mobile-data", "settings.airplane-mode", "settings.*-network"),
        # All else takes more scrolling afterwards.
        *("settings.font-size", "settings.display-size"),
        # It goes on running, and may ring.
        *("clock.add-*timer", "clock.start-*", "dialer.call*", "dialer.dial"),
        # It changes or takes away records that it does not name.
        *("*.empty-trash", "*.delete-label", "files.*-folder", "shop.check-out"),
        *("tracker.complete-sprint", "tracker.delete-sprint"),
    ],
    steps=json.loads(MEASURED_STEPS.read_bytes()),
)
