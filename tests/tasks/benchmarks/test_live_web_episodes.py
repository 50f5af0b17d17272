"""Episodes on a site of our own, with a scripted judge that looks at the screens."""

# ruff: noqa: F811 - fixtures are imported

import contextlib
import json
import re
import time

import pytest

from gui_gym import SetupError, actions
from gui_gym.benchmarks import load_benchmark
from support.commands import cli
from support.driver import GREEN, WHITE, Driver
from support.judging import kind_of, pictures_of, scripted, text_of, verdict
from support.models import ModelServer
from support.proxies import ProxyServer
from support.sites import PUBLIC, names, site, start_site  # noqa: F401

HOME = "<a href=/tea style='position: fixed; inset: 0'>Tea</a>"
TEA = "<body bgcolor=green>Sencha costs 4 euros."
REFUSED = "local or private address"
TO_TEA, RIGHT, WRONG = actions.click(0.5, 0.5), "It is 4 euros.", "It is 9 euros."


def backgrounds(request):
    return [picture.getpixel((picture.width - 30, picture.height - 30)) for picture in pictures_of(request)]


def window(request):
    last = int(re.search(r"steps \d+ to (\d+)", text_of(request))[1])
    met = [{"keypoint": 1, "step": last}] * (GREEN in backgrounds(request))
    return {"seen": "A shop.", "met": met, "undone": [], "harm": [], "faults": []}


def final_look(request):
    return verdict(
        "completed" if GREEN in backgrounds(request) and WRONG not in text_of(request) else "failed"
    )


def judge(**answers):
    keypoints = {"keypoints": ["The price is shown"], "is_question": True}
    return scripted(**{"keypoints": keypoints, "window": window, "verdict": final_look, **answers})


def task_file(folder, urls):
    """Each row has the keys of both benchmarks."""
    task = "What does sencha cost?"
    rows = [
        {"id": f"t{n}", "web_name": f"Shop {n % 2}", "ques": task, "web": url}
        | {"task_id": f"t{n}", "confirmed_task": task, "website": url, "reference_length": 1 + 5 * n}
        for n, url in enumerate(urls)
    ]
    (file := folder / "tasks.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return file


@pytest.fixture
def shop(site, model):
    site.pages |= {"/": HOME, "/tea": TEA}
    model.script = judge()
    return site


@pytest.fixture
def play(make, model, shop, tmp_path):
    def start(name="webvoyager", page=shop.url, options=None, **arguments):
        judged = {"judge_model": "j", "judge_base_url": model.url, "judge_retries": 0, **(options or {})}
        tasks = load_benchmark(name, task_file(tmp_path, [page]), **judged)
        model.requests.clear()
        return Driver(make(task=tasks, **arguments))

    return start


def test_gym_make_alone_pays_the_judges_verdict_on_the_screens_and_the_answer(play, model):
    driver = play().reset()
    assert driver.screenshot.shape == (768, 1024, 3)
    assert abs(driver.js("Date.now()") / 1000 - time.time()) < 3600
    assert driver.refusal(actions.open("nowhere at all"))
    assert driver.do(TO_TEA).reward == 0
    assert not model.requests
    driver.do(actions.done(RIGHT))
    assert (driver.reward, driver.terminated, driver.info["outcome"]) == (1, True, "success")
    assert driver.info["checkpoints"] == (
        ("Judged completed: It is completed.", True),
        ("The price is shown", True),
    )
    asked = {kind_of(request): request for request in model.requests}
    assert backgrounds(asked["window"]) == [WHITE, WHITE, GREEN, GREEN]
    assert 'Refused: "OPEN takes an http' in text_of(asked["window"])
    assert "cookies" in text_of(asked["window"])
    assert RIGHT in text_of(asked["verdict"])


# The actions of an episode of at most three steps, and its outcome in WebVoyager and in Online-Mind2Web.
ENDINGS = {
    "an answer, then DONE": ([TO_TEA, actions.answer(RIGHT), actions.done()], "success", "success"),
    "an answer on the last step": ([TO_TEA, TO_TEA, actions.answer(RIGHT)], "success", "success"),
    "a wrong answer": ([TO_TEA, actions.done(WRONG)], "false_claim", "success"),
    "no answer": ([TO_TEA, actions.done()], "false_claim", "success"),
    "FAIL": ([TO_TEA, actions.answer(RIGHT), actions.fail(WRONG)], "gave_up", "success"),
    "out of steps": ([TO_TEA, actions.answer(RIGHT), TO_TEA], "out_of_steps", "success"),
    "a guess": ([actions.done(RIGHT)], "false_claim", "false_claim"),
    "FAIL at once": ([actions.fail("No.")], "gave_up", "gave_up"),
}


@pytest.mark.parametrize(("name", "column"), [("webvoyager", 1), ("online-mind2web", 2)])
def test_each_ending_counts_as_its_makers_count_it(play, name, column):
    driver, found = play(name, max_steps=3, size=(300, 200)), {}
    for ending, (moves, *_) in ENDINGS.items():
        found[ending] = driver.reset().do(*moves).info["outcome"], driver.reward
    assert found == {key: (row[column], float(row[column] == "success")) for key, row in ENDINGS.items()}


def test_online_mind2webs_judge_hears_none_of_the_agents_words(play, model):
    driver = play("online-mind2web", size=(300, 200)).reset().do(TO_TEA, actions.answer("Trust me."))
    assert "Trust me." in driver.refusal({**actions.wait(), "refusal": "'Trust me.' is no action."})
    driver.do(actions.fail("Trust me."))
    assert list(map(kind_of, model.requests)) == ["keypoints", "window", "verdict"]
    assert not re.search("Trust me|gave up", "".join(map(text_of, model.requests)))


@pytest.mark.parametrize("said", [*map(verdict, ("partial", "infeasible", "env_error")), "Hm.", (400, "No")])
def test_any_other_verdict_or_a_confused_judge_is_a_failure_that_counts(play, model, said):
    driver = play("online-mind2web", size=(300, 200))
    model.script = judge(verdict=said)
    driver.reset().do(TO_TEA, actions.fail("A wall."))
    assert (driver.reward, driver.info["outcome"]) == (0, "gave_up")


def test_a_panel_votes(play, model):
    driver = play(options={"judge_model": ["a", "b", "c"]}, size=(300, 200))
    for agreeing, reward in (("ab", 1), ("a", 0)):
        votes = dict.fromkeys("abc", "failed") | dict.fromkeys(agreeing, "completed")
        model.script = judge(verdict=lambda asked, votes=votes: verdict(votes[asked.body["model"]]))
        assert driver.reset().do(TO_TEA, actions.done(RIGHT)).reward == reward


def test_a_judge_that_goes_down_voids_the_episode_and_stops_the_next_before_its_site_is_visited(
    play, model, shop
):
    driver = play(size=(300, 200)).reset().do(TO_TEA)
    model.script = [(503, "Down")]
    info = driver.attempt(actions.done(RIGHT))
    assert (driver.reward, driver.truncated, info["outcome"]) == (0, True, "env_error")
    assert "The judge's server failed" in info["env_error"]
    shop.heard.clear()
    with pytest.raises(SetupError, match="HTTP 503"):
        driver.reset()
    assert not shop.heard
    model.script = judge()
    assert driver.reset().do(TO_TEA, actions.done(RIGHT)).reward == 1


def test_a_start_page_that_does_not_load_is_no_failure_of_the_policy(play, model, start_site, names):
    wall, gone = start_site(login="a:b"), start_site()
    gone.close()
    causes = {wall.url: "HTTP 401", gone.url: "CONNECTION_REFUSED", "http://no.test": "NAME_NOT_RESOLVED"}
    for page, cause in causes.items():
        driver = play(page=page, size=(300, 200))
        assert cause in driver.env.reset()[1]["env_error"]
        assert driver.attempt(actions.done(RIGHT))["outcome"] == "env_error"
        assert not model.requests


def test_a_wall_that_the_policy_walks_into_is_its_failure(play, start_site):
    wall = start_site(login="a:b")
    driver = play(options={"hosts": wall.host}, size=(300, 200)).reset().do(actions.open(wall.url))
    assert wall.heard
    assert driver.do(actions.done(RIGHT)).info["outcome"] == "false_claim"


@pytest.mark.parametrize("is_named", [False, True])
def test_a_public_site_reaches_a_local_server_only_if_hosts_names_it(play, shop, start_site, names, is_named):
    names["public.test"] = names["other.test"] = PUBLIC
    public = start_site(PUBLIC)
    public.pages |= {"/": f"<img src={shop.url}/img><a href=/on>On</a>", "/on": f"{shop.url}/redirected"}
    options = {"hosts": [shop.host] * is_named}
    driver = play(page=f"http://public.test:{public.port}", options=options, size=(300, 200)).reset()
    assert (REFUSED in driver.click("On").output) != is_named
    assert (REFUSED in driver.do(actions.open(f"{shop.url}/open")).output) != is_named
    assert set(shop.heard) - {"/favicon.ico"} == ({"/img", "/redirected", "/open"} if is_named else set())
    assert driver.do(actions.open(f"http://other.test:{public.port}/page")).names == ["ok"]


def test_a_sites_name_that_leads_to_a_local_address_is_refused(play, shop, names):
    names["lapsed.test"] = "127.0.0.1"
    assert REFUSED in play(page=f"http://lapsed.test:{shop.port}").env.reset()[1]["env_error"]
    assert not shop.heard


def test_a_proxy_a_login_a_user_agent_and_the_toolbar_work_as_on_any_site(play, shop, names):
    names["shop.test"], proxy = PUBLIC, ProxyServer(shop)
    cookies = [{"name": "who", "value": "ada", "domain": "shop.test", "path": "/"}]
    browsing = {
        "proxy": f"http://{proxy.host}",
        "storage_state": {"cookies": cookies},
        "user_agent": "Tester",
    }
    try:
        driver = play(page="http://shop.test/", toolbar=True, **browsing).reset()
        assert driver.do(TO_TEA, actions.done(RIGHT)).reward == 1
    finally:
        proxy.close()
    assert (shop.heard["/tea"]["Cookie"], shop.heard["/tea"]["User-Agent"]) == ("who=ada", "Tester")


AGENT = f"""
from gui_gym import actions

class Shopper:
    def reset(self, context):
        self.moves = [actions.click(0.5, 0.5), actions.done({RIGHT!r})]

    def act(self, observation, info):
        return self.moves.pop(0)
"""


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("webvoyager", {"Shop 0": [1], "Shop 1": [0], "All": [2 / 3]}),
        ("online-mind2web", {"Easy": [1], "Medium": [0], "Hard": [1], "All": [2 / 3]}),
    ],
)
def test_eval_resumes_with_the_site_that_was_down_and_stores_no_key(
    model, shop, start_site, tmp_path, monkeypatch, name, rows
):
    wall = start_site(login="a:b")
    wall.pages |= shop.pages
    file, out = task_file(tmp_path, [shop.url, f"{shop.url}/empty", wall.url]), tmp_path / "run"
    (tmp_path / "live_shopper.py").write_text(AGENT)
    monkeypatch.setenv("JUDGE_KEY", "a-made-up-key")

    def evaluate(server, judge_name="j"):
        options = [f"judge_model={judge_name}", f"judge_base_url={server.url}", "judge_api_key_env=JUDGE_KEY"]
        command = [
            "eval",
            "--benchmark",
            name,
            "--data",
            file,
            "--agent",
            "live_shopper:Shopper",
            "--out",
            out,
        ]
        return cli(*command, *(f"--option={option}" for option in options), cwd=tmp_path)

    def summary():
        return json.loads((out / "summary.json").read_text())

    evaluate(model)
    assert (summary()["benchmark"]["score"], summary()["env_errors"]) == (0.5, 1)
    assert model.requests[-1].headers["authorization"] == "Bearer a-made-up-key"
    wall.login = ""
    shop.heard.clear()
    with contextlib.closing(ModelServer()) as moved:
        moved.script = judge()
        assert evaluate(moved).returncode == 0
    assert not shop.heard
    assert (summary()["benchmark"]["tables"][0]["rows"], summary()["env_errors"]) == (rows, 0)
    assert "Judged completed" in (out / "report.html").read_text()
    stored = b"".join(path.read_bytes() for path in out.iterdir() if path.is_file())
    assert not any(secret.encode() in stored for secret in ("a-made-up-key", model.url, moved.url))
    assert "cannot be resumed" in " ".join(evaluate(model, "other").stderr.split())


def test_neither_a_check_nor_an_eval_whose_judge_is_down_visits_a_site(model, shop, tmp_path):
    options = ["judge_model=j", f"judge_base_url={model.url}", "judge_retries=0"]
    given = ["--data", task_file(tmp_path, [shop.url]), *(f"--option={option}" for option in options)]
    assert "None was started" in cli("benchmarks", "check", "webvoyager", *given).stdout
    model.script = [(503, "Down")]
    ended = cli("eval", "--benchmark", "webvoyager", "--agent", "random", "--out", tmp_path / "run", *given)
    assert ended.returncode
    assert "The judge 'j' gave no verdict" in ended.stderr
    assert not shop.heard
    assert not (tmp_path / "run").exists()
