"""Impress."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, same_text
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Slide
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import IMPRESS, desktop_task
from gui_gym.tasks.desktop.plans import deck_path, kickoff

Params = dict[str, Any]

_TITLES = (
    ("Priorities", "工作重点"),
    ("Where we stand", "当前进展"),
    ("Decisions", "待定事项"),
    ("In brief", "要点回顾"),
)
_POINTS = (
    ("Review in May", "五月复盘"),
    ("To be confirmed", "尚待确认"),
    ("Agreed with sales", "已与销售部商定"),
)
_ALL_SLIDES = ["files[{path}].content.slides"]


def _now(e: Evidence) -> Deck:
    deck: Deck = e.state.deck(e.params["path"])
    return deck


def _slide(e: Evidence, key: str = "") -> Slide:
    return _now(e).slides.get(key or str(e.params["number"]), Slide(""))


def a_slide(state: Home, rng: Random, t: Locale) -> Params:
    deck, number = state.deck(deck_path(t)), rng.randint(2, 6)
    place = rng.choice([other for other in range(2, 7) if other != number])
    slide = deck.slides[str(number)]
    return {
        **{
            "path": deck_path(t),
            "number": number,
            "title": slide.title,
            "last_line": slide.texts[-1],
            "place": place,
        },
        **{"new_title": t(*rng.choice(_TITLES)), "point": t(*rng.choice(_POINTS))},
    }


def show_slide(number: int) -> Moves:
    for _ in range(number - 1):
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
    for _ in range(abs(place - number)):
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


def _task(name: str, english: str, chinese: str, **fields: Any) -> Any:
    return desktop_task(
        f"impress/{name}",
        f"{english} Save the presentation.",
        f"{chinese}完成后保存演示文稿。",
        files=[kickoff],
        needs=[IMPRESS],
        start="impress {path}",
        params=a_slide,
        **fields,
    )


TASKS = [
    _task(
        "retitle",
        'Change the title of slide {number} to "{new_title}".',
        "把第 {number} 张幻灯片的标题改为“{new_title}”。",
        checkpoints=[slide_has_the_title],
        oracle=retitle,
        max_steps=18,
        tags=["easy"],
    ),
    _task(
        "delete-slide",
        'Delete the slide titled "{title}".',
        "删除标题为“{title}”的幻灯片。",
        checkpoints=[slide_is_gone],
        oracle=delete_slide,
        max_steps=20,
        tags=["easy"],
    ),
    _task(
        "hide-slide",
        'Hide the slide titled "{title}" from the slide show, without deleting it.',
        "隐藏标题为“{title}”的幻灯片，使它不参与放映，但不要删除。",
        checkpoints=[slide_is_hidden],
        oracle=hide_slide,
        max_steps=20,
        tags=["easy"],
        split="test",
    ),
    _task(
        "move-slide",
        'Move the slide titled "{title}" so that it becomes slide {place}.',
        "移动标题为“{title}”的幻灯片，使它成为第 {place} 张。",
        checkpoints=[slide_is_moved],
        allowed_side_effects=_ALL_SLIDES,
        oracle=move_slide,
        max_steps=35,
        tags=["medium"],
    ),
    _task(
        "add-slide",
        'After the slide titled "{title}", add a slide of the same layout, with the title "{new_title}" and '
        'the one point "{point}".',
        "在标题为“{title}”的幻灯片之后新建一张版式相同的，标题为“{new_title}”，正文只有一条：“{point}”。",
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
        'On the slide titled "{title}", add "{point}" as the last point.',
        "在标题为“{title}”的幻灯片上，把“{point}”添加为最后一条。",
        checkpoints=[point_is_added],
        oracle=add_point,
        max_steps=20,
        tags=["easy"],
    ),
]
