"""The hard templates across devices. Their results are worked out again from what the devices show."""

import datetime
import io
import re
from collections import Counter
from functools import lru_cache
from random import Random

import pytest
from PIL import Image

import gui_gym
from gui_gym import Locale, actions
from gui_gym.apps import Refused, added, get_device
from gui_gym.apps.world import Draft
from gui_gym.envs.android.interruptions import HARD_RATE
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.apps.quillbox import functions
from gui_gym.tasks.hard.multi import dot_votes, water_mains
from gui_gym.tasks.multi.authoring import USUAL_STAGE
from support.driver import Driver
from support.sweeps import TURN, in_turn

TASKS = {task.id.rpartition("/")[2]: task for task in gui_gym.load_tasks(["multi/hard/*"])}
DRAWS = range(5)


@lru_cache(maxsize=2)
def hard_world(locale):
    t, sites = Locale(locale).in_hard_world(TURN), get_device(USUAL_STAGE.sites)
    world, further = get_device("phone-v0").world(TURN, t), ["tracker", "quillbox"]
    vars(world).update({name: sites.state_of(name, TURN, t, world.now) for name in further})
    sites.harden(world, TURN, further)
    return world


def begun(name, draw=0, locale="en"):
    before = hard_world(locale)
    world = Draft(original=before, t=before.t, now=before.now, desktop=Home())
    params = TASKS[name].draw_params(world, Random(f"{TURN}:{draw}"), world.t)
    TASKS[name].setup(world, params["case"])
    return world, params


def rows(world, params, name):
    sheet = world.desktop.workbook(f"{params['folder']}/{name}.xlsx")[name]
    return [[sheet[f"{column}{row}"].shown for column in "ABCD"] for row in sorted(sheet.records) if row > 1]


def text(world, params, name):
    return world.desktop.data(f"{params['folder']}/{name}.txt").decode()


def chat(world):
    messages = sorted(added(hard_world("en").chat.messages, world.chat.messages), key=lambda each: each.at)
    return [(each.sender, each.text) for each in messages]


def texts(world):
    messages = added(hard_world("en").messages.messages, world.messages.messages)
    return "\n".join(each.body for each in sorted(messages, key=lambda each: each.at))


def comments(world, key):
    return sorted(world.tracker.issues[key].comments.values(), key=lambda each: each.at)


def test_there_are_five_families_of_two_and_each_has_one_split():
    families = Counter((tag, e.split) for e in TASKS.values() for tag in e.tags if tag.startswith("family:"))
    assert [*families.values()] == [2] * 5
    assert Counter(split for _family, split in families) == {"train": 3, "test": 2}


@pytest.mark.parametrize("name", TASKS)
def test_the_work_is_the_same_in_both_languages_and_has_a_checkpoint_for_each_item(name):
    def work(params):
        if "items" in params:
            return [[item.get(key) for key in ("id", "priority", "tag")] for item in params["items"]]
        return params.get("values") or [params["answer"]]

    english, chinese = (work(begun(name, locale=locale)[1]) for locale in ("en", "zh"))
    assert english == chinese and len(english) == len(TASKS[name].checkpoints)


def test_a_code_expires_and_a_new_one_works_for_thirty_seconds():
    world, _params = begun("unlink-by-policy")
    for seconds in (None, 31):
        if seconds:
            functions.send_code(world)
            world.now += datetime.timedelta(seconds=seconds)
        with pytest.raises(Refused, match="expired"):
            functions.sign_in(world, str(world.quillbox.code))
    functions.send_code(world)
    world.now += datetime.timedelta(seconds=30)
    functions.sign_in(world, str(world.quillbox.code))
    assert world.quillbox.signed_in


@pytest.mark.parametrize("draw", DRAWS)
def test_the_devices_to_unlink_follow_from_the_policy(draw):
    world, params = begun("unlink-by-policy", draw)
    admin, register = (
        re.search(r"Only (.+) can", text(world, params, "Policy"))[1],
        rows(world, params, "Register"),
    )
    tags, missing, gone = {name: tag for tag, name, *_ in register}, set(), set()
    in_repair = {tag for tag, _name, place, _ in register if place == "Repair shop"}
    for sender, line in chat(world):
        if sender == admin and (found := re.search(r"limit (\d+) days", line)):
            limit = int(found[1])
        elif found := re.fullmatch(r"(.+) has left the company.", line):
            gone.add(found[1])
        elif found := re.search(r"passed my laptop on to (.+)\.", line):
            tags[found[1]] = tags.pop(sender)
        elif "can't find" in line or "turned up" in line:
            missing ^= {tags[sender]}
        elif "repair shop" in line:
            in_repair ^= {tags[sender]}
    linked, today = world.quillbox.devices, world.now.date()
    stale = {tag for tag, each in linked.items() if (today - each.last_seen).days > limit} - in_repair
    doomed = missing | stale | {tags.get(name) for name in gone} | (linked.keys() - tags.values())
    assert doomed - {None} == {item["tag"] for item in params["items"]}


@pytest.mark.parametrize("draw", DRAWS)
def test_the_points_are_what_the_photos_show(draw):
    world, params = begun("tally-votes", draw)
    worth = map(
        int, re.search(r"green (\d), blue (\d), red (-\d)", text(world, params, "Counting votes")).groups()
    )
    weights, points = dict(zip(dot_votes._COLOURS, worth, strict=True)), Counter()
    green, blue, _red = weights.values()
    for sight in params["sights"][:2]:
        for note in world.files.records[sight.place.partition("=")[2]].photo.lines[2:]:
            fills = re.findall(r'<ellipse fill="(#\w+)"', note)
            points[re.search(r">(\w+-\d+)<", note)[1]] = sum(weights.get(fill, 0) for fill in fills)
    short, giver, taker = re.findall(r"\w+-\d+", texts(world))
    points.update({short: blue, giver: -green, taker: green})
    for key in points:
        for last in comments(world, key)[-1:]:
            if found := re.search(r"duplicate of (.+)\.", last.text):
                points[found[1]], points[key] = points[found[1]] + points[key], 0
    form = world.desktop.workbook(params["path"])["Form"]
    assert [points[form[f"A{cell[1:]}"].shown] for cell in params["cells"]] == params["values"]


@pytest.mark.parametrize("draw", DRAWS)
def test_the_dry_units_are_those_that_no_drawn_pipe_reaches(draw):
    mains = water_mains._mains(Random(f"{TURN}:{draw}"))
    plan = Image.open(io.BytesIO(water_mains._plan(Locale("en"), mains, "ABCDEFGHJK").png()))

    def has_pipe(one, other):
        (x, y), (x2, y2) = water_mains._spot(one), water_mains._spot(other)
        return 0 <= other[1] < 11 and plan.getpixel(((x + x2) // 2, (y + y2) // 2))[0] < 100

    wet, front = set(mains.valves[:4]), {mains.tank}
    while front:
        wet |= front
        around = (((x, y), e) for x, y in front for e in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        front = {other for one, other in around if has_pipe(one, other)} - wet
    assert {unit for unit, corner in enumerate(mains.units) if corner not in wet} == mains.dry


@pytest.mark.parametrize("draw", DRAWS)
def test_the_bills_follow_from_the_terms(draw):
    world, params = begun("bill-clients", draw)
    rates, labour = {name: rate for name, rate, *_ in rows(world, params, "Rates")}, Counter()
    form = world.desktop.workbook(params["path"])["Form"]
    clients = {form[f"B{cell[1:]}"].shown: form[f"A{cell[1:]}"].shown for cell in params["cells"]}
    for key in clients:
        hours, billed_to = Counter(), {}
        for comment in comments(world, key):
            author, line = world.tracker.members[comment.author].name, comment.text
            if found := re.search(r"(?:for (.+), who )?worked (?:another )?(\d) hours", line):
                hours[found[1] or author] += int(found[2])
            elif found := re.search(r"should say (\d)", line):
                hours[author] = int(found[1])
            elif found := re.search(r"were for (.+)\.", line):
                billed_to[author] = found[1]
            hours[author] -= "mistake of ours" in line
        for name, count in hours.items():
            labour[clients[billed_to.get(name, key)]] += count * rates[name]
    off = {name: int(percent) for name, percent in re.findall(r"Give (.+) (\d+)%", texts(world))}
    right, wrong = re.search(r"meant for (.+)\. (.+) gets", texts(world)).groups()
    off |= {re.search(r"in all for (.+)\.", texts(world))[1]: 30, right: 20, wrong: 0}
    rate, free = map(int, re.search(r"\$(\d).*first (\d+)", text(world, params, "Terms"), re.S).groups())
    (note,), distances = added(hard_world("en").notes.notes, world.notes.notes), Counter()
    for name, km in re.findall(r": (.+), (\d+) km", note.body):
        distances[name] += 2 * int(km)
    assert params["values"] == [
        labour[name] * (100 - off.get(name, 0)) / 100 + rate * max(distances[name] - free, 0)
        for name in clients.values()
    ]


@pytest.mark.parametrize("draw", DRAWS)
def test_the_borrowers_follow_from_the_log_and_the_chat(draw):
    world, params = begun("assign-to-borrowers", draw)
    log = sorted(rows(world, params, "Sign-out log"), key=lambda row: row[2])
    holders = {thing: name for thing, name, *_ in log}
    for sender, line in chat(world):
        moves, kept = {}, ""
        if found := re.search(r"given the (.+) to (.+)\.", line):
            holders[found[1]] = found[2]
        elif found := re.search(r"given (.+) all that I had, except the (.+)\.", line):
            moves, kept = {sender: found[1]}, found[2]
        elif found := re.search(r"(.+) and I have swapped", line):
            moves = {sender: found[1], found[1]: sender}
        elif found := re.search(r"taken the (.+), and all", line):
            moves = {holders[found[1]]: sender}
        holders = {thing: who if thing == kept else moves.get(who, who) for thing, who in holders.items()}
    for item in params["items"]:
        thing = world.tracker.issues[item["id"]].title.removeprefix("Bring back the ")
        assert world.tracker.members[item["assignee"]].name == holders[thing]


@pytest.mark.sweep
@pytest.mark.parametrize("name", TASKS)
def test_the_oracle_succeeds_on_all_three_devices(make, name):
    driver = Driver(make("GUI/Multi-v0", task=f"multi/hard/{name}", locale=("en", "zh")[TURN % 2])).reset(
        TURN
    )
    used = {driver.do(action).gui.device for action in driver.gui.oracle()}
    assert driver.info["success"] and len(used) == 3


def three_agents_solve_it(make):
    team = gui_gym.parallel_env(task="multi/*", split="test", difficulty="hard")
    try:
        team.reset(seed=1, options={"task": "multi/hard/label-dry-tenants"})
        for moves in team.oracle():
            _observations, rewards, *_rest = team.step(moves)
    finally:
        team.close()
    assert rewards == dict.fromkeys(("phone", "browser", "desktop"), 1.0)


def a_snapshot_keeps_the_news_and_the_interruptions(make):
    driver = Driver(make("GUI/Multi-v0", task="multi/hard/label-dry-tenants")).reset(1)
    gui, oracle = driver.gui, driver.gui.oracle()
    while not gui.episode.is_midway:
        driver.do(next(oracle))
    snapshot, budget, progress = gui.snapshot(), gui.budget, driver.info["progress"]
    driver.do(actions.done())
    _observation, info = gui.restore(snapshot)
    assert (gui.budget, info["progress"], gui.episode.verdict.side_effects) == (budget, progress, ())
    assert gui.episode.params["news"][1] in {each.body for each in gui.backend.state().messages.kept()}
    assert gui.backend.phone.phone.session.interruption_rate == HARD_RATE


@pytest.mark.slow
@pytest.mark.parametrize(
    "play", in_turn([three_agents_solve_it, a_snapshot_keeps_the_news_and_the_interruptions], 2)
)
def test_in_a_hard_world(make, play):
    play(make)
