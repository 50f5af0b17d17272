"""Scale, place and line up logos."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.apps.people import me
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.moves import save_and_finish
from gui_gym.tasks.real_apps.artwork.authoring import INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.markup import GRAY, badges, block, document, label, layer
from gui_gym.tasks.real_apps.inkscape import moves
from gui_gym.tasks.real_apps.inkscape.checks import before, box_of, corner, is_placed, moved_parts

_CARD, _BANNER = "Documents/Business card.svg", "Documents/Sponsors.svg"
_BANNER_PAGE = (900, 400)
_SIZES = (70, 80, 90, 100, 110, 120)


def business_card(home: Home, rng: Random, t: Locale) -> None:
    page, logos = (rng.choice((680, 700, 720, 740)), 400), badges(rng, 3)
    texts = (
        label("name", me(t).name, 50, 110, 34, bold=True),
        label("role", rng.choice(("Event planner", "Studio manager", "Head of sales")), 50, 148, 20, GRAY),
        label("phone", f"555-01{rng.randint(10, 99)}", 50, 200, 18),
    )
    ground = block("paper", "#f4f1ea", 0, 0, *page), block("edge", logos[0].color, 0, 0, 16, page[1])
    placed = (badge.at(50 + 100 * index, 280, 72) for index, badge in enumerate(logos))
    home.write(
        _CARD, document(page, layer("Paper", *ground, is_locked=True), layer("Front", *texts, *placed))
    )
    home.facts.update(page=page, logos=logos)


def a_corner(state: Home, rng: Random) -> Params:
    badge, size, margin = (
        rng.choice(state.facts["logos"]),
        rng.choice(_SIZES[3:]),
        rng.choice((24, 30, 36, 40)),
    )
    (width, height), side = state.facts["page"], rng.choice(("top", "bottom"))
    parts = state.drawing(_CARD).group(badge.id)
    return {
        **{"path": _CARD, "page": (width, height), "sign": badge.sign, "size": size, "margin": margin},
        **{"side": side, "group": badge.id, "parts": list(parts), "box": box_of(parts)},
        "at": (width - margin - size, margin if side == "top" else height - margin - size),
    }


def _scale(e: Evidence) -> float:
    left, _, right, _ = e.params["box"]
    return float(e.params["size"] / (right - left))


def logo_is_scaled(e: Evidence) -> bool:
    return is_placed(e, e.params["group"], corner(e, e.params["group"]), _scale(e))


def logo_is_in_the_corner(e: Evidence) -> bool:
    return is_placed(e, e.params["group"], e.params["at"], _scale(e))


def place_logo(
    screen: DesktopScreen, page: tuple[int, int], box: Box, size: int, at: tuple[int, int]
) -> Moves:
    yield actions.key("ctrl+shift+d")  # which shows the page's size
    yield actions.key("alt+f4")
    yield from moves.click(screen, page, moves.middle(box))
    for field, value in zip("WHXY", (size, size, *at), strict=True):
        yield from moves.set_field(screen, field, value)
    yield from save_and_finish()


def sponsor_banner(home: Home, rng: Random, t: Locale) -> None:
    logos, sizes = badges(rng, 5), rng.sample(_SIZES, 5)
    # The first gap is narrow and the last wide, or the other way, so that none starts as it should be.
    lefts = rng.choice(((50, 180, 320, 470, 730), (50, 300, 450, 590, 730)))
    tops = shuffled(rng, (100, 112, 185, 200, 215))
    placed = [
        badge.at(left, top, size) for badge, left, top, size in zip(logos, lefts, tops, sizes, strict=True)
    ]
    ground = (
        block("paper", "#fdfbf5", 0, 0, *_BANNER_PAGE),
        label("title", "With thanks to our sponsors", 450, 58, 30, anchor="middle", bold=True),
        label(
            "event",
            f"Riverside {rng.choice(('Run', 'Fair', 'Regatta'))} 2026",
            450,
            372,
            18,
            GRAY,
            anchor="middle",
        ),
    )
    home.write(
        _BANNER, document(_BANNER_PAGE, layer("Paper", *ground, is_locked=True), layer("Logos", *placed))
    )
    home.facts["logos"] = logos


def a_row(state: Home, rng: Random) -> Params:
    groups = [badge.id for badge in state.facts["logos"]]
    parts = [key for group in groups for key in state.drawing(_BANNER).group(group)]
    return {"path": _BANNER, "groups": groups, "parts": parts}


def _boxes(e: Evidence) -> dict[str, Box]:
    return {group: box_of(before(e).group(group)) for group in e.params["groups"]}


def logos_are_centered(e: Evidence) -> bool:
    return all(
        is_placed(e, group, (corner(e, group)[0], (_BANNER_PAGE[1] - bottom + top) / 2))
        for group, (_, top, _, bottom) in _boxes(e).items()
    )


def gaps_are_equal(e: Evidence) -> bool:
    boxes = list(_boxes(e).values())
    widths = [right - left for left, _, right, _ in boxes]
    gap = (boxes[-1][2] - boxes[0][0] - sum(widths)) / (len(boxes) - 1)
    return all(
        is_placed(e, group, (boxes[0][0] + sum(widths[:index]) + gap * index, corner(e, group)[1]))
        for index, group in enumerate(e.params["groups"])
    )


def line_up(screen: DesktopScreen) -> Moves:
    yield actions.key("ctrl+a")
    yield actions.key("ctrl+shift+a")
    yield from screen.choose(None, "Page", near="Relative to")
    yield from screen.click("Center on horizontal axis", role="button")
    yield from screen.click("Distribute horizontally with even horizontal gaps.", role="button")
    yield from save_and_finish()


TASKS = [
    graphics_task(
        "inkscape/place-logo",
        "On this card, scale the logo with the {sign} to a width of {size} px, keeping its proportions. "
        "Move it to the {side} right corner, {margin} px from both edges of the page, and save the file.",
        files=[business_card],
        needs=[INKSCAPE],
        start="inkscape '{path}'",
        params=a_corner,
        checkpoints=[logo_is_scaled, Checkpoint(logo_is_in_the_corner, requires=[logo_is_scaled])],
        allowed_side_effects=[moved_parts],
        oracle=place_logo,
        max_steps=35,
        tags=["medium"],
        split="test",
    ),
    graphics_task(
        "inkscape/line-up",
        "Put the five logos in a row, each centered between the top and the bottom of the page, with equal "
        "gaps between them. Keep their sizes and their order, don't move the outer two sideways, and save "
        "the file.",
        files=[sponsor_banner],
        needs=[INKSCAPE],
        start="inkscape {path}",
        params=a_row,
        checkpoints=[logos_are_centered, gaps_are_equal],
        allowed_side_effects=[moved_parts],
        oracle=line_up,
        max_steps=40,
        tags=["medium"],
    ),
]
