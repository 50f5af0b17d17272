"""Reading what a policy wrote."""

import contextlib
import datetime
import io
import os
import tarfile
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui_gym import TaskError
from gui_gym.core.changes import diff
from gui_gym.envs.desktop.files import archives, reader, slides, word, xlsx
from gui_gym.envs.desktop.files.home import Home, parsed
from gui_gym.envs.desktop.files.keyed import numbered, rekeyed
from gui_gym.envs.desktop.files.models import (
    WHOLE,
    Cell,
    Deck,
    Document,
    Paragraph,
    Sheet,
    Slide,
    Text,
    Workbook,
    marks_of,
)
from gui_gym.envs.desktop.sandbox import Access, Sandbox

WORDS = st.text("ab <&'\"中😀", min_size=1, max_size=6).filter(lambda text: text == text.strip())
BOOK = xlsx.write(Workbook.of({"S": Sheet.of([["a", 1]])}))


@pytest.fixture
def read(tmp_path):
    (tmp_path / "home").mkdir()
    descriptor = os.open(tmp_path / "home", os.O_RDONLY)
    yield reader.HomeReader(descriptor, Home()).read
    os.close(descriptor)


def edited(data, name, old, new):
    members = archives.unzipped(data)
    assert old in members[name]
    return archives.zipped({**members, name: members[name].replace(old, new)})


def test_links_are_never_followed_and_special_files_never_opened(read, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/secret.txt").write_text("private")
    (tmp_path / "home/file.txt").symlink_to(tmp_path / "outside/secret.txt")
    (tmp_path / "home/folder").symlink_to(tmp_path / "outside")
    os.mkfifo(tmp_path / "home/pipe.txt")
    home = read()
    assert {name: file.kind for name, file in home.files.items()} == {
        "file.txt": "link",
        "folder": "link",
        "pipe.txt": "special",
    }
    assert home.text("file.txt").texts == [] and home.data("folder/secret.txt") == b""


def test_settings_and_lock_files_are_left_out_and_odd_names_are_not(read, tmp_path):
    for name in (b".bash_history", b".~lock.a.xlsx#", b"a/.~lock.b.docx#", b"a/.hidden", b"bad\xff"):
        (path := tmp_path / "home" / os.fsdecode(name)).parent.mkdir(exist_ok=True)
        path.touch()
    assert set(read().files) == {"a", "a/.hidden", "bad\\xff"}


@pytest.mark.parametrize("excess", ["many", "deep"])
def test_too_much_is_marked_and_not_read(read, tmp_path, excess):
    if excess == "deep":
        (tmp_path / "home" / ("d/" * 50)).mkdir(parents=True)
    for number in range(3000 if excess == "many" else 0):
        (tmp_path / "home" / str(number)).touch()
    assert reader.TOO_MUCH in (files := read().files) and len(files) < 2010


def test_what_its_owner_cannot_read_is_unreadable_for_root_too(read, tmp_path):
    (tmp_path / "home/folder").mkdir(0)
    (tmp_path / "home/file").touch(0)
    assert {file.kind for file in read().files.values()} == {"unreadable"}


@pytest.mark.parametrize(
    ("command", "unusual"),
    [
        ("chmod +x a/run; cp -r a b; mkdir c; touch c/new; mv a/note c", {}),
        ("chmod u+x a/run; sed -i s/one/two/ a/note", {}),
        ("t=$(mktemp -p .); echo two > $t; mv $t a/note; mv $(mktemp -d -p .) b", {}),
        ("chmod 777 a/run", {"a/run": 0o777}),
        ("chmod 700 a/run", {"a/run": 0o700}),
        ("chmod u+xs a/run", {"a/run": 0o4744}),
        ("chmod 600 a/note; chmod g+x a/run", {"a/note": 0o600, "a/run": 0o654}),
        ("echo two > a/note; chmod a-w a/note", {"a/note": 0o444}),
        ("touch new; chmod a+w new a .", {"new": 0o666, "a": 0o777, ".": 0o777}),
    ],
)
def test_only_permissions_that_ordinary_work_does_not_give_are_noted(command, unusual):
    with contextlib.closing(Sandbox(Access())) as sandbox:
        sandbox.write({"a/run": b"echo", "a/note": b"one"})
        read = reader.HomeReader(sandbox.home_descriptor, Home()).read
        assert read().modes == {} and sandbox.run(["bash", "-ec", command], 20).status == 0
        assert read().modes == unusual


def test_new_files_have_the_usual_permissions_whoever_runs_the_env():
    own = os.umask(0o002)
    try:
        with contextlib.closing(Sandbox(Access())) as sandbox:
            assert sandbox.run(["sh", "-c", "umask"], 20).output == "0022\n"
    finally:
        os.umask(own)


def test_a_rewrite_of_the_same_size_is_seen_and_found_where_it_was_made(read, tmp_path):
    (tmp_path / "home/a.txt").write_text("one\ntwo\nthree\n")
    start = read()
    (tmp_path / "home/a.txt").write_text("ne\none\nthree!\n")
    assert [str(change).rpartition("lines")[2] for change in diff(start, read())] == [
        "[2] removed",
        "[3] changed",
        "[0+1] added",
    ]


def bombs():
    zeros = archives.zipped({"a": bytes(20 << 20)})
    yield "a.zip", zeros
    yield "a.docx", zeros.replace((20 << 20).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    yield "a.zip", archives.zipped(dict.fromkeys(map(str, range(1500)), b""))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a", "b")
    yield "a.zip", packed.getvalue()
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        (member := tarfile.TarInfo("a")).size = 20 << 20
        archive.addfile(member, io.BytesIO(bytes(member.size)))
    yield "a.tar.gz", packed.getvalue()
    sheet = "xl/worksheets/sheet1.xml"
    for huge in (
        b'<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>',
        b'<hyperlinks><hyperlink ref="A:Z" location="x"/></hyperlinks>',
    ):
        yield "a.xlsx", edited(BOOK, sheet, b"</sheetData>", b"</sheetData>" + huge)
    yield "a.xlsx", edited(BOOK, sheet, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
    yield "a.pptx", b"not a zip"


def test_bombs_and_broken_files_are_unreadable():
    assert {parsed(name, data).kind for name, data in bombs()} == {"unreadable"}


def test_a_far_cell_costs_nothing():
    far = edited(BOOK, "xl/worksheets/sheet1.xml", b'r="B1"', b'r="XFD1048576"')
    assert set(parsed("a.xlsx", far).content["S"].cells) == {"A1", "XFD1048576"}


@given(
    st.sampled_from(["a.xlsx", "a.docx", "a.zip", "a.tgz", "a.txt"]),
    st.integers(0, len(BOOK)),
    st.binary(max_size=8),
)
def test_no_damage_to_a_file_raises(name, place, noise):
    assert parsed(name, BOOK[:place] + noise + BOOK[place + len(noise) :]).kind in ("file", "unreadable")


@pytest.mark.parametrize("data", [b"a\nb", b"a\r\nb\r\n", b"\xef\xbb\xbfa  \n\nb\n\n"])
def test_how_a_text_was_saved_makes_no_difference(data):
    assert parsed("a.TXT", data).content == Text.of("a\nb")


@settings(max_examples=25)
@given(
    st.lists(
        st.lists(
            WORDS
            | st.integers(-99, 99)
            | st.booleans()
            | st.none()
            | st.just("=A1+1")
            | st.just(Cell(datetime.date(2026, 3, 1), number_format="yyyy-mm-dd")),
            max_size=3,
        ),
        max_size=3,
    )
)
def test_a_workbook_reads_back_as_it_was_written(rows):
    book = Workbook.of({"一": Sheet.of(rows), "two": Sheet(frozen="B2")})
    read = xlsx.read(xlsx.write(book))
    assert Workbook.of({name: replace(read[name], widths={}, margins={}) for name in read.order}) == book


@settings(max_examples=8)
@given(st.lists(WORDS, min_size=2, max_size=4))
def test_documents_and_slides_read_back_as_they_were_written(texts):
    document = Document.of(Paragraph(texts[0], "heading 1"), [texts, texts[::-1]], *texts)
    deck = Deck.of(Slide.of(*texts), Slide.of(texts[1], notes=texts[0]))
    read = word.read(word.write(document))
    assert read.paragraphs == document.paragraphs and read.tables["1"].rows == document.tables["1"].rows
    shown = slides.read(slides.write(deck)).slides.values()
    assert Deck.of(*(replace(slide, boxes={}, background="") for slide in shown)) == deck


def test_a_formula_is_kept_and_its_result_is_no_change():
    book = openpyxl.Workbook()
    book.active["A1"] = "=1+1"
    book.save(saved := io.BytesIO())
    calculated = parsed(
        "a.xlsx", edited(saved.getvalue(), "xl/worksheets/sheet1.xml", b"<v></v>", b"<v>2</v>")
    ).content
    assert calculated["Sheet"]["A1"].shown == 2 and not list(diff(xlsx.read(saved.getvalue()), calculated))


@given(
    st.lists(st.sampled_from(["alpha", "alphas", "beta", "gamma"]), max_size=6),
    st.lists(st.sampled_from(["alpha", "beta", "delta"]), max_size=6),
)
def test_keys_lose_nothing_and_only_the_same_lines_look_unchanged(old, new):
    keyed = rekeyed(numbered(new), numbered(old), str)
    assert list(keyed.values()) == new and (keyed == numbered(old)) == (new == old)


def test_marks_do_not_depend_on_how_runs_are_split():
    assert marks_of([("a ", []), ("b", ["bold"]), ("", []), ("c ", ["bold"]), ("d", [])]) == {"bold": ("bc",)}
    assert marks_of([("a", ["bold"]), (" ", []), ("b", ["bold"])]) == {"bold": WHOLE}


@pytest.mark.parametrize("path", ["/etc/x", "../x", "a/../../x", ""])
def test_set_up_cannot_write_outside_the_home(path):
    with pytest.raises(TaskError, match="inside the home"):
        Home().write(path, "x")
