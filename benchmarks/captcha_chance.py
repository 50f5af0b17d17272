"""How often each CAPTCHA type is passed with no look at the picture."""

import copy
from dataclasses import replace
from statistics import fmean

import gymnasium as gym
import numpy as np
from measure import conclude

import gui_gym
from gui_gym import ActionType, AgentContext
from gui_gym.agents.random_agent import RandomAgent
from gui_gym.core.action import Action, Point
from gui_gym.envs.captcha.surroundings import SIDE

ANSWERS, SEEDS, RANDOM_SEEDS = 100, 200, 100


def random_policy_passes(env: gym.Env, seed: int) -> bool:
    observation, info = env.reset(seed=seed)
    agent, allowed = RandomAgent(), tuple(map(ActionType, np.flatnonzero(info["action_mask"])))
    agent.reset(AgentContext("captcha", (448, 448), env.unwrapped.budget, allowed, [], "en"))
    while "outcome" not in info:
        observation, *_, info = env.step(agent.act(observation, info))
    return info["success"]


def placed(point: Point, board: Point) -> Point:
    return (round(point[0]) + board[0]) / SIDE, (round(point[1]) + board[1]) / SIDE


def passing(env: gym.Env, seed: int, answers: list[list[Action]]) -> list[bool]:
    """Each answer is moved to where this seed's board is, so the panel's place does not count against it."""
    env.reset(seed=seed)
    start, passed = env.unwrapped.backend, []
    puzzles = [start.puzzle, *(puzzle for puzzle, _ in start._to_come)]
    for answer in answers:
        backend = copy.copy(start)
        shared = {id(puzzle.picture): puzzle.picture for puzzle in puzzles}
        backend.puzzle, backend._to_come = copy.deepcopy((start.puzzle, start._to_come), shared)
        for action in answer:
            if not backend.has_ended():
                origin = backend._page.origin
                backend.act(
                    replace(action, point=placed(action.point, origin), end=placed(action.end, origin))
                )
        passed.append(backend.state().accepted)
    return passed


def levels(task: str, difficulty: str) -> tuple[float, float, float]:
    """The best of 100 other seeds' solutions is chosen on 200 seeds, and scored on 200 more."""
    with gym.make("GUI/Captcha-v0", task=task, difficulty=difficulty) as env:
        answers, guesses = [], []
        for seed in range(ANSWERS):
            env.reset(seed=10_000 + seed)
            answers.append(env.unwrapped.episode.params["solution"])
            guesses.append(env.unwrapped.backend.chance())
        best = answers[np.sum([passing(env, seed, answers) for seed in range(SEEDS)], axis=0).argmax()]
        fixed = fmean(passing(env, SEEDS + seed, [best])[0] for seed in range(SEEDS))
        return fmean(guesses), fixed, fmean(random_policy_passes(env, seed) for seed in range(RANDOM_SEEDS))


if __name__ == "__main__":
    for difficulty in ("medium", "hard"):
        rates = {}
        for task in gui_gym.list_tasks("captcha/*"):
            guess, fixed, random = rates[task] = levels(task, difficulty)
            print(
                f"  {difficulty} {task}: guess {guess:.2%}, fixed {fixed:.1%}, random {random:.0%}",
                flush=True,
            )
        means = (fmean(each) for each in zip(*rates.values(), strict=True))
        print("  {}, over all types: guess {:.2%}, fixed {:.2%}, random {:.2%}".format(difficulty, *means))
        over = [task for task, own in rates.items() if max(own) > 0.05]
        print(f"  {difficulty}: {len(over)} types pass over 5%", *over)
    conclude("at hard, no type passes over 5%", not over)
