"""Drawings and pictures, as a checkpoint reads them."""

import io
import math
import struct
import zlib
from random import Random

import pytest
from PIL import Image

from gui_gym.core.changes import diff
from gui_gym.envs.desktop.files import svg
from gui_gym.envs.desktop.files.home import Home, digest, parsed

OPENING = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
BOX = '<rect id="a" x="10" y="20" width="60" height="40" fill="red"/>'
DISC = '<circle id="b" cx="60" cy="50" r="20" fill="blue"/>'
FAR = '<rect id="c" x="150" y="20" width="9" height="9"/>'
TEXT = '<text id="t" x="5" y="90" font-size="12">Hello there</text>'
WEDGE = '<path id="w" d="M100 10h40l-40 30z"/>'
ALL = BOX + DISC + FAR + TEXT + WEDGE


def file(body, page='width="200" height="100"'):
    return parsed("a.svg", f"{OPENING} {page}>{body}</svg>".encode())


def changes(after):
    before = file(ALL)
    return [change.label.removeprefix("content.") for change in diff(before, after.since(before))]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            BOX,
            '<rect id="a" width="30" height="20" transform="translate(10,20) scale(2)" style="fill:#f00"/>',
        ),
        (BOX, '<g fill="rgb(255,0,0)" stroke-width="9"><path id="a" d="m70 60h-25-35v-40h60z"/></g>'),
        (BOX, BOX.replace('fill="red"', 'fill="green" style="fill:red;stroke:none;opacity:1"')),
        (BOX, BOX.replace('id="a"', 'id="drawn-anew"')),
        (BOX, f'<defs>{BOX.replace("10", "0")}</defs><use id="clone" href="#a" x="10"/>'),
        (
            BOX,
            BOX.replace("red", "url(#s)")
            + '<defs><linearGradient id="s"><stop stop-color="red"/></linearGradient></defs>',
        ),
        (DISC, '<ellipse id="b" rx="20" ry="20" fill="blue" transform="rotate(40 60 50) translate(60 50)"/>'),
        (DISC + FAR, FAR + DISC),
        (TEXT, '<text id="t" font-size="9pt"><tspan x="5" y="90">Hello <tspan>there</tspan></tspan></text>'),
        (
            FAR,
            '<inkscape:grid/><!-- note --><g id="empty"/>'
            + FAR.replace("/>", ' inkscape:export-xdpi="96"/>'),
        ),
    ],
)
def test_another_way_to_store_the_same_is_no_change(old, new):
    assert changes(file(ALL.replace(old, new))) == []


def test_other_units_are_no_change():
    assert (
        changes(
            file(
                f'<g transform="scale(0.5)">{ALL}</g>', 'width="150pt" height="26.458mm" viewBox="0 0 100 50"'
            )
        )
        == []
    )


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ('x="10"', 'x="11"', "shapes[a].place[left]"),
        ("red", "#f80000", "shapes[a].look[fill]"),
        (BOX, f'<g opacity="0.9">{BOX}</g>', "shapes[a].look[fill-opacity]"),
        (BOX, f'<g style="display:none">{BOX}</g>', "shapes[a].is_hidden"),
        (BOX, f'<g filter="url(#blur)">{BOX}</g>', "shapes[a].look[filter]"),
        (BOX, f'<g inkscape:groupmode="layer" inkscape:label="Top">{BOX}</g>', "shapes[a].layer"),
        ('fill="red"', 'fill="red" rx="6"', "shapes[a].form"),
        (WEDGE, '<path id="w" d="M100 10h40v30z"/>', "shapes[w].form"),
        (BOX + DISC, DISC + BOX, "order"),
        (FAR, "", "shapes[c]"),
        (FAR, FAR + FAR.replace('"c"', '"copy"'), "shapes[copy]"),
        ("there", "here", "shapes[t].text"),
        ("there", '<tspan font-weight="700">there</tspan>', "shapes[t].look[weight]"),
        (FAR, FAR + "<style>rect {opacity: 0}</style>", "styles"),
    ],
)
def test_a_change_is_found_where_it_was_made(old, new, changed):
    assert changes(file(ALL.replace(old, new))) == [changed]


@pytest.mark.parametrize("seed", range(5))
def test_nested_transforms_put_a_point_where_the_arithmetic_does(seed):
    rng, (x, y), body = Random(seed), (3, 4), '<text id="t" x="3" y="4">a</text>'
    for _ in range(12):
        a, b = rng.uniform(-2, 2), rng.uniform(-2, 2)
        cos, sin = math.cos(a), math.sin(a)
        step, (x, y) = rng.choice(
            [
                (f"translate({a:e},{b})", (x + a, y + b)),
                (f"scale({a} {b})", (x * a, y * b)),
                (f"rotate({math.degrees(a)})", (x * cos - y * sin, x * sin + y * cos)),
                (f"skewX({math.degrees(a / 2)})", (x + y * math.tan(a / 2), y)),
                (f"matrix(0 1 1 0 {a} {b})", (y + a, x + b)),
            ]
        )
        body = f'<g transform="{step}">{body}</g>'
    assert list(map(float, file(body).content["t"].place.values())) == pytest.approx([x, y], abs=1e-4)


def test_a_garbled_drawing_is_read_or_unreadable_and_equals_itself():
    rng, kinds = Random(0), set()
    for _ in range(200):
        at = rng.randrange(len(ALL))
        body = (
            ALL[:at]
            + rng.choice(["", "-", "1e999", "%", "z", " ", '"', "<", "nan"])
            + ALL[at + rng.randrange(3) :]
        )
        kinds.add((garbled := file(body)).kind)
        assert garbled.since(file(f"{body} ")) == garbled
    assert kinds == {"file", "unreadable"}


@pytest.mark.parametrize(
    "body",
    [
        FAR * (svg.MAX_ELEMENTS + 1),
        "<g>" * (svg.MAX_DEPTH + 2) + "</g>" * (svg.MAX_DEPTH + 2),
        '<g id="loop"><use href="#loop"/></g>',
        '<g id="g0"/>'
        + "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9)),
        f'<path d="M0 0{"h1" * svg.MAX_CHARACTERS}"/>',
        '<rect width="1e999" height="1"/>',
    ],
    ids=["many", "deep", "loop", "clones of clones", "long", "endless"],
)
def test_a_drawing_past_a_limit_is_unreadable(body):
    assert file(body).kind == "unreadable"


def test_entities_are_refused():
    declared = '<!DOCTYPE svg [<!ENTITY word "hello">]>'
    assert parsed("a.svg", f"{declared}{OPENING}><text>&word;</text></svg>".encode()).kind == "unreadable"


def test_an_svg_file_that_is_not_inkscapes_stays_text():
    (home := Home()).write("a.svg", "<svg>\n<rect/>\n</svg>")
    assert home.text("a.svg").texts == ["<svg>", "<rect/>", "</svg>"]


def picture(data):
    (home := Home()).write("a.png", data)
    assert home.files["a.png"].kind == "file" and home.files["a.png"].content == digest(data)
    return home.picture("a.png")


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def test_a_picture_has_the_format_of_its_bytes_and_is_turned_as_it_is_shown():
    (turned := Image.Exif())[0x0112] = 6
    found = picture(saved(Image.new("RGB", (8, 4)), "JPEG", exif=turned))
    assert (found.format, found.image.size, found.image.mode) == ("JPEG", (4, 8), "RGBA")


def test_sixteen_bits_of_gray_keep_their_shade():
    assert picture(saved(Image.new("I;16", (2, 2), 100 * 257), "PNG")).image.getpixel((0, 0)) == (
        100,
        100,
        100,
        255,
    )


def test_a_huge_or_broken_picture_is_empty():
    small = saved(Image.new("1", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + small[24:29]
    claims_more = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    for data in (saved(Image.new("1", (4000, 4000)), "PNG"), claims_more, small[:45]):
        assert picture(data).image.size == (0, 0)
    assert Home().picture("missing.png").format == ""
