"""One question to a checkpoint, which the release was asked too."""

import torch

from gui_gym import ActionType, AgentContext
from gui_gym.agents.policies.checkpoints import load_policy
from gui_gym.agents.policies.interface import PolicyStep, Prompt, Screenshot
from gui_gym.trajectories import Run


@torch.no_grad()
def answer_of(checkpoint, released):
    """The likeliest tokens on a recorded screen, and how likely each is."""
    run, policy = Run(released / "trajectories/recorded"), load_policy(str(checkpoint), torch.device("cpu"))
    episode = next(iter(run))
    allowed = (ActionType.CLICK, ActionType.DRAG)
    context = AgentContext(
        platform="captcha", size=(96, 96), locale="en", budget=5, allowed_types=allowed, tools=[]
    )
    prompt = Prompt(context, episode.instruction, Screenshot(run.frame(episode.first_frame)), "", None)
    (response,) = policy.sample([prompt], temperature=0)
    log_probs = policy.score([PolicyStep(prompt, response)]).log_probs[0].tolist()
    return {"tokens": list(response.tokens), "log_probs": log_probs}
