"""Draw every screen of the phone's apps on one sheet: `python docs/contact_sheet.py OUT.png [APP ...]`."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

import gui_gym
from gui_gym.apps import get_device
from gui_gym.apps.devices import device_for
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.display import HEIGHT, WIDTH, borrowed
from gui_gym.envs.android.intents import overlay
from gui_gym.envs.android.painter import paint
from gui_gym.envs.android.session import Interruption
from gui_gym.envs.android.tour import Stop, screens
from gui_gym.envs.shared.browser.shared import BrowserLease

GAP = 8


def beyond_any_control(home: Stop) -> Iterator[Stop]:
    """The system's screens that a gesture or an interruption brings."""
    for intent in (overlay("shade", expanded=True), overlay("recents")):
        phone = home.copy().phone
        phone.launch("calendar")
        phone.launch("gallery")
        phone.perform([intent], paint(phone).canvas)
        yield Stop.at(phone)
    for kind in ("ad", "permission", "slow", "login", "network"):
        phone = home.copy().phone
        phone.launch("shop")
        phone.session.interruptions["shop"] = Interruption(kind, phone.world.now, 0)
        yield Stop.at(phone)


def frames(name: str, locale: str, seed: int, is_largest: bool) -> list[Image.Image]:
    phone = boot(device_for("android", name), seed, gui_gym.Locale(locale))
    if is_largest:
        phone.system.font_scale, phone.system.density = 1.3, 1.1
    phone.home()
    phone.launch(name)
    stops = list(screens(phone).values())
    if name == "system":
        stops += beyond_any_control(stops[0])
    drawn = []
    for stop in stops:
        with borrowed(LEASE.connection(), None, (WIDTH, HEIGHT)) as display:
            display.show(stop.phone, stop.picture, (WIDTH, HEIGHT))
            drawn.append(Image.fromarray(display.capture()))
    return drawn


def main(
    out: Path,
    apps: Annotated[list[str] | None, typer.Argument(help="Default: all. 'system' is the launcher.")] = None,
    locale: str = "en",
    seed: Annotated[int, typer.Option(help="Each further app gets the next, and so another look.")] = 0,
    largest: Annotated[bool, typer.Option(help="The largest font and density.")] = False,
    columns: int = 6,
    scale: float = 0.7,
) -> None:
    names = apps or ["system", *get_device("phone-v0").apps]
    images = [image for n, name in enumerate(names) for image in frames(name, locale, seed + n, largest)]
    width, height = round(WIDTH * scale), round(HEIGHT * scale)
    size = columns * (width + GAP) + GAP, math.ceil(len(images) / columns) * (height + GAP) + GAP
    sheet = Image.new("RGB", size, "#80868b")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        corner = GAP + column * (width + GAP), GAP + row * (height + GAP)
        sheet.paste(image.resize((width, height), Image.Resampling.LANCZOS), corner)
    sheet.save(out)
    print(f"{len(images)} screens")


if __name__ == "__main__":
    LEASE = BrowserLease()
    typer.run(main)
