"""Impress."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, _, same_text
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Slide
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import IMPRESS, desktop_task
from gui_gym.tasks.desktop.plans import deck_path, kickoff

Params = dict[str, Any]

_TITLES = (
    _("Priorities"),
    _("Where we stand"),
    _("Decisions"),
    _("In brief"),
)
_POINTS = (
    _("Review in May"),
    _("To be confirmed"),
    _("Agreed with sales"),
)
_ALL_SLIDES = ["files[{path}].content.slides"]


def _now(e: Evidence) -> Deck:
    deck: Deck = e.state.deck(e.params["path"])
    return deck


def _slide(e: Evidence, key: str = "") -> Slide:
    return _now(e).slides.get(key or str(e.params["number"]), Slide(""))


def a_slide(state: Home, rng: Random, t: Locale) -> Params:
    deck = state.deck(deck_path(t))
    number = rng.randint(2, len(deck.slides) - 1)
    place = rng.choice([other for other in range(2, len(deck.slides)) if 0 < abs(other - number) <= 4])
    slide = deck.slides[str(number)]
    return {
        **{
            "path": deck_path(t),
            "number": number,
            "title": slide.title,
            "last_line": slide.texts[-1],
            "place": place,
        },
        **{"new_title": t(rng.choice(_TITLES)), "point": t(rng.choice(_POINTS))},
    }


def show_slide(number: int) -> Moves:
    for _press in range(number - 1):
        yield actions.key("pagedown")


def slide_has_the_title(e: Evidence) -> bool:
    return same_text(_slide(e).title, e.params["new_title"])


def retitle(screen: DesktopScreen, title: str, new_title: str) -> Moves:
    yield from moves.fill_blanks({title: new_title})
    yield from moves.save_and_finish()


def slide_is_gone(e: Evidence) -> bool:
    return bool(_now(e).slides) and str(e.params["number"]) not in _now(e).slides


def slide_command(screen: DesktopScreen, t: Locale, number: int, *command: str) -> Moves:
    yield from show_slide(number)
    yield from screen.menu(t("Slide"), *command)


def delete_slide(screen: DesktopScreen, t: Locale, number: int) -> Moves:
    yield from slide_command(screen, t, number, t("Delete Slide"))
    yield from moves.save_and_finish()


def slide_is_hidden(e: Evidence) -> bool:
    return _slide(e).is_hidden


def hide_slide(screen: DesktopScreen, t: Locale, number: int) -> Moves:
    yield from slide_command(screen, t, number, t("Hide Slide"))
    yield from moves.save_and_finish()


def slide_is_moved(e: Evidence) -> bool:
    wanted = e.start.deck(e.params["path"]).meanings
    wanted.insert(e.params["place"] - 1, wanted.pop(e.params["number"] - 1))
    return bool(_now(e).meanings == wanted)


def move_slide(screen: DesktopScreen, t: Locale, number: int, place: int) -> Moves:
    yield from show_slide(number)
    command = t("Slide Up") if place < number else t("Slide Down")
    for _press in range(abs(place - number)):
        yield from screen.menu(t("Slide"), t("Move"), command)
    yield from moves.save_and_finish()


def new_slide_has_the_title(e: Evidence) -> bool:
    added = _slide(e, f"{e.params['number']}+1")
    neighbour = e.start.deck(e.params["path"]).slides[str(e.params["number"])]
    is_alike = replace(added.since(neighbour), title=neighbour.title, lines=neighbour.lines) == neighbour
    return is_alike and same_text(added.title, e.params["new_title"])


def new_slide_has_the_point(e: Evidence) -> bool:
    texts = _slide(e, f"{e.params['number']}+1").texts
    return len(texts) == 1 and same_text(texts[0], e.params["point"])


def add_slide(screen: DesktopScreen, t: Locale, number: int, new_title: str, point: str) -> Moves:
    yield from slide_command(screen, t, number, t("New Slide"))
    for text in (new_title, point):
        yield actions.key("ctrl+enter")
        yield actions.type(text)
    yield from moves.save_and_finish()


def point_is_added(e: Evidence) -> bool:
    count = len(e.start.deck(e.params["path"]).slides[str(e.params["number"])].lines)
    point = _slide(e).lines.get(f"{count}+1", "")
    is_in_the_list = any(box.text.endswith(f"\n{point}") for box in _slide(e).boxes.values())
    return is_in_the_list and same_text(point, e.params["point"])


def add_point(screen: DesktopScreen, last_line: str, point: str) -> Moves:
    yield from moves.find(last_line)
    yield actions.key("end")
    yield actions.type(f"\n{point}")
    yield from moves.save_and_finish()


def _task(name: str, instruction: str, **fields: Any) -> Any:
    return desktop_task(
        f"impress/{name}",
        Translated(instruction, _("{text} Save the presentation.")),
        files=[kickoff],
        needs=[IMPRESS],
        start="impress {path}",
        params=a_slide,
        **fields,
    )


TASKS = [
    _task(
        "retitle",
        _('Change the title of slide {number} to "{new_title}".'),
        checkpoints=[slide_has_the_title],
        oracle=retitle,
        max_steps=18,
        tags=["easy"],
    ),
    _task(
        "delete-slide",
        _('Delete the slide titled "{title}".'),
        checkpoints=[slide_is_gone],
        oracle=delete_slide,
        max_steps=20,
        tags=["easy"],
    ),
    _task(
        "hide-slide",
        _('Hide the slide titled "{title}" from the slide show, without deleting it.'),
        checkpoints=[slide_is_hidden],
        oracle=hide_slide,
        max_steps=20,
        tags=["easy"],
        split="test",
    ),
    _task(
        "move-slide",
        _('Move the slide titled "{title}" so that it becomes slide {place}.'),
        checkpoints=[slide_is_moved],
        allowed_side_effects=_ALL_SLIDES,
        oracle=move_slide,
        max_steps=35,
        tags=["medium"],
    ),
    _task(
        "add-slide",
        _(
            'After the slide titled "{title}", add a slide of the same layout, with the '
            'title "{new_title}" and '
            'the one point "{point}".'
        ),
        checkpoints=[
            new_slide_has_the_title,
            Checkpoint(new_slide_has_the_point, requires=[new_slide_has_the_title]),
        ],
        oracle=add_slide,
        max_steps=30,
        tags=["medium"],
        split="test",
    ),
    _task(
        "add-point",
        _('On the slide titled "{title}", add "{point}" as the last point.'),
        checkpoints=[point_is_added],
        oracle=add_point,
        max_steps=20,
        tags=["easy"],
    ),
]
