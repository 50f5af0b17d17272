"""An airline cancels a flight. The harness books the one that you approve instead, and moves the event.

Run: python examples/cancelled_flight.py [--yes] [--locale zh] [--seed N]
"""

import argparse
import tempfile
from pathlib import Path

import gymnasium as gym

from gui_gym import actions
from gui_gym.harness import CancelledFlight, Handover, Harness

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--yes", action="store_true", help="take the recommended option, and confirm its payment")
parser.add_argument("--locale", default="en")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()


def ask_user(handover: Handover) -> bool:
    print(f"\n{handover.kind} on the {handover.device}: {handover}")
    return options.yes or input("[y/N] ").strip().lower() in ("y", "yes")


# In this task's world a flight has just been cancelled, and its verifier checks the result.
with gym.make("GUI/Multi-v0", task="multi/travel/rebook", locale=options.locale, max_steps=200) as env:
    env.reset(seed=options.seed)
    with tempfile.TemporaryDirectory() as folder:
        # "oracle" is the playbook's own script. Pass your agent's class in its place.
        harness = Harness(
            Path(folder, "harness.db"), env, [CancelledFlight()], agent="oracle", ask_user=ask_user
        )
        for card in harness.tick():
            print(card)
            numbers = [str(index) for index in range(len(card.options))]
            choice = (
                str(card.recommended) if options.yes else input("\nAn option, or nothing to refuse: ").strip()
            )
            if choice in numbers:
                harness.approve(card.id, int(choice))
            else:
                harness.refuse(card.id)
        harness.tick()
        for affair in harness.affairs():
            print(f"\n{affair.playbook} {affair.key}: {affair.state}. {affair.note} {dict(affair.subtasks)}")
    *_, info = env.step(actions.done())
    print("The cheapest flight without a conflict is booked, and in the calendar:", info["success"])
