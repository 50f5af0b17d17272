"""Pictures of receipts. Nothing but their pixels says what is on them."""

import io
import subprocess
from dataclasses import dataclass
from datetime import date
from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageFont

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import day, pictures

_SHOPS = (
    *(_("City Taxi"), _("Maple Cafe"), _("Hotel Aurora")),
    *(_("Rail Express"), _("Paper Corner"), _("Noodle House")),
)


@dataclass(frozen=True)
class Receipt:
    shop: str
    day: date
    cents: int


def receipts_folder(t: Locale) -> str:
    return f"{pictures(t)}/{t('Receipts')}"


def receipts(home: Home, rng: Random, t: Locale) -> None:
    for number, shop in zip(rng.sample(range(1000, 9999), 4), rng.sample(_SHOPS, 4), strict=True):
        receipt = Receipt(t(shop), day(-rng.randint(1, 25), t), rng.randint(450, 18000))
        path = f"{receipts_folder(t)}/IMG_{number}.png"
        home.write(path, _picture(receipt, t))
        home.facts[path] = receipt


def _picture(receipt: Receipt, t: Locale) -> bytes:
    picture, tax = Image.new("L", (420, 460), 250), round(receipt.cents * 0.06)
    pen = ImageDraw.Draw(picture)
    pen.text((210, 60), receipt.shop, 20, font(t, 38), anchor="mm")
    pen.text((210, 115), receipt.day.isoformat(), 70, font(t, 24), anchor="mm")
    lines = (
        (t("Subtotal"), receipt.cents - tax),
        (t("Tax"), tax),
        (t("TOTAL"), receipt.cents),
    )
    for row, (label, cents) in enumerate(lines):
        pen.text((40, 210 + 70 * row), label, 20, font(t, 28), anchor="lm")
        # Calc in Chinese takes one of the two yuan signs for text, and they look the same.
        pen.text((380, 210 + 70 * row), t(t.money(cents), f"{cents / 100:.2f}"), 20, font(t, 28), anchor="rm")
    pen.line((40, 315, 380, 315), 20, 2)
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def font(t: Locale, size: int) -> ImageFont.FreeTypeFont:
    return _font(t(_("DejaVu Sans", "setting: a font, as fc-match takes it")), size)


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    command = ["fc-match", "--format=%{index} %{file}", name]
    index, path = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(" ", 1)
    return ImageFont.truetype(path, size, int(index))
