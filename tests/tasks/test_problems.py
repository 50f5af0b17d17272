"""The problems that take a search, and their templates on each platform. None of this needs a screen."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest

import gui_gym
from gui_gym import ActionType, Evidence, Locale
from gui_gym.apps import get_device
from gui_gym.apps.world import Draft
from gui_gym.core.platforms import env_id_of
from gui_gym.core.task import call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop.files.models import Cell
from gui_gym.tasks.problems import (
    PROBLEMS,
    Eggs,
    Grants,
    Jury,
    Kits,
    Options,
    Rota,
    Shards,
    Talks,
    Timetable,
    Vans,
)
from gui_gym.tasks.problems.problem import drawn, line_of
from support.homes import Attempt
from support.sweeps import TURN, in_turn

EN, ZH = Locale("en"), Locale("zh")
SEEDS = range(TURN, TURN + 5)


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def grants_a_wish(line, plan, words):
    return any(words[plan[int(item) - 1]] == word for item, word in re.findall(r"(\d+) (\w+)", line))


def totals(lines, plan, group=1):
    return np.sum([numbers(line) for line, own in zip(lines, plan, strict=True) if own == group], axis=0)


def held(lines, plan):
    return Counter(n for line, own in zip(lines, plan, strict=True) if own for n in numbers(line))


def funded(said, lines, plan):
    votes, *days = totals(lines, plan)
    return votes >= said[3] and all(np.less_equal(days, said[:3]))


# Each reads the numbers of the first message and the lines of the list, as a user would.
IS_RIGHT = {
    Timetable: lambda said, lines, plan: all(
        len({plan[n - 1] for n in numbers(line)}) == 3 for line in lines
    ),
    Jury: lambda said, lines, plan: (
        sum(plan) == said[0] and all(sum(plan[n - 1] for n in numbers(line)) < 2 for line in lines)
    ),
    Rota: lambda said, lines, plan: held(lines, plan) == Counter(range(1, said[1] + 1)),
    Kits: lambda said, lines, plan: len(held(lines, plan)) == said[1] and sum(plan) <= said[2],
    Options: lambda said, lines, plan: all(grants_a_wish(line, plan, ["no", "yes"]) for line in lines),
    Talks: lambda said, lines, plan: all(
        grants_a_wish(line, plan, ["", "Fri", "Sat", "Sun"]) for line in lines
    ),
    Grants: funded,
    Vans: lambda said, lines, plan: all(max(totals(lines, plan, van)) <= said[1] for van in {*plan}),
}


@pytest.mark.parametrize("kind", IS_RIGHT)
def test_a_plan_is_right_just_when_it_keeps_the_rules_as_they_were_mailed_and_corrected(kind):
    verdicts = Counter()
    for seed in SEEDS:
        problem, rng = kind(seed), Random(seed)
        brief, rows, corrections = problem.as_mailed(EN)
        first = dict(line_of(row).split(": ") for row in rows)
        latest = first | dict(re.findall(r"(.+): (.+)", "\n".join(corrections)))
        assert latest != first and len(latest) == len(rows)
        plans = [list(problem.solution) for _each in range(21)]
        for plan in plans[1:]:
            one, other = rng.sample(range(kind.COUNT), 2)
            plan[one], plan[other] = plan[other], rng.choice(plan)
        for plan in plans:
            verdicts[is_right := bool(IS_RIGHT[kind](numbers(brief), [*latest.values()], plan))] += 1
            assert is_right == (problem.quality(plan) >= 100)
        assert problem.quality(plans[0]) == 100
        for item in () if kind.is_a_choice() else range(kind.COUNT):
            assert problem.quality([*plans[0][:item], 0, *plans[0][item + 1 :]]) < 100
    assert verdicts[False] > len(SEEDS)


@pytest.mark.parametrize("kind", PROBLEMS)
def test_no_plan_made_without_a_look_earns_much(kind):
    for seed in SEEDS:
        problem, rng = kind(seed), Random(seed)
        assert problem.quality([0] * kind.COUNT) <= 0
        plans = [[1] * kind.COUNT, *(rng.sample(problem.solution, kind.COUNT) for _each in range(30))]
        assert np.median([*map(problem.quality, plans)]) < 25 and max(map(problem.quality, plans)) < 90


@pytest.mark.parametrize("kind", IS_RIGHT)
def test_both_languages_have_the_same_figures(kind):
    def figures(t):
        brief, rows, corrections = kind(TURN).as_mailed(t)
        return sorted(numbers(brief)), [numbers(text) for text in (*map(line_of, rows), *corrections)]

    assert figures(EN) == figures(ZH)


@pytest.mark.parametrize("kind", [Shards, Eggs])
def test_the_pictures_that_match_are_those_to_choose_and_no_others_come_close(kind):
    problem = kind(TURN)
    looks = [
        np.array(polygons[1:]).mean(1) if polygons[1:] else polygons[0] for _, polygons in problem.specimens()
    ]
    points = np.array(looks) @ [1, 1j]
    # Each picture in every turn that lays one of its points on a line, with how far it then is from another.
    turned = points[:, None] * (abs(points) / points)[:, :, None]
    outermost = turned[np.arange(len(points)), abs(points).argmax(1)]
    pixels = {
        (one, other): 43 * abs(turned[other][:, :, None] - outermost[one]).min(2).max(1).min()
        for one, other in combinations(range(len(points)), 2)
    }
    repeats = {other - kind.KNOWN for (_one, other), apart in pixels.items() if apart < 0.01}
    assert repeats == {item for item, chosen in enumerate(problem.solution) if chosen} and len(repeats) >= 12
    assert min(apart for apart in pixels.values() if apart >= 0.01) > 3


@cache
def hard_world(device, code):
    return get_device(device).world(TURN, Locale(code).in_hard_world(TURN))


class OnApps:
    """An episode on the phone or the sites, whose marks a test sets."""

    def __init__(self, platform, kind, code="en"):
        self.task = task = gui_gym.get_task(f"{platform}/hard/{kind.NAME}")
        world = hard_world(task.device, code)
        self.params, draft = task.draw_params(world, Random(TURN), world.t), Draft(original=world)
        call_with(task.setup, draft, **{"t": world.t, **self.params})
        self.start = draft.finished()
        self.state = Draft(original=self.start)

    def mark(self, item, group):
        if "notes" in self.params:
            note = self.params["notes"][group - 1]
            self.state.notes.notes[note].items[self.params["keys"][note][item]].done = True
        else:
            self.state.tracker.issues[self.params["keys"][item]].labels.append(
                self.params["labels"][group - 1]
            )

    def verdict(self):
        harmless = get_device(self.task.device).harmless
        return verify(
            self.task, Evidence(self.state.finished(), self.start, self.params, "", (), "", harmless)
        )


class OnTheDesktop(Attempt):
    def __init__(self, platform, kind, code="en"):
        super().__init__(f"hard/{kind.NAME}", TURN, code)

    def mark(self, item, group):
        self.cells({self.params["cells"][item]: Cell(self.params["entries"][group].upper())})


EPISODES = {"android": OnApps, "web": OnApps, "desktop": OnTheDesktop}


def marked(platform, kind, change=list, code="en"):
    """An episode with the solution entered, as `change` leaves it."""
    episode = EPISODES[platform](platform, kind, code)
    for item, group in enumerate(change(list(drawn(kind, episode.params["problem"]).solution))):
        if group:
            episode.mark(item, group)
    return episode


@pytest.mark.parametrize("platform", EPISODES)
@pytest.mark.parametrize("kind", in_turn(PROBLEMS, 3))
def test_a_template_passes_the_solution_and_not_one_with_an_item_left_out(platform, kind):
    def less_one(plan):
        problem = drawn(kind, marked(platform, kind).params["problem"])
        shorter = ([own * (n != item) for n, own in enumerate(plan)] for item in range(kind.COUNT))
        return next(each for each in shorter if problem.faults(each) != 0)

    assert marked(platform, kind, code="zh").verdict().solved
    verdict = marked(platform, kind, less_one).verdict()
    assert not verdict.solved and not verdict.side_effects
    assert kind is Grants or verdict.progress
    assert not any(holds for _, holds in marked(platform, kind, lambda plan: []).verdict().checkpoints)


@pytest.mark.parametrize("platform", EPISODES)
def test_any_timetable_without_clashes_passes_and_fewer_clashes_earn_more(platform):
    def with_on_monday(count):
        return lambda plan: [1] * count + plan[count:]

    assert marked(platform, Timetable, lambda plan: [day % 5 + 1 for day in plan]).verdict().solved
    few, many, most = (
        marked(platform, Timetable, with_on_monday(n)).verdict().progress for n in (10, 30, 90)
    )
    assert 0.9 > few > many >= most == 0


@pytest.mark.parametrize("platform", ["android", "web"])
def test_an_exam_on_two_days_has_no_day(platform):
    episode = marked(platform, Timetable)
    episode.mark(0, episode.params["solution"][0] % 5 + 1)
    assert episode.verdict().progress == pytest.approx(6 / 7)


def test_another_label_is_a_side_effect():
    episode = marked("web", Jury)
    episode.state.tracker.issues[episode.params["keys"][0]].labels.append("blocked")
    assert episode.verdict().side_effects


@pytest.mark.parametrize(
    ("cell", "passes"),
    [(Cell("no"), True), (Cell(formula='=""', result=""), True), (Cell("maybe"), False), (Cell(0), False)],
)
def test_beside_one_who_is_not_chosen_a_form_takes_only_no_or_nothing(cell, passes):
    episode = marked("desktop", Jury)
    assert episode.cells({episode.params["cells"][episode.params["values"].index("")]: cell}).solved == passes


@pytest.mark.slow
@pytest.mark.parametrize("platform", ["android", "web"])
def test_an_oracle_that_takes_over_clears_a_wrong_mark(platform, make):
    env = make(env_id_of(platform), task=f"{platform}/hard/{Grants.NAME}")
    env.reset(seed=0)
    gui = env.unwrapped
    wrong = [0] * Grants.COUNT
    wrong[gui.episode.params["solution"].index(0)] = 1
    for action in gui.oracle({**gui.episode.params, "solution": wrong}):
        if action["type"] != ActionType.DONE:
            env.step(action)
    assert any(event.kind == "call" for event in gui.evidence().events)
    *_, info = [env.step(action)[-1] for action in gui.oracle()]
    assert info["success"]


def test_a_chinese_instruction_names_the_tracker_as_its_screens_do():
    for kind in PROBLEMS:
        assert "任务通" in gui_gym.get_task(f"web/hard/{kind.NAME}").instruction["zh"]
