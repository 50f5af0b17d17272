"""Steps that several tasks share, also those of other apps."""

from functools import partial

from gui_gym.apps import look
from gui_gym.tasks.apps.tracker.skills import issues

# To the issue with the task's `id` by way of its project's board, as for someone who knows only its title.
OPEN_BOARD = look(lambda id: f"tracker:/board/{id.partition('-')[0]}")
OPEN_CARD = [OPEN_BOARD, look("tracker:/issue/{id}")]

# Takes the fields that `picks.new_issue_fields` draws, and then those that a task adds.
FILE_ISSUE = partial(
    issues.CREATE,
    project="{project_id}",
    assignee="{member}",
    priority="{priority_id}",
    labels=["{label_id}"],
    due="{due}",
)
