"""How often a verdict on words is wrong, on model-labelled answers, messages and questions.

Each line of `language/*.jsonl` names an episode. Its oracle is played, and each `right` and `wrong` text
takes the place of its answer, of the message that it `typed`, or of its question.
`--show` lists the wrong verdicts.
"""

import json
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
from measure import conclude

import gui_gym
from gui_gym.authoring.proofs.damage import lasting_changes
from gui_gym.authoring.proofs.junk import fields_of
from gui_gym.authoring.proofs.plays import Player
from gui_gym.core.changes import replaced
from gui_gym.core.platforms import env_id_of
from gui_gym.core.user import ask
from gui_gym.core.verifier import verify

KINDS = ("answer", "message", "question")


def passes(task: gui_gym.TaskSpec, solved: gui_gym.Evidence, row: dict) -> bool:
    if row["kind"] == "answer":
        return verify(task, replace(solved, answer=row["text"])).solved
    if row["kind"] == "question":
        t, before = gui_gym.Locale(row["locale"]), replace(solved, events=())
        events = [ask(task, row["text"], t, before) if e.kind == "ask" else e for e in solved.events]
        return verify(task, replace(solved, events=tuple(events))).solved
    state = solved.state
    for change in lasting_changes(solved.start, solved):
        for path, text in fields_of(change.after, change.path):
            if isinstance(text, str) and row["typed"] in text:
                state = replaced(state, path, text.replace(row["typed"], row["text"].strip()))
    assert state is not solved.state, f"The oracle of {task.id} no longer types {row['typed']!r}."
    return verify(task, replace(solved, state=state)).solved


def wrong_verdicts(rows: list[dict]) -> list[dict]:
    episodes = defaultdict(lambda: defaultdict(list))
    for row in rows:
        episodes[row["task"].partition("/")[0], row["locale"]][row["task"], row["seed"]].append(row)
    wrong = []
    for (platform, locale), own in episodes.items():
        with gym.make(env_id_of(platform), locale=locale) as env:
            for (name, seed), texts in own.items():
                task = gui_gym.get_task(name)
                play = Player(env, task, seed).play(env.unwrapped.oracle, finish=False)
                assert play.info["success"], name
                wrong += [row for row in texts if passes(task, play.evidence[-1], row) != row["right"]]
    return wrong


def rates(name: str) -> tuple[float, float]:
    """The shares of false passes and of false fails."""
    lines = (Path(__file__).with_name("language") / f"{name}.jsonl").read_text("utf-8").splitlines()
    rows = [
        {**case, "text": text, "right": label == "right"}
        for case in map(json.loads, lines)
        for label in ("right", "wrong")
        for text in case[label]
    ]
    wrong = wrong_verdicts(rows)
    total, missed = (
        Counter((kind, row["right"]) for row in each for kind in (row["kind"], "all"))
        for each in (rows, wrong)
    )
    for kind in (*KINDS, "all"):
        passed, failed = (f"{missed[kind, right]} of {total[kind, right]}" for right in (False, True))
        print(f"  {name}, {kind}: false passes {passed}, false fails {failed}", flush=True)
    for row in wrong if "--show" in sys.argv else ():
        print(f"    {'failed' if row['right'] else 'passed'}: {row['task']} {row['text']!r}")
    return missed["all", False] / total["all", False], missed["all", True] / total["all", True]


if __name__ == "__main__":
    rates("tuning")
    false_passes, false_fails = rates("held_out")
    conclude(
        "no false pass, and under 2% false fails, when held out", not false_passes and false_fails < 0.02
    )
