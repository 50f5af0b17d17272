"""The published grounding sets, on a few rows of our own in each one's layout."""

import json
import logging
import pickle
import re
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from gui_gym import TaskError, UsageError, actions, load_benchmark
from gui_gym.benchmarks import Result, get_benchmark
from support.commands import cli

SIZE = (400, 200)
MAI_UI = "evaluation/grounding/data"
# Each row has the box from (100, 50) to (140, 70).
SPOT = {"img_filename": "a.png", "instruction": "close {it} ", "bbox": [100, 50, 40, 20], "data_type": "icon"}
PRO = {
    **{"img_filename": "a.png", "instruction": "close {it} ", "instruction_cn": "关闭", "id": "a-0"},
    **{"bbox": [100, 50, 140, 70], "img_size": SIZE, "ui_type": "icon", "group": "Dev"},
}
OS_G = {
    **{"id": "a-0", "image_path": "a.png", "image_size": SIZE, "instruction": "close {it} "},
    **{"box_type": "bbox", "box_coordinates": [100, 50, 40, 20]},
}
VISION = {
    **{"image_path": "e/a.png", "image_size": SIZE, "prompt_to_evaluate": "close {it} "},
    **{"bbox": [100, 50, 140, 70], "platform": "GIMP"},
}
MM = {
    **{"image_path": "a.png", "instruction": "close {it} ", "bbox": [0.25, 0.25, 0.35, 0.35]},
    **{"platform": "os_web", "data_type": "icon", "grounding_type": "basic"},
}
MM_COPY = {**PRO, "img_filename": "os_web/a.png", "platform": "os_web", "group": "basic"}
VENUS = {
    "img_filename": "web/a.png",
    "instruction": "close {it} ",
    "instruction_zh": "关闭",
    "bbox": PRO["bbox"],
}
L_SHAPE = [100, 50, 200, 50, 200, 60, 110, 60, 110, 150, 100, 150]

# The benchmark, a subset, its file, a row, and that row's image.
SETS = {
    "v1": ("screenspot", "web", "screenspot_web.json", SPOT, "screenspot_imgs/a.png"),
    "v2": ("screenspot-v2", "web", "screenspot_web_v2.json", SPOT, "screenspotv2_image/a.png"),
    "pro": ("screenspot-pro", "word", "annotations/word_macos.json", PRO, "images/a.png"),
    "osworld": ("osworld-g", "original", "benchmark/OSWorld-G.json", OS_G, "benchmark/images/a.png"),
    "vision": (
        *("ui-vision", "basic", "annotations/element_grounding/element_grounding_basic.json"),
        *(VISION, "images/e/a.png"),
    ),
    "mm": ("mmbench-gui", "basic", "L2_annotations.json", MM, "offline_images/os_web/a.png"),
    "venus": ("venusbench-gd", "reasoning", "instruction/reason_grounding.json", VENUS, "images/web/a.png"),
    "v2 copy": (
        *("screenspot-v2", "web", f"{MAI_UI}/ScreenSpot_V2_data/screenspot_web_v2_convert.json"),
        *(PRO, f"{MAI_UI}/ScreenSpot_V2_data/images/a.png"),
    ),
    "osworld copy": (
        *("osworld-g", "refined", "OS_G_Refine_data/OSWorld-G_refined_sspro_format.json"),
        *(PRO, "images/a.png"),
    ),
    "mm copy": ("mmbench-gui", "basic", "MMbench_GUI_sspro_format.json", MM_COPY, "images/os_web/a.png"),
}
with_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, tuple):
        Image.new("RGB", content, "teal").save(path)
    else:
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return path


@pytest.fixture
def load(tmp_path):
    """The tasks of a file that has the set's row once for each of the changes."""

    def tasks(key, *changes, size=SIZE):
        name, subset, file, row, image = SETS[key]
        write(tmp_path / key / image, size)
        write(tmp_path / key / file, [{**row, **change} for change in changes or [{}]])
        return load_benchmark(name, tmp_path / key, subset=subset)

    return tasks


@pytest.fixture
def pays(make):
    """The reward of a pixel, an action, or with neither the oracle."""

    def reward(task, move=None):
        env = make("GUI/Grounding-v0", task=task)
        env.reset(seed=0)
        if isinstance(move, tuple):
            move = actions.click(move[0] / task.stage.size[0], move[1] / task.stage.size[1])
        return env.step(move or next(env.unwrapped.oracle()))[1]

    return reward


@pytest.mark.parametrize("key", SETS)
def test_each_layout_gives_the_same_box_with_its_edges(load, make, pays, key):
    [task] = load(key)
    assert task.id == f"grounding/{SETS[key][0]}/{SETS[key][1]}.0"
    observation, _ = make("GUI/Grounding-v0", task=[pickle.loads(pickle.dumps(task))]).reset(seed=0)
    assert (observation["instruction"], observation["screenshot"].shape) == ("close {it} ", (200, 400, 3))
    hits, misses = [None, (100, 50), (140, 70)], [(99.9, 60), (140.1, 60), (120, 49.9), (120, 70.1)]
    assert [pays(task, move) for move in (*hits, *misses, actions.fail())] == [1] * 3 + [0] * 5


@pytest.mark.parametrize("key", SETS)
def test_data_may_be_the_labels_folder_or_file_as_people_save_it(load, tmp_path, key):
    (name, subset, file, row, _), [task] = SETS[key], load(key)
    line = json.dumps({name.upper(): value for name, value in row.items()}, ensure_ascii=False)
    path = write(tmp_path / key / file, f"\ufeff\r\n{line}\r\n\r\n{line}\r\n")
    for tasks in (load_benchmark(name, path), load_benchmark(name, path.parent, subset=subset.upper())):
        assert [each.version for each in tasks] == [task.version] * 2


@pytest.mark.parametrize(
    ("key", "box", "point", "reward"),
    [
        ("vision", [100, 50, 123.99997, 70], (124 / 400, 0.3), 0),
        ("vision", [100, 50, 123.45678912, 70], (123.45678912 / 400, 0.3), 1),
        ("vision", [140, 70, 100, 50], (0.3, 0.3), 1),  # its scorer alone sorts the corners
        ("pro", [140, 70, 100, 50], (0.3, 0.3), 0),
        ("vision", [-3, 50, 20, 70], (0, 0.3), 1),
        ("venus", [390, 50, 430, 70], (1, 0.3), 1),
        ("vision", [120, 60, 120, 60], (0.3, 0.3), 1),
        ("vision", [120.2, 60, 120.2, 60], (0.3, 0.3), 0),
        ("mm", [0.13617, 0.25, 0.35, 0.35], (0.13617, 0.3), 1),
        ("mm", [0.1361, 0.25, 0.35, 0.35], (0.1361, 0.3), 1),
        ("mm", [0.13610000000000003, 0.25, 0.35, 0.35], (0.1361, 0.3), 0),
        ("mm", [-1, 50, 140, 70], (0, 0.3), 1),  # pixels
    ],
)
def test_odd_boxes_are_judged_as_their_scorers_judge_them(load, pays, key, box, point, reward):
    assert pays(load(key, {"bbox": box})[0], actions.click(*point)) == reward


@pytest.mark.parametrize(
    ("key", "polygon"),
    [
        ("osworld", {"box_type": "polygon", "box_coordinates": L_SHAPE}),
        ("osworld copy", {"bbox": [100, 50, 300, 100, *L_SHAPE[4:]]}),  # damaged, as it is there
    ],
)
def test_a_polygon_is_neither_its_bounds_nor_its_first_four_numbers(load, pays, key, polygon):
    [task] = load(key, polygon)
    hits, misses = [None, (105, 140), (195, 55), (100, 50)], [(150, 100), (200, 55), (105, 150), (220, 65)]
    assert [pays(task, move) for move in (*hits, *misses)] == [1] * 4 + [0] * 4


@pytest.mark.parametrize(
    ("key", "change"),
    [("osworld", {"box_type": "refusal", "box_coordinates": [0] * 4}), ("osworld copy", {"bbox": [0] * 4})],
)
def test_only_fail_pays_on_a_refusal(load, pays, key, change):
    [task] = load(key, change)
    moves = [None, actions.fail(), (0, 0), actions.done(), actions.unreadable("no point")]
    assert [pays(task, move) for move in moves] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize("file", ["refusal_grounding", "refusal_spatial"])
@pytest.mark.parametrize("box", [{}, {"bbox": None}, {"bbox": [-1] * 4}])
def test_venusbench_refusals_are_known_by_their_file_and_not_told_to_the_agent(
    load, make, tmp_path, file, box
):
    load("venus")
    for kind in ("element", "visual", "spatial", "functional"):
        write(tmp_path / f"venus/instruction/{kind}_grounding.json", [VENUS])
    write(
        tmp_path / f"venus/instruction/{file}.json",
        [{"img_filename": "web/a.png", "instruction": "no", **box}],
    )
    env = make("GUI/Grounding-v0", task=load_benchmark("venusbench-gd", tmp_path / "venus"), locale="zh")
    seen = [
        (env.reset(seed=row)[0]["instruction"], env.unwrapped.alias(), env.step(actions.fail())[1])
        for row in range(6)
    ]
    assert seen == [("关闭", "grounding/venusbench-gd/row", 0)] * 5 + [
        ("no", "grounding/venusbench-gd/row", 1)
    ]


def test_a_set_with_no_chinese_is_not_played_in_english_under_that_name(load, make):
    assert make("GUI/Grounding-v0", task=load("pro"), locale="zh").reset()[0]["instruction"] == "关闭"
    with pytest.raises(TaskError, match="locale='zh'"):
        make("GUI/Grounding-v0", task=load("v2"), locale="zh")


def test_a_row_with_an_empty_instruction_is_played(load, pays):
    assert pays(load("osworld", {"instruction": ""})[0]) == 1


@pytest.mark.parametrize(("size", "shown"), [((150, 10_000), (123, 8192)), ((200, 12), (200, 16))])
def test_an_image_past_the_limits_is_fitted_and_judged_in_its_own_pixels(load, pays, size, shown):
    hit, miss = load("venus", {"bbox": [70, 0, 80, size[1] / 2 + 1]}, {"bbox": [70, 0, 80, 4]}, size=size)
    assert hit.size == shown
    assert [
        pays(miss),
        pays(hit, actions.click(0.5 * 150 / size[0], 0.5)),
        pays(miss, actions.click(0.4, 0.5)),
    ] == [1, 1, 0]


def test_a_resized_image_is_scored_by_shares_or_left_out(load, pays, caplog):
    with caplog.at_level(logging.WARNING, "gui_gym"):
        [task] = load("vision", size=(200, 100))
    assert [pays(task, (60, 30)), pays(task, (120, 60))] == [1, 0]
    assert "another size than their image has" in caplog.text
    assert (
        "is 400x200, and its row is for one of 800x400"
        in load("osworld", {}, {"image_size": [800, 400]})[1].obstacle()
    )


def test_an_image_that_is_missing_or_unreadable_is_an_obstacle_that_names_it(load, make, tmp_path):
    pointer = write(tmp_path / "pro/images/b.png", "version https://git-lfs.github.com/spec/v1")
    cut = write(tmp_path / "pro/images/d.png", SIZE)
    cut.write_bytes(cut.read_bytes()[:100])
    tasks = load("pro", {}, *({"img_filename": f"{name}.png"} for name in "bcd"))
    assert tasks[0].obstacle() == ""
    assert tasks[1].obstacle().startswith(f"The image {pointer} cannot be read")
    assert tasks[2].obstacle() == f"The image {tmp_path}/pro/images/c.png is missing."
    assert str(cut) in make("GUI/Grounding-v0", task=tasks[3]).reset()[1]["env_error"]
    env = make("GUI/Grounding-v0", task=tasks[:3])
    assert {env.reset(seed=seed)[1]["task"] for seed in range(3)} == {tasks[0].id}


def test_images_names_another_folder(load, tmp_path):
    load("v2")
    elsewhere = (tmp_path / "v2/screenspotv2_image").rename(tmp_path / "shots")
    again = partial(load_benchmark, "screenspot-v2", tmp_path / "v2", subset="web")
    with pytest.raises(UsageError, match=r"a\.png is missing\. Unpack the images into screenspotv2_image/"):
        again()
    with pytest.raises(UsageError, match="which is not a folder"):
        again(images=tmp_path / "nowhere")
    assert again(images=elsewhere)[0].stage.image == elsewhere / "a.png"


@pytest.mark.parametrize(
    ("key", "changes", "cause"),
    [
        ("v2", [{"img_size": SIZE}], "could hold a width and a height, or a corner"),
        ("v2", [{"bbox": [300, 150, 340, 170]}] * 8, "8 of the 8 boxes"),  # corners, under the makers' keys
        ("pro", [{"bbox": SPOT["bbox"]}] * 8, "8 of the 8 boxes"),
        ("venus", [{"bbox": MM["bbox"]}] * 8, "8 of the 8 boxes"),
        ("venus", [{}, {"bbox": None}], "Row 2: its bbox is None, and not 4 numbers"),
        ("pro", [{"bbox": L_SHAPE}], "and not 4 numbers"),
        ("pro", [{"img_size": [0, 0]}], "and not a width and a height"),
        ("osworld", [{"box_type": "circle"}], "and not one of bbox, polygon, refusal"),
        ("osworld", [{"box_type": "polygon"}], "its polygon has 4 numbers"),
        ("osworld copy", [{"bbox": [100, 50, 200, 50, 200, 60]}], "is not written as in MAI-UI's copy"),
    ],
)
def test_a_copy_that_could_be_misread_is_refused(load, key, changes, cause):
    with pytest.raises(UsageError, match=re.escape(cause)):
        load(key, *changes)


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ([], {}, "has no screenspot_mobile.json. The benchmark's data is the folder"),
        (["screenspot_web_v2.json"], {}, "has no screenspot_mobile.json"),
        (["data/test-0.parquet"], {}, "Parquet copies are not read"),
        (["screenspot_web.json"], {}, "To score only what is there, give a subset: web."),
        (["screenspot_web.json"], {"subset": "wbe"}, "There is no subset 'wbe'"),
        (["screenspot_web.json"], {"subset": "web"}, "screenspot_web.json holds no rows"),
        (["screenspot_web.json", "annotations/screenspot_web.json"], {}, "keep only one of them"),
    ],
)
def test_a_wrong_folder_says_what_it_lacks(tmp_path, files, options, cause):
    for file in files:
        write(tmp_path / file, [])
    with pytest.raises(UsageError, match=re.escape(cause)):
        load_benchmark("screenspot", tmp_path, **options)


VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=6),
    max_leaves=8,
)


@with_one_folder
@given(st.sampled_from(list(SETS)), st.data(), VALUES)
def test_any_value_in_a_row_is_read_or_refused_in_our_words(load, key, data, value):
    try:
        assert load(key, {}, {data.draw(st.sampled_from(list(SETS[key][3]))): value})
    except UsageError as error:
        assert "Row 2: " in str(error)


def scored(name, *groups):
    """The score and the first table, of groups that are tags with their verdicts."""
    results = [
        Result("", tuple(tags.split()), hit == "1", float(hit)) for tags, hits in groups for hit in hits
    ]
    benchmark = get_benchmark(name)
    table = benchmark.tables(results)[0]
    return benchmark.score(results), {
        (row, column): rate
        for row, rates in table.rows.items()
        for column, rate in zip(table.columns, rates, strict=True)
    }


def test_each_set_is_averaged_as_its_paper_does():
    spots = ("platform:web type:text", "111"), ("platform:mobile type:icon", "0")
    score, table = scored("screenspot", *spots)
    assert (score, table["Accuracy", "Average"], table["Accuracy", "All rows"]) == (0.5, 0.5, 0.75)
    score, table = scored("screenspot-v2", *spots)
    assert (score, table["Accuracy", "Web text"], table["Accuracy", "Web icon"]) == (0.75, 1, None)
    score, table = scored("screenspot-pro", ("group:dev type:text", "111"), ("group:dev type:icon", "0"))
    assert (score, table["Development", "Icon"], table["Development", "All"]) == (0.75, 0, 0.75)
    score, table = scored("ui-vision", ("setting:basic group:browsers", "111"), ("setting:spatial", "0"))
    assert (score, table["Average", "All"], table["Basic", "Browsers"]) == (0.5, 0.5, 1)
    levels = [("level:basic platform:os_web", "111"), ("level:basic platform:os_ios", "0")]
    score, table = scored("mmbench-gui", *levels, ("level:advanced platform:os_web", "0"))
    assert (score, table["Basic", "All"], table["Average", "Web"]) == (0.375, 0.75, 0.5)
    kinds = ("kind:reasoning level:advanced", "111"), ("kind:refusal level:advanced", "0")
    score, table = scored("venusbench-gd", *kinds, ("kind:visual level:basic", "0"))
    assert (score, table["Accuracy", "Advanced"], table["Accuracy", "Refusal"]) == (0.6, 0.75, 0)


class Middle:
    def reset(self, context):
        pass

    def act(self, observation, info):
        return actions.click(0.3, 0.3)


def test_eval_plays_each_image_at_its_size_and_reports_the_papers_table(load, tmp_path):
    write(tmp_path / "osworld/benchmark/images/b.png", (90, 160))
    abilities = {"text_matching": [{"id": "a-0"}, {"id": "b-0"}], "layout_understanding": [{"id": "a-0"}]}
    write(tmp_path / "osworld/benchmark/classification_result.json", {"classified": abilities})
    small = {"id": "b-0", "image_path": "b.png", "image_size": [90, 160], "box_coordinates": [1, 1, 9, 9]}
    load("osworld", {}, small, {"id": "a-1", "box_type": "refusal"}, {"image_path": "gone.png"})
    out, agent = tmp_path / "run", f"{__name__}:Middle"
    cli("eval", "--agent", agent, "--benchmark", "osworld-g", "--data", tmp_path / "osworld", "--out", out)
    scores = json.loads((out / "summary.json").read_text())["benchmark"]
    assert scores["score"] == pytest.approx(1 / 3)
    assert scores["tables"][0]["rows"]["Accuracy"] == [0.5, None, 1, None, 0, pytest.approx(1 / 3)]
    assert scores["cannot_run"] == {f"The image {tmp_path}/osworld/benchmark/images/gone.png is missing.": 1}
    assert {Image.open(path).size for path in out.glob("frames/*/*")} == {SIZE, (90, 160)}
    write(tmp_path / "osworld/benchmark/classification_result.json", [])
    with pytest.raises(UsageError, match="does not list rows by ability"):
        load("osworld")
