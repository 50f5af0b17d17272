"""Task files and options. No browser starts here."""

import datetime
import json
import os
import pickle
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gui_gym import SetupError, UsageError
from gui_gym.benchmarks import Result, get_benchmark, load_benchmark
from gui_gym.tasks.benchmarks.live_web.rows import read_rows
from gui_gym.tasks.benchmarks.webvoyager import Question, has_passed
from support.judging import pictures_of, scripted

SITE = "https://tea.test/"
QUESTION = {"web_name": "Tea House", "id": "Tea House--0", "ques": "What is in {blend} 7?", "web": SITE}
ERRAND = {"task_id": "a1", "confirmed_task": "Find green tea.", "website": SITE, "reference_length": 3}
NOTHING_SEEN = {"seen": "Nothing.", "met": [], "undone": [], "harm": [], "faults": []}


@pytest.fixture
def load(tmp_path, model):
    model.script = scripted(window=NOTHING_SEEN)

    def load_tasks(name, content, **options):
        content = json.dumps(content) if isinstance(content, list) else content
        (file := tmp_path / "tasks.json").write_bytes(content if type(content) is bytes else content.encode())
        return load_benchmark(name, file, **{"judge_model": "j", "judge_base_url": model.url, **options})

    return load_tasks


def test_a_task_has_its_benchmarks_size_budget_and_the_real_clock(load):
    (question,), (errand,) = load("webvoyager", [QUESTION]), load("online-mind2web", [ERRAND])
    assert (question.id, question.size, question.max_steps) == (
        "web/webvoyager/Tea-House--0",
        (1024, 768),
        15,
    )
    assert (errand.id, errand.size, errand.max_steps) == ("web/online-mind2web/a1", (1280, 720), 25)
    assert (question.tags, errand.tags) == (("site:Tea House",), ("easy", "site:tea.test"))
    assert question.describe({}, None) == "What is in {blend} 7?"
    assert {(task.start, task.clock, task.split) for task in (question, errand)} == {(SITE, None, "test")}
    assert pickle.loads(pickle.dumps(question)).version == question.version


@pytest.mark.parametrize(
    ("name", "file", "row"),
    [
        ("webvoyager", "data/WebVoyager_data.jsonl", QUESTION),
        ("online-mind2web", "Online_Mind2Web.json", ERRAND),
    ],
)
def test_a_folder_has_the_file_where_its_makers_put_it(load, model, tmp_path, name, file, row):
    options = {"judge_model": "j", "judge_base_url": model.url}
    with pytest.raises(UsageError, match=f"has no {file}"):
        load_benchmark(name, tmp_path, **options)
    (tmp_path / "data").mkdir()
    (tmp_path / file).write_text(json.dumps(row))
    assert [task.start for task in load_benchmark(name, tmp_path, **options)] == [SITE]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    texts=st.lists(st.text().map("Find {}.".format), min_size=1, max_size=3),
    is_list=st.booleans(),
    indent=st.sampled_from([None, 2]),
    gap=st.sampled_from(["\n", "\r\n", "\n \n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
    case=st.sampled_from([str, str.upper]),
)
def test_however_a_file_is_saved_it_has_the_same_tasks(tmp_path, texts, is_list, indent, gap, encoding, case):
    rows = [{case(key): value for key, value in {**QUESTION, "ques": text}.items()} for text in texts]
    parts = [json.dumps(part, indent=indent, ensure_ascii=False) for part in ([rows] if is_list else rows)]
    (file := tmp_path / "tasks").write_bytes((gap.join(parts) + gap).encode(encoding))
    assert [row.instruction for row in read_rows(file, Question)] == texts


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([QUESTION, ERRAND], "task 2, has no 'id'"),
        ([{**QUESTION, "ques": " "}], "task 1, has the ques ' '"),
        ([{**QUESTION, "web": "file:///tmp/page.html"}], "should be an http or https address"),
        ([QUESTION, QUESTION], "2 tasks with the id"),
        ([3], "task 1, is 3, and not a JSON object"),
        ("\n", "has no task"),
        (json.dumps(QUESTION) + '\n{"id": ', "is not JSON or JSON Lines.*line 2"),
        (b"PAR1\xff\xfe", "is not UTF-8"),
        pytest.param(" " * (2**24 + 1), "larger than 16 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(load, content, cause):
    with pytest.raises(UsageError, match=cause):
        load("webvoyager", content)


def test_difficulty_is_the_files_level_or_follows_from_a_persons_steps(load):
    rows = [{**ERRAND, "task_id": steps, "reference_length": steps} for steps in (5, 6, 10, 11)]
    tasks = load("online-mind2web", [*rows, {**ERRAND, "level": "Hard"}])
    assert [task.difficulty for task in tasks] == ["easy", "medium", "medium", "hard", "hard"]


@pytest.mark.parametrize(
    ("text", "is_past"),
    [
        ("A room for June 3-5, 2030.", True),
        ("A room from 20/12/2029 to 22/12/2029.", True),
        ("A flight on 9 June 2030.", True),
        ("A flight on 10 June 2030.", False),
        ("A room for August 3-5, 2030, rated 4/5.", False),
        ("Fly out on December 28, 2030 and back on January 4, 2031.", False),
        ("A room on March 3 for under $2025.", False),
        ("A room on March 3.", False),
    ],
)
def test_dates_have_passed_only_if_their_year_says_so(text, is_past):
    assert has_passed(text, datetime.date(2030, 6, 10)) == is_past


def test_a_past_date_is_an_obstacle_only_where_it_is_to_be_booked(load):
    sites = ("Booking", "Google Flights", "ArXiv")
    rows = [{**QUESTION, "id": site, "web_name": site, "ques": "Look for May 2, 2021."} for site in sites]
    assert ["have passed" in task.obstacle() for task in load("webvoyager", rows)] == [True, True, False]


def test_the_version_follows_the_task_and_the_judge_but_not_the_judges_address(load, model):
    def version(row=QUESTION, **options):
        return load("webvoyager", [row], **options)[0].version

    assert version() == version(judge_base_url=f"{model.url}/v1", judge_retries=1)
    others = version({**QUESTION, "ques": "Why?"}), version(judge_model="k"), version(judge_max_pixels=9999)
    assert len({version(), *others}) == 4


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"judge_model": ()}, UsageError, "--option judge_model=NAME"),
        ({"judge_model": 7}, UsageError, "judge_model is a text"),
        ({"judge_max_pixels": "many"}, UsageError, "judge_max_pixels is wrong"),
        ({"judge_max_pixels": 5}, UsageError, "max_pixels is an area"),
        ({"judge_api_key_env": ["A", "B"]}, UsageError, "one for each of the 1"),
        ({"judge_api_key_env": "NO_SUCH_KEY"}, SetupError, r"\$NO_SUCH_KEY is not set"),
        ({"hosts": "https://tea.test"}, UsageError, "is not a host"),
    ],
)
def test_a_wrong_option_is_named(load, options, error, cause):
    with pytest.raises(error, match=cause):
        load("webvoyager", [QUESTION], **options)


@pytest.mark.parametrize(
    ("window", "cause"),
    [
        ((503, "Down"), "HTTP 503"),
        ("I cannot say.", "cannot be read"),
        (
            lambda asked: (400, "At most 4 images") if len(pictures_of(asked)) > 4 else NOTHING_SEEN,
            "4 images",
        ),
    ],
)
def test_a_judge_that_could_not_judge_an_episode_is_refused_at_once(load, model, window, cause):
    model.script = scripted(window=window)
    with pytest.raises(SetupError, match=f"The judge 'j' gave no verdict.*{cause}"):
        load("webvoyager", [QUESTION], judge_retries=0)


def test_the_tables_are_by_site_and_by_difficulty():
    tags = [("easy", "site:A"), ("easy", "site:A"), ("hard", "site:B"), ("hard", "site:B")]
    results = [Result(str(n), each, n > 0, float(n > 0)) for n, each in enumerate(tags)]
    (sites,), (levels,) = (get_benchmark(name).tables(results) for name in ("webvoyager", "online-mind2web"))
    assert sites.rows == {"A": [0.5], "B": [1], "All": [0.75]}
    assert levels.rows == {"Easy": [0.5], "Medium": [None], "Hard": [1], "All": [0.75]}


@pytest.mark.skipif("WEBVOYAGER" not in os.environ, reason="$WEBVOYAGER names a checkout")
def test_the_published_webvoyager_loads(load, model):
    tasks = load_benchmark("webvoyager", os.environ["WEBVOYAGER"], judge_model="j", judge_base_url=model.url)
    assert (len(tasks), len({task.tags for task in tasks})) == (643, 15)
    outdated = Counter(task.tags[0] for task in tasks if task.obstacle())
    assert outdated == {"site:Booking": 32, "site:Google Flights": 32}


@pytest.mark.skipif("ONLINE_MIND2WEB" not in os.environ, reason="$ONLINE_MIND2WEB names the task file")
def test_the_published_online_mind2web_loads(load, model):
    data = os.environ["ONLINE_MIND2WEB"]
    tasks = load_benchmark("online-mind2web", data, judge_model="j", judge_base_url=model.url)
    assert (len(tasks), {task.difficulty for task in tasks}) == (300, {"easy", "medium", "hard"})
