"""Near misses and other right results in GIMP's and Inkscape's tasks, as files and without a desktop."""

import io
import re

import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageEnhance, ImageOps
from pptx.oxml.ns import qn
from pptx.util import Inches

from gui_gym.envs.desktop.files.home import parsed
from gui_gym.tasks.real_apps.artwork.painting import logo
from gui_gym.tasks.real_apps.gimp import poster, xcf
from support.homes import Attempt, edited


def encoded(image, kind="PNG", **options):
    (image.convert("RGB") if kind == "JPEG" else image).save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def passes(attempt, path, data):
    """With this file saved, as the home's reader gives it."""
    attempt.home.files[path] = parsed(path, data).since(attempt.start.files.get(path) or parsed(path, b""))
    return attempt.solved


def exports(attempt, image, kind="PNG", **options):
    return passes(attempt, attempt.params["target"], encoded(image, kind, **options))


def original(attempt, name="path"):
    return attempt.start.picture(attempt.params[name]).image


def drawn_on(image, color, *boxes):
    pen = ImageDraw.Draw(image := image.convert("RGB"), "RGBA")
    for box in boxes:
        pen.rectangle(box, color)
    return image


def padded(box, by):
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def test_a_web_copy_is_the_whole_photo_at_its_size_and_quality():
    attempt = Attempt("gimp/web-copy")
    photo, width, quality = original(attempt), attempt.params["width"], attempt.params["quality"]
    size, half = (width, width * 3 // 4), (width // 2, width * 3 // 8)
    other = attempt.start.picture(
        next(path for path in attempt.params["paths"] if path != attempt.params["path"])
    )
    for way in (Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS):
        assert exports(attempt, photo.resize(size, way), "JPEG", quality=quality)
    right = photo.resize(size)
    assert not exports(attempt, right, "JPEG", quality=90) and attempt.verdict().progress == 0.5
    assert not exports(attempt, right, "PNG")
    for wrong in (
        photo,
        other.image.resize(size),
        photo.crop((24, 18, 1200, 900)).resize(size),
        photo.resize(half).resize(size),
        photo.resize(half).resize(size, Image.Resampling.NEAREST),
        ImageEnhance.Brightness(right).enhance(0.94),
        drawn_on(right, "#0f0", (50, 50, 58, 58)),
    ):
        assert not exports(attempt, wrong, "JPEG", quality=quality) and attempt.verdict().progress == 0


def test_a_square_is_upright_central_and_unharmed():
    attempt = Attempt("gimp/upright-square")
    upright = original(attempt).rotate(-90 if attempt.params["turn"] == "clockwise" else 90, expand=True)
    right = upright.crop((150, 0, 1050, 900))
    assert exports(attempt, right) and exports(attempt, upright.crop((152, 0, 1052, 900)))
    lossy = Image.open(io.BytesIO(encoded(right, "JPEG", quality=60)))
    for wrong in (
        upright.crop((0, 0, 900, 900)),
        upright.resize((900, 900)),
        right.rotate(180),
        ImageOps.mirror(right),
        lossy,
    ):
        assert not exports(attempt, wrong)
    assert exports(attempt, right) and not passes(attempt, attempt.params["path"], encoded(right, "JPEG"))


def test_a_number_is_hidden_for_good_and_nothing_else_is():
    attempt = Attempt("gimp/redact")
    bill, boxes = original(attempt), attempt.params["boxes"]
    for margin in (0, 14):
        assert exports(attempt, drawn_on(bill, "black", *(padded(box, margin) for box in boxes)))
    assert not exports(attempt, drawn_on(bill, "black", boxes[0])) and attempt.verdict().progress == 0.5
    for color, covered in (
        ("#000000fa", boxes),
        ("white", boxes),
        ("black", [(left, top, right - 8, bottom) for left, top, right, bottom in boxes]),
        ("black", [(30, *box[1:]) for box in boxes]),
        ("black", [padded(box, 36) for box in boxes]),
    ):
        assert not exports(attempt, drawn_on(bill, color, *covered))


def test_a_poster_shows_one_sticker_and_no_stamp():
    attempt = Attempt("gimp/poster-version")
    made = attempt.params["poster"]
    photo, title, *stickers, stamp = (
        xcf.Layer(each.name, each.image, each.corner) for each in poster.layers_of(made)
    )
    wanted, shown = stickers[made.offers.index(attempt.params["offer"])], stickers[made.shown]
    assert exports(attempt, xcf.flattened([photo, title, wanted]))
    for layers in ([title, wanted, stamp], [title, wanted, shown], [title, shown], [title], [wanted]):
        assert not exports(attempt, xcf.flattened([photo, *layers]))


def test_a_cut_out_keeps_the_white_inside():
    attempt = Attempt("gimp/cut-out")
    flooded, without_white = original(attempt).copy(), original(attempt).copy()
    ImageDraw.floodfill(flooded, (0, 0), (0, 0, 0, 0), thresh=60)
    without_white.putalpha(without_white.convert("L").point(lambda level: 255 * (level < 250)))
    assert exports(attempt, flooded)
    assert not any(
        exports(attempt, wrong)
        for wrong in (original(attempt), without_white, Image.new("RGBA", flooded.size))
    )


def test_a_matted_photo_has_the_briefs_size_and_color():
    attempt = Attempt("graphics/matted-photo")
    photo, (width, height), color = (
        original(attempt, "photo"),
        attempt.params["size"],
        attempt.params["color"],
    )
    border = (width - photo.width) // 2, (height - photo.height) // 2
    assert exports(attempt, ImageOps.expand(photo, border, color))
    assert not exports(attempt, ImageOps.expand(photo, border, "white"))
    assert not exports(attempt, ImageOps.expand(photo, (0, 0, 2 * border[0], 2 * border[1]), color))
    assert not exports(attempt, photo.resize((width, height)))


def with_logo(name):
    attempt = Attempt(name)
    mark = logo(attempt.params["badge"], attempt.params["size"])
    passes(
        attempt,
        attempt.params["logo"],
        encoded(Image.alpha_composite(Image.new("RGBA", mark.size, "white"), mark)),
    )
    assert attempt.verdict().progress == 0
    passes(attempt, attempt.params["logo"], encoded(mark))
    assert attempt.verdict().progress == 0.5
    return attempt, mark


def test_a_watermark_is_in_its_corner_once():
    attempt, mark = with_logo("graphics/watermark")
    photo, (x, y) = original(attempt, "photo"), attempt.params["at"]

    def marked(*corners):
        return xcf.flattened([xcf.Layer("", photo), *(xcf.Layer("", mark, corner) for corner in corners)])

    assert exports(attempt, marked((x, y))) and exports(attempt, marked((x + 3, y - 3)))
    for wrong in (
        photo,
        marked((x + 10, y)),
        marked((x, y), (250, 200)),
        Image.blend(marked((x, y)), photo, 0.2),
    ):
        assert not exports(attempt, wrong)


def test_a_logo_is_whole_on_its_own_slide():
    attempt, mark = with_logo("graphics/slide-logo")
    path, number = attempt.params["deck"], int(attempt.params["slide"]) - 1
    attempt.start.files[path] = parsed(path, attempt.start.data(path))  # with the looks that writing gave it

    def inserts(image=mark, slide=number, place=(4, 4, 1, 1), effect=None):
        def insert(deck):
            added = deck.slides[slide].shapes.add_picture(io.BytesIO(encoded(image)), *map(Inches, place))
            if effect:
                etree.SubElement(added.element.blipFill.blip, qn(effect), amt="0")

        return passes(attempt, path, edited("pptx", attempt.start.data(path), insert))

    assert inserts() and inserts(place=(7, 1, 2, 2))
    assert not (inserts(slide=number - 1) or inserts(place=(4, 4, 2, 1)) or inserts(place=(9.5, 4, 1, 1)))
    assert not (inserts(image=ImageOps.grayscale(mark)) or inserts(effect="a:alphaModFix"))


def saves(attempt, *edits):
    """Each edit is the id of an element, and attributes that take the place of its own."""
    text = attempt.start.data(attempt.params["path"]).decode()
    for key, attributes in edits:
        [tag] = re.findall(rf'<[^<]* id="{key}"[^>]*>', text)
        kept = re.sub(rf' (?:{"|".join(attributes)})="[^"]*"', "", tag)
        added = "".join(f' {name}="{value}"' for name, value in attributes.items())
        text = text.replace(tag, kept.replace(" id=", f"{added} id="))
    return passes(attempt, attempt.params["path"], text.encode())


def test_a_booth_gets_the_legends_color_and_the_legend_keeps_it():
    attempt = Attempt("inkscape/mark-paid")
    plan, booth = attempt.start.drawing(attempt.params["path"]), attempt.params["booth"]
    paid, reserved = ({"style": f"fill:#{plan[name].look['fill']}"} for name in ("Paid", "Reserved"))
    assert saves(attempt, (booth, paid))
    assert not saves(attempt, ("Paid", reserved))
    assert not saves(attempt, (booth, {"style": "fill:green"}))
    assert not saves(attempt, (booth, {**paid, "opacity": 0.5}))
    assert not saves(attempt, (booth, paid), (booth.replace("booth", "tenant"), paid))
    assert not saves(attempt, (booth, {**paid, "transform": "translate(3)"}))


def test_a_logo_is_scaled_as_a_whole():
    attempt = Attempt("inkscape/place-logo")
    group, (x, y), scale = attempt.params["group"], attempt.params["at"], attempt.params["size"] / 100
    right = (group, {"transform": f"translate({x} {y}) scale({scale})"})
    assert saves(attempt, right)
    assert not saves(attempt, (group, {"transform": f"translate({x - 2} {y}) scale({scale})"}))
    assert attempt.verdict().progress == 0.5
    assert not saves(attempt, (group, {"transform": f"translate({x} {y}) scale({scale} 0.72)"}))
    assert not saves(attempt, right, ("phone", {"transform": "translate(0 5)"}))


def test_logos_have_equal_gaps_and_not_equal_steps():
    attempt = Attempt("inkscape/line-up")
    banner, groups = attempt.start.drawing(attempt.params["path"]), attempt.params["groups"]
    sizes = [banner[f"{group}-ground"].place["width"] for group in groups]

    def row(lefts):
        moves = (
            f"translate({left} {200 - size / 2}) scale({size / 100})"
            for left, size in zip(lefts, sizes, strict=True)
        )
        return [(group, {"transform": move}) for group, move in zip(groups, moves, strict=True)]

    gap = (680 - sum(sizes[:-1])) / 4
    assert saves(attempt, *row([50 + sum(sizes[:index]) + gap * index for index in range(5)]))
    assert not saves(attempt, *row(range(50, 731, 170))) and attempt.verdict().progress == 0.5


@pytest.mark.parametrize(
    ("more", "stands", "is_right"), [(0, True, True), (3, True, False), (0, False, False)]
)
def test_bars_stand_on_the_axis_at_their_heights(more, stands, is_right):
    attempt = Attempt("graphics/bar-chart")
    bars = zip(attempt.params["parts"], attempt.params["heights"], strict=True)
    edits = (
        (key, {"height": height + more, **({"y": 390 - height - more} if stands else {})})
        for key, height in bars
    )
    assert saves(attempt, *edits) == is_right
