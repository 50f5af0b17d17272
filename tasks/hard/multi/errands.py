"""An errand has its material on several devices. This is how one is planted, read, judged and declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, Params, Step, World, _, question
from gui_gym.apps.world import Draft
from gui_gym.core.task import call_with
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, IMAGES
from gui_gym.tasks.desktop.checks import answer_is_number
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.hard.android.cases import Case, Sight, seen
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Job
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.multi.authoring import multi_task, on_desktop

_SAVE = _("{text} Save the workbook under the same name and in the same format, and change nothing else.")


class Errand(Case):
    """A case on the phone, with a job's folder on the desktop and `pages` to read in the browser."""

    def __init__(self, world: World, seed: int, folder: str) -> None:
        super().__init__(world, seed)
        self.job, self.pages = Job(world.desktop, world.t, world.t(folder)), list[str]()

    def sheet(self, title: str, header: str, rows: Sequence[Sequence[Any]]) -> None:
        """A workbook to read. It is two weeks old, so the phone's messages about it are newer."""
        path = self.job.add(title, Workbook.of({title: table(header, rows)}))
        self.job.home.times[path] = self.ago(14)


@dataclass(frozen=True)
class Edit:
    """What each of an errand's `items` needs. `steps` and `is_done` take a world and that item's values."""

    name: str
    play: Callable[..., Moves]  # MultiScreen.on_phone or MultiScreen.on_browser
    steps: Callable[..., Iterable[Step]]
    is_done: Callable[..., object]


def _has_fields(world: World, id: str, **fields: Any) -> bool:
    issue = TRACKER.of(world).issues.get(id)
    return issue is not None and all(getattr(issue, name) == value for name, value in fields.items())


UPDATE_ISSUE = Edit("issue", MultiScreen.on_browser, scenes.update_issue, _has_fields)


@dataclass(frozen=True)
class Family:
    """Declares templates whose files are in one `folder` of the desktop's documents.

    A template's `plant` fills an errand, and gives the parameters. `enter` is the oracle's way into a site,
    and `allowed` has what that changes.
    """

    folder: str
    split: str
    tags: Sequence[str] = ()
    enter: Callable[..., Moves] | None = None
    allowed: Sequence[Any] = ()

    def edits(
        self,
        name: str,
        instruction: str,
        plant: Callable[[Errand], Params],
        edit: Edit,
        count: int,
        read_news: Step | None = None,
        **fields: Any,
    ) -> TaskSpec:
        """With a checkpoint for each item. The oracle takes `read_news` after the first."""

        def is_done(e: Evidence, index: int) -> bool:
            return bool(edit.is_done(e.state, **e.params["items"][index]))

        def work(screen: MultiScreen, state: World, items: Sequence[Params]) -> Moves:
            for index, item in enumerate(items):
                yield from edit.play(screen, *edit.steps(state, **item))
                if read_news and not index:
                    yield from edit.play(screen, read_news)
            yield actions.done()

        checkpoints = verdicts.each(edit.name, count, is_done)
        return self._task(name, instruction, plant, work, checkpoints=checkpoints, **fields)

    def form(
        self, name: str, instruction: str, plant: Callable[[Errand], Params], rows: int, **fields: Any
    ) -> TaskSpec:
        """For a job with a `form`, which the oracle reads with the other files and fills in last."""
        return self._task(
            name,
            Translated(instruction, _SAVE),
            plant,
            _fill_in,
            allowed=[f"desktop.{verdicts.FORM_CELLS}"],
            checkpoints=[*map(on_desktop, verdicts.each("row", rows, verdicts.entry_is_right))],
            **fields,
        )

    def question(self, name: str, text: str, plant: Callable[[Errand], Params], **fields: Any) -> TaskSpec:
        """For an errand whose `answer` is a number."""
        asked = question(text, _("the number"))
        return self._task(
            name, asked, plant, _tell, checkpoints=[answer_is_number], tags=["question"], **fields
        )

    def _task(
        self,
        name: str,
        instruction: str | Mapping[str, str],
        plant: Callable[[Errand], Params],
        work: Callable[..., Moves],
        allowed: Sequence[str] = (),
        tags: Sequence[str] = (),
        **fields: Any,
    ) -> TaskSpec:
        """The parameters come from planting the errand in a copy of the world. The set-up plants it again."""

        def params(state: World, rng: Random) -> Params:
            errand = Errand(Draft(original=state), seed := rng.getrandbits(32), self.folder)
            drawn = plant(errand)
            return {
                **drawn,
                **errand.job.params,
                "case": seed,
                "sights": errand.sights,
                "pages": errand.pages,
            }

        def setup(state: World, case: int) -> None:
            plant(Errand(state, case, self.folder))

        def oracle(screen: MultiScreen, state: World, **values: Any) -> Moves:
            parts: list[Callable[..., Moves] | None] = [_read_all, self.enter, _read_pages, work]
            for part in filter(None, parts):
                yield from call_with(part, screen, state=state, **values)

        return multi_task(
            f"hard/{name}",
            instruction,
            params=params,
            setup=setup,
            oracle=oracle,
            allowed_side_effects=[*self.allowed, *allowed],
            needs=[FILES, EDITOR, IMAGES, CALC],
            channels=("screen",),
            difficulties=["hard"],
            split=self.split,
            tags=["hard", "long", *self.tags, *tags],
            **fields,
        )


def _read_all(
    screen: MultiScreen, state: World, t: Locale, folder: str, sights: Sequence[Sight], path: str = ""
) -> Moves:
    yield actions.switch_device("desktop")
    yield actions.open("files")
    yield from moves.list_folder(folder)
    yield from tours.read_all(screen.desktop, state.desktop, t, folder, path)
    yield from screen.on_phone(*seen(state, sights))


def _read_pages(screen: MultiScreen, state: World, pages: Sequence[str]) -> Moves:
    for place in pages:
        yield from screen.on_browser(scenes.read(state, place))


def _fill_in(screen: MultiScreen, sheet: str, cells: Sequence[str], values: Sequence[object]) -> Moves:
    yield actions.switch_device("desktop")
    yield from moves.put(f"${sheet}.{cells[0]}", "\n".join(map(str, values)))
    yield from moves.save_and_finish()


def _tell(screen: MultiScreen, answer: int) -> Moves:
    yield actions.done(str(answer))
