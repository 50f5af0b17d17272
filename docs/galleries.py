"""Draw the galleries of the synthetic envs: `python docs/galleries.py`."""

from itertools import groupby
from pathlib import Path

import gymnasium as gym
from PIL import Image, ImageDraw

import gui_gym
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas

IMAGES = Path(__file__).with_name("images")
TILE, CAPTION, GAP = 336, 24, 6


def sheet(tiles: list[tuple[str, Image.Image]], columns: int) -> Image.Image:
    width, height = tiles[0][1].width + GAP, tiles[0][1].height + CAPTION
    canvas = Canvas.blank((columns * width, -(-len(tiles) // columns) * height), WHITE)
    for index, (caption, image) in enumerate(tiles):
        x, y = index % columns * width, index // columns * height
        canvas.paste(image, (x, y))
        canvas.text((x + image.width / 2, y + height - CAPTION / 2), caption, 13, face="plain")
    return canvas.image


def captchas() -> None:
    envs = [gym.make("GUI/Captcha-v0", locale=locale) for locale in ("en", "en", "en", "zh")]
    for family, names in groupby(gui_gym.list_tasks("captcha/*"), lambda name: name.split("/")[1]):
        tiles = []
        for seed, name in enumerate(names):
            screenshot = envs[seed % 4].reset(seed=seed, options={"task": name})[0]["screenshot"]
            tiles.append((name.split("/")[2], Image.fromarray(screenshot).resize((TILE, TILE))))
        columns = 3 if len(tiles) in (3, 5, 6, 9) else 4
        sheet(tiles, columns).save(IMAGES / f"captcha-{family}.webp", quality=70)


def screens() -> None:
    tiles = []
    with gym.make("GUI/Grounding-v0") as env:
        for seed, name in enumerate(gui_gym.list_tasks("grounding/*/text")):
            task = name.replace("text", ("icon", "function", "position", "text")[seed % 4])
            observation, _ = env.reset(seed=seed, options={"task": task})
            image, box = Image.fromarray(observation["screenshot"]), env.unwrapped.episode.params["box"]
            corners = [edge * side for edge, side in zip(box, image.size * 2, strict=True)]
            ImageDraw.Draw(image).rectangle(corners, outline="red", width=4)
            tiles.append((f"{name.split('/')[1]}: {observation['instruction']}", image.resize((560, 315))))
    sheet(tiles, 3).save(IMAGES / "grounding.webp", quality=75)


if __name__ == "__main__":
    captchas()
    screens()
