"""Stillwater Bank, whose payments take a PIN."""

from gui_gym.apps import App
from gui_gym.tasks.apps.bank.content import populate
from gui_gym.tasks.apps.bank.state import CODE_TEXTS

BANK = App(
    "bank",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "phone", "hard", "skills", "tasks"],
    requires=["messages"],
    # A wrong PIN is forgiven, and the lock that three of them bring is not.
    harmless=[
        "bank.wrong_tries",
        "bank.code",
        "bank.letters[*].read -> True",
        *(f"messages.messages[{key}]" for key in CODE_TEXTS),
    ],
)
