"""The phone or web page around a puzzle. All of it is fictional, and none of it reacts."""

from random import Random

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, FOOTER
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas, Color, hsl, mixed
from gui_gym.envs.shared.drawing.fonts import lettering, wrapped
from gui_gym.envs.shared.drawing.geometry import Rect

SIDE = 448

_BAR, _PADDING, _LINE, _TEXT = 28, 12, 18, 14
_SITES = ("shop", "tickets", "forum", "mail", "library", "travel", "jobs", "photos")
_HEADINGS = (
    *(_("Sign in"), _("Create account"), _("Checkout")),
    *(_("Reset password"), _("Post a reply"), _("Get a code")),
)


def surroundings(
    rng: Random, t: Locale, look: Look, instruction: str, has_footer: bool
) -> tuple[Canvas, Rect]:
    """The screen, with its origin where the board goes, and the instruction's place on it."""
    lines = wrapped(instruction, _TEXT, look.face, BOARD.width)
    above = len(lines) * _LINE + 2 * _PADDING - 4
    width, height = BOARD.width + 2 * _PADDING, above + (FOOTER if has_footer else BOARD).bottom + _PADDING
    screen, panel = (_phone if rng.random() < 0.5 else _web_page)(rng, t, width, height)
    screen.box(panel, look.paper, radius=look.radius)
    corner = round(panel.left + (panel.width - BOARD.width) / 2), round(panel.top + above)
    screen, ink = Canvas(screen.image, corner), look.ink
    heading = Rect(0, _PADDING - 4 - above, BOARD.width, -_PADDING)
    if rng.random() < 0.35:
        screen.box(heading.grown(5), look.accent, radius=min(look.radius, 6))
        ink = WHITE
    for row, line in enumerate(lines):
        screen.words((0, heading.top + (row + 0.5) * _LINE), line, ink)
    return screen, heading


def _phone(rng: Random, t: Locale, width: float, height: float) -> tuple[Canvas, Rect]:
    screen = _dimmed_form(rng, t, left=rng.randint(14, 24))
    screen.text((36, 14), f"{rng.randint(7, 22)}:{rng.randint(0, 59):02}", 13, WHITE, "round")
    for place, name in enumerate((rng.choice(["battery-full", "battery-medium"]), "wifi", "signal")):
        screen.icon((SIDE - 22 - 22 * place, 14), name, 16, WHITE)
    if rng.random() < 0.5:  # a sheet from the bottom edge
        return screen, Rect(0, max(SIDE - height - rng.randint(0, 24), _BAR), SIDE, SIDE + 24)
    return screen, _anywhere(rng, (SIDE - width) // 2, width, height)


def _web_page(rng: Random, t: Locale, width: float, height: float) -> tuple[Canvas, Rect]:
    screen = _dimmed_form(rng, t, left=rng.randint(20, 90))
    bar, ink = rng.choice([((226, 229, 234), INK), ((48, 50, 56), (220, 222, 228))])
    screen.fill(Rect(0, 0, SIDE, _BAR), bar)
    for place, name in enumerate(("arrow-left", "arrow-right", "rotate-cw")):
        screen.icon((16 + 22 * place, 14), name, 14, ink)
    screen.box(Rect(78, 4, SIDE - 12, _BAR - 4), mixed(bar, ink, 0.1), radius=10)
    screen.icon((92, 14), "lock", 11, ink)
    screen.words((104, 14), [lettering(f"{rng.choice(_SITES)}.example/verify", 12, "plain")], ink)
    return screen, _anywhere(rng, rng.randint(6, int(SIDE - width - 6)), width, height)


def _anywhere(rng: Random, left: float, width: float, height: float) -> Rect:
    top = _BAR + 2 + round(rng.random() * max(SIDE - height - _BAR - 6, 0))
    return Rect(left, top, left + width, top + height)


def _dimmed_form(rng: Random, t: Locale, left: int) -> Canvas:
    hue, dimming = rng.uniform(0, 360), rng.uniform(0.35, 0.65)

    def dim(color: Color) -> Color:
        return mixed(color, (0, 0, 0), dimming)

    screen = Canvas.blank((SIDE, SIDE), dim(hsl(hue, 0.3, 0.93)))
    screen.fill(Rect(0, 0, SIDE, 72), dim(hsl(hue, 0.55, 0.42)))
    screen.words((left, 50), [lettering(t(rng.choice(_HEADINGS)), 17, "bold")], dim(WHITE))
    for top in range(rng.randint(90, 120), 300, 62):
        screen.fill(Rect(left, top, left + rng.randint(50, 110), top + 7), dim(hsl(hue, 0.1, 0.6)))
        screen.fill(Rect(left, top + 14, SIDE - left, top + 46), dim(WHITE))
    screen.fill(Rect(left, 370, SIDE - left, 406), dim(hsl(hue, 0.55, 0.42)))
    return screen
