"""Long tasks, whose rules are in a brief."""

import copy
import hashlib
import operator
import re
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from random import Random

import pytest

from gui_gym import UsageError
from gui_gym.apps.devices import default_device
from gui_gym.apps.rehearsal import rehearse
from gui_gym.apps.task_file.parts import said
from gui_gym.apps.task_file.playing import DoneSoFar
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.briefs import conditions, job, lists, terms
from gui_gym.authoring.generation.briefs.composer import BRIEFS_FROM, Composer
from gui_gym.authoring.generation.briefs.lengths import Lengths
from gui_gym.authoring.generation.briefs.proof import prove_on_state
from gui_gym.authoring.generation.generator import Generator
from gui_gym.authoring.generation.weights import LONG_KINDS, Rejected, Weights
from gui_gym.core.registry import alias_of
from support.commands import cli
from support.drafting import play
from support.sweeps import in_turn

WORLDS = [(platform, difficulty) for platform in ("android", "web") for difficulty in ("medium", "hard")]
# Any other is a fault of the generator.
BY_CHANCE = {"nothing fits", "a step is refused", "the languages differ", "another right way fails"}


def generated(count, platform="web", **options):
    generator = Generator(default_device(platform), on_screen=False, **options)
    with closing(generator.records()) as records:
        return list(islice(records, count)), generator.rejections


@cache
def sample(platform, difficulty):
    return generated(12, platform, difficulty=difficulty, lengths=range(16, 90))


@cache
def composer():
    device = default_device("web")
    return Composer(device, list(device.skills.values()), 1, Random(), Weights({}))


def faults_found(kind, length, spoil=lambda composed: composed, drafts=20):
    """Why the first of some drafts is rejected, other than by chance."""
    composer().rng.seed(0)
    proved = 0
    for _ in range(drafts):
        try:
            for each in composer().compose(kind, length):
                prove_on_state(spoil(each), composer().survey)
                proved += 1
        except Rejected as rejection:
            if rejection.cause not in BY_CHANCE:
                return str(rejection)
    assert proved
    return ""


@pytest.mark.parametrize("world", in_turn(WORLDS, 2), ids="-".join)
def test_a_task_is_made_at_its_length_with_its_rules_out_of_the_instruction(world):
    platform, difficulty = world
    records, rejections = sample(platform, difficulty)
    assert set(rejections) <= BY_CHANCE
    lengths = Lengths(device := default_device(platform), difficulty)
    for record in records:
        assert record.length >= BRIEFS_FROM and (record.difficulty, spec_of(record).split) == (
            difficulty,
            "train",
        )
        assert device.held_out_skills.isdisjoint(call["do"] for call in record.calls)
        assert all(len(re.findall('["“]', text)) <= 2 for text in record.instruction.values())
        assert not re.search("[一-鿿]", "".join(said(each.text, "en") for each in record.planted))
        expected = lengths.of(record.steps, [each.model_dump() for each in record.planted])
        assert record.reason or abs(expected - record.length) <= 6 + record.length / 6
        assert record.max_steps >= 2 * expected
        assert record.reason or len(spec_of(record).checkpoints) >= len(record.calls)


@pytest.mark.parametrize("world", in_turn(WORLDS, 4), ids="-".join)
def test_a_short_one_is_solved_on_the_screen(world, make):
    play(make, min(sample(*world)[0], key=lambda record: record.length), "zh")


def test_an_infeasible_task_follows_a_twin_that_an_agent_cannot_tell_from_it():
    records, _ = generated(8, kinds=["infeasible"], lengths=range(20, 40))
    for twin, blocked in islice(pairwise(map(spec_of, records)), 0, None, 2):
        assert (twin.feasible, blocked.feasible) == (True, False)
        assert (twin.instruction, twin.max_steps, twin.split) == (
            blocked.instruction,
            blocked.max_steps,
            blocked.split,
        )
        assert alias_of(blocked, [twin]) == twin.id
    assert [each.planted[0] for each in records[::2]] == [each.planted[0] for each in records[1::2]]


def test_a_task_that_only_mentions_a_held_out_skill_is_a_test_task():
    records, _ = generated(40, skills=["mail.star", "mail.archive"], split="all", lengths=range(8, 13))
    mentions = [
        record
        for record in records
        if "archive" in record.instruction["en"].lower().replace("to the archive:", "")
    ]
    assert any(all(call["do"] == "mail.star" for call in record.calls) for record in mentions)
    assert {spec_of(record).split for record in mentions} == {"test"}


@pytest.mark.parametrize("kind", LONG_KINDS)
def test_sound_drafts_have_no_fault(kind):
    assert not faults_found(kind, 30, drafts=4)


@pytest.mark.parametrize(
    "fault",
    in_turn(
        [
            (conditions._OF_NUMBERS, operator.gt, operator.ge),
            (conditions._OF_NUMBERS, operator.lt, operator.ge),
            (terms._SUMS, operator.add, operator.sub),
            (terms._SHIFTS, *list(terms._SHIFTS)[:2]),
        ],
        2,
    ),
)
def test_words_that_say_something_else_are_caught(monkeypatch, fault):
    table, first, second = fault
    one, other = table[first], table[second]
    monkeypatch.setitem(table, first, other)
    monkeypatch.setitem(table, second, one)
    assert "its words ask for something else" in faults_found("workflow", 120)


@pytest.mark.parametrize(
    "fault",
    in_turn(
        [
            (
                conditions.Test,
                "holds",
                lambda self, value, is_stale=False: self.compare(value, self.limit.stale),
                "words give",
            ),
            (terms.Memo, "update", lambda self, has_the_fact: 0, "words give"),
            (
                lists.Aspect,
                "look_at",
                lambda self, row: None,
                "the oracle never sees tracker|never sees shop",
            ),
            (job.Job, "look", lambda *arguments: None, "the oracle never sees"),
            (DoneSoFar, "__call__", lambda self, evidence: ["*"], "a wrong result passes"),
        ],
        2,
    ),
)
def test_a_fault_in_the_logic_or_the_verdict_is_caught(monkeypatch, fault):
    owner, name, faulty, message = fault
    monkeypatch.setattr(owner, name, faulty)
    assert re.search(message, faults_found("workflow", 120))


def test_a_wrong_answer_key_is_caught():
    def spoil(composed):
        *steps, last = composed.record.steps
        wrong = {**last, "answer": "4321", "type": "number"}
        return replace(composed, record=composed.record.model_copy(update={"steps": [*steps, wrong]}))

    assert "not 4321" in faults_found("question", 30, spoil)


def test_the_scratch_gives_the_worlds_of_a_plain_rehearsal_and_leaves_its_start_alone():
    composer().rng.seed(1)
    start, scratch = composer().worlds["en"], composer().survey.scratches["en"]
    before = copy.deepcopy(start)
    for _ in range(4):
        lines = composer().compose("workflow", 80)[0].record.steps_in("en")
        plain, quick = (
            rehearse(composer().known, start, lines, **way) for way in ({}, {"after": scratch.world_after})
        )
        assert (quick[0].goals, quick[1], start) == (plain[0].goals, plain[1], before)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lengths": range(2, 9)}, "from 3 to 200"),
        ({"lengths": range(9, 4)}, "from 3 to 200"),
        ({"lengths": range(9, 10), "kinds": ["batch"]}, "batch has no --length"),
        ({"lengths": range(3, 4), "kinds": ["detour"]}, "detour needs a --length of"),
        ({"lengths": range(9, 10), "languages": ["de"]}, "English and Chinese"),
        ({"difficulty": "easy"}, "--difficulty"),
    ],
)
def test_options_that_cannot_be_met_say_why(options, message):
    with pytest.raises(UsageError, match=message):
        generated(1, **options)


def test_the_command_takes_a_range_and_a_world_and_goes_on_where_it_stopped(tmp_path):
    path, options = (
        tmp_path / "long.jsonl",
        ("--platform", "web", "--length", "16-89", "--difficulty", "hard"),
    )
    lines = [record.line() + "\n" for record in sample("web", "hard")[0][:4]]
    path.write_text("".join(lines[:2]), encoding="utf-8")
    assert cli("tasks", "generate", "--state-only", "--count", 4, "--out", path, *options).returncode == 0
    assert path.read_text(encoding="utf-8") == "".join(lines)


@pytest.mark.parametrize(("platform", "digest"), [("android", "cca32e874771"), ("web", "786e9b6d05a0")])
def test_tasks_without_a_length_are_the_same_as_ever(platform, digest):
    lines = "".join(record.line() + "\n" for record in generated(8, platform, seed=3)[0])
    assert hashlib.sha256(lines.encode()).hexdigest()[:12] == digest
