"""The parts of MobileGym's adapter that need no browser."""

import contextlib
import http.client

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym.benchmarks import Result
from gui_gym.core.errors import UsageError
from gui_gym.core.keys import parse_chord
from gui_gym.tasks.benchmarks.mobilegym import folder, moves
from gui_gym.tasks.benchmarks.mobilegym.serving import Site
from gui_gym.tasks.benchmarks.mobilegym.tables import tables
from support.mobilegym import make_folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with contextlib.closing(Site(make_folder(tmp_path_factory.mktemp("mobilegym")))) as started:
        yield started


def ask(site, path, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection(site.host)) as connection:
        connection.request(method, path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_the_build_and_the_companion_data_are_served_on_loopback(site):
    assert site.socket.getsockname()[0] == "127.0.0.1"
    assert ask(site, "/")[1].startswith(b"<!doctype html>")
    assert ask(site, "/data.txt?v=1") == (200, b"kept")
    assert ask(site, "/cdn/themes/a%20b.json") == (200, b"[1]")


@pytest.mark.parametrize(
    "path",
    [
        "/../bench_env/__init__.py",
        "/cdn/%2e%2e/bench_env/__init__.py",
        "/cdn/themes/",
        "/%00",
        "/" + "a" * 300,
    ],
)
def test_nothing_else_is_served(site, path):
    assert ask(site, path)[0] == 404


def test_it_forwards_nothing(site):
    assert ask(site, "/data.txt", Host="other.invalid")[0] == 403
    assert ask(site, "/api/gw/fetch", "POST")[0] == 501


@given(
    st.lists(st.from_regex(r"[a-z_]{1,6}\.[A-Za-z0-9]{1,6}", fullmatch=True)), st.booleans(), st.booleans()
)
def test_a_split_reads_the_same_however_it_was_saved(tmp_path_factory, names, has_bom, is_windows):
    text = ("\r\n" if is_windows else "\n").join(["# chosen", *(f" {name}\t" for name in names), "", ""])
    (file := tmp_path_factory.getbasetemp() / "split.txt").write_bytes(("\ufeff" * has_bom + text).encode())
    assert folder.read_split(file) == names


@pytest.mark.parametrize(("content", "cause"), [(b"clock", "'clock'"), ("a.B".encode("utf-16"), "not UTF-8")])
def test_a_bad_split_names_its_cause(tmp_path, content, cause):
    (tmp_path / "split.txt").write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        folder.read_split(tmp_path / "split.txt")


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"\xef\xbb\xbf{ }\r\n", b"null", b"version https://git-lfs.github.com/spec/v1\noid 1"],
)
def test_a_stand_in_is_no_data(tmp_path, content):
    (file := make_folder(tmp_path) / "apps/Reddit/data/posts.json").write_bytes(content)
    assert "posts.json" in folder.missing_data(tmp_path, "a.Task", ["memo", "reddit"])
    file.write_text('[{"id": 1}]')
    assert folder.missing_data(tmp_path, "a.Task", ["memo", "reddit"]) == ""


def test_a_task_that_names_no_app_needs_the_data_of_all(tmp_path):
    obstacle = folder.missing_data(make_folder(tmp_path), "launcher.Tidy", [])
    assert "apps/Reddit/data/posts.json" in obstacle
    assert "mobilegym-data" not in obstacle


def test_an_empty_folder_of_pictures_is_no_data(tmp_path):
    (pictures := tmp_path / "mobilegym-data/spotify").mkdir(parents=True)
    assert "mobilegym-data/spotify" in folder.missing_data(tmp_path, "a.Task", ["spotify"])
    (pictures / "images").mkdir()
    assert folder.missing_data(tmp_path, "a.Task", ["spotify"]) == ""


@pytest.mark.parametrize("name", ["bench_env/task/memo.py", "dist/index.html"])
def test_a_new_judge_or_build_is_a_new_version(tmp_path, name):
    before = folder.version(make_folder(tmp_path))
    (tmp_path / name).write_text("changed")
    assert folder.version(tmp_path) != before


@given(st.text("ab词\n\t ", max_size=20), st.sampled_from(["", "line", "lines"]), st.booleans())
def test_typing_loses_no_character_and_clears_only_at_its_start(text, field, replaces):
    steps = moves.typing(text, field, replaces)
    keys = {"ENTER": "\n", "PRESS": "\t", "NOOP": ""}
    assert "".join(data["value"] if kind == "TYPE" else keys[kind] for kind, data in steps) == text
    assert not any(data.get("clear") for _, data in steps[replaces:])


def test_a_text_with_too_many_keys_is_refused():
    with pytest.raises(moves.ActionError, match="at most 20 parts"):
        moves.typing("\n" * 21, "line", False)


@pytest.mark.parametrize(
    ("chord", "field", "replaces", "move"),
    [
        ("enter", "", False, ("ENTER", {})),
        ("KEYCODE_BACK", "line", False, ("BACK", {})),
        ("home", "", False, ("HOME", {})),
        ("home", "line", False, ("PRESS", {"value": "Home"})),
        ("cmd+a", "line", False, ("PRESS", {"value": "Control+a"})),
        ("shift+a", "line", True, ("TYPE", {"value": "A", "clear": True})),
        ("backspace", "line", True, ("TYPE", {"value": "", "clear": True})),
    ],
)
def test_keys(chord, field, replaces, move):
    assert moves.key(parse_chord(chord), field, replaces) == move


def scroll(point, notches):
    return moves.gesture({"type": "scroll", "point": point, "end": (0, 0), "duration": 0, "scroll": notches})


@given(st.tuples(st.integers(0, 1079), st.integers(0, 2399)), st.integers(-30, 30).filter(bool))
def test_a_scroll_is_a_swipe_the_other_way_that_stays_off_the_edges(point, notches):
    kind, data = scroll(point, (0, notches))
    (x, y), (x2, y2) = data["point1"], data["point2"]
    assert (kind, x) == ("SWIPE", x2)
    assert (y - y2) * notches > 0
    assert 240 <= min(y, y2) <= max(y, y2) <= 2160


def test_the_tables_count_each_kind_of_failure():
    results = [
        Result("a", ("difficulty:L1",), True, 1, "success"),
        Result("b", ("difficulty:L1",), False, 1, "false_claim", ("apps.memo",)),
        Result("c", ("difficulty:L4",), False, 1, "out_of_steps"),
        Result("d", ("difficulty:L4",), False, 0.5, "out_of_steps"),
    ]
    table = tables(results)[0]
    assert table.columns == ["SR", "PR", "FC", "USE", "OT"]
    assert table.rows == {
        "L1": [0.5, 1, 0.5, 0.5, 0],
        "L4": [0, 0.75, 0, 0, 0.5],
        "All": [0.25, 0.875, 0.25, 0.25, 0.25],
    }
    assert tables([])[0].rows == {"All": [None] * 5}
