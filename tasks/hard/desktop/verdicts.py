"""What the checkpoints of hard templates share."""

from collections.abc import Callable, Iterator
from functools import partial

from gui_gym import Checkpoint, Evidence
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.tasks.desktop.checks import holds
from gui_gym.tasks.desktop.moves import name_of

FORM_CELLS = "files[{path}].content.sheets[{sheet}].cells[{cells}]"


def each(item: str, count: int, check: Callable[..., bool]) -> list[Checkpoint]:
    """One for each item. `check` takes the evidence and the item's `index`."""
    return [Checkpoint(partial(check, index=n), name=f"{item}_{n + 1}_is_right") for n in range(count)]


def entry_is_right(e: Evidence, index: int) -> bool:
    return holds(
        e, e.params["path"], e.params["sheet"], {e.params["cells"][index]: e.params["values"][index]}
    )


def unhidden(e: Evidence) -> Iterator[str]:
    """Rows and sheets that were shown in order to be read may stay so."""
    for path, file in e.start.files.items():
        for name, before in file.content.sheets.items() if isinstance(file.content, Workbook) else ():
            yield f"files[{path}].content.sheets[{name}].is_hidden -> False"
            if {*e.state.workbook(path)[name].hidden} < {*before.hidden}:
                yield f"files[{path}].content.sheets[{name}].hidden"


def has_read(e: Evidence, path: str) -> bool:
    """Whether a text that fits on one screen is open in the window in front."""
    return name_of(path) in e.url and any(e.start.text(path).texts[-1] in text for text in e.typed())
